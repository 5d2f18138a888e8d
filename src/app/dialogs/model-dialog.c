#include "app/dialogs/model-dialog.h"

#include "app/data/import-choice.h"
#include "app/dialogs/forecast-view.h"
#include "app/dialogs/model-report.h"
#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "app/widgets/text-table.h"
#include "app/widgets/widgets.h"
#include "core/files.h"
#include "core/number-text.h"

#include <math.h>

/* GTK makes a widget for every cell. */
#define PREVIEW_ROWS 30

/* The reading choices that a file can need. Roles and types come from the model. */
static const char *const choice_names[] = { "sheet", "encoding", "delimiter", "decimal", "header" };
#define N_CHOICES G_N_ELEMENTS (choice_names)

typedef struct
{
  ModelDialog *dialog; /* NULL once the result is not wanted */
  Progress *progress;
  Preview *file; /* without roles or a set-up */
  Assessment *assessment;
  Forecast *forecast;
  GPtrArray *rows;
} Request;

struct _ModelDialog
{
  AdwWindow parent_instance;

  Run *run;
  char *source;
  Settings *given;
  Request *request; /* the one being worked on, or NULL */
  Assessment *assessment;
  Forecast *forecast; /* NULL unless the model is of a series */

  AdwWindowTitle *title;
  GtkStack *pages, *views;
  GtkSpinner *spinner;
  GtkLabel *problem, *score, *error_size, *notes, *extent;
  GtkWidget *confusion_box, *forecast_box, *view_switch;
  ForecastView *forecast_view;
  AdwBin *confusion;
  TextTable *table;
  GtkBox *reading;
  ImportChoice *choices[N_CHOICES];
  GtkSpinButton *steps;
};

G_DEFINE_FINAL_TYPE (ModelDialog, model_dialog, ADW_TYPE_WINDOW)

static void
request_free (gpointer data)
{
  Request *self = data;

  if (self->dialog != NULL)
    self->dialog->request = NULL;
  shared_unref (self->file);
  shared_unref (self->assessment);
  shared_unref (self->forecast);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_free (self);
}

static void
abandon_request (ModelDialog *self)
{
  if (self->request == NULL)
    return;
  self->request->progress->cancelled = TRUE;
  self->request->dialog = NULL;
  self->request = NULL;
}

static gboolean
assess (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Request *self = data;
  g_autoptr (Model) model = snapshot_to_model (snapshot, progress, error);
  const Setup *setup = snapshot->setup;
  Preview *file = self->file;

  if (model == NULL)
    return FALSE;
  file->table = table_read_for_pipeline (file->source, model->pipeline, file->given, progress, error);
  if (file->table != NULL)
    self->assessment = assessment_new (model, file->table, setup->only_shows ? NULL : setup->dataset->train,
                                       setup->model, progress, error);
  if (self->assessment == NULL)
    return FALSE;
  self->rows = list_first_predictions (self->assessment, PREVIEW_ROWS);

  Series *series = prediction_series (self->assessment->prediction);
  if (series != NULL)
    self->forecast = forecast_new (model->pipeline, model->network, series, series->n_steps, FORECAST_VIEW_STEPS,
                                   &model->test, progress);
  return TRUE;
}

/* Takes @text, and hides @label if that is NULL. */
static void
show_or_hide (GtkLabel *label, char *text)
{
  label_show_message (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
  g_free (text);
}

static char *
join_notes (const GPtrArray *notes)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", notes_get (notes, i)->text);
  return notes->len > 0 ? g_utf8_make_valid (text->str, -1) : NULL;
}

static char *
describe_errors (const Scores *scores)
{
  if (isnan (scores->naive_rmse))
    return g_strdup_printf (_ ("Root mean squared error: %s"), number_rounded (scores->rmse, 4).text);
  return g_strdup_printf (_ ("Root mean squared error: %s. Repeating the last value gives %s."),
                          number_rounded (scores->rmse, 4).text, number_rounded (scores->naive_rmse, 4).text);
}

static void
show_forecast (ModelDialog *self)
{
  if (self->forecast != NULL)
    forecast_view_show (self->forecast_view, self->assessment->model, self->forecast,
                        (size_t) gtk_spin_button_get_value_as_int (self->steps));
}

