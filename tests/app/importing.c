/* The import view. */
#include "data-helpers.h"

#include "app/data/import-column.h"
#include "app/run/preferences.h"

#define MARKS "id;<b>&x;note;y\n1;1,5;k;p\n2;2,5;k;q\n3;;k;p\n4;4,5;k;q\n"

static GtkWindow *
import_text (Run *run, const char *action, const char *name, const char *contents)
{
  g_autofree char *path = save_text (name, contents);

  harness_do (run, "%s::%s", action, path);
  return harness_dialog (run);
}

static void
select_entry (Run *run, gpointer root, const char *label)
{
  GtkDropDown *drop_down = harness_find (root, GTK_TYPE_DROP_DOWN);
  GtkStringList *labels = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));
  guint index = 0;

  while (!g_str_equal (gtk_string_list_get_string (labels, index), label))
    index++;
  gtk_drop_down_set_selected (drop_down, index);
  harness_settle (run);
}

static void
choose (Run *run, const char *name, const char *label)
{
  select_entry (run, harness_find_named (harness_dialog (run), name), label);
}

static GtkWidget *
column_at (Run *run, guint index)
{
  g_autoptr (GPtrArray) columns = harness_list (harness_dialog (run), CHALKNET_TYPE_IMPORT_COLUMN);

  return index < columns->len ? columns->pdata[index] : NULL;
}

static void
assert_shows (Run *run, const char *text)
{
  if (harness_find_text (harness_dialog (run), text) == NULL)
    g_error ("“%s” is not shown.", text);
}

static void
assert_points_at (Run *run, const char *name)
{
  GtkWidget *choice = harness_find_named (harness_dialog (run), name);

  g_assert_true (gtk_widget_has_css_class (choice, "remedy"));
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (harness_dialog (run)), choice));
  g_assert_false (gtk_widget_is_sensitive (gtk_window_get_default_widget (harness_dialog (run))));
  g_assert_null (harness_find_text (harness_dialog (run), "--"));
}

static void
test_column_names_are_whole (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  GtkWindow *dialog =
      import_text (run, "import", "names.csv", "same,Hours of study a week,mark\nx,1,a\nx,2,b\nx,3,a\n");
  GtkLabel *name = GTK_LABEL (harness_find_text (dialog, "Hours of study"));

  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (name)));
  harness_close (run);
}

static void
open_data (Run *run)
{
  click_button (run, harness_dialog (run), "Open");
  g_assert_null (harness_dialog (run));
}

static void
test_a_clean_file_needs_one_key (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "adaline", NULL);
  GtkWindow *dialog = import_text (run, "import", "marks.csv", MARKS);

  assert_shows (run, "4 rows · 4 columns · 2 ignored · 2 classes");
  assert_shows (run, "Semicolon (auto)");
  g_assert_nonnull (harness_find_text (column_at (run, 0), "it numbers the rows"));
  g_assert_nonnull (harness_find_text (column_at (run, 1), "<b>&x"));
  g_assert_nonnull (harness_find_text (column_at (run, 1), "1 missing"));
  g_assert_nonnull (harness_find_text (column_at (run, 1), "1.5\n2.5\n—\n4.5"));
  assert_controls_are_named (dialog);
  g_assert_cmpstr (run_get_setup (run)->source, ==, "builtin:xor");

  harness_press (run, "Return");
  g_assert_cmpstr (run_table (run)->name, ==, "marks.csv");
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "adaline");

  g_auto (GStrv) recent = g_settings_get_strv (preferences_get (), "recent-files");
  g_assert_true (g_str_has_suffix (recent[0], "/marks.csv"));
  harness_close (run);
}

static void
test_a_dropped_file_is_previewed (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  g_autofree char *path = save_text ("dropped.csv", MARKS);
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (harness_window (run)));
  g_auto (GValue) file = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  g_value_take_object (g_value_init (&file, G_TYPE_FILE), g_file_new_for_path (path));
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &file, 0.0, 0.0, &is_taken);
    }
  harness_settle (run);
  g_assert_true (is_taken);
  assert_shows (run, "dropped.csv");
  harness_close (run);
}

