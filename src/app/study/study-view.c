#include "app/study/study-view.h"

#include "app/run/loads.h"
#include "app/study/study-form.h"
#include "app/study/study-panel.h"
#include "app/study/twin.h"
#include "app/widgets/widgets.h"
#include "render/study/study-export.h"

#define REFRESH_MILLISECONDS 150
#define N_STUDY_PANELS 4

struct _StudyView
{
  GtkBox parent_instance;

  Stage *stage;
  Run *run;
  Study *study;       /* NULL before the first */
  Progress *progress; /* while it is being carried out */
  guint timer;
  StudyPicture picture; /* it owns the results */
  gboolean has_chosen;  /* a cell; until then the best one is shown */
  Setup *opened;        /* the last of its runs that was sent to the first stage */
  gboolean wants_second;
  Twin *twin;

  StudyForm *form;
  GtkWidget *panels[N_STUDY_PANELS];
  GtkGrid *grid;
  GtkWidget *run_button, *export_button, *strip, *second_name;
  GtkLabel *verdict, *hint, *first_name;
  GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE (StudyView, study_view, GTK_TYPE_BOX)

/* A job on a study: carrying it out, or making the set-up of one run. */
typedef struct
{
  StudyView *view;
  Study *study;
  size_t run;
  Setup *setup;
} Errand;

static void
errand_free (gpointer data)
{
  Errand *self = data;

  g_object_unref (self->view);
  shared_unref (self->study);
  shared_unref (self->setup);
  g_free (self);
}

static Progress *
start_errand (StudyView *self, JobWork work, JobDone done, size_t run)
{
  Errand errand = { g_object_ref (self), shared_ref (self->study), run };

  return job_start (self->run, NULL, work, done, g_memdup2 (&errand, sizeof errand), errand_free);
}

/* Whether the study would come out the same from the set-up that is on the stage now. */
static gboolean
is_current (const StudyView *self)
{
  const Setup *setup = run_get_setup (self->run);

  return self->study != NULL && (setup == self->study->base || setup == self->opened);
}

static void
update_pictures (StudyView *self)
{
  const StudyPicture *picture = &self->picture;
  g_autofree char *ringed = picture->run != NO_RUN ? study_describe_run (picture->results, picture->run) : NULL;

  for (size_t i = 0; i < N_STUDY_PANELS; i++)
    study_panel_update (CHALKNET_STUDY_PANEL (self->panels[i]));
  gtk_label_set_text (self->hint, self->wants_second ? _ ("Click a second run to set it beside the first")
                                                     : ringed ?: _ ("Click a run to step through it"));
}

static void
show_verdict (StudyView *self, const char *text, gboolean is_error)
{
  label_show_message (self->verdict, text);
  widget_set_css_class (GTK_WIDGET (self->verdict), "refusal", is_error);
}

static gboolean
refresh (gpointer data)
{
  StudyView *self = data;
  StudyResults *results = self->study != NULL ? study_results_new (self->study) : NULL;
  g_autofree char *verdict = results != NULL ? study_make_verdict (results) : NULL;
  g_autofree char *dated = g_strjoin (" ", _ ("The set-up has changed since this study was run."), verdict, NULL);

  shared_unref (self->picture.results);
  self->picture.results = results;
  if (results != NULL && !self->has_chosen)
    self->picture.cell = self->progress == NULL && results->best != NO_CELL ? results->best : 0;
  show_verdict (self,
                results == NULL ? _ ("Choose what to vary, and press Run. The other settings are those of the set-up.")
                : is_current (self) ? verdict
                                    : dated,
                FALSE);
  gtk_button_set_label (GTK_BUTTON (self->run_button), self->progress != NULL ? _ ("Cancel") : C_ ("a study", "Run"));
  gtk_progress_bar_set_fraction (self->bar, self->progress != NULL ? self->progress->fraction : 0);
  gtk_widget_set_opacity (GTK_WIDGET (self->bar), self->progress != NULL);
  gtk_widget_set_sensitive (self->export_button, results != NULL && results->n_ended > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->hint), results != NULL);
  update_pictures (self);
  return G_SOURCE_CONTINUE;
}

