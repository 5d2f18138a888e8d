#include "app/study/twin.h"

#include "app/run/follow.h"
#include "app/run/loads.h"

struct _Twin
{
  GObject parent_instance;

  Run *leader, *run;
  Stage *first, *stage;
  gboolean lags; /* the leader has moved since this run was last sent after it */
};

G_DEFINE_FINAL_TYPE (Twin, twin, G_TYPE_OBJECT)

static gboolean
count_steps_alike (const Snapshot *one, const Snapshot *other)
{
  return one->setup->type == other->setup->type && one->result != NULL && other->result != NULL
         && one->result->n_layers == other->result->n_layers && !one->setup->type->drops_epochs
         && one->setup->dataset->train->n_rows == other->setup->dataset->train->n_rows
         && settings_is (one->setup->settings, "batch", settings_get (other->setup->settings, "batch"));
}

/* Runs whose steps differ keep to the same epoch. At the leader's end, this run goes to its own. */
static void
catch_up (Twin *self)
{
  if (!self->lags || !gtk_widget_get_visible (GTK_WIDGET (self->stage)) || run_is_closed (self->run)
      || run_is_busy (self->run) || run_get_snapshot (self->run) == NULL)
    return;

  const Snapshot *ahead = run_get_snapshot (self->leader);
  const Cursor *goal = snapshot_cursor (ahead);

  self->lags = FALSE;
  if (goal->finished)
    run_move (self->run, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
  else if (goal->position == 0 || count_steps_alike (ahead, run_get_snapshot (self->run)))
    run_move (self->run, &(Move){ MOVE_SEEK, .position = goal->position });
  else
    run_move (self->run, &(Move){ MOVE_RUN, .until = { UNTIL_EPOCH, (double) goal->epochs } });
}

static void
leader_moved (Twin *self)
{
  self->lags = TRUE;
  catch_up (self);
}

/* Like is compared with like: the second stage shows the panels that the first does. */
static void
look_alike (Twin *self)
{
  const View *model = stage_get_view (self->first);
  View *view = stage_get_view (self->stage);

  view->large = model->large;
  view->hidden_panels = model->hidden_panels;
  memcpy (view->plots, model->plots, sizeof view->plots);
  stage_view_changed (self->stage);
}

Twin *
twin_new (Stage *first)
{
  Twin *self = g_object_new (CHALKNET_TYPE_TWIN, NULL);

  self->first = first;
  self->leader = stage_get_run (first);
  self->run = workspace_add_run (workspace_of (self->leader));
  self->stage = CHALKNET_STAGE (gtk_widget_get_last_child (gtk_widget_get_parent (GTK_WIDGET (first))));
  follow (self->leader, "changed", leader_moved, self);
  follow (self->run, "notify::busy", catch_up, self);
  follow (first, "view-changed", look_alike, self);
  return self;
}

void
twin_show (Twin *self, Setup *setup)
{
  gtk_widget_set_visible (GTK_WIDGET (self->stage), setup != NULL);
  if (setup == NULL)
    {
      run_pause (self->run);
      return;
    }
  run_load_setup (self->run, setup, NULL, LOSES_EDITS);
  look_alike (self);
  self->lags = TRUE;
}

static void
twin_class_init (TwinClass *class)
{
}

static void
twin_init (Twin *self)
{
}
