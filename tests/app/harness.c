#include "harness.h"

#include "app/shell/application.h"
#include "app/stage/frame.h"

static AdwApplication *application;

#ifdef __SANITIZE_ADDRESS__
void __sanitizer_malloc_hook (const volatile void *block, size_t size);

/* GLib leaks its first table of 2048 quarks on purpose when it needs more. That block's stack is too short to be
 * named in lsan.supp, so it is kept reachable here. */
void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  static const volatile void *volatile first_quarks;

  if (first_quarks == NULL && size == 2048 * sizeof (char *))
    first_quarks = block;
}
#endif

void
harness_init (void)
{
  g_autoptr (GError) error = NULL;

  application = application_new ();
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE, NULL);
  g_assert_cmpint (atexit (frame_stop_painting), ==, 0);
}

GtkWindow *
harness_window (Run *run)
{
  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (application)); link != NULL; link = link->next)
    if (!run_is_closed (run) && window_get_workspace (link->data) == workspace_of (run))
      return link->data;
  return NULL;
}

View *
harness_view (Run *run)
{
  return stage_get_view (
      window_get_stage (CHALKNET_WINDOW (harness_window (run)), workspace_find (workspace_of (run), run)));
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

void
harness_wait (int milliseconds)
{
  gboolean is_over = FALSE;

  g_timeout_add_once (milliseconds, (GSourceOnceFunc) set_flag, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
}

static void
wait_for_frame (gpointer window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  static gboolean is_drawn;
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (set_flag), &is_drawn);

  is_drawn = FALSE;
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  harness_wait_until (is_drawn);
  g_signal_handler_disconnect (clock, handler);
}

void
harness_settle (Run *run)
{
  do
    {
      harness_wait_until (!run_is_busy (run));
      if (harness_window (run) != NULL)
        wait_for_frame (harness_window (run));
    }
  while (run_is_busy (run));
}

Run *
harness_open (const char *source, ...)
{
  Window *window = window_new (GTK_APPLICATION (application));
  Run *run = stage_get_run (window_get_stage (window, 0));
  g_autoptr (Settings) given = settings_new ();
  va_list arguments;

  va_start (arguments, source);
  for (const char *name; (name = va_arg (arguments, const char *)) != NULL;)
    settings_set (given, name, va_arg (arguments, const char *));
  va_end (arguments);

  run_open (run, source, given);
  gtk_window_present (GTK_WINDOW (window));
  harness_settle (run);
  return g_object_ref (run);
}

void
harness_close (Run *run)
{
  if (harness_window (run) != NULL)
    gtk_window_destroy (harness_window (run));
  g_object_unref (run);
  harness_wait (20);
}

static void
activate (Run *run, const char *format, va_list arguments)
{
  GActionGroup *actions = G_ACTION_GROUP (harness_window (run));
  g_autofree char *detailed = g_strdup_vprintf (format, arguments), *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_assert_true (g_action_parse_detailed_name (detailed, &name, &target, NULL));
  g_assert_true (g_action_group_has_action (actions, name));
  g_action_group_activate_action (actions, name, target);
}

void
harness_send (Run *run, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  activate (run, format, arguments);
  va_end (arguments);
}

void
harness_do (Run *run, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  activate (run, format, arguments);
  va_end (arguments);
  harness_settle (run);
}

static void
run_xdotool (Run *run, const char *arguments)
{
  g_autofree char *command = g_strconcat ("xdotool ", arguments, NULL);
  int status;

  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  gdk_display_sync (gdk_display_get_default ());
  harness_wait (30);
  harness_settle (run);
}

/* Without a window manager, keys go to the window under the pointer. */
void
harness_press (Run *run, const char *keys)
{
  g_auto (GStrv) names = g_strsplit (keys, " ", -1);

  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *arguments = g_strconcat ("mousemove 600 2 key ", *name, NULL);

      run_xdotool (run, arguments);
    }
}