static gboolean
refresh_while_running (gpointer data)
{
  StudyView *self = data;

  if (run_is_closed (self->run))
    return self->timer = 0, G_SOURCE_REMOVE;
  return self->study->n_ended == self->picture.results->n_ended || refresh (self);
}

static gboolean
carry_out (Snapshot *snapshot, gpointer errand, Progress *progress, GError **error)
{
  return study_carry_out (((Errand *) errand)->study, progress, error);
}

static void
carried_out (Run *run, gpointer data, const GError *error)
{
  const Errand *errand = data;
  StudyView *self = errand->view;

  if (errand->study != self->study)
    return;
  self->progress = NULL;
  g_clear_handle_id (&self->timer, g_source_remove);
  refresh (self);
  if (error != NULL && !g_error_matches (error, CHALKNET_ERROR, CHALKNET_ERROR_CANCELLED))
    show_verdict (self, error->message, TRUE);
}

static void
close_strip (StudyView *self)
{
  gtk_widget_set_visible (self->strip, FALSE);
  gtk_widget_set_visible (self->second_name, FALSE);
  if (self->twin != NULL)
    twin_show (self->twin, NULL);
}

/* Takes @plan, which is NULL if there is a @refusal. */
static void
start (StudyView *self, StudyPlan *plan, GError **refusal)
{
  Study *study = plan != NULL ? study_new (run_get_setup (self->run), plan, refusal) : NULL;

  if (study == NULL)
    {
      show_verdict (self, (*refusal)->message, TRUE);
      return;
    }
  if (self->progress != NULL)
    self->progress->cancelled = TRUE;
  shared_unref (self->study);
  shared_clear (&self->opened);
  self->study = study;
  self->has_chosen = self->wants_second = FALSE;
  self->picture.run = NO_RUN;
  close_strip (self);
  run_pause (self->run);
  self->progress = start_errand (self, carry_out, carried_out, 0);
  if (self->timer == 0)
    self->timer = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, REFRESH_MILLISECONDS, refresh_while_running,
                                      g_object_ref (self), g_object_unref);
  refresh (self);
  stage_view_changed (self->stage);
}

static void
run_or_cancel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  StudyView *self = data;
  g_autoptr (GError) error = NULL;

  if (self->progress != NULL)
    self->progress->cancelled = TRUE;
  else if (gtk_widget_get_visible (GTK_WIDGET (self)))
    start (self, study_form_read (self->form, &error), &error);
}

