#include "teach/lesson-claims.h"
#include "teach/lesson-run.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define HEAD "<lesson version=\"1\">\n<title>T</title>\n"
#define PAGE "<page><title>P</title>\n"
#define RUN "<run data=\"builtin:and\" algorithm=\"perceptron\"/>\n"
#define TAIL "</page></lesson>\n"

/* The panel holds about this much at 1280 × 720 without scrolling. */
#define MOST_CHARACTERS_ON_A_PAGE 440

/* Returns how many claims it has. */
static size_t
play_whole (const char *source)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Lesson) lesson = lesson_load (source, &error);
  g_autoptr (GPtrArray) faults = g_ptr_array_new_with_free_func (g_free);
  size_t n_claims = 0;

  g_assert_no_error (error);
  for (size_t i = 0; i < lesson->n_pages; i++)
    {
      const GArray *paragraphs = lesson->pages[i].paragraphs;
      glong length = 0;

      for (guint p = 0; p < paragraphs->len; p++)
        length += g_utf8_strlen (g_array_index (paragraphs, Paragraph, p).text, -1);
      if (length == 0 || length > MOST_CHARACTERS_ON_A_PAGE)
        g_ptr_array_add (faults, g_strdup_printf ("Page %zu has %ld characters", i + 1, length));
      n_claims += lesson_check_page (lesson, i, faults);
    }
  for (guint i = 0; i < faults->len; i++)
    g_test_message ("%s", (char *) faults->pdata[i]);
  g_assert_cmpuint (faults->len, ==, 0);
  g_assert_false (lesson->pages[lesson->n_pages - 1].asks);
  return n_claims;
}

static void
test_claims_hold (gconstpointer name)
{
  g_autofree char *source = g_strconcat ("builtin:", name, NULL);

  g_assert_cmpuint (play_whole (source), >, 5);
}

static Lesson *
parse (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return lesson_parse (bytes, "my.lesson", "/nowhere", error);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "my.lesson, line 1: " },
    { "<html/>", "line 1: A lesson begins with" },
    { "<lesson version=\"3\"/>", "line 1: This lesson needs a newer version" },
    { HEAD "</lesson>", "line 1: <lesson> needs a <page>" },
    { HEAD PAGE TAIL, "line 3: <page> needs a <run>" },
    { HEAD PAGE RUN "<p>open\n" TAIL, "line 6: " },
    { HEAD PAGE RUN "<p>caf\xe9</p>" TAIL, "line 5: This is not UTF-8" },
    { HEAD PAGE RUN "<p>a <b>bold</b></p>" TAIL, "line 5: <b> does not belong in <p>" },
    { HEAD PAGE RUN "loose" TAIL, "line 3: <page> has loose text" },
    { HEAD PAGE RUN RUN TAIL, "line 5: A page can have only one <run>" },
    { HEAD PAGE RUN "<go epoch=\"soon\"/>\n" TAIL, "line 5: epoch=\"soon\" should be a whole number" },
    { HEAD PAGE RUN "<go epoch=\"1\" to=\"end\"/>\n" TAIL, "line 5: <go> needs one of these" },
    { HEAD PAGE RUN "<go phase=\"vote\"/>\n" TAIL, "has no phase “vote”. Its phases are: respond, update" },
    { HEAD PAGE RUN "<show colour=\"red\"/>\n" TAIL, "line 5: <show> has no attribute “colour”" },
    { HEAD PAGE RUN "<compare survivors=\"3\"/>\n" TAIL, "line 5: Perceptron has no option “survivors”" },
    { HEAD PAGE "<run data=\"builtin:and\" algorithm=\"adaline\" rate=\"-1\"/>\n" TAIL, "line 4: " },
    { HEAD PAGE "<run data=\"marks.csv\" algorithm=\"adaline\"/>\n" TAIL, "line 4: There is no data set" },
    { HEAD PAGE "<run data=\"builtin:and\" algorithm=\"adaline\">\n<layer>1 2 3; 4 5</layer></run>" TAIL,
      "line 5: Give each neuron" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (cases[i][0], &error));
      g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_DATA);
      if (strstr (error->message, cases[i][1]) == NULL)
        g_error ("“%s” lacks “%s”", error->message, cases[i][1]);
    }
}

