#include "app/run/preferences.h"

#include "core/system.h"

#define MAX_RECENT_FILES 8

/* GLib looks only under XDG_DATA_DIRS, which a prefix such as /opt/chalknet is not. */
static GSettings *
preferences_new (void)
{
  GSettingsSchemaSource *usual = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchema) schema =
      usual != NULL ? g_settings_schema_source_lookup (usual, APPLICATION_ID, TRUE) : NULL;
  g_autofree char *folder = system_data_folder (SCHEMA_DIR, "glib-2.0/schemas");
  g_autoptr (GSettingsSchemaSource) installed = g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

  if (schema == NULL && installed != NULL)
    schema = g_settings_schema_source_lookup (installed, APPLICATION_ID, FALSE);
  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (APPLICATION_ID);
}

GSettings *
preferences_get (void)
{
  static GSettings *preferences;

  if (preferences == NULL)
    preferences = preferences_new ();
  return preferences;
}

void
preferences_add_recent (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_auto (GStrv) older = g_settings_get_strv (preferences_get (), "recent-files");
  const char *recent[MAX_RECENT_FILES + 1] = { uri };
  size_t count = 1;

  for (char **other = older; *other != NULL && count < MAX_RECENT_FILES; other++)
    if (!g_str_equal (*other, uri))
      recent[count++] = *other;
  g_settings_set_strv (preferences_get (), "recent-files", recent);
}
