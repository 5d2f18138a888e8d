#include "app/shell/actions.h"

#include "app/dialogs/first-weights-dialog.h"
#include "app/run/loads.h"
#include "app/widgets/widgets.h"

/* Every move but a step shows its result at once. */
static Runner *
move (Session *session)
{
  View *view = session_get_view (session);

  if (view->asks)
    {
      view->asks = FALSE;
      session_view_changed (session);
    }
  return session_command (session);
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  View *view = session_get_view (session);
  gboolean had_asked = view->asks;

  view->asks = !had_asked && action_is_on (G_ACTION_MAP (session_get_window (session)), "ask-the-class");
  if (had_asked)
    session_view_changed (session);
  else
    runner_move (session_command (session), &(Move){ MOVE_STEP, .grain = session_get_grain (session) });
}

static void
step_back (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_BACK, .grain = session_get_grain (session) });
}

static void
rewind_run (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_SEEK, .position = 0 });
}

static void
seek (GSimpleAction *action, GVariant *position, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_SEEK, .position = g_variant_get_uint64 (position) });
}

/* The parameter is 1 for the next mark and −1 for the one before. */
static void
seek_mark (GSimpleAction *action, GVariant *direction, gpointer session)
{
  const Snapshot *snapshot = session_get_snapshot (session);
  gboolean forwards = g_variant_get_int32 (direction) > 0;

  for (guint i = 0; snapshot != NULL && i < snapshot->marks->len; i++)
    {
      Position mark = g_array_index (snapshot->marks, Mark, forwards ? i : snapshot->marks->len - 1 - i).position;
      Position here = snapshot_cursor (snapshot)->position;

      if (forwards ? mark > here : mark < here)
        {
          runner_move (move (session), &(Move){ MOVE_SEEK, .position = mark });
          return;
        }
    }
}

static void
finish (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_RUN, .until = { UNTIL_END } });
}

static void
until_mistake (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_RUN, .until = { UNTIL_MISTAKE } });
}

static void
until_error (GSimpleAction *action, GVariant *error, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_RUN, .until = { UNTIL_ERROR, g_variant_get_double (error) } });
}

static void
until_epoch (GSimpleAction *action, GVariant *epoch, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_RUN, .until = { UNTIL_EPOCH, g_variant_get_uint32 (epoch) } });
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  const Snapshot *snapshot = session_get_snapshot (session);
  gboolean was_running = session_is_running (session);
  gboolean rests_at_end = snapshot != NULL && snapshot_cursor (snapshot)->finished && !session_is_busy (session);
  Runner *runner = move (session);

  if (was_running)
    {
      runner_pause (runner);
      return;
    }
  if (rests_at_end)
    runner_move (runner, &(Move){ MOVE_SEEK, .position = 0 });
  session_play (session);
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_UNDO });
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  runner_move (move (session), &(Move){ MOVE_REDO });
}

static void
type_first_weights (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  first_weights_dialog_present (session);
}

static void
choose_algorithm (GSimpleAction *action, GVariant *name, gpointer session)
{
  session_set_algorithm (session, g_variant_get_string (name, NULL));
}

/* An empty value makes the setting automatic. */
static void
set_setting (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  const char *name, *value;

  g_variant_get (parameter, "(&s&s)", &name, &value);
  session_set_setting (session, name, *value != '\0' ? value : NULL);
}

static void
reset_parameters (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  session_reset_parameters (session);
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  session_cancel_work (session);
}

static void
ignore (GSimpleAction *action, GVariant *value, gpointer session)
{
}

static void
show_busy (GActionMap *window, GParamSpec *spec, Session *session)
{
  if (session_get_window (session) != NULL)
    action_set_state (window, "busy", g_variant_new_boolean (session_is_busy (session)));
}

static void
show_step (GActionMap *window, Session *session)
{
  const Snapshot *snapshot = session_get_snapshot (session);

  action_set_state (window, "algorithm", g_variant_new_string (snapshot->setup->type->name));
  g_object_set (g_action_map_lookup_action (window, "undo"), "enabled", snapshot->edits->len > 0, NULL);
  g_object_set (g_action_map_lookup_action (window, "redo"), "enabled", snapshot->can_redo, NULL);
  g_object_set (g_action_map_lookup_action (window, "first-weights"), "enabled",
                !snapshot->setup->only_shows && (snapshot->setup->type->edits & EDIT_WEIGHT) != 0, NULL);
}

void
run_actions_install (GActionMap *window, Session *session)
{
  static const GActionEntry entries[] = {
    { "step", step },
    { "step-back", step_back },
    { "rewind", rewind_run },
    { "seek", seek, "t" },
    { "seek-mark", seek_mark, "i" },
    { "finish", finish },
    { "until-mistake", until_mistake },
    { "until-error", until_error, "d" },
    { "until-epoch", until_epoch, "u" },
    { "play", play },
    { "undo", undo },
    { "redo", redo },
    { "first-weights", type_first_weights },
    { "algorithm", NULL, "s", "''", choose_algorithm },
    { "set", set_setting, "(ss)" },
    { "reset-parameters", reset_parameters },
    { "cancel", cancel },
    { "busy", NULL, NULL, "true", ignore },
  };
  g_autoptr (GPropertyAction) grain = g_property_action_new ("grain", session, "grain");
  g_autoptr (GPropertyAction) speed = g_property_action_new ("speed", session, "speed");

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), session);
  g_action_map_add_action (window, G_ACTION (grain));
  g_action_map_add_action (window, G_ACTION (speed));
  follow (session, "notify::busy", show_busy, window);
  follow (session, "changed", show_step, window);
}
