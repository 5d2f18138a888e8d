/* Saving through GTK's own file chooser. */
#include "harness.h"

static void
export_model_as (Run *run, const char *typed)
{
  g_autofree char *path = harness_path (typed);

  harness_do (run, "export-model-dialog");

  GtkWindow *chooser = harness_dialog (run);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), path);
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
  harness_wait_until (harness_dialog (run) != chooser);
  harness_settle (run);
}

static void
test_a_name_gets_its_suffix_and_replaces_nothing_unasked (void)
{
  g_autofree char *path = harness_path ("take 1.2.json"), *kept = NULL;
  Run *run = harness_open ("builtin:xor", NULL);

  g_assert_true (g_file_set_contents (path, "precious", -1, NULL));
  export_model_as (run, "take 1.2");
  harness_answer (run, "close");
  g_assert_true (g_file_get_contents (path, &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, "precious");
  export_model_as (run, "take 1.2");
  harness_answer (run, "replace");

  g_autoptr (Model) model = model_load (path, NULL);
  g_assert_nonnull (model);
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/window/a-name-gets-its-suffix-and-replaces-nothing-unasked",
                   test_a_name_gets_its_suffix_and_replaces_nothing_unasked);
  return g_test_run ();
}