static void
test_false_claims (void)
{
  g_autoptr (Lesson) lesson = parse (HEAD PAGE RUN "<go to=\"end\"/><claim of=\"stop\" is=\"converged\"/>\n"
                                                   "<claim of=\"stop\" is=\"cycle\"/>\n"
                                                   "<claim of=\"train-accuracy\" below=\"1\"/>\n"
                                                   "<claim of=\"weight 1 9 1\" is=\"0\"/>\n" TAIL,
                                     NULL);
  g_autoptr (GPtrArray) faults = g_ptr_array_new_with_free_func (g_free);

  g_assert_cmpuint (lesson_check_page (lesson, 0, faults), ==, 4);
  g_assert_cmpuint (faults->len, ==, 3);
  g_assert_cmpstr (faults->pdata[0], ==, "my.lesson, line 6: The claim does not hold: “stop” is converged");
  g_assert_cmpstr (faults->pdata[2], ==, "my.lesson, line 8: There is no “weight 1 9 1” at this step.");
}

/* As Notepad saves it: a byte-order mark and CRLF. Its data lie beside it. */
static void
test_teachers_file (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *data = g_build_filename (folder, "gate.csv", NULL);
  g_autofree char *path = g_build_filename (folder, "mine.lesson", NULL);
  g_autoptr (GError) error = NULL;

  g_file_set_contents (data, "a,b,c\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n", -1, NULL);
  g_file_set_contents (path,
                       "\xef\xbb\xbf<lesson version=\"1\">\r\n<title>T</title><page><title>One</title>\r\n"
                       "<run data=\"gate.csv\" algorithm=\"perceptron\"><layer>2 3 -1</layer></run>\r\n"
                       "<step count=\"2\"/><p>a &lt;b&gt;\r\n   &amp;x</p></page>\r\n"
                       "<page><title>Two</title><step/></page></lesson>\r\n",
                       -1, NULL);

  g_autoptr (Lesson) lesson = lesson_load (path, &error);
  g_assert_no_error (error);
  g_autoptr (Experiment) experiment = lesson_play (lesson, 1, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);

  g_assert_cmpstr (g_array_index (lesson->pages[0].paragraphs, Paragraph, 0).text, ==, "a <b> &x");
  g_assert_cmpuint (snapshot_cursor (snapshot)->position, ==, 3);
  g_assert_cmpfloat (observation_get_number (snapshot->now, VALUE_NETS), ==, 2 * 0 + 3 * 1 - 1);
  g_remove (data);
  g_remove (path);
  g_rmdir (folder);
}

#ifdef G_OS_UNIX
static void
test_reads_only_its_own_folder (void)
{
  g_autofree char *top = g_dir_make_tmp (NULL, NULL), *folder = g_build_filename (top, "own", NULL);
  g_autofree char *secret = g_build_filename (top, "own.csv", NULL), *data = g_build_filename (folder, "a.csv", NULL);
  g_autofree char *absolute = g_strdup_printf ("data=\"%s\"", secret);
  static const char *const links[][2] = { { "in.csv", "a.csv" }, { "out.csv", "../own.csv" }, { "up", ".." } };
  const struct
  {
    const char *attributes, *rest;
    gboolean is_read;
  } cases[] = {
    { "data=\"a.csv\"", "", TRUE },
    { "data=\"in.csv\"", "", TRUE },
    { "data=\"../own/a.csv\"", "", TRUE },
    { "data=\"../own.csv\"", "" },
    { "data=\"../absent.csv\"", "" },
    { absolute, "" },
    { "data=\"out.csv\"", "" },
    { "data=\"up/own.csv\"", "" },
    { "data=\"a.csv\" weights=\"out.csv\"", "" },
    { "data=\"a.csv\" weights=\"builtin:xor\"", "" },
    { "data=\"a.csv\"", "<compare data=\"out.csv\"/>" },
  };
  g_autoptr (GPtrArray) made = g_ptr_array_new_with_free_func (g_free);

  g_mkdir (folder, 0700);
  g_assert_true (g_file_set_contents (secret, "", -1, NULL) && g_file_set_contents (data, "", -1, NULL));
  for (size_t i = 0; i < G_N_ELEMENTS (links); i++)
    {
      g_ptr_array_add (made, g_build_filename (folder, links[i][0], NULL));
      g_assert_no_errno (symlink (links[i][1], made->pdata[i]));
    }
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      char *text =
          g_strdup_printf (HEAD PAGE "<run algorithm=\"adaline\" %s/>%s" TAIL, cases[i].attributes, cases[i].rest);
      g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
      g_autoptr (GError) error = NULL;
      g_autoptr (Lesson) lesson = lesson_parse (bytes, "my.lesson", folder, &error);

      g_assert_cmpint (lesson != NULL, ==, cases[i].is_read);
      g_assert_true (lesson != NULL || strstr (error->message, "leads out of the lesson’s folder") != NULL);
    }
  for (guint i = 0; i < made->len; i++)
    g_remove (made->pdata[i]);
  g_remove (secret);
  g_remove (data);
  g_rmdir (folder);
  g_rmdir (top);
}
#endif

