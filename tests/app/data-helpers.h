/* What the tests of importing and of making data share. */
#pragma once

#include "harness.h"

static inline const Table *
run_table (Run *run)
{
  return run_get_setup (run)->dataset->table;
}

static inline void
copy_text (const char *text)
{
  gdk_clipboard_set_text (gdk_display_get_clipboard (gdk_display_get_default ()), text);
}

/* Clicks the button on screen that has this label or tooltip. */
static inline void
click_button (Run *run, gpointer root, const char *text)
{
  g_autoptr (GPtrArray) buttons = harness_list (root, GTK_TYPE_BUTTON);

  for (guint i = 0; i < buttons->len; i++)
    if (g_strcmp0 (gtk_widget_get_tooltip_text (buttons->pdata[i]), text) == 0
        || harness_find_text (buttons->pdata[i], text) != NULL)
      {
        g_assert_true (gtk_widget_is_sensitive (buttons->pdata[i]));
        g_signal_emit_by_name (buttons->pdata[i], "clicked");
        harness_settle (run);
        return;
      }
  g_error ("There is no button “%s”.", text);
}

static inline char *
save_text (const char *name, const char *contents)
{
  char *path = harness_path (name);

  g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return path;
}

static inline void
assert_run_has (Run *run, const char *expected)
{
  g_autoptr (GString) csv = table_to_csv (run_table (run));

  g_assert_cmpstr (csv->str, ==, expected);
}

/* A control has a name of its own, or holds its text. */
static inline void
assert_controls_are_named (gpointer root)
{
  g_autoptr (GPtrArray) widgets = harness_list (root, GTK_TYPE_WIDGET);

  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = widgets->pdata[i];
      gboolean is_button = (GTK_IS_BUTTON (widget) && !GTK_IS_SPIN_BUTTON (gtk_widget_get_parent (widget)))
                           || GTK_IS_CHECK_BUTTON (widget);

      if (GTK_IS_ENTRY (widget) || GTK_IS_SPIN_BUTTON (widget) || GTK_IS_DROP_DOWN (widget)
          || GTK_IS_DRAWING_AREA (widget) || (is_button && harness_find (widget, GTK_TYPE_LABEL) == NULL))
        g_assert_true (gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL));
    }
}
