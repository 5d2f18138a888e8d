/* Saved models, applying them to files, and exporting formulas and code. */
#include "harness.h"

#include "../dataset/packing.h"
#include "app/tools/model-panel.h"
#include "app/tools/try-panel.h"
#include "explain/explanation.h"
#include "model/export.h"

static char *
save_and_open (Run *run)
{
  char *path = harness_path ("model.json");

  harness_do (run, "finish");
  harness_do (run, "export-model::%s", path);
  harness_do (run, "open::%s", path);
  return path;
}

static GtkWindow *
apply (Run *run, const char *contents)
{
  g_autofree char *path = harness_path ("new.csv");

  g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  harness_do (run, "apply-model::%s", path);
  return harness_dialog (run);
}

static char *
preview_of (GtkWindow *dialog)
{
  char *text;

  g_object_get (gtk_text_view_get_buffer (harness_find (dialog, GTK_TYPE_TEXT_VIEW)), "text", &text, NULL);
  return text;
}

static void
test_every_model_opens_applies_and_exports (void)
{
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      Run *run = harness_open ("builtin:references", "algorithm", (*algorithm)->learner->name, NULL);
      g_autofree char *path = save_and_open (run);
      g_autoptr (Model) model = model_load (path, NULL);

      g_assert_nonnull (harness_find (run, CHALKNET_TYPE_MODEL_PANEL));
      harness_do (run, "apply-model::builtin:references");
      g_assert_nonnull (harness_find_text (harness_dialog (run), "on 5 rows"));
      gtk_window_close (harness_dialog (run));

      for (const ExportFormat *format = export_formats; format->name != NULL; format++)
        {
          harness_do (run, "export-code-dialog::%s", format->name);

          g_autoptr (GString) expected = format->write (model);
          g_autofree char *shown = preview_of (harness_dialog (run));
          g_assert_cmpuint (strlen (shown), >=, MIN (expected->len, 20000));
          g_assert_true (g_str_has_prefix (expected->str, shown));
          gtk_window_close (harness_dialog (run));
        }
      harness_do (run, "open::builtin:or");
      g_assert_null (harness_find (run, CHALKNET_TYPE_MODEL_PANEL));
      harness_close (run);
    }
}

static void
test_a_model_trains_on_from_its_weights (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);
  g_autofree char *path = save_and_open (run);
  g_autoptr (Model) model = model_load (path, NULL);
  GtkWindow *dialog = apply (run, "1,1,1\n1,0,1\n0,1,1\n0,0,0\n");

  g_assert_nonnull (harness_find_text (dialog, "Accuracy 50.0% on 4 rows"));
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (dialog), "model.train-on", NULL));
  harness_settle (run);
  g_assert_true (network_equal (run_get_snapshot (run)->result, model->network));

  harness_do (run, "finish");
  g_assert_cmpfloat (run_get_snapshot (run)->train.accuracy, ==, 1);
  harness_close (run);
}

static void
test_a_series_is_forecast_with_dates (void)
{
  Run *run = harness_open ("builtin:sunspots", "algorithm", "gmdh", NULL);

  harness_do (run, "finish");
  harness_do (run, "apply-model::builtin:sunspots");

  GtkWindow *dialog = harness_dialog (run);
  g_assert_nonnull (harness_find (dialog, GTK_TYPE_DRAWING_AREA));
  g_assert_nonnull (harness_find_text (dialog, "Repeating the last value gives"));
  g_assert_nonnull (harness_find_text (dialog, "Band from"));
  g_assert_nonnull (harness_find_text (dialog, "2011"));

  gtk_spin_button_set_value (harness_find (dialog, GTK_TYPE_SPIN_BUTTON), 2);
  harness_settle (run);
  g_assert_nonnull (harness_find_text (dialog, "2010"));
  g_assert_null (harness_find_text (dialog, "2011"));
  harness_close (run);
}

