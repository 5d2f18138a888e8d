#include "app/shell/language-choice.h"

#include "app/run/prompts.h"
#include "app/shell/recovery.h"
#include "app/widgets/widgets.h"
#include "core/files.h"

#include <locale.h>

/* As they were before the choice was applied, so that a return to the system's language finds it. */
static const char *first_program;
static GStrv first_environment;

/* A file of its own, because reading the other preferences starts a thread, after which the environment is fixed. */
static char *
choice_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "chalknet-language", NULL);
}

static char *
read_choice (void)
{
  g_autofree char *path = choice_path ();
  g_autofree char *code = NULL;

  return g_strdup (g_file_get_contents (path, &code, NULL, NULL) && g_str_is_ascii (code) ? g_strstrip (code) : "");
}

void
language_choice_apply (const char *program)
{
  g_autofree char *code = read_choice ();
  const char *locale = setlocale (LC_MESSAGES, "");

  first_program = program;
  first_environment = g_get_environ ();
  if (*code == '\0')
    return;
  g_setenv ("LANGUAGE", code, TRUE);
  /* In the plain C locale gettext translates nothing. */
  if (locale == NULL || g_str_equal (locale, "C"))
    g_setenv ("LC_ALL", "C.UTF-8", TRUE);
}

static void
start_again (void)
{
  const char *arguments[] = { first_program, "--resume", NULL };
  g_autoptr (GError) error = NULL;

  g_settings_sync ();
  if (!g_spawn_async (NULL, (char **) arguments, first_environment, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &error))
    g_printerr ("chalknet: %s\n", error->message);
}

static void
choose (GSimpleAction *action, GVariant *code, gpointer window)
{
  g_autoptr (GVariant) old = g_action_get_state (G_ACTION (action));
  g_autofree char *path = choice_path ();
  g_autoptr (GError) error = NULL;

  if (g_variant_equal (code, old))
    return;
  g_mkdir_with_parents (g_get_user_config_dir (), 0700);
  if (!file_replace (path, g_variant_get_string (code, NULL), -1, &error))
    {
      prompt_warn (stage_get_run (window_get_stage (window, 0)), error->message);
      return;
    }
  g_simple_action_set_state (action, code);
  recovery_hand_over (window, start_again);
}

void
language_choice_install (Window *window)
{
  g_autofree char *code = read_choice ();

  g_action_map_add_action_entries (G_ACTION_MAP (window), &(GActionEntry){ "language", NULL, "s", "''", choose }, 1,
                                   window);
  action_set_state (G_ACTION_MAP (window), "language", g_variant_new_string (code));
}
