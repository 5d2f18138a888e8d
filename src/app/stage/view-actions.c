/* Each of these changes the View, and its state follows the View, which lessons change too. */
#include "app/stage/actions.h"

#include "app/widgets/widgets.h"

static void
choose_plot (GSimpleAction *action, GVariant *name, gpointer stage)
{
  Panel panel = g_str_equal (g_action_get_name (G_ACTION (action)), "plot") ? PANEL_PLOT : PANEL_ERROR;
  const char *text = g_variant_get_string (name, NULL);

  stage_get_view (stage)->plots[panel] = *text != '\0' ? g_intern_string (text) : NULL;
  stage_view_changed (stage);
}

/* Any name but a panel's brings all of them back. */
static void
choose_large (GSimpleAction *action, GVariant *name, gpointer stage)
{
  stage_get_view (stage)->large = panel_from_name (g_variant_get_string (name, NULL));
  stage_view_changed (stage);
}

static void
choose_axis (GSimpleAction *action, GVariant *value, gpointer stage)
{
  int axis = g_str_equal (g_action_get_name (G_ACTION (action)), "y-axis"), column = g_variant_get_int32 (value);
  int *pair = stage_get_view (stage)->pair;

  if (column >= 0 && pair[!axis] == column)
    pair[!axis] = pair[axis];
  pair[axis] = column;
  stage_view_changed (stage);
}

static void
choose_output (GSimpleAction *action, GVariant *value, gpointer stage)
{
  stage_get_view (stage)->selection = (Selection){ .output = MAX (g_variant_get_int32 (value), 0) };
  stage_view_changed (stage);
}

static void
set_log_error (GSimpleAction *action, GVariant *value, gpointer stage)
{
  stage_get_view (stage)->log_error = g_variant_get_boolean (value);
  stage_view_changed (stage);
}

static void
set_ghosts (GSimpleAction *action, GVariant *value, gpointer stage)
{
  stage_get_view (stage)->hides_ghosts = !g_variant_get_boolean (value);
  stage_view_changed (stage);
}

/* While it is on, each step hides its result until the next one is asked for. */
static void
set_asking (GSimpleAction *action, GVariant *value, gpointer stage)
{
  g_simple_action_set_state (action, value);
  stage_get_view (stage)->asks = FALSE;
  stage_view_changed (stage);
}

static void
show_view (Stage *stage)
{
  GActionMap *actions = stage_get_actions (stage);
  const View *view = stage_get_view (stage);

  action_set_state (actions, "plot", g_variant_new_string (view->plots[PANEL_PLOT] ?: ""));
  action_set_state (actions, "error-plot", g_variant_new_string (view->plots[PANEL_ERROR] ?: ""));
  action_set_state (actions, "x-axis", g_variant_new_int32 (view->pair[0]));
  action_set_state (actions, "y-axis", g_variant_new_int32 (view->pair[1]));
  action_set_state (actions, "output", g_variant_new_int32 (view->selection.output));
  action_set_state (actions, "log-error", g_variant_new_boolean (view->log_error));
  action_set_state (actions, "ghosts", g_variant_new_boolean (!view->hides_ghosts));
}

void
view_actions_install (Stage *stage)
{
  static const GActionEntry entries[] = {
    { "plot", NULL, "s", "''", choose_plot },
    { "error-plot", NULL, "s", "''", choose_plot },
    { "x-axis", NULL, "i", "-1", choose_axis },
    { "y-axis", NULL, "i", "-1", choose_axis },
    { "output", NULL, "i", "0", choose_output },
    { "log-error", NULL, NULL, "false", set_log_error },
    { "ghosts", NULL, NULL, "true", set_ghosts },
    { "ask-the-class", NULL, NULL, "false", set_asking },
    { "large", choose_large, "s" },
  };
  GActionMap *actions = stage_get_actions (stage);

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), stage);
  follow (stage, "view-changed", show_view, stage);
  follow (stage_get_run (stage), "setup-changed", show_view, stage);
}
