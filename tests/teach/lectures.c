/* A lecture holds all that it needs, and comes back as it was saved. */
#include "teach/lecture.h"

#include "dataset/table/builtin.h"
#include "experiment/waypoints.h"
#include "teach/lesson-walk.h"

#include <glib/gstdio.h>

#define AWKWARD "<b>a</b> & ]]> \"b\" 'c' %s"

static Experiment *
begin (const char *source, const char *algorithm, const char *hidden, const char *rate)
{
  g_autoptr (Settings) given = settings_new ();
  g_autoptr (GError) error = NULL;

  settings_set (given, "algorithm", algorithm);
  settings_set (given, "hidden", hidden);
  settings_set (given, "rate", rate);

  g_autoptr (Setup) setup = setup_load (source, given, NULL, &error);
  g_assert_no_error (error);
  return experiment_new (setup, HISTORY_KEPT);
}

static Page *
add_page (Lesson *lecture, Experiment *experiment, const OnScreen *on_screen)
{
  g_autoptr (Snapshot) snapshot = experiment != NULL ? experiment_snapshot (experiment, 0, NULL) : NULL;
  g_autoptr (Moment) moment = snapshot != NULL ? moment_capture (snapshot, on_screen, NULL, NULL) : NULL;
  g_auto (Page) page = { 0 };

  page_init (&page);
  page_set_moment (&page, moment);
  return lecture_insert (lecture, lecture->n_pages, &page);
}

static Lesson *
parse (const GString *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text->str, text->len);

  return lesson_parse (bytes, "my.lesson", "/nowhere", error);
}

static Lesson *
reopen (const Lesson *lecture)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) text = lecture_print (lecture, NULL, NULL);
  Lesson *read = parse (text, &error);

  g_assert_no_error (error);
  g_assert_true (lesson_is_lecture (read));
  return read;
}

