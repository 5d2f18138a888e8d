/* A lecture is composed in the window. */
#include "data-helpers.h"

#include "app/lesson/page-card.h"

static LessonActions *
actions_of (Run *run)
{
  return window_get_lesson_actions (CHALKNET_WINDOW (harness_window (run)));
}

static const Lesson *
lecture_of (Run *run)
{
  return lesson_actions_get_lesson (actions_of (run));
}

static void
add_page (Run *run, const char *algorithm, const char *title)
{
  harness_do (run, "algorithm::%s", algorithm);
  harness_do (run, "step");
  harness_do (run, "add-moment");
  harness_enter (run, harness_find_named (harness_window (run), "page-editor"), title);
}

static Run *
compose (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  add_page (run, "perceptron", "A");
  add_page (run, "adaline", "B");
  add_page (run, "madaline", "C");
  return run;
}

static void
assert_titles (Run *run, const char *expected)
{
  g_autoptr (GString) titles = g_string_new (NULL);

  for (size_t i = 0; i < lecture_of (run)->n_pages; i++)
    g_string_append (titles, lecture_of (run)->pages[i].title);
  g_assert_cmpstr (titles->str, ==, expected);
}

static void
assert_stands_at (Run *run, const char *algorithm, Position position)
{
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, algorithm);
  g_assert_cmpuint (harness_cursor (run)->position, ==, position);
}

static void
test_strip_orders_pages (void)
{
  Run *run = compose ();
  g_autoptr (GPtrArray) cards = harness_list (harness_window (run), CHALKNET_TYPE_PAGE_CARD);

  harness_drag (run, cards->pdata[0], 40, 40, 2 * gtk_widget_get_allocated_width (cards->pdata[0]) + 20, 0);
  assert_titles (run, "BCA");
  assert_stands_at (run, "perceptron", 1);
  harness_click (run, cards->pdata[0], 40, 40);
  assert_stands_at (run, "adaline", 1);
  harness_press (run, "shift+Right Insert");
  assert_titles (run, "CBBA");
  harness_press (run, "End Delete");
  assert_titles (run, "CBB");
  harness_press (run, "Delete Delete Delete");
  g_assert_null (lecture_of (run));
  harness_press (run, "ctrl+z ctrl+z ctrl+z ctrl+z");
  assert_titles (run, "CBBA");
  assert_stands_at (run, "perceptron", 1);
  harness_press (run, "ctrl+y");
  assert_titles (run, "CBB");
  harness_close (run);
}

static void
test_clicks_walk_steps_and_pages (void)
{
  Run *run = compose ();

  harness_do (run, "lesson-turn(-1)");
  harness_do (run, "seek(uint64 3)");
  click_button (run, run, "Run On to This Step");
  harness_do (run, "add-text-page");
  harness_enter (run, harness_find_named (harness_window (run), "page-editor"), "<b>Pause</b> & think");
  harness_do (run, "lesson-turn(-2)");
  for (Position position = 1; position <= 3; position++)
    {
      harness_do (run, "lesson-walk(1)");
      assert_stands_at (run, "adaline", position);
    }
  harness_do (run, "algorithm::gmdh");
  harness_do (run, "lesson-walk(1)");
  assert_stands_at (run, "adaline", 3);
  harness_do (run, "lesson-walk(1)");
  g_assert_nonnull (harness_find_text (harness_find_named (harness_window (run), "lesson"), "<b>Pause</b> & think"));
  harness_do (run, "lesson-walk(1)");
  assert_stands_at (run, "madaline", 1);
  g_assert_null (harness_find_named (harness_window (run), "lesson"));

  /* Quick clicks all count. */
  for (int i = 0; i < 3; i++)
    harness_send (run, "lesson-walk(-1)");
  harness_settle (run);
  assert_stands_at (run, "adaline", 2);
  harness_close (run);
}