static void
test_a_bad_cell_leads_to_its_column (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  import_text (run, "open", "slip.csv", "a,b,y\n1,1,p\n2,about 7,q\n3,5,p\n4,2,q\n");
  assert_shows (run, "line 3");
  g_assert_true (gtk_widget_has_css_class (column_at (run, 1), "faulty"));
  harness_wait_until (gtk_widget_get_focus_child (column_at (run, 1)) != NULL);
  select_entry (run, column_at (run, 1), "ignored");
  open_data (run);
  g_assert_cmpuint (run_get_setup (run)->dataset->pipeline->n_columns, ==, 1);
  harness_close (run);
}

static void
test_roles_and_shares_reach_the_run (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  GtkWindow *dialog = import_text (run, "import", "marks.csv", MARKS);

  select_entry (run, column_at (run, 0), "input");
  choose (run, "target", "<b>&x");
  assert_shows (run, "Regression (auto)");
  harness_enter (run, harness_find_named (dialog, "test"), "2");
  g_assert_false (gtk_widget_is_sensitive (gtk_window_get_default_widget (dialog)));
  harness_enter (run, harness_find_named (dialog, "test"), "0,34");
  open_data (run);

  const Dataset *dataset = run_get_setup (run)->dataset;
  g_assert_cmpstr (dataset->pipeline->targets[0].name, ==, "<b>&x");
  g_assert_cmpstr (dataset->pipeline->columns[0].name, ==, "id");
  g_assert_cmpuint (dataset->test->n_rows, ==, 1);

  harness_press (run, "ctrl+i");
  g_assert_true (gtk_widget_has_css_class (column_at (run, 1), "target"));
  click_button (run, harness_dialog (run), "Make All Automatic");
  open_data (run);
  g_assert_cmpstr (run_get_setup (run)->dataset->pipeline->targets[0].name, ==, "y");
  harness_close (run);
}

static void
test_the_preview_follows_the_reading (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  import_text (run, "import", "tied.csv", "10;20\n1,250;1\n2,500;0\n3,750;1\n");
  assert_shows (run, "4 rows");
  choose (run, "header", "Yes");
  assert_shows (run, "3 rows");
  choose (run, "decimal", "Point");
  assert_shows (run, "1250\n2500\n3750");
  choose (run, "delimiter", "None");
  assert_shows (run, "1 column");
  choose (run, "delimiter", "Semicolon");
  open_data (run);
  assert_run_has (run, "10,20\n1250,1\n2500,0\n3750,1\n");
  harness_close (run);
}

static void
test_a_wrong_encoding_leads_to_its_choice (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "step");
  import_text (run, "open", "czech.csv",
               "x;t\xf8\xed"
               "da\n1;a\n2;b\n");
  assert_shows (run, "UTF-8");
  assert_points_at (run, "encoding");
  harness_press (run, "Escape");
  g_assert_null (harness_dialog (run));
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);

  import_text (run, "open", "czech.csv",
               "x;t\xf8\xed"
               "da\n1;a\n2;b\n");
  choose (run, "encoding", "Windows-1250 (Czech)");
  open_data (run);
  assert_run_has (run, "x,třída\n1,a\n2,b\n");
  harness_close (run);
}

static void
test_ambiguous_labels_lead_to_their_choice (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  import_text (run, "open", "genes.csv", "x,y\n1,AA\n2,aa\n3,AA\n4,aa\n5,b\n6,b\n");
  click_button (run, harness_dialog (run), "Merge them");
  assert_shows (run, "2 classes");
  choose (run, "labels", "Keep as typed");
  assert_shows (run, "3 classes");
  harness_close (run);
}

static void
test_a_failed_command_line_keeps_its_options (void)
{
  g_autofree char *path = save_text ("one.csv", "a,b,y\n1,0,p\n2,1,p\n3,0,p\n4,1,p\n");
  Run *run = harness_open (path, "target", "y", "algorithm", "perceptron", "rate", "0.25", NULL);

  assert_points_at (run, "target");
  choose (run, "target", "b");
  open_data (run);
  g_assert_cmpstr (settings_get (run_get_setup (run)->given, "rate"), ==, "0.25");
  harness_close (run);
}

static const char *
target_name (Run *run, size_t index)
{
  return run_get_setup (run)->dataset->pipeline->targets[index].name;
}

