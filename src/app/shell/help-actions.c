#include "app/shell/actions.h"

#include "app/shell/chooser.h"
#include "app/shell/window-keys.h"

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  dialog_present (window, window_keys_new_list ());
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  adw_show_about_window (window, "application-name", g_get_application_name (), "application-icon", APPLICATION_ID,
                         "version", CHALKNET_VERSION, "license-type", GTK_LICENSE_MIT_X11, "developer-name",
                         _ ("Watch neural networks learn, step by step"), NULL);
}

void
help_actions_install (GtkWindow *window)
{
  static const GActionEntry entries[] = { { "shortcuts", show_shortcuts }, { "about", show_about } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
