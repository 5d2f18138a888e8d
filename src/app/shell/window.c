#include "app/shell/window.h"

#include "app/data/import-actions.h"
#include "app/homework/homework-actions.h"
#include "app/present/clicker.h"
#include "app/present/share-actions.h"
#include "app/run/loads.h"
#include "app/shell/actions.h"
#include "app/shell/algorithm-switch.h"
#include "app/shell/appearance.h"
#include "app/shell/chooser.h"
#include "app/shell/notice-bar.h"
#include "app/shell/transport.h"
#include "app/shell/window-keys.h"
#include "app/stage/actions.h"
#include "app/stage/panels.h"
#include "app/study/study-view.h"
#include "app/tools/model-panel.h"
#include "app/tools/side-bar.h"
#include "app/widgets/widget-scale.h"
#include "app/widgets/widgets.h"

#define FIRST_WIDTH 1366
#define FIRST_HEIGHT 768
#define WIDTH_FOR_STUDY_BUTTON 1200
#define TOAST_MILLISECONDS 3000

struct _Window
{
  AdwApplicationWindow parent_instance;

  Workspace *workspace;
  Stage *stage; /* the first */
  Run *run;     /* its run */
  DataActions *data_actions;
  LessonActions *lesson_actions;
  ChalkLayer *chalk;
  gboolean has_drawn;
  gboolean wants_to_close;
  AdwToast *toast; /* on screen, or NULL */
  guint toast_timer;

  GtkWidget *study_button, *header, *lectern;
  GtkMenuButton *lessons_button, *data_button, *export_button, *main_button;
  GtkLabel *data_label;
  GtkLabel *caption; /* names the run while the header is away */
  AlgorithmSwitch *algorithms;
  AdwToastOverlay *toasts;
  SideBar *side_bar;
  GtkBox *stages;
  PracticeView *practice;
  StudyView *study;
  AdwBin *cover, *strip;
  NoticeBar *notices;
  Transport *transport;
};

G_DEFINE_FINAL_TYPE (Window, window, ADW_TYPE_APPLICATION_WINDOW)

Workspace *
window_get_workspace (Window *self)
{
  return self->workspace;
}

DataActions *
window_get_data_actions (Window *self)
{
  return self->data_actions;
}

LessonActions *
window_get_lesson_actions (Window *self)
{
  return self->lesson_actions;
}

PracticeView *
window_get_practice_view (Window *self)
{
  return self->practice;
}

Stage *
window_get_stage (Window *self, guint index)
{
  GtkWidget *stage = gtk_widget_get_first_child (GTK_WIDGET (self->stages));

  while (index-- > 0)
    stage = gtk_widget_get_next_sibling (stage);
  return CHALKNET_STAGE (stage);
}

static void
dismiss_toast (gpointer data)
{
  Window *self = data;

  self->toast_timer = 0;
  adw_toast_dismiss (self->toast);
}

static void
forget_toast (Window *self)
{
  g_clear_handle_id (&self->toast_timer, g_source_remove);
  self->toast = NULL;
}

/* A new message goes into the toast that is there: libadwaita 1.2 crashes if one is dismissed as it slides in. */
static void
show_toast (Window *self, const char *message)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);

  if (self->toast == NULL)
    {
      self->toast = adw_toast_new (markup);
      adw_toast_set_timeout (self->toast, 0);
      follow (self->toast, "dismissed", forget_toast, self);
      adw_toast_overlay_add_toast (self->toasts, self->toast);
      widget_name_controls (gtk_widget_get_last_child (GTK_WIDGET (self->toasts)));
    }
  adw_toast_set_title (self->toast, markup);
  g_clear_handle_id (&self->toast_timer, g_source_remove);
  self->toast_timer = g_timeout_add_once (TOAST_MILLISECONDS, dismiss_toast, self);
}

static void
show_warning (Window *self, const char *message)
{
  /* A failed save must be seen, so it calls off the closing that waited for it. */
  self->wants_to_close &= message == NULL;
  notice_bar_warn (self->notices, message);
}

