#include "preferences.h"

#define MAX_RECENT_FILES 8

GSettings *
preferences_get (void)
{
  static GSettings *preferences;

  if (preferences == NULL)
    preferences = g_settings_new (APPLICATION_ID);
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