static void
test_a_tried_input_keeps_its_level (void)
{
  Run *run = harness_open ("builtin:sunspots", "algorithm", "gmdh", "level", "remove", NULL);

  harness_do (run, "finish");
  harness_do (run, "try");

  g_autoptr (GPtrArray) fields = harness_list (harness_find (run, CHALKNET_TYPE_TRY_PANEL), GTK_TYPE_ENTRY);
  harness_enter (run, fields->pdata[0], "77");
  g_assert_cmpfloat (snapshot_level (run_get_shown (run)), ==, 77);
  g_assert_cmpstr (gtk_editable_get_text (fields->pdata[0]), ==, "77");

  g_autoptr (Explanation) explanation = explanation_new (run_get_shown (run), (Selection){ 0 });
  g_autofree char *text = formula_to_text (explanation->formula);
  g_assert_nonnull (strstr (text, "− L) = 77"));
  harness_close (run);
}

static void
test_another_encoding_can_be_chosen (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);
  GtkWindow *dialog = apply (run, "x1,x2,pozn\xe1mka\n1,1,a\n0,1,b\n");

  g_assert_nonnull (harness_find_text (dialog, "encoding"));
  g_assert_null (harness_find_text (dialog, "--"));
  g_assert_true (gtk_widget_has_css_class (harness_find_named (dialog, "encoding"), "remedy"));
  gtk_drop_down_set_selected (harness_find (dialog, GTK_TYPE_DROP_DOWN), 2);
  harness_settle (run);
  g_assert_nonnull (harness_find_text (dialog, "There are no scores."));
  harness_close (run);
}

#define CELL(text) "<table:table-cell><text:p>" text "</text:p></table:table-cell>"
#define ROW(first, second) "<table:table-row>" CELL (first) CELL (second) "</table:table-row>"
#define SHEET(name, rows) "<table:table table:name='" name "'>" rows "</table:table>"

static void
test_another_sheet_can_be_chosen (void)
{
  static const char sheets[] = "<office:spreadsheet>" SHEET ("Old", ROW ("x1", "height") ROW ("1", "2") ROW ("3", "4"))
      SHEET ("New", ROW ("x1", "x2") ROW ("1", "1")) "</office:spreadsheet>";
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);
  g_autoptr (GBytes) book = pack_ods (sheets, strlen (sheets));
  g_autofree char *path = harness_path ("book.ods");

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (book, NULL), (gssize) g_bytes_get_size (book), NULL));
  harness_do (run, "apply-model::%s", path);

  GtkWindow *dialog = harness_dialog (run);
  g_assert_null (harness_find_named (dialog, "encoding"));
  g_assert_null (harness_find_text (dialog, "There are no scores."));
  gtk_drop_down_set_selected (harness_find (harness_find_named (dialog, "sheet"), GTK_TYPE_DROP_DOWN), 2);
  harness_settle (run);
  g_assert_nonnull (harness_find_text (dialog, "There are no scores."));
  harness_close (run);
}

static void
test_dialogs_may_close_before_their_work_is_done (void)
{
  Run *run = harness_open ("builtin:digits", "algorithm", "backprop", NULL);

  harness_send (run, "apply-model::builtin:digits");
  gtk_window_destroy (harness_dialog (run));
  harness_send (run, "export-code-dialog::latex");
  gtk_window_destroy (harness_dialog (run));
  harness_settle (run);
  g_assert_null (harness_dialog (run));

  harness_send (run, "apply-model::builtin:digits");
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/window/every-model-opens-applies-and-exports", test_every_model_opens_applies_and_exports);
  g_test_add_func ("/window/a-model-trains-on-from-its-weights", test_a_model_trains_on_from_its_weights);
  g_test_add_func ("/window/predictions-take-another-encoding", test_another_encoding_can_be_chosen);
  g_test_add_func ("/window/a-series-is-forecast-with-dates", test_a_series_is_forecast_with_dates);
  g_test_add_func ("/window/a-tried-input-keeps-its-level", test_a_tried_input_keeps_its_level);
  g_test_add_func ("/window/predictions-take-another-sheet", test_another_sheet_can_be_chosen);
  g_test_add_func ("/window/dialogs-may-close-before-their-work-is-done",
                   test_dialogs_may_close_before_their_work_is_done);
  return g_test_run ();
}
