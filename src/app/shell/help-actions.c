#include "app/shell/actions.h"

#include "app/run/prompts.h"
#include "app/shell/window-keys.h"

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  session_present (session, window_keys_new_list ());
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  adw_show_about_window (session_get_window (session), "application-name", g_get_application_name (),
                         "application-icon", APPLICATION_ID, "version", CHALKNET_VERSION, "license-type",
                         GTK_LICENSE_MIT_X11, "developer-name", _ ("Watch neural networks learn, step by step"), NULL);
}

void
help_actions_install (GActionMap *window, Session *session)
{
  static const GActionEntry entries[] = { { "shortcuts", show_shortcuts }, { "about", show_about } };

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), session);
}
