#include "app/run/loads.h"
#include "app/shell/application.h"
#include "app/shell/language-choice.h"
#include "app/shell/recovery.h"
#include "core/language.h"
#include "core/system.h"
#include "experiment/run-options.h"

#define EXIT_USAGE 2

typedef struct
{
  Settings *given;
  char **files;
  gboolean resumes;
} Request;

static void
open_window (GtkApplication *application, const Request *request)
{
  Window *window = window_new (application);
  Run *run = stage_get_run (window_get_stage (window, 0));

  /* This is what stays on screen if the request fails. */
  run_open (run, FIRST_SOURCE, NULL);
  if (request->files != NULL)
    run_open (run, request->files[0], request->given);
  else if (settings_count (request->given) > 0)
    run_open (run, FIRST_SOURCE, request->given);
  recovery_start (window);
  language_choice_install (window);
  if (request->resumes)
    g_action_group_activate_action (G_ACTION_GROUP (window), "resume", NULL);
  gtk_window_present (GTK_WINDOW (window));
}

static gboolean
parse_options (char ***words, Request *request, gboolean *wants_version, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  const GOptionEntry entries[] = {
    { "version", 0, 0, G_OPTION_ARG_NONE, wants_version, _ ("Print the version") },
    { "resume", 0, 0, G_OPTION_ARG_NONE, &request->resumes, _ ("Bring back what was open last") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->files, NULL, _ ("[FILE]") },
    { NULL },
  };

  g_option_context_set_summary (context, _ ("Opens data, a model or a demonstration, paused before the first step."));
  g_option_context_add_main_entries (context, entries, NULL);
  run_options_add (context, OPTIONS_ALL, request->given);
  if (!g_option_context_parse_strv (context, words, error) || !run_options_check (request->given, error))
    return FALSE;
  return request->files == NULL || request->files[1] == NULL
         || fail (error, CHALKNET_ERROR_USAGE, _ ("Give one file at a time."));
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) words = system_start (argv);
  g_autoptr (Settings) given = settings_new ();
  g_autoptr (GError) error = NULL;
  Request request = { given };
  gboolean wants_version = FALSE;

  language_choice_apply (g_intern_string (words[0]));
  language_init ();
  gboolean is_understood = parse_options (&words, &request, &wants_version, &error);
  G_GNUC_UNUSED g_auto (GStrv) files = request.files;
  if (!is_understood)
    {
      g_autofree char *message = error_with_options (error);

      g_printerr ("chalknet: %s\n", message);
      return EXIT_USAGE;
    }
  if (wants_version)
    {
      g_print ("Chalknet %s\n", CHALKNET_VERSION);
      return EXIT_SUCCESS;
    }

  g_autoptr (AdwApplication) application = application_new ();
  g_signal_connect (application, "activate", G_CALLBACK (open_window), &request);
  return g_application_run (G_APPLICATION (application), 1, argv);
}
