#include "cli/command.h"
#include "cli/terminal.h"
#include "core/language.h"
#include "core/system.h"

#define PROGRAM "chalknet-cli"

enum
{
  EXIT_BAD_FILE = 1,
  EXIT_BAD_USAGE = 2,
  EXIT_DIVERGED = 3,
};

static GString *
describe_commands (void)
{
  GString *help = g_string_new (NULL);

  g_string_append_printf (help, "%s\n", _ ("Trains small neural networks, applies them and exports them."));
  for (const Command *const *command = commands; *command != NULL; command++)
    g_string_append_printf (help, "\n  %s %s %s\n      %s\n", PROGRAM, (*command)->name, (*command)->usage,
                            _ ((*command)->summary));
  g_string_append_printf (help, "\n%s\n%s\n\n  %s train builtin:iris --algorithm backprop -o iris.json\n",
                          _ ("DATA is a file, or builtin:NAME for a built-in data set."),
                          _ ("Each command lists its options with --help. For example:"), PROGRAM);
  return help;
}

static const Command *
find_command (const char *name)
{
  for (const Command *const *command = commands; *command != NULL; command++)
    if (g_str_equal ((*command)->name, name))
      return *command;
  return NULL;
}

static int
report (const GError *error)
{
  g_autofree char *worded = error_with_options (error), *message = terminal_escape (worded);

  g_printerr ("%s: %s\n", PROGRAM, message);
  if (!g_error_matches (error, CHALKNET_ERROR, CHALKNET_ERROR_USAGE))
    return g_error_matches (error, CHALKNET_ERROR, CHALKNET_ERROR_DIVERGED) ? EXIT_DIVERGED : EXIT_BAD_FILE;

  g_printerr (_ ("See “%s --help”.\n"), g_get_prgname ());
  return EXIT_BAD_USAGE;
}

static gboolean
run_without_command (const char *word, GError **error)
{
  static const char *const help_words[] = { "--help", "-h", "help", NULL };
  g_autoptr (GString) help = describe_commands ();

  if (g_str_equal (word, "--version"))
    g_print ("%s %s\n", PROGRAM, CHALKNET_VERSION);
  else if (g_strv_contains (help_words, word))
    g_print ("%s", help->str);
  else
    return fail (error, CHALKNET_ERROR_USAGE, _ ("There is no command “%s”."), word);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) words = system_start (argv);
  g_autoptr (GError) error = NULL;

  language_init ();
  terminal_init ();

  if (words[1] == NULL)
    {
      g_autoptr (GString) help = describe_commands ();

      g_printerr ("%s", help->str);
      return EXIT_BAD_USAGE;
    }

  const Command *command = find_command (words[1]);
  g_autofree char *call = g_strjoin (" ", PROGRAM, command != NULL ? command->name : NULL, NULL);
  g_auto (Invocation) invocation = { .command = command, .words = g_strdupv (words + 1) };

  g_set_prgname (call);

  gboolean done = command != NULL ? command->run (&invocation, &error) : run_without_command (words[1], &error);
  return done && terminal_flush (&error) ? EXIT_SUCCESS : report (error);
}
