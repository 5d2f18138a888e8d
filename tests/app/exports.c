/* What the window saves spares its inputs, and says what it holds. */
#include "data-helpers.h"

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
test_tables_suit_a_spreadsheet (void)
{
  static const char *const actions[] = { "export-trace", "export-predictions", "save-data", "export-workbook" };
  static const char *const starts[] = { "\uFEFFEpoch,", "\uFEFFrow,split,actual,predicted,", "\uFEFFx1,x2,t", NULL };
  g_autofree char *csv = harness_path ("table.csv"), *book = harness_path ("table.xlsx");
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);

  harness_do (run, "finish");
  for (size_t i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      g_autofree char *text = NULL;

      harness_do (run, "%s::%s", actions[i], book);

      g_autoptr (Table) table = table_read_file (book, NULL, NULL, NULL);
      g_assert_cmpstr (table->dialect.format, ==, "xlsx");
      g_assert_cmpint (remove (book), ==, 0);
      if (starts[i] == NULL)
        continue;
      harness_do (run, "%s::%s", actions[i], csv);
      g_assert_true (g_file_get_contents (csv, &text, NULL, NULL));
      g_assert_true (g_str_has_prefix (text, starts[i]));
    }
  harness_close (run);
}

static void
open_formula (Run *run, const char *text)
{
  gtk_editable_set_text (harness_find (harness_dialog (run), GTK_TYPE_ENTRY), text);
  click_button (run, harness_dialog (run), "Open");
}

static void
test_formula_and_test_file_are_saved_whole (void)
{
  g_autofree char *test = save_text ("test.csv", "x,y\n0.25,0.5\n0.5,1\n0.75,1.5\n");
  g_autofree char *saved = harness_path ("lab.chalknet");
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);

  harness_do (run, "formula-dialog");
  assert_controls_are_named (harness_dialog (run));
  open_formula (run, "2x");
  g_assert_nonnull (harness_find_text (harness_dialog (run), "2▸x"));
  open_formula (run, "2*x");
  harness_do (run, "test-file::%s", test);
  harness_do (run, "save::%s", saved);
  g_assert_cmpint (remove (test), ==, 0);
  harness_do (run, "open::builtin:and");
  harness_do (run, "open::%s", saved);
  run_set_setting (run, "points", "50");
  harness_settle (run);
  g_assert_cmpstr (run_get_setup (run)->source, ==, "formula:2*x");
  g_assert_cmpuint (run_get_setup (run)->dataset->train->n_rows, ==, 50);
  g_assert_cmpuint (run_get_setup (run)->dataset->test->n_rows, ==, 3);
  harness_do (run, "drop-test-file");
  g_assert_cmpuint (run_get_setup (run)->dataset->test->n_rows, ==, 10);
  harness_close (run);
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
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/window/no-export-replaces-the-data", test_no_export_replaces_the_data);
  g_test_add_func ("/window/worksheet-tells-of-another-network", test_worksheet_tells_of_another_network);
  g_test_add_func ("/window/predictions-leave-trained-rows-out", test_predictions_leave_trained_rows_out);
  g_test_add_func ("/window/predictions-keep-empty-rows", test_predictions_keep_empty_rows);
  g_test_add_func ("/window/tables-suit-a-spreadsheet", test_tables_suit_a_spreadsheet);
  g_test_add_func ("/window/formula-and-test-file-are-saved-whole", test_formula_and_test_file_are_saved_whole);
  return g_test_run ();
}
