#include "app/stage/stage.h"

#include "app/run/follow.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "render/scene/scene.h"

struct _Stage
{
  AdwBin parent_instance;
  Run *run;
  Setup *seen; /* that the view is of */
  View *view;
  GHashTable *waiting_pins; /* from other data to its PinnedRuns */
  GSimpleActionGroup *actions;
  SnapshotParts wanted_parts;
};

G_DEFINE_FINAL_TYPE (Stage, stage, ADW_TYPE_BIN)

static void
update_watch (Stage *self)
{
  SnapshotParts needed = scene_parts_needed (run_get_snapshot (self->run), self->view);

  run_watch (self->run, SNAPSHOT_BEFORE | self->wanted_parts | needed, self->view->selection);
}

void
stage_want_parts (Stage *self, SnapshotParts parts, gboolean wanted)
{
  self->wanted_parts = wanted ? self->wanted_parts | parts : self->wanted_parts & ~parts;
  update_watch (self);
}

void
stage_view_changed (Stage *self)
{
  if (run_is_closed (self->run))
    return;
  update_watch (self);
  g_signal_emit_by_name (self, "view-changed");
}

static gboolean
has_same_shape (const Setup *old, const Setup *next)
{
  for (ParameterList parameter = old->type->parameters; *parameter != NULL; parameter++)
    if ((*parameter)->changes_shape
        && g_strcmp0 (settings_get (old->settings, (*parameter)->name),
                      settings_get (next->settings, (*parameter)->name))
               != 0)
      return FALSE;
  return old->type == next->type;
}

/* A selection, a zoom or a pair of axes means nothing for another network or other data. */
static void
forget_view_of (Stage *self, const Setup *old, const Setup *next)
{
  const Pipeline *before = old->dataset->pipeline, *after = next->dataset->pipeline;
  gboolean same_data = g_strcmp0 (old->source, next->source) == 0 && before->n_columns == after->n_columns;

  if (!same_data)
    self->view->pair[0] = self->view->pair[1] = -1;
  self->view->threshold_shift = 0;
  if (same_data && has_same_shape (old, next) && before->n_features == after->n_features)
    return;
  self->view->selection = (Selection){ 0 };
  self->view->zoom = 1;
}

static const char *const table_names[] = { "trace", "compare" };

static void
tell_on_screen (Stage *self, OnScreen *on_screen)
{
  view_get_focus (self->view, &on_screen->focus);
  for (size_t i = 0; i < G_N_ELEMENTS (table_names); i++)
    if (action_is_on (G_ACTION_MAP (self->actions), table_names[i]))
      on_screen->focus.table = table_names[i];
  on_screen->pinned = g_ptr_array_new_with_free_func (SHARED_UNREF);
  for (size_t i = 0; i < self->view->n_pinned; i++)
    g_ptr_array_add (on_screen->pinned, shared_ref (self->view->pinned[i]));
}

/* The runs that were pinned for this data already follow those of the demonstration. */
static void
pin_first (Stage *self, GPtrArray *runs)
{
  gboolean has_room = TRUE;

  for (; self->view->n_pinned > 0; view_unpin (self->view, 0))
    if (!g_ptr_array_find_with_equal_func (runs, self->view->pinned[0], pinned_run_equal, NULL))
      g_ptr_array_add (runs, shared_ref (self->view->pinned[0]));
  for (guint i = 0; i < runs->len; i++)
    has_room &= view_pin (self->view, runs->pdata[i]);
  if (!has_room)
    prompt_tell (self->run, "%s", _ ("The demonstration’s pinned runs have taken the place of earlier ones."));
}

static void
show_as_saved (Stage *self)
{
  g_auto (OnScreen) saved = { 0 };

  if (!ledger_take_over (workspace_get_ledger (self->run), self->seen, &saved))
    return;
  view_set_focus (self->view, &saved.focus);
  if (saved.pinned != NULL)
    pin_first (self, saved.pinned);
  if (saved.focus.grain != 0)
    g_object_set (self->run, "grain", grain_name (saved.focus.grain), NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (table_names); i++)
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), table_names[i],
                                        g_variant_new_boolean (g_strcmp0 (saved.focus.table, table_names[i]) == 0));
  stage_view_changed (self);
  g_signal_emit_by_name (self, "shown-as-saved", &saved);
}

static const char *
identify_data (const Setup *setup)
{
  return setup->source ?: setup_data_name (setup);
}

/* Errors on different data cannot be compared, so pinned runs wait until their data is opened again. A lesson pins its
 * own again, page by page. */
static void
exchange_pins (Stage *self, const Setup *old, const Setup *next)
{
  GPtrArray *leaving = g_ptr_array_new_with_free_func (SHARED_UNREF);

  for (; self->view->n_pinned > 0; view_unpin (self->view, 0))
    if (self->view->pinned[0]->name == NULL)
      g_ptr_array_add (leaving, shared_ref (self->view->pinned[0]));
  if (leaving->len > 0)
    /* Translators: the name of a data set. */
    prompt_tell (self->run, _ ("The pinned runs come back when “%s” is opened again."), setup_data_name (old));
  g_hash_table_insert (self->waiting_pins, g_strdup (identify_data (old)), leaving);

  const GPtrArray *returning = g_hash_table_lookup (self->waiting_pins, identify_data (next));
  for (guint i = 0; returning != NULL && i < returning->len; i++)
    view_pin (self->view, returning->pdata[i]);
}

static void
setup_changed (Stage *self)
{
  g_autoptr (Setup) old = self->seen;

  self->seen = shared_ref (run_get_setup (self->run));
  if (old != NULL)
    forget_view_of (self, old, self->seen);
  if (old != NULL && !g_str_equal (identify_data (old), identify_data (self->seen)))
    exchange_pins (self, old, self->seen);
}

Stage *
stage_new (Run *run)
{
  Stage *self = g_object_new (CHALKNET_TYPE_STAGE, NULL);

  self->run = g_object_ref (run);
  follow (run, "setup-changed", setup_changed, self);
  follow (run, "changed", update_watch, self);
  follow (run, "tell-on-screen", tell_on_screen, self);
  /* Last, when the panels and the controls know the new run. */
  g_signal_connect_object (run, "setup-changed", G_CALLBACK (show_as_saved), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

Run *
stage_get_run (Stage *self)
{
  return self->run;
}

GActionMap *
stage_get_actions (Stage *self)
{
  return G_ACTION_MAP (self->actions);
}

GtkWindow *
stage_get_window (Stage *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

View *
stage_get_view (Stage *self)
{
  return self->view;
}

static void
stage_finalize (GObject *object)
{
  Stage *self = CHALKNET_STAGE (object);

  g_object_unref (self->actions);
  g_object_unref (self->run);
  shared_unref (self->seen);
  g_hash_table_unref (self->waiting_pins);
  view_free (self->view);
  G_OBJECT_CLASS (stage_parent_class)->finalize (object);
}

static void
stage_class_init (StageClass *class)
{
  G_OBJECT_CLASS (class)->finalize = stage_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "stage");
  g_signal_new ("view-changed", CHALKNET_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("shown-as-saved", CHALKNET_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("plot-pressed", CHALKNET_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
                NULL, G_TYPE_BOOLEAN, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
}

static void
stage_init (Stage *self)
{
  self->view = view_new ();
  self->waiting_pins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->actions = g_simple_action_group_new ();
  gtk_widget_insert_action_group (GTK_WIDGET (self), "stage", G_ACTION_GROUP (self->actions));
}