static void
test_conflicting_evidence_is_asked_about (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  const char *passengers = "Class,Age,Survived\n1st,30,yes\n2nd,41,no\n1st,8,no\n2nd,55,yes\n";

  g_assert_nonnull (import_text (run, "open", "ship.csv", passengers));
  g_assert_cmpstr (target_name (run, 0), ==, "Survived");
  assert_shows (run, "What do you want to predict?");
  assert_shows (run, "“Class” could be the one");
  open_data (run);

  import_text (run, "open", "ship.csv", passengers);
  click_button (run, harness_dialog (run), "Predict “Class”");
  g_assert_null (harness_find_text (harness_dialog (run), "could be the one"));
  open_data (run);
  g_assert_cmpstr (target_name (run, 0), ==, "Class");

  g_assert_null (import_text (run, "open", "plain.csv", "Class,Age,Fare\n1st,30,7.5\n2nd,41,8.25\n1st,8,9\n"));
  g_assert_cmpstr (target_name (run, 0), ==, "Class");
  harness_close (run);
}

static void
test_one_click_changes_a_decision (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  GtkWindow *dialog = import_text (run, "import", "marks.csv", MARKS);

  assert_shows (run, "Column “id” is ignored: it numbers the rows.");
  click_button (run, dialog, "Use as an input");
  g_assert_true (gtk_widget_has_css_class (column_at (run, 0), "input"));
  open_data (run);
  g_assert_cmpstr (run_get_setup (run)->dataset->pipeline->columns[0].name, ==, "id");
  harness_close (run);
}

static void
test_a_word_among_numbers_has_two_ways_out (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  import_text (run, "open", "slip.csv", "a,b,y\n1,1,p\n2,about 7,q\n3,5,p\n4,5,q\n");
  click_button (run, harness_dialog (run), "Treat as missing");
  g_assert_nonnull (harness_find_text (column_at (run, 1), "1 missing"));
  choose (run, "numbers", "Automatic");
  click_button (run, harness_dialog (run), "Treat as categories");
  open_data (run);
  g_assert_cmpuint (run_get_setup (run)->dataset->pipeline->columns[1].n_categories, ==, 3);
  harness_close (run);
}

static void
test_a_second_target_can_be_marked (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  import_text (run, "import", "exercise.csv", "a,b,c,d\n0.05,0.1,0.01,0.99\n");
  select_entry (run, column_at (run, 2), "another target");
  assert_shows (run, "c, d");
  open_data (run);
  g_assert_cmpstr (target_name (run, 0), ==, "c");
  g_assert_cmpstr (target_name (run, 1), ==, "d");
  g_assert_cmpfloat (run_get_setup (run)->dataset->train->inputs[1], ==, 0.1);
  harness_close (run);
}

static void
test_a_series_gets_lags (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);
  GtkWindow *dialog = import_text (run, "import", "series.csv", "v\n1.5\n2.5\n4.5\n3.5\n7.5\n6.5\n");

  harness_enter (run, harness_find_named (dialog, "lags"), "2");
  assert_shows (run, "This algorithm is used instead");
  open_data (run);
  g_assert_cmpuint (run_get_setup (run)->dataset->pipeline->n_features, ==, 2);
  harness_close (run);
}

static void
test_pasted_cells_are_previewed_and_guarded (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  copy_text ("a\ty\r\n1,5\tp\r\n2,5\tq\r\n");
  harness_press (run, "ctrl+v");
  open_data (run);
  assert_run_has (run, "a,y\n1.5,p\n2.5,q\n");
  harness_do (run, "open::builtin:and");
  g_assert_true (ADW_IS_MESSAGE_DIALOG (harness_dialog (run)));
  harness_close (run);
}

static void
test_a_wide_table_comes_in_pages (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Run *run = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);

  for (int row = 0; row < 4; row++)
    for (int column = 1; column <= 5000; column++)
      g_string_append_printf (text, row == 0 ? "c%d%c" : "%d%c", row == 0 ? column : (row + column) % 2,
                              column < 5000 ? ',' : '\n');

  GtkWindow *dialog = import_text (run, "import", "wide.csv", text->str);
  g_assert_null (column_at (run, 20));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (dialog)), <=, 1280);
  gtk_spin_button_set_value (harness_find (dialog, GTK_TYPE_SPIN_BUTTON), 250);
  g_assert_nonnull (harness_find_text (column_at (run, 19), "c5000"));
  select_entry (run, column_at (run, 0), "ignored");
  g_assert_nonnull (harness_find_text (column_at (run, 0), "you left it out"));
  harness_close (run);
}

