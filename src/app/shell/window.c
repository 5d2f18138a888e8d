#include "app/shell/window.h"

#include "app/data/data-actions.h"
#include "app/run/data-setup.h"
#include "app/lesson/lesson-actions.h"
#include "app/run/loads.h"
#include "app/shell/actions.h"
#include "app/shell/algorithm-switch.h"
#include "app/shell/appearance.h"
#include "app/shell/model-actions.h"
#include "app/tools/side-bar.h"
#include "app/shell/window-keys.h"
#include "app/shell/notice-bar.h"
#include "app/stage/panels.h"
#include "app/shell/transport.h"
#include "app/widgets/widget-scale.h"
#include "app/widgets/widgets.h"

#define FIRST_WIDTH 1366
#define FIRST_HEIGHT 768
#define TOAST_MILLISECONDS 3000

struct _Window
{
  AdwApplicationWindow parent_instance;

  Session *session;
  gboolean has_drawn;
  gboolean wants_to_close;
  AdwToast *toast; /* on screen, or NULL */
  guint toast_timer;

  GtkWidget *header;
  GtkMenuButton *lessons_button, *data_button, *export_button, *main_button;
  GtkLabel *data_label;
  AlgorithmSwitch *algorithms;
  AdwToastOverlay *toasts;
  SideBar *side_bar;
  Stage *stage;
  NoticeBar *notices;
  Transport *transport;
};

G_DEFINE_FINAL_TYPE (Window, window, ADW_TYPE_APPLICATION_WINDOW)

