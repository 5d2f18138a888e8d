/* Each of these changes the View, and its state follows the View, which lessons change too. */
#include "app/shell/actions.h"

#include "app/widgets/widgets.h"

static void
choose_plot (GSimpleAction *action, GVariant *name, gpointer session)
{
  Panel panel = g_str_equal (g_action_get_name (G_ACTION (action)), "plot") ? PANEL_PLOT : PANEL_ERROR;
  const char *text = g_variant_get_string (name, NULL);

  session_get_view (session)->plots[panel] = *text != '\0' ? g_intern_string (text) : NULL;
  session_view_changed (session);
}

static void
choose_axis (GSimpleAction *action, GVariant *value, gpointer session)
{
  int axis = g_str_equal (g_action_get_name (G_ACTION (action)), "y-axis"), column = g_variant_get_int32 (value);
  int *pair = session_get_view (session)->pair;

  if (column >= 0 && pair[!axis] == column)
    pair[!axis] = pair[axis];
  pair[axis] = column;
  session_view_changed (session);
}

static void
choose_output (GSimpleAction *action, GVariant *value, gpointer session)
{
  session_get_view (session)->selection = (Selection){ .output = MAX (g_variant_get_int32 (value), 0) };
  session_view_changed (session);
}

static void
set_log_error (GSimpleAction *action, GVariant *value, gpointer session)
{
  session_get_view (session)->log_error = g_variant_get_boolean (value);
  session_view_changed (session);
}

static void
set_ghosts (GSimpleAction *action, GVariant *value, gpointer session)
{
  session_get_view (session)->hides_ghosts = !g_variant_get_boolean (value);
  session_view_changed (session);
}

/* While it is on, each step hides its result until the next one is asked for. */
static void
set_asking (GSimpleAction *action, GVariant *value, gpointer session)
{
  g_simple_action_set_state (action, value);
  session_get_view (session)->asks = FALSE;
  session_view_changed (session);
}

static void
show_view (GActionMap *window, Session *session)
{
  const View *view = session_get_view (session);

  action_set_state (window, "plot", g_variant_new_string (view->plots[PANEL_PLOT] ?: ""));
  action_set_state (window, "error-plot", g_variant_new_string (view->plots[PANEL_ERROR] ?: ""));
  action_set_state (window, "x-axis", g_variant_new_int32 (view->pair[0]));
  action_set_state (window, "y-axis", g_variant_new_int32 (view->pair[1]));
  action_set_state (window, "output", g_variant_new_int32 (view->selection.output));
  action_set_state (window, "log-error", g_variant_new_boolean (view->log_error));
  action_set_state (window, "ghosts", g_variant_new_boolean (!view->hides_ghosts));
}

void
view_actions_install (GActionMap *window, Session *session)
{
  static const GActionEntry entries[] = {
    { "plot", NULL, "s", "''", choose_plot },     { "error-plot", NULL, "s", "''", choose_plot },
    { "x-axis", NULL, "i", "-1", choose_axis },   { "y-axis", NULL, "i", "-1", choose_axis },
    { "output", NULL, "i", "0", choose_output },  { "log-error", NULL, NULL, "false", set_log_error },
    { "ghosts", NULL, NULL, "true", set_ghosts }, { "ask-the-class", NULL, NULL, "false", set_asking },
  };

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), session);
  follow (session, "view-changed", show_view, window);
  follow (session, "setup-changed", show_view, window);
}