static void
test_a_load_can_be_called_off (void)
{
  g_autofree char *path = save_text ("marks.csv", MARKS);
  Run *run = harness_open ("builtin:xor", NULL);

  harness_send (run, "import::%s", path);
  click_button (run, harness_dialog (run), "Open");
  g_assert_cmpstr (run_table (run)->name, ==, "marks.csv");

  harness_do (run, "open::builtin:xor");
  harness_send (run, "import::%s", path);
  gtk_window_close (harness_dialog (run));
  harness_settle (run);
  g_assert_cmpstr (run_get_setup (run)->source, ==, "builtin:xor");

  harness_send (run, "import::%s", path);
  harness_close (run);
}

static void
test_a_product_lets_a_perceptron_solve_xor (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);

  harness_do (run, "finish");
  g_assert_cmpint (harness_cursor (run)->stop, !=, STOP_CONVERGED);
  harness_do (run, "setup");
  select_entry (run, harness_find_named (run, "derive"), "Products");
  harness_do (run, "finish");
  g_assert_cmpint (harness_cursor (run)->stop, ==, STOP_CONVERGED);
  harness_close (run);
}

static void
test_a_generated_set_takes_a_size (void)
{
  Run *run = harness_open ("builtin:moons", NULL);

  harness_do (run, "setup");
  harness_enter (run, harness_find_named (run, "points"), "50");
  harness_enter (run, harness_find_named (run, "noise"), "0,3");
  g_assert_cmpuint (run_table (run)->n_rows, ==, 50);
  g_assert_cmpstr (settings_get (run_get_setup (run)->settings, "noise"), ==, "0.3");
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("GTK_A11Y", "test", TRUE);
  harness_init ();
  g_test_add_func ("/importing/a-clean-file-needs-one-key", test_a_clean_file_needs_one_key);
  g_test_add_func ("/importing/a-dropped-file-is-previewed", test_a_dropped_file_is_previewed);
  g_test_add_func ("/importing/a-bad-cell-leads-to-its-column", test_a_bad_cell_leads_to_its_column);
  g_test_add_func ("/importing/roles-and-shares-reach-the-run", test_roles_and_shares_reach_the_run);
  g_test_add_func ("/importing/the-preview-follows-the-reading", test_the_preview_follows_the_reading);
  g_test_add_func ("/importing/a-wrong-encoding-leads-to-its-choice", test_a_wrong_encoding_leads_to_its_choice);
  g_test_add_func ("/importing/ambiguous-labels-lead-to-their-choice", test_ambiguous_labels_lead_to_their_choice);
  g_test_add_func ("/importing/a-failed-command-line-keeps-its-options", test_a_failed_command_line_keeps_its_options);
  g_test_add_func ("/importing/conflicting-evidence-is-asked-about", test_conflicting_evidence_is_asked_about);
  g_test_add_func ("/importing/one-click-changes-a-decision", test_one_click_changes_a_decision);
  g_test_add_func ("/importing/a-word-among-numbers-has-two-ways-out", test_a_word_among_numbers_has_two_ways_out);
  g_test_add_func ("/importing/a-second-target-can-be-marked", test_a_second_target_can_be_marked);
  g_test_add_func ("/importing/a-series-gets-lags", test_a_series_gets_lags);
  g_test_add_func ("/importing/pasted-cells-are-previewed-and-guarded", test_pasted_cells_are_previewed_and_guarded);
  g_test_add_func ("/importing/a-wide-table-comes-in-pages", test_a_wide_table_comes_in_pages);
  g_test_add_func ("/importing/a-load-can-be-called-off", test_a_load_can_be_called_off);
  g_test_add_func ("/importing/a-product-lets-a-perceptron-solve-xor", test_a_product_lets_a_perceptron_solve_xor);
  g_test_add_func ("/importing/a-generated-set-takes-a-size", test_a_generated_set_takes_a_size);
  g_test_add_func ("/importing/column-names-are-whole", test_column_names_are_whole);
  return g_test_run ();
}