/* Its claims are what version 0.1 gave, on data for which today's defaults decide otherwise. */
static void
test_first_version_keeps_its_results (void)
{
  g_assert_cmpuint (play_whole (g_test_get_filename (G_TEST_DIST, "experiment", "saved", "0.1", "garden.lesson", NULL)),
                    ==, 8);
}

static void
save_block (const char *guide, const char *opening, const char *path)
{
  const char *start = strstr (guide, opening) + strlen (opening);

  g_assert_true (g_file_set_contents (path, start, strstr (start, "```") - start, NULL));
}

static void
test_example_of_the_guide (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *guide = NULL;
  g_autofree char *data = g_build_filename (folder, "exam.csv", NULL);
  g_autofree char *path = g_build_filename (folder, "exam.lesson", NULL);

  g_assert_true (
      g_file_get_contents (g_test_get_filename (G_TEST_DIST, "..", "docs", "teaching.md", NULL), &guide, NULL, NULL));
  save_block (guide, "```xml\n", path);
  save_block (guide, "```csv\n", data);
  g_assert_cmpuint (play_whole (path), ==, 2);
  g_remove (data);
  g_remove (path);
  g_rmdir (folder);
}

static void
test_rival_has_its_own_defaults (void)
{
  g_autoptr (Lesson) lesson =
      parse (HEAD PAGE "<run data=\"builtin:or\" algorithm=\"perceptron\" rate=\"9\" seed=\"5\"/>"
                       "<compare algorithm=\"adaline\"/><compare theta=\"1\"/>" TAIL,
             NULL);
  g_autoptr (GArray) rivals = lesson_play_rivals (lesson, 0, NULL, NULL);
  const Settings *other = g_array_index (rivals, Rival, 0).snapshot->setup->settings;

  g_assert_cmpfloat (settings_get_number (other, "rate", 9), <, 1);
  g_assert_true (settings_is (other, "seed", "5"));
  g_assert_true (settings_is (g_array_index (rivals, Rival, 1).snapshot->setup->settings, "rate", "9"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_auto (GStrv) names = lesson_list_builtin ();
  for (size_t i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat ("/lessons/every-claim-holds/", names[i], NULL);

      g_test_add_data_func (name, names[i], test_claims_hold);
    }
  g_test_add_func ("/lessons/broken-file-is-refused-with-line-and-cause", test_refusals);
  g_test_add_func ("/lessons/false-claims-are-caught", test_false_claims);
  g_test_add_func ("/lessons/teachers-file-finds-its-data", test_teachers_file);
#ifdef G_OS_UNIX
  g_test_add_func ("/lessons/reads-only-its-own-folder", test_reads_only_its_own_folder);
#endif
  g_test_add_func ("/lessons/first-version-keeps-its-results", test_first_version_keeps_its_results);
  g_test_add_func ("/lessons/example-of-the-guide-plays", test_example_of_the_guide);
  g_test_add_func ("/lessons/another-algorithm-is-compared-with-its-own-defaults", test_rival_has_its_own_defaults);
  return g_test_run ();
}