static void
show_failure (Window *self, const GError *error)
{
  if (!g_error_matches (error, CHALKNET_ERROR, CHALKNET_ERROR_CANCELLED))
    show_warning (self, error->message);
}

static void
ring_parts (GtkWidget *widget, const char *part)
{
  widget_set_css_class (widget, "pointed-at", g_strcmp0 (gtk_widget_get_name (widget), part) == 0);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    ring_parts (child, part);
}

static void
show_setup (Window *self)
{
  const Setup *setup = run_get_setup (self->run);
  g_autofree char *title = g_strdup_printf ("%s – %s – Chalknet", setup_data_name (setup), _ (setup->type->label));
  g_autofree char *caption = g_strdup_printf ("%s · %s", _ (setup->type->label), setup_data_name (setup));

  gtk_label_set_text (self->caption, caption);
  gtk_label_set_text (self->data_label, setup_data_name (setup));
  gtk_window_set_title (GTK_WINDOW (self), title);
}

/* A page of text alone says nothing of the run beneath it, which Tab then passes by. */
static void
follow_cover (Window *self)
{
  gboolean is_covered = gtk_widget_get_visible (GTK_WIDGET (self->cover));

  notice_bar_set_covered (self->notices, is_covered);
  gtk_widget_set_opacity (GTK_WIDGET (self->caption), is_covered ? 0 : 1);
  gtk_widget_set_can_focus (GTK_WIDGET (self->stages), !is_covered);
}

static GdkRectangle
screen_area (void)
{
  g_autoptr (GdkMonitor) monitor = g_list_model_get_item (gdk_display_get_monitors (gdk_display_get_default ()), 0);
  GdkRectangle area = { 0, 0, FIRST_WIDTH, FIRST_HEIGHT };

  if (monitor != NULL)
    gdk_monitor_get_geometry (monitor, &area);
  return area;
}

static void
set_presenting (GSimpleAction *action, GVariant *value, gpointer data)
{
  Window *self = data;
  gboolean is_presenting = g_variant_get_boolean (value);

  g_simple_action_set_state (action, value);
  widget_set_css_class (GTK_WIDGET (self), "presenting", is_presenting);
  gtk_widget_set_visible (self->header, !is_presenting);
  gtk_widget_set_visible (self->lectern, is_presenting);
  transport_set_presenting (self->transport, is_presenting);
  if (is_presenting)
    side_bar_close_tools (self->side_bar);
  g_object_set (self, "fullscreened", is_presenting, NULL);
}

/* Takes back one thing at a time. */
static void
escape (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Window *self = data;
  View *view = stage_get_view (self->stage);

  if (chalk_layer_put_away (self->chalk) || run_end_preview (self->run))
    return;
  if (run_get_shown (self->run) != run_get_snapshot (self->run))
    run_try_input (self->run, NULL);
  else if (view->large != NO_PANEL)
    g_action_group_activate_action (G_ACTION_GROUP (self), "large", g_variant_new_string (""));
  else if (view->selection.kind != SELECTED_NOTHING)
    {
      view->selection = (Selection){ .output = view->selection.output };
      stage_view_changed (self->stage);
    }
  else if (action_is_on (G_ACTION_MAP (self), "present"))
    g_action_group_activate_action (G_ACTION_GROUP (self), "present", NULL);
  else
    {
      notice_bar_warn (self->notices, NULL);
      side_bar_close_tools (self->side_bar);
    }
}

/* From the side panel to the Next button, and from anywhere else to the side panel. */
static void
switch_focus (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Window *self = data;
  GtkWidget *side_bar = GTK_WIDGET (self->side_bar);

  gtk_window_set_focus_visible (GTK_WINDOW (self), TRUE);
  if (gtk_widget_get_focus_child (side_bar) != NULL || !gtk_widget_child_focus (side_bar, GTK_DIR_TAB_FORWARD))
    transport_take_focus (self->transport);
}

static void
close_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_close (self);
}

