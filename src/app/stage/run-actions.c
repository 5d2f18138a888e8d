#include "app/stage/actions.h"

#include "app/run/loads.h"
#include "app/widgets/widgets.h"

/* Every move but a step shows its result at once. */
static Run *
reveal (Stage *stage)
{
  View *view = stage_get_view (stage);

  if (view->asks)
    {
      view->asks = FALSE;
      stage_view_changed (stage);
    }
  return stage_get_run (stage);
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  View *view = stage_get_view (stage);
  gboolean had_asked = view->asks;

  view->asks = !had_asked && action_is_on (stage_get_actions (stage), "ask-the-class");
  if (had_asked)
    stage_view_changed (stage);
  else
    run_move (stage_get_run (stage), &(Move){ MOVE_STEP, .grain = run_get_grain (stage_get_run (stage)) });
}

static void
step_back (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_BACK, .grain = run_get_grain (stage_get_run (stage)) });
}

static void
rewind_run (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_SEEK, .position = 0 });
}

static void
seek (GSimpleAction *action, GVariant *position, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_SEEK, .position = g_variant_get_uint64 (position) });
}

/* The parameter is 1 for the next mark and −1 for the one before. */
static void
seek_mark (GSimpleAction *action, GVariant *direction, gpointer stage)
{
  const Snapshot *snapshot = run_get_snapshot (stage_get_run (stage));
  gboolean forwards = g_variant_get_int32 (direction) > 0;

  for (guint i = 0; snapshot != NULL && i < snapshot->marks->len; i++)
    {
      Position mark = g_array_index (snapshot->marks, Mark, forwards ? i : snapshot->marks->len - 1 - i).position;
      Position here = snapshot_cursor (snapshot)->position;

      if (forwards ? mark > here : mark < here)
        {
          run_move (reveal (stage), &(Move){ MOVE_SEEK, .position = mark });
          return;
        }
    }
}

static void
finish (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_RUN, .until = { UNTIL_END } });
}

static void
until_mistake (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_RUN, .until = { UNTIL_MISTAKE } });
}

static void
until_error (GSimpleAction *action, GVariant *error, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_RUN, .until = { UNTIL_ERROR, g_variant_get_double (error) } });
}

static void
until_epoch (GSimpleAction *action, GVariant *epoch, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_RUN, .until = { UNTIL_EPOCH, g_variant_get_uint32 (epoch) } });
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  const Snapshot *snapshot = run_get_snapshot (stage_get_run (stage));
  gboolean was_running = run_is_running (stage_get_run (stage));
  gboolean rests_at_end =
      snapshot != NULL && snapshot_cursor (snapshot)->finished && !run_is_busy (stage_get_run (stage));
  Run *run = reveal (stage);

  if (was_running)
    {
      run_pause (run);
      return;
    }
  if (rests_at_end)
    run_move (run, &(Move){ MOVE_SEEK, .position = 0 });
  run_play (run);
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_UNDO });
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  run_move (reveal (stage), &(Move){ MOVE_REDO });
}

static Experiment *
start_from_saved (gpointer snapshot, Progress *progress, GError **error)
{
  return demonstration_start_from_saved (snapshot);
}

static void
use_saved_network (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  Run *run = stage_get_run (stage);
  Snapshot *snapshot = run_get_snapshot (run);

  if (snapshot != NULL && snapshot->unreached != NULL)
    run_load (run, LOSES_EDITS, start_from_saved, shared_ref (snapshot), SHARED_UNREF);
}

static void
choose_algorithm (GSimpleAction *action, GVariant *name, gpointer stage)
{
  run_set_algorithm (stage_get_run (stage), g_variant_get_string (name, NULL));
}

/* An empty value makes the setting automatic. */
static void
set_setting (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  const char *name, *value;

  g_variant_get (parameter, "(&s&s)", &name, &value);
  run_set_setting (stage_get_run (stage), name, *value != '\0' ? value : NULL);
}

static void
reset_parameters (GSimpleAction *action, GVariant *parameter, gpointer stage)
{
  run_reset_parameters (stage_get_run (stage));
}

static void
show_step (GActionMap *actions, Run *run)
{
  const Snapshot *snapshot = run_get_snapshot (run);

  action_set_state (actions, "algorithm", g_variant_new_string (snapshot->setup->type->name));
  g_object_set (g_action_map_lookup_action (actions, "undo"), "enabled", snapshot->edits->len > 0, NULL);
  g_object_set (g_action_map_lookup_action (actions, "redo"), "enabled", snapshot->can_redo, NULL);
}

void
run_actions_install (Stage *stage)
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
    { "saved-network", use_saved_network },
    { "algorithm", NULL, "s", "''", choose_algorithm },
    { "set", set_setting, "(ss)" },
    { "reset-parameters", reset_parameters },
  };
  g_autoptr (GPropertyAction) grain = g_property_action_new ("grain", stage_get_run (stage), "grain");
  g_autoptr (GPropertyAction) speed = g_property_action_new ("speed", stage_get_run (stage), "speed");
  GActionMap *actions = stage_get_actions (stage);

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), stage);
  g_action_map_add_action (actions, G_ACTION (grain));
  g_action_map_add_action (actions, G_ACTION (speed));
  follow (stage_get_run (stage), "changed", show_step, actions);
}