Session *
window_get_session (Window *self)
{
  return self->session;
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
void
window_show_toast (Window *self, const char *message)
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

void
window_show_warning (Window *self, const char *message)
{
  /* A failed save must be seen, so it calls off the closing that waited for it. */
  self->wants_to_close &= message == NULL;

  g_autofree char *shown = message != NULL ? message_for_window (message) : NULL;
  notice_bar_warn (self->notices, shown);
}

void
window_show_guest_panel (Window *self, GtkWidget *panel)
{
  side_bar_set_guest (self->side_bar, panel);
}

static void
ring_parts (GtkWidget *widget, const char *part)
{
  widget_set_css_class (widget, "pointed-at", g_strcmp0 (gtk_widget_get_name (widget), part) == 0);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    ring_parts (child, part);
}

void
window_point_at (Window *self, const char *part)
{
  ring_parts (GTK_WIDGET (self), part);
}

static void
show_setup (Window *self)
{
  const Setup *setup = session_get_setup (self->session);
  g_autofree char *title = g_strdup_printf ("%s – %s – Chalknet", setup_data_name (setup), _ (setup->type->label));

  gtk_label_set_text (self->data_label, setup_data_name (setup));
  gtk_window_set_title (GTK_WINDOW (self), title);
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
  stage_set_presenting (self->stage, is_presenting);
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
  View *view = session_get_view (self->session);

  if (session_get_shown (self->session) != session_get_snapshot (self->session))
    session_try_input (self->session, NULL);
  else if (view->selection.kind != SELECTED_NOTHING)
    {
      view->selection = (Selection){ .output = view->selection.output };
      session_view_changed (self->session);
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

  if (self->wants_to_close && session_is_writing (self->session))
    return G_SOURCE_CONTINUE;
  if (self->wants_to_close)
    gtk_window_destroy (GTK_WINDOW (self));
  self->wants_to_close = FALSE;
  return G_SOURCE_REMOVE;
}

static void
closing_confirmed (Session *session, gpointer data)
{
  Window *self = data;

  self->wants_to_close = TRUE;
  g_timeout_add_full (G_PRIORITY_DEFAULT, 10, close_when_written, g_object_ref (self), g_object_unref);
}

static gboolean
window_close_request (GtkWindow *window)
{
  session_confirm_discard (CHALKNET_WINDOW (window)->session, LOSES_ALL, closing_confirmed, window, NULL);
  return GDK_EVENT_STOP;
}

static gboolean
file_dropped (Window *self, const GValue *value)
{
  const char *path = g_file_peek_path (g_value_get_object (value));

  if (path != NULL)
    open_chosen_file (self->session, path, NULL);
  else
    window_show_warning (self, _ ("Choose a file on this computer."));
  return path != NULL;
}

static void
install_actions (Window *self)
{
  static const GActionEntry entries[] = {
    { "present", NULL, NULL, "false", set_presenting },
    { "escape", escape },
    { "switch-focus", switch_focus },
    { "close", close_window },
  };
  GActionMap *map = G_ACTION_MAP (self);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
  run_actions_install (map, self->session);
  file_actions_install (map, self->session);
  model_actions_install (map, self->session);
  view_actions_install (map, self->session);
  lesson_actions_install (map, self->session);
  help_actions_install (map, self->session);
  appearance_install (map, self->session);
}

static void
bind_parts (Window *self)
{
  algorithm_switch_bind (self->algorithms, self->session);
  side_bar_bind (self->side_bar, self->session);
  stage_bind (self->stage, self->session);
  notice_bar_bind (self->notices, self->session);
  transport_bind (self->transport, self->session);
  follow (self->session, "setup-changed", show_setup, self);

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
    session_release (self->session);
  self->has_drawn = TRUE;
}

Window *
window_new (GtkApplication *application)
{
  Window *self = g_object_new (CHALKNET_TYPE_WINDOW, "application", application, NULL);
  GdkRectangle screen = screen_area ();
  GtkDropTarget *drop = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  self->session = session_new (GTK_WINDOW (self));
  install_actions (self);
  bind_parts (self);
  session_hold (self->session);
  window_keys_install (GTK_WINDOW (self));
  data_actions_install (G_ACTION_MAP (self), self->session);
  widget_name_controls (GTK_WIDGET (self));

  g_signal_connect_after (self, "realize", G_CALLBACK (widget_scale_follow), NULL);
  follow (drop, "drop", file_dropped, self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
  gtk_window_set_default_size (GTK_WINDOW (self), MIN (screen.width, FIRST_WIDTH), MIN (screen.height, FIRST_HEIGHT));
  return self;
}

/* A destroyed window is unrealized at once, though references may keep it from being disposed. */
static void
window_unrealize (GtkWidget *widget)
{
  forget_toast (CHALKNET_WINDOW (widget));
  session_close (CHALKNET_WINDOW (widget)->session);
  GTK_WIDGET_CLASS (window_parent_class)->unrealize (widget);
}

static void
window_finalize (GObject *object)
{
  Window *self = CHALKNET_WINDOW (object);

  session_close (self->session);
  g_object_unref (self->session);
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
  g_type_ensure (CHALKNET_TYPE_SIDE_BAR);
  g_type_ensure (CHALKNET_TYPE_STAGE);
  g_type_ensure (CHALKNET_TYPE_TRANSPORT);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, Window, header);
  gtk_widget_class_bind_template_child (widget_class, Window, lessons_button);
  gtk_widget_class_bind_template_child (widget_class, Window, data_button);
  gtk_widget_class_bind_template_child (widget_class, Window, export_button);
  gtk_widget_class_bind_template_child (widget_class, Window, main_button);
  gtk_widget_class_bind_template_child (widget_class, Window, data_label);
  gtk_widget_class_bind_template_child (widget_class, Window, algorithms);
  gtk_widget_class_bind_template_child (widget_class, Window, toasts);
  gtk_widget_class_bind_template_child (widget_class, Window, side_bar);
  gtk_widget_class_bind_template_child (widget_class, Window, stage);
  gtk_widget_class_bind_template_child (widget_class, Window, notices);
  gtk_widget_class_bind_template_child (widget_class, Window, transport);
}

static void
window_init (Window *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
