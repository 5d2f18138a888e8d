#include "app/data/data-actions.h"

#include "app/data/data-panel.h"
#include "app/data/data-saving.h"
#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"

#define FIRST_GRID_WIDTH 5
#define FIRST_GRID_HEIGHT 7

struct DataActions
{
  Run *run;
  DataEditor *editor;
  DataPanel *panel; /* made when it is first needed */
};

void
data_actions_free (DataActions *self)
{
  g_clear_object (&self->panel);
  g_object_unref (self->editor);
  g_free (self);
}

static gboolean
show_panel (DataActions *self)
{
  if (run_get_setup (self->run) == NULL)
    return FALSE;
  if (self->panel == NULL)
    self->panel = g_object_ref_sink (data_panel_new (self->editor));
  data_panel_commit (self->panel);
  prompt_show_panel (self->run, GTK_WIDGET (self->panel));
  return TRUE;
}

static void
commit_typing (DataActions *self)
{
  if (self->panel != NULL)
    data_panel_commit (self->panel);
}

static void
start (DataActions *self, const char *kind)
{
  gboolean has_patterns = g_str_equal (kind, "patterns"), is_table = g_str_equal (kind, "table");
  gboolean is_curve = g_str_equal (kind, "curve"), is_memory = run_get_setup (self->run)->type->stores_patterns;
  g_autoptr (Settings) wishes = settings_new ();
  g_autoptr (Draft) draft = has_patterns ? draft_new_patterns (FIRST_GRID_WIDTH, FIRST_GRID_HEIGHT, 2)
                            : is_table   ? draft_new (_ ("Typed table"), (const char *[]){ "x1", "x2", "y", NULL })
                                         : draft_new_plane (!is_curve);

  if (!is_table)
    settings_set (wishes, "task", is_curve ? "regression" : "classification");
  if (!is_table && has_patterns != is_memory)
    settings_set (wishes, "algorithm", algorithm_default_name (has_patterns));
  data_editor_start (self->editor, draft, wishes);
}

static gboolean
is_of_kind (const Draft *draft, const char *kind)
{
  DraftPlane plane;

  if (g_str_equal (kind, "table") || draft == NULL)
    return g_str_equal (kind, "table");
  return g_str_equal (kind, "patterns") ? draft_pattern_width (draft) > 0 : draft_find_plane (draft, &plane);
}

/* "edit-data" goes on with the present data where it is of that kind, and "new-data" never does. */
static void
make_data (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  DataActions *self = data;
  const char *kind = g_variant_get_string (parameter, NULL);

  if (!show_panel (self))
    return;
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "new-data")
      || !is_of_kind (data_editor_get_draft (self->editor), kind))
    start (self, kind);
  data_panel_turn_to (self->panel, g_str_equal (kind, "table"));
}

static void
move_in_history (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  DataActions *self = data;

  if (data_editor_is_open (self->editor))
    commit_typing (self);
  else if (!show_panel (self))
    return;
  else
    data_panel_turn_to (self->panel, FALSE);
  data_editor_move (self->editor, g_str_equal (g_action_get_name (G_ACTION (action)), "undo-data") ? -1 : 1);
}

static void
save_data (GSimpleAction *action, GVariant *path, gpointer data)
{
  commit_typing (data);
  data_save (((DataActions *) data)->editor, path != NULL ? g_variant_get_string (path, NULL) : NULL);
}

static gboolean
close_requested (DataActions *self)
{
  commit_typing (self);
  return data_ask_before_closing (self->editor);
}

/* Weights that were changed by hand are newer than the data, so they are undone first and redone last. */
static gboolean
history_key_pressed (GtkWidget *window, GVariant *arguments, gpointer data)
{
  DataActions *self = data;
  const Snapshot *snapshot = run_get_snapshot (self->run);
  gboolean undoes = g_variant_get_boolean (arguments);

  if (self->panel == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self->panel))
      || (undoes ? snapshot->edits->len > 0 : snapshot->can_redo))
    return FALSE;
  g_action_group_activate_action (G_ACTION_GROUP (window), undoes ? "undo-data" : "redo-data", NULL);
  return TRUE;
}

static void
install_history_keys (DataActions *self, GtkWidget *window)
{
  static const char *const triggers[] = { "<Control><Shift>z|<Control>y", "<Control>z" };
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  for (gboolean undoes = FALSE; undoes <= TRUE; undoes++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new_with_arguments (gtk_shortcut_trigger_parse_string (triggers[undoes]),
                                         gtk_callback_action_new (history_key_pressed, self, NULL), "b", undoes));
  gtk_widget_add_controller (window, keys);
}

DataEditor *
data_actions_get_editor (DataActions *self)
{
  return self->editor;
}

static void
take_drafts (DataActions *self, const GPtrArray *drafts, gboolean are_present)
{
  for (guint i = 0; i < drafts->len; i++)
    if (((const LooseDraft *) drafts->pdata[i])->is_present == are_present)
      data_editor_take_loose (self->editor, drafts->pdata[i]);
}

void
data_actions_resume (DataActions *self, const GPtrArray *drafts, gboolean opens)
{
  if (data_editor_is_open (self->editor))
    prompt_show_panel (self->run, NULL);
  take_drafts (self, drafts, FALSE);
  if (!opens || !show_panel (self))
    return;
  take_drafts (self, drafts, TRUE);
  data_panel_turn_to (self->panel, FALSE);
}

DataActions *
data_actions_new (Stage *stage)
{
  static const GActionEntry entries[] = {
    { "edit-data", make_data, "s" },  { "new-data", make_data, "s" },  { "undo-data", move_in_history },
    { "redo-data", move_in_history }, { "save-data", save_data, "s" }, { "save-data-dialog", save_data },
  };
  DataActions *self = g_new (DataActions, 1);
  GtkWindow *window = stage_get_window (stage);

  *self = (DataActions){ stage_get_run (stage), data_editor_new (stage) };
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (window, "close-request", G_CALLBACK (close_requested), self);
  install_history_keys (self, GTK_WIDGET (window));
  return self;
}