static gboolean
close_when_written (gpointer data)
{
  Window *self = data;

  if (self->wants_to_close && workspace_is_writing (self->workspace))
    return G_SOURCE_CONTINUE;
  if (self->wants_to_close)
    gtk_window_destroy (GTK_WINDOW (self));
  self->wants_to_close = FALSE;
  return G_SOURCE_REMOVE;
}

static void
closing_confirmed (Run *run, gpointer data)
{
  Window *self = data;

  self->wants_to_close = TRUE;
  g_timeout_add_full (G_PRIORITY_DEFAULT, 10, close_when_written, g_object_ref (self), g_object_unref);
}

static void
confirm_closing_runs (Run *run, gpointer self)
{
  workspace_confirm_closing (workspace_of (run), closing_confirmed, self);
}

static gboolean
window_close_request (GtkWindow *window)
{
  composer_confirm_discard (lesson_actions_get_composer (CHALKNET_WINDOW (window)->lesson_actions),
                            confirm_closing_runs, window, NULL);
  return GDK_EVENT_STOP;
}

static gboolean
file_dropped (Window *self, const GValue *value)
{
  const char *path = g_file_peek_path (g_value_get_object (value));

  if (path != NULL)
    open_chosen_file (self->run, path, NULL);
  else
    show_warning (self, _ ("Choose a file on this computer."));
  return path != NULL;
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  workspace_cancel_work (CHALKNET_WINDOW (self)->workspace);
}

static void
ignore (GSimpleAction *action, GVariant *value, gpointer self)
{
}

static void
show_busy (Window *self)
{
  if (!run_is_closed (self->run))
    action_set_state (G_ACTION_MAP (self), "busy", g_variant_new_boolean (workspace_is_busy (self->workspace)));
}

static void
add_stage (Window *self, guint index)
{
  g_autoptr (Run) run = g_list_model_get_item (G_LIST_MODEL (self->workspace), index);
  Stage *stage = stage_new (run);

  gtk_box_append (self->stages, GTK_WIDGET (stage));
  adw_bin_set_child (ADW_BIN (stage), panels_new (stage));
  run_actions_install (stage);
  view_actions_install (stage);
  file_actions_install (stage);
  model_actions_install (stage_get_actions (stage), run);
  appearance_follow (stage);
  if (index > 0)
    widget_name_controls (GTK_WIDGET (stage));
}

static void
open_workspace (Window *self)
{
  self->workspace = g_object_new (CHALKNET_TYPE_WORKSPACE, NULL);
  follow (self->workspace, "items-changed", add_stage, self);
  follow (self->workspace, "told", show_toast, self);
  follow (self->workspace, "warned", show_warning, self);
  follow (self->workspace, "failed", show_failure, self);
  follow (self->workspace, "choose-file", dialog_choose_file, self);
  follow (self->workspace, "ask-to-save", dialog_ask_to_save, self);
  follow (self->workspace, "present", dialog_present, self);
  follow (self->workspace, "show-panel", side_bar_set_guest, self->side_bar);
  follow (self->workspace, "point-at", ring_parts, self);
  self->run = workspace_add_run (self->workspace);
  self->stage = window_get_stage (self, 0);
}

static void
install_actions (Window *self)
{
  static const GActionEntry entries[] = {
    { "present", NULL, NULL, "false", set_presenting },
    { "escape", escape },
    { "switch-focus", switch_focus },
    { "close", close_window },
    { "cancel", cancel },
    { "busy", NULL, NULL, "true", ignore },
  };
  GActionMap *map = G_ACTION_MAP (self);
  GActionMap *of_stage = stage_get_actions (self->stage);
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (of_stage));

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
  for (char **name = names; *name != NULL; name++)
    g_action_map_add_action (map, g_action_map_lookup_action (of_stage, *name));
  self->lesson_actions = lesson_actions_new (self->stage, self->cover, self->strip);
  import_actions_install (map, self->run);
  help_actions_install (GTK_WINDOW (self));
  appearance_install (map);
  follow (self->workspace, "notify::busy", show_busy, self);
}

