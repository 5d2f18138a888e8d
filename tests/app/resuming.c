/* Work comes back after the program has ended. A window that is to crash runs in a child process. */
#include "data-helpers.h"

#include "app/shell/recovery.h"

#include <glib/gstdio.h>
#include <signal.h>

static Run *
start (const char *source)
{
  Run *run = harness_open (source, NULL);

  recovery_start (CHALKNET_WINDOW (harness_window (run)));
  harness_settle (run);
  return run;
}

/* The paths of the files on all shelves. */
static GPtrArray *
list_kept_files (void)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *root = harness_path ("chalknet/windows");
  g_autoptr (GDir) shelves = g_dir_open (root, 0, NULL);

  for (const char *shelf; shelves != NULL && (shelf = g_dir_read_name (shelves)) != NULL;)
    {
      g_autofree char *folder = g_build_filename (root, shelf, NULL);
      g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);

      for (const char *name; files != NULL && (name = g_dir_read_name (files)) != NULL;)
        g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
    }
  return paths;
}

/* The first of them that holds @text; else NULL. */
static char *
find_kept (const char *text)
{
  g_autoptr (GPtrArray) paths = list_kept_files ();

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *contents = NULL;

      if (g_file_get_contents (paths->pdata[i], &contents, NULL, NULL) && strstr (contents, text) != NULL)
        return g_strdup (paths->pdata[i]);
    }
  return NULL;
}

static gboolean
is_kept (const char *text)
{
  g_autofree char *path = find_kept (text);

  return path != NULL;
}

static guint
count_ended (void)
{
  g_autoptr (GPtrArray) paths = list_kept_files ();
  guint count = 0;

  for (guint i = 0; i < paths->len; i++)
    count += g_str_has_suffix (paths->pdata[i], "ended");
  return count;
}

static void
close_and_wait (Run *run)
{
  guint before = count_ended ();

  harness_close (run);
  harness_wait_until (count_ended () > before);
}

static void
forget_all (void)
{
  g_autoptr (GPtrArray) paths = list_kept_files ();

  for (guint i = 0; i < paths->len; i++)
    g_remove (paths->pdata[i]);
}

/* Choosing this plot comes last, so once it is kept, all is. */
static void
wait_until_kept (Run *run, const char *plot)
{
  harness_do (run, "plot::%s", plot);
  harness_wait_until (is_kept (plot));
}

static void
draw_anew (Run *run, const char *keys)
{
  harness_do (run, "new-data::points");
  click_button (run, run, "■ A");
  harness_press (run, "space");
  if (keys == NULL)
    return;
  click_button (run, run, "● B");
  harness_press (run, keys);
}

static void
work_and_crash (void)
{
  Run *drawing = start ("builtin:xor");

  draw_anew (drawing, "Up space");
  draw_anew (drawing, "Down space");
  draw_anew (drawing, NULL);
  wait_until_kept (drawing, "first-mark");

  Run *run = start ("builtin:iris");
  harness_do (run, "seek(uint64 900)");
  harness_do (run, "pin");
  run_move (run, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 2 }, .n_edits = 1 });
  harness_do (run, "seek(uint64 1000)");
  harness_do (run, "grain::epoch");
  harness_do (run, "compare");
  wait_until_kept (run, "second-mark");
  raise (SIGKILL);
}

static void
test_every_window_comes_back_after_a_kill (void)
{
  if (g_test_subprocess ())
    work_and_crash ();
  forget_all ();
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);

  Run *run = start (FIRST_SOURCE);
  g_assert_nonnull (harness_find_text (run, "not closed properly"));
  g_assert_null (harness_dialog (run));
  click_button (run, run, "Resume");
  g_assert_null (harness_find_text (run, "not closed properly"));
  g_assert_cmpstr (run_get_setup (run)->source, ==, "builtin:iris");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1000);
  g_assert_cmpuint (harness_view (run)->n_pinned, ==, 1);
  g_assert_cmpint (run_get_grain (run), ==, GRAIN_EPOCH);
  g_assert_nonnull (harness_find_text (run, "Compare Runs"));
  harness_do (run, "close");
  harness_answer (run, "cancel");

  GList *windows = gtk_application_get_windows (gtk_window_get_application (harness_window (run)));
  g_assert_cmpuint (g_list_length (windows), ==, 2);

  Run *drawing = g_object_ref (stage_get_run (
      window_get_stage (windows->data != harness_window (run) ? windows->data : windows->next->data, 0)));
  harness_settle (drawing);
  assert_run_has (drawing, "x1,x2,class\n0,0.1,A\n0,0,B\n");
  g_assert_true (run_has_unsaved_data (drawing));
  g_assert_nonnull (harness_find_text (drawing, "once it has two classes"));
  harness_do (drawing, "undo-data");
  harness_do (drawing, "undo-data");
  assert_run_has (drawing, "x1,x2,class\n0,0,A\n0,0.1,B\n");
  close_and_wait (drawing);
  close_and_wait (run);
}

