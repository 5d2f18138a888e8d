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

/* A drag makes GTK 4.8 leak the folder's model, which then calls into the chooser, so that must live on. */
static void
test_a_folder_may_change_after_its_chooser_closed (void)
{
  g_autofree char *path = harness_path ("later.json");
  g_autoptr (GFile) folder = g_file_new_for_path (g_getenv ("XDG_STATE_HOME"));
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "lesson-dialog");

  GtkWindow *chooser = harness_dialog (run);
  g_object_add_weak_pointer (G_OBJECT (chooser), (gpointer *) &chooser);
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_CANCEL);
  harness_do (run, "export-model::%s", path);
  g_assert_nonnull (chooser);
  harness_do (run, "lesson-dialog");
  g_assert_true (harness_dialog (run) == chooser);
  g_assert_cmpstr (gtk_window_get_title (chooser), ==, "Open Lesson");
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_CANCEL);
  harness_do (run, "open-dialog");
  gtk_dialog_response (GTK_DIALOG (harness_dialog (run)), GTK_RESPONSE_CANCEL);
  g_object_remove_weak_pointer (G_OBJECT (chooser), (gpointer *) &chooser);
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/window/a-name-gets-its-suffix-and-replaces-nothing-unasked",
                   test_a_name_gets_its_suffix_and_replaces_nothing_unasked);
  g_test_add_func ("/window/a-folder-may-change-after-its-chooser-closed",
                   test_a_folder_may_change_after_its_chooser_closed);
  return g_test_run ();
}