/* Practice or a study takes the place of the stages and their controls. */
static void
show_in_place_of_stages (Window *self, GParamSpec *property, GtkWidget *changed)
{
  GtkWidget *other = changed == GTK_WIDGET (self->study) ? GTK_WIDGET (self->practice) : GTK_WIDGET (self->study);
  gboolean is_shown = gtk_widget_get_visible (changed);

  if (!is_shown && gtk_widget_get_visible (other))
    return;
  gtk_widget_set_visible (other, FALSE);
  gtk_widget_set_visible (study_view_get_strip (self->study), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->stages), !is_shown);
  gtk_widget_set_visible (GTK_WIDGET (self->transport), !is_shown);
  /* A lesson is only hidden, and comes back afterwards. */
  if (is_shown == gtk_widget_get_visible (GTK_WIDGET (self->side_bar)))
    side_bar_close_tools (self->side_bar);
  if (is_shown)
    gtk_widget_set_visible (GTK_WIDGET (self->side_bar), FALSE);
}

/* A tool or a lesson is about the stage, so opening one puts the practice or the study aside. */
static void
leave_practice (Window *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self->side_bar)))
    {
      gtk_widget_set_visible (GTK_WIDGET (self->practice), FALSE);
      gtk_widget_set_visible (GTK_WIDGET (self->study), FALSE);
    }
  else if (practice_view_get_practice (self->practice) != NULL && !gtk_widget_get_visible (GTK_WIDGET (self->study)))
    gtk_widget_set_visible (GTK_WIDGET (self->practice), TRUE);
}

static void
install_presenting (Window *self)
{
  LessonPlayer *player = composer_get_player (lesson_actions_get_composer (self->lesson_actions));

  self->chalk =
      chalk_layer_install (ADW_APPLICATION_WINDOW (self), gtk_widget_get_parent (GTK_WIDGET (self->side_bar)));
  clicker_install (GTK_WINDOW (self), player, self->chalk);
  share_actions_install (GTK_WINDOW (self), self->stage, player);
}

static void
bind_parts (Window *self)
{
  algorithm_switch_bind (self->algorithms, self->run);
  side_bar_bind (self->side_bar, self->stage);
  model_panel_install (self->run);
  notice_bar_bind (self->notices, self->stage);
  transport_bind (self->transport, self->stage);
  practice_view_bind (self->practice, self->stage);
  homework_actions_install (self->stage, self->practice);
  study_view_bind (self->study, self->stage);
  gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->toasts))), study_view_get_strip (self->study));
  follow (self->practice, "notify::visible", show_in_place_of_stages, self);
  follow (self->study, "notify::visible", show_in_place_of_stages, self);
  follow (self->side_bar, "notify::visible", leave_practice, self);
  follow (self->run, "setup-changed", show_setup, self);
  follow (self->cover, "notify::visible", follow_cover, self);

  menu_button_fill_when_opened (self->lessons_button, "lessons-menu");
  menu_button_fill_when_opened (self->data_button, "data-menu");
  menu_button_fill_when_opened (self->export_button, "export-menu");
  menu_button_fill_when_opened (self->main_button, "main-menu");
}

/* Start-up is not over before the panels have a size, and so can begin their pictures. */
static void
window_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  Window *self = CHALKNET_WINDOW (widget);

  GTK_WIDGET_CLASS (window_parent_class)->snapshot (widget, snapshot);
  if (!self->has_drawn)
    run_release (self->run);
  self->has_drawn = TRUE;
}

/* In a narrow header the algorithms' names need the room, and Tools has the study too. */
static void
fit_header (Window *self)
{
  gtk_widget_set_visible (self->study_button,
                          gdk_surface_get_width (gtk_native_get_surface (GTK_NATIVE (self))) >= WIDTH_FOR_STUDY_BUTTON);
}

static void
follow_width (Window *self)
{
  follow (gtk_native_get_surface (GTK_NATIVE (self)), "layout", fit_header, self);
}

