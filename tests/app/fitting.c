/* Nothing is clipped on a 1280×720 screen, in the language that the test is run in. */
#include "tableaux.h"

#include "app/shell/algorithm-switch.h"
#include "app/shell/transport.h"
#include "core/language.h"

#include <locale.h>

#define SCREEN_WIDTH 1280
#define SCREEN_HEIGHT 720

static void
assert_on_screen (GtkWindow *window)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));

  g_assert_cmpint (gdk_surface_get_width (surface), <=, SCREEN_WIDTH);
  g_assert_cmpint (gdk_surface_get_height (surface), <=, SCREEN_HEIGHT);
}

static void
assert_whole_labels (GtkWidget *root)
{
  g_autoptr (GPtrArray) labels = root != NULL ? harness_list (root, GTK_TYPE_LABEL) : g_ptr_array_new ();

  for (guint i = 0; i < labels->len; i++)
    if (pango_layout_is_ellipsized (gtk_label_get_layout (labels->pdata[i])))
      g_test_fail_printf ("“%s” is cut short", gtk_label_get_text (labels->pdata[i]));
}

static void
test_tableau_fits (gconstpointer tableau)
{
  Run *run = tableau_open (tableau);

  assert_on_screen (harness_window (run));
  if (harness_dialog (run) != NULL)
    assert_on_screen (harness_dialog (run));
  assert_whole_labels (harness_find (run, CHALKNET_TYPE_ALGORITHM_SWITCH));
  assert_whole_labels (harness_find (run, CHALKNET_TYPE_TRANSPORT));
  if (harness_dialog (run) != NULL)
    assert_whole_labels (harness_find_named (harness_dialog (run), "task"));
  harness_close (run);
}

static void
add_tests (const Tableau *tableaux)
{
  for (const Tableau *tableau = tableaux; tableau->name != NULL; tableau++)
    {
      g_autofree char *path = g_strconcat ("/window/fits/", tableau->name, NULL);

      g_test_add_data_func (path, tableau, test_tableau_fits);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  language_init ();
  g_assert_cmpint (g_str_equal (_ ("Play"), "Play"), ==, g_str_has_prefix (setlocale (LC_MESSAGES, NULL), "C"));
  harness_init ();
  add_tests (manual_tableaux);
  add_tests (tool_tableaux);
  return g_test_run ();
}
