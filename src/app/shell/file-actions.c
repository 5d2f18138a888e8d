#include "app/shell/actions.h"

#include "app/data/import-actions.h"
#include "app/dialogs/picture-dialog.h"
#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "explain/trace.h"
#include "model/prediction.h"
#include "model/workbook-export.h"
#include "render/panels/picture.h"

static void
open_source (GSimpleAction *action, GVariant *source, gpointer stage)
{
  run_open (stage_get_run (stage), g_variant_get_string (source, NULL), NULL);
}

static void
open_recent (GSimpleAction *action, GVariant *uri, gpointer stage)
{
  g_autofree char *path = g_filename_from_uri (g_variant_get_string (uri, NULL), NULL, NULL);

  if (path != NULL)
    open_chosen_file (stage_get_run (stage), path, NULL);
}

static void
choose_to_open (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  prompt_choose_file (stage_get_run (stage), &(FileRequest){ _ ("Open Data, a Model or a Demonstration") },
                      open_chosen_file, NULL, NULL);
}

static void
save (GSimpleAction *action, GVariant *path, gpointer stage)
{
  run_save (stage_get_run (stage), path != NULL ? g_variant_get_string (path, NULL) : NULL);
}

static gboolean
write_trace (Snapshot *snapshot, const char *path, gpointer selection, Progress *progress, GError **error)
{
  return trace_save (snapshot, *(Selection *) selection, path, progress, error);
}

static void
save_trace (Run *run, const char *path, gpointer stage)
{
  run_write_file (run, path, write_trace, g_memdup2 (&stage_get_view (stage)->selection, sizeof (Selection)), g_free);
}

/* Asks where unless the action came with a @path. */
static void
export_file (Stage *stage, GVariant *path, const char *title, const char *suffix, gboolean is_table, Replied save_to)
{
  const char *const own[] = { strrchr (suffix, '.') + 1, NULL };
  g_autofree char *name = run_suggest_name (stage_get_run (stage), suffix);

  if (path != NULL)
    save_to (stage_get_run (stage), g_variant_get_string (path, NULL), stage);
  else
    prompt_choose_file (
        stage_get_run (stage),
        &(FileRequest){ title, name, is_table ? _ ("Workbooks and CSV") : NULL, is_table ? TABLE_SUFFIXES : own },
        save_to, stage, NULL);
}

static void
export_model (GSimpleAction *action, GVariant *path, gpointer stage)
{
  export_file (stage, path, _ ("Export Model"), ".json", FALSE, run_write_model);
}

static void
export_trace (GSimpleAction *action, GVariant *path, gpointer stage)
{
  export_file (stage, path, _ ("Export Trace Table"), "-trace.xlsx", TRUE, save_trace);
}

static gboolean
write_workbook (Snapshot *snapshot, const char *path, gpointer unused, Progress *progress, GError **error)
{
  g_autoptr (Model) model = snapshot_to_model (snapshot, progress, error);

  return model != NULL && model_save_workbook (model, snapshot->setup->dataset->table, path, progress, error);
}

static void
save_workbook (Run *run, const char *path, gpointer stage)
{
  run_write_file (run, path, write_workbook, NULL, NULL);
}

static void
export_workbook (GSimpleAction *action, GVariant *path, gpointer stage)
{
  Run *run = stage_get_run (stage);
  g_autoptr (GError) refusal = NULL;

  if (run_get_setup (run) != NULL && !algorithm_check_workbook (run_get_setup (run)->algorithm, &refusal))
    prompt_show_error (run, refusal);
  else
    export_file (stage, path, _ ("Export Model"), ".xlsx", FALSE, save_workbook);
}

static gboolean
write_predictions (Snapshot *snapshot, const char *path, gpointer unused, Progress *progress, GError **error)
{
  g_autoptr (Model) model = snapshot_to_model (snapshot, progress, error);

  return model != NULL && prediction_save_for_dataset (model, snapshot->setup->dataset, path, progress, error);
}

static void
save_predictions (Run *run, const char *path, gpointer stage)
{
  run_write_file (run, path, write_predictions, NULL, NULL);
}

static void
export_predictions (GSimpleAction *action, GVariant *path, gpointer stage)
{
  export_file (stage, path, _ ("Save Predictions"), "-predictions.xlsx", TRUE, save_predictions);
}

static void
export_picture (GSimpleAction *action, GVariant *name, gpointer stage)
{
  Panel panel = 0;

  while (panel < PANEL_SLIDE && !g_str_equal (panel_name (panel), g_variant_get_string (name, NULL)))
    panel++;
  picture_dialog_present (stage, panel);
}

static void
export_slide (GSimpleAction *action, GVariant *path, gpointer stage)
{
  picture_save_slide (stage, g_variant_get_string (path, NULL));
}

void
file_actions_install (Stage *stage)
{
  static const GActionEntry entries[] = {
    { "open", open_source, "s" },
    { "open-recent", open_recent, "s" },
    { "open-dialog", choose_to_open },
    { "save", save, "s" },
    { "save-dialog", save },
    { "export-model", export_model, "s" },
    { "export-model-dialog", export_model },
    { "export-trace", export_trace, "s" },
    { "export-trace-dialog", export_trace },
    { "export-workbook", export_workbook, "s" },
    { "export-workbook-dialog", export_workbook },
    { "export-predictions", export_predictions, "s" },
    { "export-predictions-dialog", export_predictions },
    { "export-picture", export_picture, "s" },
    { "export-slide", export_slide, "s" },
  };

  g_action_map_add_action_entries (stage_get_actions (stage), entries, G_N_ELEMENTS (entries), stage);
}