static void
test_pages_keep_their_own_pins_and_edits (void)
{
  Run *run = compose ();

  harness_do (run, "finish");
  harness_do (run, "pin");
  harness_do (run, "large::plot");
  run_move (run, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 2 }, .n_edits = 1 });
  harness_do (run, "add-moment");
  harness_do (run, "lesson-turn(-1)");
  g_assert_null (harness_dialog (run));
  g_assert_true (harness_view (run)->n_pinned == 0 && harness_view (run)->large == NO_PANEL);
  harness_do (run, "lesson-turn(1)");
  g_assert_true (harness_view (run)->n_pinned == 1 && harness_view (run)->large == PANEL_PLOT);
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 1);
  harness_do (run, "page-delete");
  g_assert_cmpuint (harness_view (run)->n_pinned, ==, 0);
  harness_close (run);
}

static void
test_nothing_is_lost (void)
{
  Run *run = compose ();
  g_autofree char *damaged = save_text ("damaged.lesson", "<lesson version=\"2\">\n<title>");
  g_autofree char *huge = save_text ("huge.pbm", "P4 20000 20000\n"), *path = harness_path ("week.lesson");

  harness_do (run, "open::%s", damaged);
  g_assert_nonnull (harness_find_text (run, "damaged.lesson, line 2"));
  harness_do (run, "page-picture::%s", huge);
  g_assert_nonnull (harness_find_text (run, "huge.pbm: "));
  g_assert_null (harness_dialog (run));
  for (const char **action = (const char *[]){ "close", "lesson-close", "lesson::builtin:02-adaline", NULL }; *action;
       action++)
    {
      harness_do (run, "%s", *action);
      harness_answer (run, "cancel");
      assert_titles (run, "ABC");
    }

  /* Saving waits for the page that is being made. */
  harness_send (run, "add-moment");
  harness_do (run, "save-lecture::%s", path);
  harness_do (run, "lesson-close");
  g_assert_null (lecture_of (run));
  harness_do (run, "open::%s", path);
  g_assert_cmpuint (lecture_of (run)->n_pages, ==, 4);
  harness_do (run, "add-moment");
  harness_press (run, "ctrl+s");
  g_assert_null (harness_dialog (run));

  g_autoptr (Lesson) saved = lesson_load (path, NULL);
  g_assert_cmpuint (saved->n_pages, ==, 5);
  harness_close (run);
}

static void
test_copy_keeps_formulas (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  g_autofree char *path = save_text ("own.lesson", "<lesson version=\"1\"><title>T</title><page><title>P</title>"
                                                   "<run data=\"builtin:and\" algorithm=\"adaline\"/><step/>"
                                                   "<p>a</p><math>b</math><task>c</task><ask>d</ask></page></lesson>");
  const ParagraphKind kinds[] = { PARAGRAPH_TEXT, PARAGRAPH_MATH, PARAGRAPH_TASK, PARAGRAPH_QUESTION };

  harness_do (run, "open::%s", path);
  click_button (run, run, "Edit a copy");
  harness_enter (run, harness_find_named (harness_window (run), "page-editor"), "Mine");
  assert_titles (run, "Mine");
  assert_stands_at (run, "adaline", 1);
  g_assert_cmpuint (lecture_of (run)->pages[0].paragraphs->len, ==, G_N_ELEMENTS (kinds));
  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_assert_cmpint (g_array_index (lecture_of (run)->pages[0].paragraphs, Paragraph, i).kind, ==, kinds[i]);

  harness_do (run, "save-lecture::%s", path);
  g_autoptr (Lesson) original = lesson_load (path, NULL);
  g_assert_cmpstr (original->pages[0].title, ==, "P");
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/composing/the-strip-orders-pages-with-undo", test_strip_orders_pages);
  g_test_add_func ("/composing/clicks-walk-steps-and-pages", test_clicks_walk_steps_and_pages);
  g_test_add_func ("/composing/pages-keep-their-own-pins-and-edits", test_pages_keep_their_own_pins_and_edits);
  g_test_add_func ("/composing/nothing-is-lost", test_nothing_is_lost);
  g_test_add_func ("/composing/a-copy-keeps-formulas-and-spares-its-original", test_copy_keeps_formulas);
  return g_test_run ();
}