static void
steps_changed (ModelDialog *self)
{
  show_forecast (self);
  if (self->forecast != NULL)
    gtk_stack_set_visible_child_name (self->views, "forecast");
}

static void
show_assessment (ModelDialog *self, GPtrArray *rows)
{
  const Assessment *result = self->assessment;
  gboolean is_scored = result->labelled != NULL, classifies = result->model->pipeline->classes != NULL;
  size_t n_rows = table_row_place (result->table, result->table->n_rows);
  g_auto (GStrv) headings = g_ptr_array_steal_index (rows, 0);

  adw_window_title_set_subtitle (self->title, result->table->name);
  show_or_hide (self->score, is_scored ? scores_describe (&result->scores) : NULL);
  show_or_hide (self->error_size, is_scored && !classifies ? describe_errors (&result->scores) : NULL);
  show_or_hide (self->notes, join_notes (result->notes));
  show_or_hide (self->extent, rows->len < n_rows ? g_strdup_printf (_ ("Rows shown: %u of %zu. Save takes them all."),
                                                                    rows->len, n_rows)
                                                 : NULL);
  gtk_widget_set_visible (self->confusion_box, result->confusion != NULL);
  adw_bin_set_child (self->confusion, result->confusion != NULL ? confusion_grid_new (result) : NULL);
  text_table_fill (self->table, (const char *const *) headings, rows);
  gtk_widget_set_visible (self->view_switch, self->forecast != NULL);
  gtk_stack_set_visible_child_name (self->views, self->forecast != NULL ? "forecast" : "rows");
  show_forecast (self);
}

static void
show_page (ModelDialog *self, const char *page)
{
  const Assessment *result = self->assessment;

  gtk_stack_set_visible_child_name (self->pages, page);
  gtk_spinner_set_spinning (self->spinner, g_str_equal (page, "working"));
  gtk_widget_set_visible (self->forecast_box, self->forecast != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "model.save", result != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "model.train-on",
                                 result != NULL && result->labelled != NULL
                                     && result->model->algorithm->learner->trains_on);
}

static void
assessed (Run *run, gpointer data, const GError *error)
{
  Request *request = data;
  ModelDialog *self = request->dialog;

  if (self == NULL)
    return;
  self->assessment = shared_ref (request->assessment);
  self->forecast = shared_ref (request->forecast);
  for (size_t i = 0; i < N_CHOICES; i++)
    import_choice_show (self->choices[i], request->file, problem_find_control (error));
  if (error != NULL)
    show_or_hide (self->problem, g_utf8_make_valid (error->message, -1));
  else
    show_assessment (self, request->rows);
  show_page (self, error != NULL ? "problem" : "result");
}

static void
start (ModelDialog *self)
{
  abandon_request (self);
  g_clear_pointer (&self->assessment, shared_unref);
  g_clear_pointer (&self->forecast, shared_unref);
  show_page (self, "working");

  Request *request = self->request = g_new0 (Request, 1);
  request->dialog = self;
  request->file = preview_new (self->source, NULL, NULL, self->given);
  request->progress = job_start (self->run, NULL, assess, assessed, request, request_free);
}

/* What to save. Shared (shared.h). */
typedef struct
{
  Assessment *assessment;
  size_t n_steps; /* of a forecast; 0 for the rows */
  char *source;
} Output;

static void
output_clear (Output *self)
{
  g_free (self->source);
  shared_unref (self->assessment);
}

static gboolean
write_output (Snapshot *snapshot, const char *path, gpointer data, Progress *progress, GError **error)
{
  const Output *self = data;

  if (!file_check_spares (path, self->source, error))
    return FALSE;
  if (self->n_steps == 0)
    return prediction_save_sheet (self->assessment->prediction, self->assessment->uses, path, progress, error);

  g_autoptr (Forecast) forecast =
      model_forecast (self->assessment->model, self->assessment->prediction, self->n_steps, progress, error);
  g_autoptr (SheetWriter) sheet = forecast != NULL ? sheet_writer_new (path, _ ("Forecast"), error) : NULL;
  return sheet != NULL && forecast_write (forecast, self->assessment->model, sheet, error);
}

static void
save_to (Run *run, const char *path, gpointer output)
{
  run_write_file (run, path, write_output, shared_ref (output), SHARED_UNREF);
}

