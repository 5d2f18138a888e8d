#include "core/errors.h"
#include "core/files.h"
#include "core/parallel.h"
#include "core/random.h"
#include "core/settings.h"
#include "core/thread.h"

#include <glib/gstdio.h>
#include <signal.h>
#ifdef G_OS_UNIX
#include <sys/resource.h>
#endif

static void
out_of_range_names_the_range (void)
{
  static const Parameter rate = { "rate", "Rate", .type = PARAMETER_NUMBER, .maximum = 10, .excludes_minimum = TRUE };
  static const Parameter hidden = { "hidden", "Hidden", .type = PARAMETER_SIZES, .minimum = 1, .maximum = 99 };
  g_autoptr (GError) error = NULL;

  g_assert_false (parameter_check (&rate, "0", &error));
  g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_USAGE);
  g_assert_nonnull (strstr (error->message, "above 0 and up to 10"));
  g_assert_true (parameter_check (&rate, "10", NULL));
  g_assert_true (parameter_check (&hidden, "4, 8", NULL));
  g_assert_false (parameter_check (&hidden, "4,,8", NULL));
  g_assert_false (parameter_check (&hidden, "4.5", NULL));
}

static void
copied_error_keeps_its_remedies (void)
{
  GError *error = NULL;

  g_assert_false (fail (&error, CHALKNET_ERROR_DATA, "Choose.") || error_point_at (&error, "target")
                  || error_point_at (&error, "task") || error_offer (&error, remedy_new ("Keep", "lags", "0", NULL)));

  g_autoptr (GError) copy = g_error_copy (error);
  g_error_free (error);
  g_autofree char *worded = error_with_options (copy);
  g_assert_cmpstr (copy->message, ==, "Choose.");
  g_assert_cmpstr (worded, ==, "Choose (--target, --task). [Keep: --lags 0]");
  g_assert_null (error_remedy (copy, 1));
  g_assert_null (error_parameter (NULL, 0));
}

static void
suggestions_leave_choices_alone (void)
{
  g_autoptr (Settings) settings = settings_new_with ("rate", "0.5", NULL);

  settings_suggest (settings, "rate", "1");
  settings_suggest (settings, "seed", "7");
  g_assert_cmpstr (settings_get (settings, "rate"), ==, "0.5");
  settings_set (settings, "rate", NULL);
  g_assert_cmpuint (settings_count (settings), ==, 1);
  g_assert_cmpfloat (settings_get_number (settings, "seed", 0), ==, 7);
}

static void
random_is_splitmix (void)
{
  Random random = { 0 };

  g_assert_cmphex (random_next (&random), ==, 0xe220a8397b1dcdafU);
}

static void
count_visit (size_t index, size_t worker, gpointer data)
{
  g_assert_cmpuint (worker, <, 3);
  g_assert_cmpuint (parallel_budget (), ==, 1);
  ((int *) data)[index]++;
}

static void
parallel_visits_each_index_once (void)
{
  int visits[1000] = { 0 };

  parallel_for (G_N_ELEMENTS (visits), 3, count_visit, visits);
  for (size_t i = 0; i < G_N_ELEMENTS (visits); i++)
    g_assert_cmpint (visits[i], ==, 1);
}

static void
note_budget (size_t index, size_t worker, gpointer budgets)
{
  ((size_t *) budgets)[index] = parallel_budget ();
}

static void
workers_share_the_budget (void)
{
  size_t budgets[2], before = parallel_budget ();

  parallel_for (2, 6, note_budget, budgets);
  g_assert_true (budgets[0] == 3 && budgets[1] == 3);
  g_assert_cmpuint (parallel_budget (), ==, before);
}

static void
wait_lasts_until_its_end (void)
{
  gint64 end = g_get_monotonic_time () + 20 * G_TIME_SPAN_MILLISECOND;
  Lock lock;

  lock_init (&lock);
  lock_take (&lock);
  while (lock_wait_until (&lock, end))
    continue;
  lock_release (&lock);
  lock_clear (&lock);
  g_assert_cmpint (g_get_monotonic_time (), >=, end);
}

#ifdef G_OS_UNIX
static void
failed_save_keeps_the_old_file (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "file", NULL);
  g_autofree char *too_long = g_strnfill (5000, 'x');
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  g_assert_true (file_replace (path, "old", -1, NULL));
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max });
  gboolean saved = file_replace (path, too_long, -1, &error);
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_false (saved);
  g_assert_nonnull (strstr (error->message, "unchanged"));
  g_autoptr (GBytes) kept = file_read (path, 100, NULL);
  g_assert_cmpstr (g_bytes_get_data (kept, NULL), ==, "old");
  g_assert_null (file_read (path, 2, NULL));
  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (g_rmdir (folder));
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/settings/out-of-range-names-the-range", out_of_range_names_the_range);
  g_test_add_func ("/settings/suggestions-leave-choices-alone", suggestions_leave_choices_alone);
  g_test_add_func ("/errors/copy-keeps-remedies", copied_error_keeps_its_remedies);
  g_test_add_func ("/random/is-splitmix", random_is_splitmix);
  g_test_add_func ("/parallel/visits-each-index-once", parallel_visits_each_index_once);
  g_test_add_func ("/parallel/workers-share-the-budget", workers_share_the_budget);
  g_test_add_func ("/thread/wait-lasts-until-its-end", wait_lasts_until_its_end);
#ifdef G_OS_UNIX
  g_test_add_func ("/files/failed-save-keeps-the-old-file", failed_save_keeps_the_old_file);
#endif
  return g_test_run ();
}