void
harness_point_and (Run *run, GtkWidget *widget, double x, double y, const char *action)
{
  GtkNative *window = GTK_NATIVE (harness_window (run));
  double left, top;

  gtk_native_get_surface_transform (window, &left, &top);
  g_assert_true (gtk_widget_translate_coordinates (widget, GTK_WIDGET (window), x, y, &x, &y));

  g_autofree char *arguments = g_strdup_printf ("mousemove %.0f %.0f %s", left + x, top + y, action);
  run_xdotool (run, arguments);
}

void
harness_click (Run *run, GtkWidget *widget, double x, double y)
{
  harness_point_and (run, widget, x, y, "click 1");
}

void
harness_drag (Run *run, GtkWidget *widget, double x, double y, int dx, int dy)
{
  const int n_moves = 4;

  harness_point_and (run, widget, x, y, "mousedown 1");
  for (int i = 1; i <= n_moves; i++)
    harness_point_and (run, widget, x + (double) dx * i / n_moves, y + (double) dy * i / n_moves,
                       i == n_moves ? "mouseup 1" : "");
}

static void
collect (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    g_ptr_array_add (found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    collect (child, type, found);
}

GPtrArray *
harness_list (gpointer root, GType type)
{
  GPtrArray *found = g_ptr_array_new ();

  collect (CHALKNET_IS_RUN (root) ? GTK_WIDGET (harness_window (root)) : root, type, found);
  return found;
}

static gpointer
find (gpointer root, GType type, GEqualFunc matches, const char *text)
{
  g_autoptr (GPtrArray) found = harness_list (root, type);
  guint index = 0;

  return found->len > 0 && (matches == NULL || g_ptr_array_find_with_equal_func (found, text, matches, &index))
             ? found->pdata[index]
             : NULL;
}

static gboolean
has_name (gconstpointer widget, gconstpointer name)
{
  return g_str_equal (gtk_widget_get_name ((GtkWidget *) widget), name);
}

static gboolean
holds_text (gconstpointer label, gconstpointer text)
{
  return strstr (gtk_label_get_text ((GtkLabel *) label), text) != NULL;
}

gpointer
harness_find (gpointer root, GType type)
{
  return find (root, type, NULL, NULL);
}

gpointer
harness_find_named (gpointer root, const char *name)
{
  return find (root, GTK_TYPE_WIDGET, has_name, name);
}

GtkWidget *
harness_find_text (gpointer root, const char *text)
{
  return find (root, GTK_TYPE_LABEL, holds_text, text);
}

void
harness_enter (Run *run, gpointer root, const char *text)
{
  GtkEditable *entry = harness_find (root, GTK_TYPE_ENTRY);

  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
  harness_settle (run);
}

GtkWindow *
harness_dialog (Run *run)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (gtk_window_get_transient_for (link->data) == harness_window (run) && gtk_widget_get_mapped (link->data))
      return link->data;
  return NULL;
}

void
harness_answer (Run *run, const char *response)
{
  GtkWindow *dialog = harness_dialog (run);

  g_assert_nonnull (dialog);
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), response);
  gtk_window_destroy (dialog);
  harness_settle (run);
}

char *
harness_path (const char *name)
{
  return g_build_filename (g_getenv ("XDG_STATE_HOME"), name, NULL);
}

void
harness_resize (Run *run, int width, int height)
{
  GtkWindow *window = harness_window (run);

  gtk_window_set_default_size (window, width, height);
  harness_wait_until (gdk_surface_get_height (gtk_native_get_surface (GTK_NATIVE (window))) == height);
  harness_settle (run);
}

void
harness_screenshot (GtkNative *window, const char *path)
{
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (GTK_WIDGET (window));
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  wait_for_frame (window);

  double width = gdk_paintable_get_intrinsic_width (paintable), height = gdk_paintable_get_intrinsic_height (paintable);
  gdk_paintable_snapshot (paintable, snapshot, width, height);

  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  g_autoptr (GdkTexture) texture =
      gsk_renderer_render_texture (gtk_native_get_renderer (window), node, &GRAPHENE_RECT_INIT (0, 0, width, height));
  g_assert_true (gdk_texture_save_to_png (texture, path));
}