/* The dialog closes, because the file chooser and the outcome belong to the window behind it. */
static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ModelDialog *self = CHALKNET_MODEL_DIALOG (widget);
  gboolean forecasts = g_str_equal (action, "model.forecast");
  g_autofree char *name = run_suggest_name (self->run, forecasts ? "-forecast.xlsx" : "-predictions.xlsx");
  Output *output = shared_new (Output, output_clear);

  gtk_spin_button_update (self->steps);
  *output = (Output){ shared_ref (self->assessment), forecasts ? gtk_spin_button_get_value_as_int (self->steps) : 0,
                      g_strdup (self->source) };
  prompt_choose_file (self->run,
                      &(FileRequest){ _ ("Save Predictions"), name, _ ("Workbooks and CSV"), TABLE_SUFFIXES }, save_to,
                      output, SHARED_UNREF);
  gtk_window_close (GTK_WINDOW (self));
}

static Experiment *
start_from_model (gpointer data, Progress *progress, GError **error)
{
  const Assessment *assessment = data;
  g_autoptr (Setup) setup = setup_new_for_model (assessment->model, assessment->table, NULL, progress, error);

  return setup != NULL ? experiment_new (setup, HISTORY_KEPT) : NULL;
}

static void
train_on (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ModelDialog *self = CHALKNET_MODEL_DIALOG (widget);

  run_load (self->run, LOSES_ALL, start_from_model, shared_ref (self->assessment), SHARED_UNREF);
  gtk_window_close (GTK_WINDOW (self));
}

void
model_dialog_present (Run *run, const char *source)
{
  if (run_get_snapshot (run) == NULL)
    return;

  ModelDialog *self = g_object_new (CHALKNET_TYPE_MODEL_DIALOG, NULL);
  self->run = g_object_ref (run);
  self->source = g_strdup (source);
  ledger_set_source (workspace_get_ledger (run), SOURCE_APPLIED, source);
  start (self);
  prompt_present (run, GTK_WINDOW (self));
}

static void
model_dialog_dispose (GObject *object)
{
  ModelDialog *self = CHALKNET_MODEL_DIALOG (object);

  abandon_request (self);
  g_clear_object (&self->run);
  g_clear_pointer (&self->source, g_free);
  g_clear_pointer (&self->given, settings_free);
  g_clear_pointer (&self->assessment, shared_unref);
  g_clear_pointer (&self->forecast, shared_unref);
  G_OBJECT_CLASS (model_dialog_parent_class)->dispose (object);
}

static void
model_dialog_class_init (ModelDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = model_dialog_dispose;
  g_type_ensure (CHALKNET_TYPE_FORECAST_VIEW);
  g_type_ensure (CHALKNET_TYPE_TEXT_TABLE);
  gtk_widget_class_install_action (widget_class, "model.save", NULL, save);
  gtk_widget_class_install_action (widget_class, "model.forecast", NULL, save);
  gtk_widget_class_install_action (widget_class, "model.train-on", NULL, train_on);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("model-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, title);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, score);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, error_size);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, extent);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, confusion_box);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, forecast_box);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, confusion);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, table);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, reading);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, steps);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, views);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, view_switch);
  gtk_widget_class_bind_template_child (widget_class, ModelDialog, forecast_view);
}

static void
chosen (ModelDialog *self, const char *value, GtkWidget *choice)
{
  settings_set (self->given, gtk_widget_get_name (choice), value);
  start (self);
}

static ImportChoice *
add_choice (ModelDialog *self, const Parameter *parameter)
{
  GtkWidget *choice = import_choice_new (parameter, CHOICE_USUAL);

  g_object_set (choice, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "visible", FALSE, NULL);
  follow (choice, "chosen", chosen, self);
  gtk_box_append (self->reading, choice);
  return CHALKNET_IMPORT_CHOICE (choice);
}

static void
model_dialog_init (ModelDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->given = settings_new ();
  text_table_set_name (self->table, _ ("Predictions"));
  for (size_t i = 0; i < N_CHOICES; i++)
    self->choices[i] = add_choice (self, parameter_find (reading_parameters, choice_names[i]));
  gtk_spin_button_set_range (self->steps, forecast_parameter.minimum, forecast_parameter.maximum);
  follow (self->steps, "value-changed", steps_changed, self);
}
