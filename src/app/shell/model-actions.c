#include "app/shell/model-actions.h"

#include "app/dialogs/export-dialog.h"
#include "app/dialogs/model-dialog.h"
#include "app/run/prompts.h"
#include "app/tools/model-panel.h"

static void
apply_to (Session *session, const char *path, gpointer unused)
{
  model_dialog_present (session, path);
}

static void
apply_model (GSimpleAction *action, GVariant *path, gpointer session)
{
  if (path != NULL)
    apply_to (session, g_variant_get_string (path, NULL), NULL);
  else
    session_choose_file (session, &(FileRequest){ _ ("Apply the Model to a File") }, apply_to, NULL, NULL);
}

static void
show_export (GSimpleAction *action, GVariant *name, gpointer session)
{
  const ExportFormat *format = export_format_find (g_variant_get_string (name, NULL), NULL);

  if (format != NULL)
    export_dialog_present (session, format);
}

void
model_actions_install (GActionMap *window, Session *session)
{
  static const GActionEntry entries[] = {
    { "apply-model", apply_model, "s" },
    { "apply-model-dialog", apply_model },
    { "export-code-dialog", show_export, "s" },
  };

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), session);
  model_panel_install (session);
}
