/* Pictures of the real window: every algorithm in every phase, the dialogs, tools and menus, or those of the manual.
 * Run it with make-gallery. */
#include "tableaux.h"

#include "core/language.h"

/* Phases are looked for this far into a run. */
#define MAX_STEPS 60

typedef struct
{
  char *output;
  char *filter;
  gboolean is_manual;
} Options;

static const struct
{
  int width, height;
} sizes[] = { { 1280, 720 }, { 1920, 1080 } };

static const char *const themes[] = { "light", "dark" };

/* A gate, a two-input set and a real file; then patterns, for the memories, which refuse most of those. */
static const char *const data_sets[] = { "xor", "moons", "iris", "letters", "references" };
#define N_COMMON_SETS 3

static gboolean
is_wanted (const Options *options, const char *name)
{
  return options->filter == NULL || g_regex_match_simple (options->filter, name, 0, 0);
}

static void
take_picture (const Options *options, GtkNative *surface, const char *name)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.png", options->output, name);

  harness_screenshot (surface, path);
  g_print ("%s\n", path);
}

static void
take (const Options *options, Run *run, const char *name)
{
  take_picture (options, GTK_NATIVE (harness_dialog (run) ?: harness_window (run)), name);
}

static void
take_tableaux (const Options *options, const Tableau *tableaux)
{
  for (const Tableau *tableau = tableaux; tableau->name != NULL; tableau++)
    {
      g_autofree char *name = g_strconcat (options->is_manual ? "" : "tools-", tableau->name, NULL);

      if (!is_wanted (options, name))
        continue;

      Run *run = tableau_open (tableau);
      if (!options->is_manual)
        harness_resize (run, sizes[0].width, sizes[0].height);
      harness_wait_until (harness_find (run, g_type_from_name ("AdwToastWidget") ?: G_TYPE_NONE) == NULL);
      harness_settle (run);
      take (options, run, name);
      harness_close (run);
    }
}

static void
take_menus (const Options *options)
{
  Run *run = harness_open ("builtin:iris", "algorithm", "gmdh", NULL);
  g_autoptr (GPtrArray) buttons = harness_list (run, GTK_TYPE_MENU_BUTTON);

  harness_do (run, "theme::light");
  for (guint i = 0; i < buttons->len; i++)
    {
      g_autofree char *name = g_strdup_printf ("menu-%02u", i + 1);

      if (!is_wanted (options, name))
        continue;
      gtk_menu_button_popup (buttons->pdata[i]);
      harness_settle (run);
      take_picture (options, GTK_NATIVE (gtk_menu_button_get_popover (buttons->pdata[i])), name);
      gtk_menu_button_popdown (buttons->pdata[i]);
    }
  harness_close (run);
}

static void
take_in_each_theme (const Options *options, Run *run, const char *run_name, const char *phase)
{
  for (size_t i = 0; i < G_N_ELEMENTS (themes); i++)
    {
      g_autofree char *name = g_strdup_printf ("%s-%s-%s", run_name, phase, themes[i]);

      if (!is_wanted (options, name))
        continue;
      harness_do (run, "theme::%s", themes[i]);
      take (options, run, name);
    }
}

/* Steps on until a phase comes that has no picture yet. */
static void
take_new_phases (const Options *options, Run *run, const char *run_name, guint64 *taken)
{
  const LearnerType *type = run_get_setup (run)->type;
  guint64 all = (G_GUINT64_CONSTANT (1) << type->n_phases) - 1;

  for (int i = 0, since_new = 0; i < MAX_STEPS && since_new < 12 && *taken != all; i++, since_new++)
    {
      harness_do (run, "step");

      int phase = harness_cursor (run)->phase;
      if (phase != PHASE_NONE && (*taken >> phase & 1) == 0)
        {
          take_in_each_theme (options, run, run_name, type->phases[phase].name);
          *taken |= G_GUINT64_CONSTANT (1) << phase;
          since_new = 0;
        }
      if (harness_cursor (run)->finished)
        return;
    }
}

static void
take_run (const Options *options, Run *run, const char *run_name)
{
  guint64 taken = 0;

  take_in_each_theme (options, run, run_name, "start");
  take_new_phases (options, run, run_name, &taken);

  /* Some phases come only near the end. */
  harness_do (run, "finish");
  take_in_each_theme (options, run, run_name, "end");
  for (int i = 0; i < 8; i++)
    harness_send (run, "step-back");
  take_new_phases (options, run, run_name, &taken);
}

static gboolean
may_want_run (const Options *options, const LearnerType *type, const char *run_name)
{
  for (size_t i = 0; i < (type->n_phases + 2) * G_N_ELEMENTS (themes); i++)
    {
      size_t phase = i / G_N_ELEMENTS (themes);
      const char *moment = phase < type->n_phases    ? type->phases[phase].name
                           : phase == type->n_phases ? "start"
                                                     : "end";
      g_autofree char *name = g_strdup_printf ("%s-%s-%s", run_name, moment, themes[i % G_N_ELEMENTS (themes)]);

      if (is_wanted (options, name))
        return TRUE;
    }
  return FALSE;
}

static void
take_algorithm (const Options *options, const LearnerType *type, int width, int height)
{
  for (size_t i = 0; i < (!type->stores_patterns ? N_COMMON_SETS : G_N_ELEMENTS (data_sets)); i++)
    {
      g_autofree char *run_name = g_strdup_printf ("%d-%s-%s", width, type->name, data_sets[i]);
      g_autofree char *source = g_strconcat ("builtin:", data_sets[i], NULL);

      if (!may_want_run (options, type, run_name))
        continue;

      Run *run = harness_open (source, "algorithm", type->name, NULL);
      harness_resize (run, width, height);
      if (run_get_snapshot (run) != NULL)
        take_run (options, run, run_name);
      harness_close (run);
    }
}

static void
take_the_rest (const Options *options)
{
  take_tableaux (options, tool_tableaux);
  take_menus (options);
  for (size_t i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
      take_algorithm (options, (*algorithm)->learner, sizes[i].width, sizes[i].height);
}

int
main (int argc, char **argv)
{
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "output", 0, 0, G_OPTION_ARG_FILENAME, &options.output, "Where the pictures go", "FOLDER" },
    { "filter", 0, 0, G_OPTION_ARG_STRING, &options.filter, "Only names that match, such as 1280-gmdh.*light",
      "REGEX" },
    { "manual", 0, 0, G_OPTION_ARG_NONE, &options.is_manual, "The manual's pictures" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  language_init ();
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error) || options.output == NULL)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Give --output.");
      return 2;
    }
  g_mkdir_with_parents (options.output, 0777);
  harness_init ();

  take_tableaux (&options, manual_tableaux);
  if (!options.is_manual)
    take_the_rest (&options);
  g_free (options.output);
  g_free (options.filter);
  return 0;
}
