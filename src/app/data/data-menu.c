#include "app/data/data-menu.h"

#include "app/run/preferences.h"
#include "app/widgets/widgets.h"
#include "dataset/table/builtin.h"

static void
fill_recent_files (void)
{
  GMenu *section = application_menu ("recent-files");
  g_auto (GStrv) uris = g_settings_get_strv (preferences_get (), "recent-files");

  g_menu_remove_all (section);
  for (char **uri = uris; *uri != NULL; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);
      g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;

      if (name != NULL)
        menu_append_plain (section, name, "win.open-recent", g_variant_new_string (*uri));
    }
}

void
data_menu_fill (void)
{
  static const char *const groups[] = {
    [BUILTIN_GATE] = "gates",
    [BUILTIN_GENERATED] = "generated-sets",
    [BUILTIN_REAL] = "real-sets",
    [BUILTIN_PATTERNS] = "pattern-sets",
  };

  for (size_t i = 0; i < builtin_count (); i++)
    {
      const Builtin *set = builtin_at (i);

      menu_append_plain (application_menu (groups[set->group]), _ (set->label), "win.open",
                         g_variant_new_printf (BUILTIN_PREFIX "%s", set->name));
    }
  g_signal_connect (preferences_get (), "changed::recent-files", fill_recent_files, NULL);
  fill_recent_files ();
}
