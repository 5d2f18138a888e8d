/* Drives the real window from within a test. The program runs under tests/app/with-display. */
#pragma once

#include "app/run/loads.h"
#include "app/shell/window.h"

/* Call it once, after g_test_init(). Animations are off. */
void harness_init (void);

/* A new window that shows @source, with the settings "name", "value", …, NULL. */
Run *harness_open (const char *source, ...) G_GNUC_NULL_TERMINATED;
void harness_close (Run *run);

/* The window of @run, or NULL once that has closed; and its stage's View. */
GtkWindow *harness_window (Run *run);
View *harness_view (Run *run);

/* Runs the main loop until the run is not busy and the window is drawn. */
void harness_settle (Run *run);
void harness_wait (int milliseconds);

/* Runs the main loop until @condition holds, and fails if it never does. */
#define harness_wait_until(condition)                                                                                  \
  for (gint64 began = g_get_monotonic_time (); !(condition); harness_wait (5))                                         \
  g_assert_cmpint (g_get_monotonic_time () - began, <, 120 * G_TIME_SPAN_SECOND)

/* Activates an action of the window, such as "step", "grain::epoch" or "zoom(1)". harness_do() then settles. */
void harness_send (Run *run, const char *format, ...) G_GNUC_PRINTF (2, 3);
void harness_do (Run *run, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Real input through the X server, then settling. @keys and @action are xdotool's words. */
void harness_press (Run *run, const char *keys);
void harness_click (Run *run, GtkWidget *widget, double x, double y);
void harness_point_and (Run *run, GtkWidget *widget, double x, double y, const char *action);
void harness_drag (Run *run, GtkWidget *widget, double x, double y, int dx, int dy);

/* The widgets on screen within @root that are of @type, in order. */
GPtrArray *harness_list (gpointer root, GType type);

/* The first widget on screen of this type, or with this name, or the first label that holds @text; else NULL. */
gpointer harness_find (gpointer root, GType type);
gpointer harness_find_named (gpointer root, const char *name);
GtkWidget *harness_find_text (gpointer root, const char *text);

/* Types into the first entry within @root and presses Enter, then settles. */
void harness_enter (Run *run, gpointer root, const char *text);

/* The dialog above the window; else NULL. */
GtkWindow *harness_dialog (Run *run);

/* Gives @response to the question above the window, then settles. */
void harness_answer (Run *run, const char *response);

/* A path in a folder that is removed with the display. Free it. */
char *harness_path (const char *name);

void harness_resize (Run *run, int width, int height);
void harness_screenshot (GtkNative *window, const char *path);

static inline const Cursor *
harness_cursor (Run *run)
{
  return snapshot_cursor (run_get_snapshot (run));
}
