#include "app/shell/actions.h"

#include "app/dialogs/picture-dialog.h"
#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "core/files.h"
#include "explain/trace.h"
#include "render/panels/picture.h"

static void
open_source (GSimpleAction *action, GVariant *source, gpointer session)
{
  session_open (session, g_variant_get_string (source, NULL), NULL);
}

static void
open_recent (GSimpleAction *action, GVariant *uri, gpointer session)
{
  g_autofree char *path = g_filename_from_uri (g_variant_get_string (uri, NULL), NULL, NULL);

  if (path != NULL)
    open_chosen_file (session, path, NULL);
}

static void
choose_to_open (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  session_choose_file (session, &(FileRequest){ _ ("Open Data, a Model or a Demonstration") }, open_chosen_file, NULL,
                       NULL);
}

static void
save (GSimpleAction *action, GVariant *path, gpointer session)
{
  session_save (session, path != NULL ? g_variant_get_string (path, NULL) : NULL);
}

static gboolean
write_model (Snapshot *snapshot, const char *path, gpointer unused, Progress *progress, GError **error)
{
  g_autoptr (Model) model = snapshot_to_model (snapshot, progress, error);

  return model != NULL && model_save (model, path, error);
}

static void
save_model (Session *session, const char *path, gpointer unused)
{
  session_write_file (session, path, write_model, NULL, NULL);
}

static gboolean
write_trace (Snapshot *snapshot, const char *path, gpointer selection, Progress *progress, GError **error)
{
  g_autoptr (GString) csv = trace_to_csv (snapshot, *(Selection *) selection, progress, error);

  return csv != NULL && file_replace (path, csv->str, csv->len, error);
}

static void
save_trace (Session *session, const char *path, gpointer unused)
{
  session_write_file (session, path, write_trace,
                      g_memdup2 (&session_get_view (session)->selection, sizeof (Selection)), g_free);
}

/* Asks where unless the action came with a @path. */
static void
export_file (Session *session, GVariant *path, const char *title, const char *suffix, FileChosen save_to)
{
  const char *const suffixes[] = { strrchr (suffix, '.') + 1, NULL };
  g_autofree char *name = session_suggest_name (session, suffix);

  if (path != NULL)
    save_to (session, g_variant_get_string (path, NULL), NULL);
  else
    session_choose_file (session, &(FileRequest){ title, name, NULL, suffixes }, save_to, NULL, NULL);
}

static void
export_model (GSimpleAction *action, GVariant *path, gpointer session)
{
  export_file (session, path, _ ("Export Model"), ".json", save_model);
}

static void
export_trace (GSimpleAction *action, GVariant *path, gpointer session)
{
  export_file (session, path, _ ("Export Trace Table"), "-trace.csv", save_trace);
}

static void
export_picture (GSimpleAction *action, GVariant *name, gpointer session)
{
  Panel panel = 0;

  while (panel < PANEL_SLIDE && !g_str_equal (panel_name (panel), g_variant_get_string (name, NULL)))
    panel++;
  picture_dialog_present (session, panel);
}

static void
export_slide (GSimpleAction *action, GVariant *path, gpointer session)
{
  picture_save_slide (session, g_variant_get_string (path, NULL));
}

void
file_actions_install (GActionMap *window, Session *session)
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
    { "export-picture", export_picture, "s" },
    { "export-slide", export_slide, "s" },
  };

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), session);
}
