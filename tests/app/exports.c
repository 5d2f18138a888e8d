/* What the window saves spares its inputs, and says what it holds. */
#include "harness.h"

static void
test_no_export_replaces_the_data (void)
{
  static const char csv[] = "a;b;t\n0;0;no\n0;1;no\n1;0;no\n1;1;yes\n";
  static const char *const actions[] = { "export-model", "export-trace", "export-worksheet", "save-data", "save" };
  g_autofree char *path = harness_path ("mine.csv");

  g_assert_true (g_file_set_contents (path, csv, -1, NULL));
  for (size_t i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      Run *run = harness_open (path, "algorithm", "adaline", NULL);
      g_autofree char *kept = NULL;

      harness_do (run, "%s::%s", actions[i], path);
      g_assert_nonnull (harness_find_text (run, "is being read"));
      g_assert_true (g_file_get_contents (path, &kept, NULL, NULL));
      g_assert_cmpstr (kept, ==, csv);
      harness_close (run);
    }
}

static void
test_worksheet_tells_of_another_network (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "backprop", "hidden", "30", NULL);
  g_autofree char *path = harness_path ("sheet.pdf");

  harness_do (run, "export-worksheet::%s", path);
  g_assert_nonnull (harness_find_text (run, "too large to work by hand"));
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
  harness_close (run);
}

static void
test_predictions_leave_trained_rows_out (void)
{
  Run *run = harness_open ("builtin:iris", "algorithm", "adaline", NULL);

  harness_do (run, "finish");
  harness_do (run, "apply-model::builtin:iris");
  g_assert_nonnull (harness_find_text (harness_dialog (run), "on 30 rows"));
  g_assert_nonnull (harness_find_text (harness_dialog (run), "trained on 120 rows"));
  harness_close (run);
}

static void
test_predictions_keep_empty_rows (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);
  g_autofree char *path = harness_path ("gaps.csv"), *gap = g_strnfill (40, '\n');
  g_autofree char *csv = g_strconcat ("x1,x2\n1,1\n,\n1,-1\n", gap, "1,1\n", NULL);

  g_assert_true (g_file_set_contents (path, csv, -1, NULL));
  harness_do (run, "apply-model::%s", path);
  g_assert_nonnull (harness_find_text (harness_dialog (run), "Rows shown: 30 of 44."));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/window/no-export-replaces-the-data", test_no_export_replaces_the_data);
  g_test_add_func ("/window/worksheet-tells-of-another-network", test_worksheet_tells_of_another_network);
  g_test_add_func ("/window/predictions-leave-trained-rows-out", test_predictions_leave_trained_rows_out);
  g_test_add_func ("/window/predictions-keep-empty-rows", test_predictions_keep_empty_rows);
  return g_test_run ();
}
