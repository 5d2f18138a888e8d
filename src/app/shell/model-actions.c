/* What can be done with the network on screen: applying it to a file, exporting it, and typing its weights. */
#include "app/shell/actions.h"

#include "app/dialogs/export-dialog.h"
#include "app/dialogs/first-weights-dialog.h"
#include "app/dialogs/model-dialog.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"

static void
apply_to (Run *run, const char *path, gpointer unused)
{
  model_dialog_present (run, path);
}

static void
apply_model (GSimpleAction *action, GVariant *path, gpointer run)
{
  if (path != NULL)
    apply_to (run, g_variant_get_string (path, NULL), NULL);
  else
    prompt_choose_file (run, &(FileRequest){ _ ("Apply the Model to a File") }, apply_to, NULL, NULL);
}

static void
show_export (GSimpleAction *action, GVariant *name, gpointer run)
{
  const ExportFormat *format = export_format_find (g_variant_get_string (name, NULL), NULL);

  if (format != NULL)
    export_dialog_present (run, format);
}

static void
type_first_weights (GSimpleAction *action, GVariant *parameter, gpointer run)
{
  first_weights_dialog_present (run);
}

static void
show_setup (GActionMap *actions, Run *run)
{
  const Setup *setup = run_get_setup (run);

  g_object_set (g_action_map_lookup_action (actions, "first-weights"), "enabled",
                !setup->only_shows && (setup->type->edits & EDIT_WEIGHT) != 0, NULL);
}

void
model_actions_install (GActionMap *actions, Run *run)
{
  static const GActionEntry entries[] = {
    { "apply-model", apply_model, "s" },
    { "apply-model-dialog", apply_model },
    { "export-code-dialog", show_export, "s" },
    { "first-weights", type_first_weights },
  };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), run);
  follow (run, "setup-changed", show_setup, actions);
}