Window *
window_new (GtkApplication *application)
{
  Window *self = g_object_new (CHALKNET_TYPE_WINDOW, "application", application, NULL);
  GdkRectangle screen = screen_area ();
  GtkDropTarget *drop = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  open_workspace (self);
  install_actions (self);
  install_presenting (self);
  bind_parts (self);
  run_hold (self->run);
  window_keys_install (GTK_WINDOW (self));
  self->data_actions = data_actions_new (self->stage);
  widget_name_controls (GTK_WIDGET (self));

  g_signal_connect_after (self, "realize", G_CALLBACK (widget_scale_follow), NULL);
  g_signal_connect_after (self, "realize", G_CALLBACK (follow_width), NULL);
  follow (drop, "drop", file_dropped, self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
  gtk_window_set_default_size (GTK_WINDOW (self), MIN (screen.width, FIRST_WIDTH), MIN (screen.height, FIRST_HEIGHT));
  /* Only the desktop knows how much of a small screen its bars leave. */
  if (screen.width <= FIRST_WIDTH || screen.height <= FIRST_HEIGHT)
    gtk_window_maximize (GTK_WINDOW (self));
  return self;
}

/* A destroyed window is unrealized at once, though references may keep it from being disposed. */
static void
window_unrealize (GtkWidget *widget)
{
  forget_toast (CHALKNET_WINDOW (widget));
  workspace_close (CHALKNET_WINDOW (widget)->workspace);
  GTK_WIDGET_CLASS (window_parent_class)->unrealize (widget);
}

static void
window_finalize (GObject *object)
{
  Window *self = CHALKNET_WINDOW (object);

  workspace_close (self->workspace);
  lesson_actions_free (self->lesson_actions);
  data_actions_free (self->data_actions);
  g_object_unref (self->workspace);
  G_OBJECT_CLASS (window_parent_class)->finalize (object);
}

static void
window_class_init (WindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = window_finalize;
  widget_class->snapshot = window_snapshot;
  widget_class->unrealize = window_unrealize;
  GTK_WINDOW_CLASS (class)->close_request = window_close_request;

  g_type_ensure (CHALKNET_TYPE_ALGORITHM_SWITCH);
  g_type_ensure (CHALKNET_TYPE_NOTICE_BAR);
  g_type_ensure (CHALKNET_TYPE_PRACTICE_VIEW);
  g_type_ensure (CHALKNET_TYPE_SIDE_BAR);
  g_type_ensure (CHALKNET_TYPE_STUDY_VIEW);
  g_type_ensure (CHALKNET_TYPE_TRANSPORT);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, Window, header);
  gtk_widget_class_bind_template_child (widget_class, Window, study_button);
  gtk_widget_class_bind_template_child (widget_class, Window, lectern);
  gtk_widget_class_bind_template_child (widget_class, Window, lessons_button);
  gtk_widget_class_bind_template_child (widget_class, Window, data_button);
  gtk_widget_class_bind_template_child (widget_class, Window, export_button);
  gtk_widget_class_bind_template_child (widget_class, Window, main_button);
  gtk_widget_class_bind_template_child (widget_class, Window, data_label);
  gtk_widget_class_bind_template_child (widget_class, Window, caption);
  gtk_widget_class_bind_template_child (widget_class, Window, algorithms);
  gtk_widget_class_bind_template_child (widget_class, Window, toasts);
  gtk_widget_class_bind_template_child (widget_class, Window, side_bar);
  gtk_widget_class_bind_template_child (widget_class, Window, stages);
  gtk_widget_class_bind_template_child (widget_class, Window, practice);
  gtk_widget_class_bind_template_child (widget_class, Window, study);
  gtk_widget_class_bind_template_child (widget_class, Window, cover);
  gtk_widget_class_bind_template_child (widget_class, Window, strip);
  gtk_widget_class_bind_template_child (widget_class, Window, notices);
  gtk_widget_class_bind_template_child (widget_class, Window, transport);
}

static void
window_init (Window *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