static cairo_status_t
append (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static GBytes *
make_png (int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  GByteArray *bytes = g_byte_array_new ();

  cairo_surface_write_to_png_stream (surface, append, bytes);
  cairo_surface_destroy (surface);
  return g_byte_array_free_to_bytes (bytes);
}

static gboolean
keep_stop (const LessonStop *stop, gpointer snapshots, GError **error)
{
  g_ptr_array_add (snapshots, shared_ref (stop->snapshot));
  return TRUE;
}

static GPtrArray *
walk (const Lesson *lesson)
{
  GPtrArray *snapshots = g_ptr_array_new_with_free_func (SHARED_UNREF);
  g_autoptr (GError) error = NULL;

  lesson_walk (lesson, keep_stop, snapshots, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (snapshots->len, ==, lesson_count_stops (lesson));
  return snapshots;
}

static void
assert_same_stops (const GPtrArray *ours, const GPtrArray *theirs)
{
  g_assert_cmpuint (ours->len, ==, theirs->len);
  for (guint i = 0; i < ours->len; i++)
    {
      const Snapshot *one = ours->pdata[i], *other = theirs->pdata[i];

      g_assert_true ((one == NULL) == (other == NULL));
      if (one == NULL)
        continue;
      g_assert_cmpuint (snapshot_cursor (one)->position, ==, snapshot_cursor (other)->position);
      g_assert_cmpuint (one->turn.number, ==, other->turn.number);
      g_assert_cmpuint (one->edits->len, ==, other->edits->len);
      g_assert_true (one->result == NULL || networks_agree (one->result, other->result, one->setup->dataset->train));
    }
}

/* Its data file is gone by the time that it is returned. */
static Lesson *
compose (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *path = g_build_filename (folder, "mine.csv", NULL);
  g_autoptr (GBytes) png = make_png (30, 20);
  g_autoptr (Illustration) picture = illustration_new (png, AWKWARD, NULL);
  g_auto (OnScreen) on_screen = { { .large = "plot", .selection = { SELECTED_NEURON } },
                                  g_ptr_array_new_with_free_func (SHARED_UNREF) };
  Lesson *lecture = lesson_new (AWKWARD);

  g_file_set_contents (path, "a,]]> <b>,class\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n", -1, NULL);
  g_autoptr (Experiment) first = begin (path, "adaline", NULL, NULL);
  g_autoptr (Experiment) second = begin (path, "perceptron", NULL, NULL);
  g_assert_cmpint (g_remove (path), ==, 0);
  g_rmdir (folder);

  Page *page = add_page (lecture, NULL, NULL);
  page_set_title (page, AWKWARD);
  page_add_paragraph (page, PARAGRAPH_QUESTION, AWKWARD);
  page_set_picture (page, picture);

  experiment_seek (first, 5, NULL);
  experiment_edit (first, &(Edit){ EDIT_WEIGHT, .value = 0.75 }, 1, NULL);
  add_page (lecture, first, &(OnScreen){ 0 });

  g_autoptr (Snapshot) pinned = experiment_snapshot (first, SNAPSHOT_SCORES, NULL);
  g_ptr_array_add (on_screen.pinned, pinned_run_new (pinned, NULL));
  page_add_step (add_page (lecture, second, &on_screen), &(Move){ MOVE_SEEK, .position = 3 });
  return lecture;
}

static void
test_comes_back_whole (void)
{
  g_autoptr (Lesson) lecture = compose ();
  g_autoptr (Lesson) read = reopen (lecture);
  g_autoptr (GPtrArray) stops = walk (read);
  const Page *pages = read->pages;
  const Snapshot *edited = stops->pdata[1];

  g_assert_cmpstr (read->title, ==, AWKWARD);
  g_assert_cmpstr (pages[0].title, ==, AWKWARD);
  g_assert_cmpstr (g_array_index (pages[0].paragraphs, Paragraph, 0).text, ==, AWKWARD);
  g_assert_cmpstr (pages[0].picture->description, ==, AWKWARD);
  g_assert_true (pages[0].asks && pages[0].is_text_alone && pages[0].picture->width == 30);
  g_assert_cmpuint (stops->len, ==, 4);
  g_assert_null (stops->pdata[0]);
  g_assert_cmpuint (snapshot_cursor (edited)->position, ==, 5);
  g_assert_cmpfloat (network_weight (edited->result, 0, 0, 0), ==, 0.75);
  g_assert_cmpuint (snapshot_cursor (stops->pdata[3])->position, ==, 3);
  g_assert_cmpstr (pages[2].focus.large, ==, "plot");
  g_assert_cmpint (pages[2].focus.selection.kind, ==, SELECTED_NEURON);
  g_assert_cmpuint (pages[2].moment->on_screen.pinned->len, ==, 1);
  /* The file was read twice, and is held once. */
  g_assert_true (pages[1].moment->table == pages[2].moment->table);
}

static void
test_damage_is_refused (void)
{
  static const char *const cases[][3] = {
    { "\"train_rows\"", "\"rows\"", "line 10: <moment>, field train_rows: " },
    { "<moment data=\"1\">", "<moment data=\"9\">", "line 10: The lesson has no <data> named “9”" },
    { "<data name=\"1\"><![CDATA[{", "<data name=\"1\"><![CDATA[[", "line 18: <data>" },
    { ">iVBOR", ">AAAAA", "line 7: The picture is not a PNG" },
    { "<page>", "<page stage=\"off\">", "line 10: <moment> does not belong on a page of text alone" },
    { "<then>", "<compare rate=\"1\"/><then>", "line 14: <compare> does not go with a <moment>" },
    { "</data>\n</lesson>\n", "", "line 18: " },
  };
  g_autoptr (Lesson) lecture = compose ();

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text = lecture_print (lecture, NULL, NULL);
      g_autoptr (GError) error = NULL;

      g_assert_cmpuint (g_string_replace (text, cases[i][0], cases[i][1], 1), ==, 1);
      g_assert_null (parse (text, &error));
      if (strstr (error->message, cases[i][2]) == NULL)
        g_error ("“%s” lacks “%s”", error->message, cases[i][2]);
    }
}

static void
test_bad_pictures_are_refused (void)
{
  g_autoptr (GBytes) wide = make_png (MAX_ILLUSTRATION_SIDE + 1, 1), whole = make_png (50, 50);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) / 2);
  g_autoptr (GError) too_large = NULL, damaged = NULL;

  g_assert_null (illustration_new (wide, NULL, &too_large));
  g_assert_nonnull (strstr (too_large->message, "4097 × 1"));
  g_assert_null (illustration_new (cut, NULL, &damaged));
  g_assert_nonnull (strstr (damaged->message, "damaged"));
}