static void
test_a_living_window_keeps_its_work (void)
{
  forget_all ();

  Run *living = start ("builtin:iris");
  wait_until_kept (living, "third-mark");

  Run *run = start (FIRST_SOURCE);
  g_assert_null (harness_find_text (run, "not closed properly"));
  harness_do (run, "resume");
  g_assert_nonnull (harness_find_text (run, "nothing to resume"));
  g_assert_true (is_kept ("third-mark"));
  harness_close (run);
  close_and_wait (living);
}

static void
test_a_closed_lesson_is_resumed_on_request (void)
{
  forget_all ();

  Run *run = start (FIRST_SOURCE);
  harness_do (run, "lesson::builtin:01-perceptron");
  harness_do (run, "lesson-turn(2)");
  harness_do (run, "seek(uint64 7)");
  close_and_wait (run);

  /* A window that was only opened does not take its place. */
  harness_close (start (FIRST_SOURCE));
  run = start (FIRST_SOURCE);
  g_assert_null (harness_find_text (run, "not closed properly"));
  harness_do (run, "resume");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 7);
  g_assert_nonnull (harness_find_text (run, "3 / "));
  g_assert_nonnull (harness_find_text (run, "Back to this page"));
  wait_until_kept (run, "fourth-mark");
  harness_wait_until (count_ended () == 0);
  close_and_wait (run);
}

static void
test_a_table_is_written_once (void)
{
  g_autofree char *path = save_text ("own.csv", "a,b,y\n1,2,p\n3,4,q\n5,6,p\n0,1,q\n");

  forget_all ();

  Run *run = start (path);
  wait_until_kept (run, "fifth-mark");

  g_autofree char *first = find_kept ("\"cells\"");
  harness_do (run, "set(('rate','0.3'))");
  harness_do (run, "step");
  close_and_wait (run);

  g_autofree char *second = find_kept ("\"cells\"");
  g_assert_nonnull (first);
  g_assert_cmpstr (second, ==, first);

  /* It needs the file no longer, but still spares it. */
  g_free (save_text ("own.csv", "other"));
  run = start (FIRST_SOURCE);
  harness_do (run, "resume");
  assert_run_has (run, "a,b,y\n1,2,p\n3,4,q\n5,6,p\n0,1,q\n");
  g_assert_false (run_may_write (run, path, N_SOURCES));
  wait_until_kept (run, "sixth-mark");
  harness_wait_until (count_ended () == 0);
  close_and_wait (run);
}

static void
test_damaged_work_is_refused (void)
{
  forget_all ();

  Run *run = start ("builtin:iris");
  close_and_wait (run);

  g_autofree char *table = find_kept ("\"cells\"");
  g_autofree char *name = g_path_get_basename (table);
  g_assert_true (g_file_set_contents (table, "{", -1, NULL));
  run = start (FIRST_SOURCE);
  harness_do (run, "resume");
  g_assert_nonnull (harness_find_text (run, name));
  g_assert_cmpstr (run_get_setup (run)->source, ==, FIRST_SOURCE);
  harness_close (run);
}

static gboolean has_handed_over;

static void
note_handing_over (void)
{
  has_handed_over = TRUE;
}

/* As for another language: an edit that closing would ask about goes on in the next window. */
static void
test_work_is_handed_over (void)
{
  Run *run = start ("builtin:xor");

  run_move (run, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 2 }, .n_edits = 1 });
  harness_do (run, "step");
  recovery_hand_over (CHALKNET_WINDOW (harness_window (run)), note_handing_over);
  harness_wait_until (has_handed_over);
  g_assert_true (run_is_closed (run));
  harness_close (run);

  run = start (FIRST_SOURCE);
  harness_do (run, "resume");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 1);
  harness_close (run);
}

static void
test_unsaved_pages_are_resumed (void)
{
  forget_all ();
  Run *run = start (FIRST_SOURCE);
  harness_do (run, "add-moment");
  harness_do (run, "add-text-page");
  harness_enter (run, harness_find_named (harness_window (run), "page-editor"), "Typed last");
  close_and_wait (run);

  run = start (FIRST_SOURCE);
  harness_do (run, "resume");
  g_assert_nonnull (harness_find_text (run, "2 pages · not saved"));
  g_assert_nonnull (harness_find_text (run, "Page 2 of 2"));
  g_assert_nonnull (harness_find_text (run, "Typed last"));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/resuming/every-window-comes-back-after-a-kill", test_every_window_comes_back_after_a_kill);
  g_test_add_func ("/resuming/a-living-window-keeps-its-work", test_a_living_window_keeps_its_work);
  g_test_add_func ("/resuming/a-closed-lesson-is-resumed-on-request", test_a_closed_lesson_is_resumed_on_request);
  g_test_add_func ("/resuming/unsaved-pages-are-resumed", test_unsaved_pages_are_resumed);
  g_test_add_func ("/resuming/a-table-is-written-once", test_a_table_is_written_once);
  g_test_add_func ("/resuming/damaged-work-is-refused", test_damaged_work_is_refused);
  g_test_add_func ("/resuming/work-is-handed-over", test_work_is_handed_over);
  return g_test_run ();
}