static gboolean
appear (StudyView *self)
{
  if (run_get_setup (self->run) == NULL)
    return FALSE;
  if (self->study == NULL || !is_current (self))
    study_form_offer (self->form, run_get_setup (self->run));
  run_pause (self->run);
  refresh (self);
  gtk_widget_set_visible (self->strip, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (self->picture.run != NO_RUN ? self->panels[N_STUDY_PANELS - 1] : self->run_button);
  return TRUE;
}

/* A study of a few rows is over before one could press Run. */
static void
show (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  StudyView *self = data;

  self->wants_second = FALSE;
  if (appear (self) && self->study == NULL && run_get_setup (self->run)->dataset->train->is_small)
    run_or_cancel (NULL, NULL, self);
}

static void
hide (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  close_strip (self);
  gtk_widget_set_visible (self, FALSE);
}

static void
run_text (StudyView *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  StudyPlan *plan = study_plan_parse (text, &error);

  study_form_offer (self->form, run_get_setup (self->run));
  if (plan != NULL)
    study_form_show (self->form, plan);
  start (self, plan, &error);
}

static void
run_plan (GSimpleAction *action, GVariant *text, gpointer self)
{
  if (appear (self))
    run_text (self, g_variant_get_string (text, NULL));
}

static void
choose_cell (GSimpleAction *action, GVariant *index, gpointer data)
{
  StudyView *self = data;

  if (self->study == NULL || g_variant_get_uint32 (index) >= self->study->n_cells)
    return;
  self->picture.cell = g_variant_get_uint32 (index);
  self->picture.run = NO_RUN;
  self->has_chosen = TRUE;
  update_pictures (self);
}

static void
ring_run (GSimpleAction *action, GVariant *index, gpointer data)
{
  StudyView *self = data;

  if (self->study == NULL || g_variant_get_uint32 (index) >= self->study->n_runs)
    return;
  self->picture.run = g_variant_get_uint32 (index);
  self->picture.cell = self->picture.run / self->study->n_repeats;
  self->has_chosen = TRUE;
  update_pictures (self);
}

static gboolean
make_setup (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Errand *errand = data;

  return (errand->setup = study_make_setup (errand->study, errand->run, progress, error)) != NULL;
}

static void
put_on_stage (Run *run, gpointer data, const GError *error)
{
  const Errand *errand = data;
  StudyView *self = errand->view;

  if (error != NULL)
    show_verdict (self, error->message, TRUE);
  if (error != NULL || errand->study != self->study)
    return;

  g_autofree char *cell = study_name_cell (self->study, errand->run / self->study->n_repeats);
  g_autofree char *seed = study_name_run (self->study, errand->run), *name = g_strjoin (" · ", cell, seed, NULL);
  if (self->wants_second)
    {
      self->twin = self->twin ?: twin_new (self->stage);
      twin_show (self->twin, errand->setup);
      gtk_widget_set_visible (self->second_name, TRUE);
    }
  else
    {
      close_strip (self);
      shared_unref (self->opened);
      self->opened = shared_ref (errand->setup);
      run_load_setup (run, errand->setup, NULL, LOSES_EDITS);
    }
  gtk_label_set_text (self->wants_second ? GTK_LABEL (self->second_name) : self->first_name, name);
  self->wants_second = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  gtk_widget_set_visible (self->strip, TRUE);
}

static void
open_run (GSimpleAction *action, GVariant *index, gpointer data)
{
  StudyView *self = data;

  ring_run (action, index, self);
  if (self->picture.run == g_variant_get_uint32 (index))
    start_errand (self, make_setup, put_on_stage, self->picture.run);
}

static void
ask_for_second (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  StudyView *self = data;

  self->wants_second = self->opened != NULL && self->opened == run_get_setup (self->run);
  appear (self);
}

static gboolean
write_results (Snapshot *snapshot, const char *path, gpointer study, Progress *progress, GError **error)
{
  g_autoptr (StudyResults) results = study_results_new (study);

  return study_export (results, path, progress, error);
}

static void
export_to (Run *run, const char *path, gpointer study)
{
  run_write_file (run, path, write_results, shared_ref (study), SHARED_UNREF);
}

static void export(GSimpleAction *action, GVariant *path, gpointer data)
{
  StudyView *self = data;

  if (self->study != NULL)
    export_to (self->run, g_variant_get_string (path, NULL), self->study);
}

static void
export_dialog (GSimpleAction *action, GVariant *suffix, gpointer data)
{
  static const char *const suffixes[] = { "pdf", "html", "xlsx", "csv", "tex", NULL };
  StudyView *self = data;
  if (self->study == NULL)
    return;

  g_autofree char *ending = g_strconcat ("-study.", g_variant_get_string (suffix, NULL), NULL);
  g_autofree char *name = run_suggest_name (self->run, ending);
  prompt_choose_file (self->run, &(FileRequest){ _ ("Export the Study"), name, _ ("Tables and reports"), suffixes },
                      export_to, shared_ref (self->study), SHARED_UNREF);
}

static void
setup_changed (StudyView *self)
{
  if (is_current (self))
    return;
  close_strip (self);
  self->wants_second = FALSE;
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    appear (self);
}

/* The plan is saved, and its runs are made again: they come out the same. */
static void
tell_on_screen (StudyView *self, OnScreen *on_screen)
{
  g_autofree char *plan = is_current (self) ? study_plan_print (self->study->plan) : NULL;

  on_screen->study = g_intern_string (plan);
  on_screen->shows_study = gtk_widget_get_visible (GTK_WIDGET (self));
}

static void
show_as_saved (StudyView *self, const OnScreen *saved)
{
  if (saved->study != NULL && saved->shows_study)
    appear (self);
  else
    hide (NULL, NULL, self);
  if (saved->study != NULL)
    run_text (self, saved->study);
}

void
study_view_bind (StudyView *self, Stage *stage)
{
  static const GActionEntry entries[] = {
    { "study", show },
    { "study-hide", hide },
    { "study-run", run_or_cancel },
    { "study-plan", run_plan, "s" },
    { "study-cell", choose_cell, "u" },
    { "study-ring", ring_run, "u" },
    { "study-open", open_run, "u" },
    { "study-beside", ask_for_second },
    { "study-export", export, "s" },
    { "study-export-dialog", export_dialog, "s" },
  };
  static const struct
  {
    StudyPainter paint;
    const char *name;
    int column, row, width;
  } places[N_STUDY_PANELS] = {
    { study_paint_curves, N_ ("Errors of the runs"), 0, 0, 8 },
    { study_paint_heat_map, N_ ("Heat map of the settings"), 8, 0, 4 },
    { study_paint_table, N_ ("Results"), 0, 1, 7 },
    { study_paint_runs, N_ ("Runs of the chosen setting"), 7, 1, 5 },
  };

  self->stage = stage;
  self->run = g_object_ref (stage_get_run (stage));
  for (size_t i = 0; i < N_STUDY_PANELS; i++)
    {
      self->panels[i] = study_panel_new (places[i].paint, _ (places[i].name), &self->picture, stage_get_view (stage));
      gtk_grid_attach (self->grid, self->panels[i], places[i].column, places[i].row, places[i].width, 1);
    }
  g_action_map_add_action_entries (G_ACTION_MAP (stage_get_window (stage)), entries, G_N_ELEMENTS (entries), self);
  follow (stage, "view-changed", update_pictures, self);
  follow (stage, "shown-as-saved", show_as_saved, self);
  follow (self->run, "setup-changed", setup_changed, self);
  follow (self->run, "tell-on-screen", tell_on_screen, self);
}

GtkWidget *
study_view_get_strip (StudyView *self)
{
  return self->strip;
}

static void
escape (GtkWidget *self, const char *action, GVariant *parameter)
{
  hide (NULL, NULL, self);
}

static void
study_view_finalize (GObject *object)
{
  StudyView *self = CHALKNET_STUDY_VIEW (object);

  shared_unref (self->study);
  shared_unref (self->picture.results);
  shared_unref (self->opened);
  g_clear_object (&self->twin);
  g_clear_object (&self->run);
  G_OBJECT_CLASS (study_view_parent_class)->finalize (object);
}

static void
study_view_class_init (StudyViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = study_view_finalize;
  g_type_ensure (CHALKNET_TYPE_STUDY_FORM);
  gtk_widget_class_install_action (widget_class, "own.escape", NULL, escape);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("study-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, StudyView, form);
  gtk_widget_class_bind_template_child (widget_class, StudyView, grid);
  gtk_widget_class_bind_template_child (widget_class, StudyView, run_button);
  gtk_widget_class_bind_template_child (widget_class, StudyView, export_button);
  gtk_widget_class_bind_template_child (widget_class, StudyView, verdict);
  gtk_widget_class_bind_template_child (widget_class, StudyView, hint);
  gtk_widget_class_bind_template_child (widget_class, StudyView, bar);
  gtk_widget_class_bind_template_child (widget_class, StudyView, strip);
  gtk_widget_class_bind_template_child (widget_class, StudyView, first_name);
  gtk_widget_class_bind_template_child (widget_class, StudyView, second_name);
}

static void
study_view_init (StudyView *self)
{
  self->picture.run = NO_RUN;
  gtk_widget_init_template (GTK_WIDGET (self));
}