/* Training at this rate magnifies the difference in rounding. */
static void
test_runs_on_elsewhere (void)
{
  static const Position ends[] = { 13, 200, 8000, 60000 };

  g_setenv ("CHALKNET_SIMD", "best", TRUE);
  g_autoptr (Experiment) experiment = begin ("builtin:iris", "backprop", "6", "3");
  g_autoptr (Lesson) lecture = lesson_new ("T");

  for (size_t i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      experiment_seek (experiment, 10, NULL);
      Page *page = add_page (lecture, experiment, &(OnScreen){ 0 });
      experiment_seek (experiment, ends[i], NULL);

      g_autoptr (Snapshot) later = experiment_snapshot (experiment, 0, NULL);
      /* By phases; then by epochs, where the last is a part of one; then by some epochs. */
      const guint64 n_clicks[] = { 3, 1, snapshot_cursor (later)->epochs + 1, 12 };

      g_assert_true (page_run_on (page, later, GRAIN_PHASE, NULL, NULL));
      g_assert_cmpuint (page->moment->place.position, ==, 10);
      g_assert_cmpuint (page->steps->len, ==, n_clicks[i]);
      g_assert_cmpuint (g_array_index (page->steps, PageMove, page->steps->len - 1).move->position, ==,
                        snapshot_cursor (later)->position);
    }

  g_autoptr (GPtrArray) at_home = walk (lecture);
  g_setenv ("CHALKNET_SIMD", "generic", TRUE);
  g_autoptr (Lesson) read = reopen (lecture);
  g_autoptr (GPtrArray) in_the_hall = walk (read);
  assert_same_stops (at_home, in_the_hall);
  g_unsetenv ("CHALKNET_SIMD");
}

static void
test_runs_on_by_neurons (void)
{
  g_autoptr (Experiment) experiment = begin ("builtin:xor", "backprop", "3", NULL);
  g_autoptr (Lesson) lecture = lesson_new ("T");

  experiment_step (experiment, GRAIN_NEURON, NULL);
  Page *page = add_page (lecture, experiment, &(OnScreen){ 0 });
  move_apply (&(Move){ MOVE_STEP, GRAIN_NEURON, 2 }, experiment, NULL, NULL);

  g_autoptr (Snapshot) later = experiment_snapshot (experiment, 0, NULL);
  g_assert_true (page_run_on (page, later, GRAIN_NEURON, NULL, NULL));

  g_autoptr (Lesson) read = reopen (lecture);
  g_autoptr (GPtrArray) stops = walk (read);
  g_assert_cmpuint (stops->len, ==, 3);
  for (guint i = 0; i < stops->len; i++)
    g_assert_cmpuint (((const Snapshot *) stops->pdata[i])->turn.number, ==, i + 1);
}

static void
test_copy_shows_the_same (void)
{
  g_auto (GStrv) names = lesson_list_builtin ();

  for (size_t i = 0; names[i] != NULL; i++)
    {
      g_autofree char *source = g_strconcat (BUILTIN_PREFIX, names[i], NULL);
      g_autoptr (Lesson) lesson = lesson_load (source, NULL);
      g_autoptr (Lesson) copy = lecture_from_lesson (lesson, NULL, NULL);
      g_autoptr (Lesson) read = reopen (copy);
      g_autoptr (GPtrArray) expected = walk (lesson), got = walk (read);

      g_assert_false (lesson_is_lecture (lesson));
      assert_same_stops (expected, got);
      for (size_t page = 0; page < lesson->n_pages; page++)
        {
          g_assert_cmpstr (read->pages[page].title, ==, lesson->pages[page].title);
          g_assert_true (read->pages[page].focus.part == lesson->pages[page].focus.part);
        }
    }
}

/* The window saved it. Every later version has to open it. */
static void
test_saved_lecture_opens (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fuzz", "seeds", "lesson", "lecture.lesson", NULL);
  g_autoptr (Lesson) lecture = lesson_load (path, NULL);
  g_autoptr (GPtrArray) stops = walk (lecture);
  const Snapshot *first = stops->pdata[1];

  g_assert_cmpuint (stops->len, ==, 5);
  g_assert_cmpstr (first->setup->type->name, ==, "adaline");
  g_assert_cmpuint (snapshot_cursor (first)->position, ==, 2);
  g_assert_null (first->unreached);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lectures/comes-back-whole-without-its-files", test_comes_back_whole);
  g_test_add_func ("/lectures/damage-is-refused-with-line-and-cause", test_damage_is_refused);
  g_test_add_func ("/lectures/bad-pictures-are-refused", test_bad_pictures_are_refused);
  g_test_add_func ("/lectures/a-page-runs-on-alike-on-another-processor", test_runs_on_elsewhere);
  g_test_add_func ("/lectures/a-page-runs-on-neuron-by-neuron", test_runs_on_by_neurons);
  g_test_add_func ("/lectures/the-copy-of-a-lesson-shows-the-same-steps", test_copy_shows_the_same);
  g_test_add_func ("/lectures/a-saved-lecture-opens", test_saved_lecture_opens);
  return g_test_run ();
}
