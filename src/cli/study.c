#include "cli/command.h"
#include "cli/terminal.h"
#include "dataset/table/notes.h"
#include "explain/study-words.h"
#include "render/study/study-export.h"

static StudyPlan *
read_plan (char **varied, const char *seeds, const Settings *given, GError **error)
{
  g_autoptr (StudyPlan) plan = study_plan_new ();

  for (char **each = varied; each != NULL && *each != NULL; each++)
    if (!study_plan_vary (plan, *each, error))
      return NULL;
  plan->n_folds = (size_t) settings_get_number (given, "folds", 0);
  return study_plan_set_seeds (plan, seeds ?: "1", error) && study_plan_check (plan, given, error)
             ? g_steal_pointer (&plan)
             : NULL;
}

static void
note_overruled (const Settings *given, const Settings *first)
{
  g_autoptr (GPtrArray) notes = notes_new ();

  for (size_t i = 0; i < settings_count (given); i++)
    {
      const char *name = settings_name_at (given, i);

      if (!settings_is (given, name, settings_get (first, name)))
        notes_add (notes, _ ("The study takes the place of --%s."), name);
    }
  terminal_print_notes (notes);
}

/* The data is read once, with the settings of the first run, whose notes are printed. */
static Setup *
load_first (Invocation *invocation, const StudyPlan *plan, GError **error)
{
  g_autoptr (Settings) given = invocation->given;

  invocation->given = study_plan_settings (plan, given, 0);
  note_overruled (given, invocation->given);
  return invocation_load (invocation, invocation->operands[0], error);
}

static gboolean
carry_out (Study *study, GError **error)
{
  g_autoptr (ProgressBar) bar = progress_bar_new (_ ("Training…"));

  return study_carry_out (study, progress_bar_progress (bar), error);
}

static void
append_line (GString *out, const char *text)
{
  g_autofree char *shown = terminal_escape (text);

  g_string_append_printf (out, "%s\n", shown);
}

static gboolean
print_for_people (const StudyResults *results, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) rows = study_make_table (results, 0, G_MAXSIZE), cells = g_ptr_array_new ();
  g_autofree char *title = study_make_title (results->study), *verdict = study_make_verdict (results);

  for (guint i = 0; i < rows->len; i++)
    for (char **cell = rows->pdata[i]; *cell != NULL; cell++)
      g_ptr_array_add (cells, *cell);
  append_line (text, title);
  append_line (text, study_explain_table (results));
  terminal_append_table (g_string_append_c (text, '\n'), cells, g_strv_length (rows->pdata[0]));
  append_line (g_string_append_c (text, '\n'), verdict);
  return terminal_write (text, error);
}

static gboolean
run (Invocation *invocation, GError **error)
{
  g_auto (GStrv) varied = NULL;
  g_autofree char *seeds = NULL;
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &varied,
      N_ ("Try an option, or the algorithm, at these values; once or twice"), N_ ("NAME=A;B") },
    { "seeds", 0, 0, G_OPTION_ARG_FILENAME, &seeds, N_ ("Run with each seed from 1 to N"), "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON, for programs") },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error)
      || (invocation->output != NULL && !study_check_export (invocation->output, error)))
    return FALSE;

  g_autoptr (StudyPlan) plan = read_plan (varied, seeds, invocation->given, error);
  g_autoptr (Setup) first = plan != NULL ? load_first (invocation, plan, error) : NULL;
  g_autoptr (Study) study = first != NULL ? study_new (first, g_steal_pointer (&plan), error) : NULL;
  if (study == NULL || !carry_out (study, error))
    return FALSE;

  g_autoptr (StudyResults) results = study_results_new (study);
  return (invocation->output == NULL || study_export (results, invocation->output, NULL, error))
         && (as_json ? study_write_json (study, terminal_sink, NULL, error) : print_for_people (results, error));
}

const Command study_command = {
  .name = "study",
  .usage = "DATA --algorithm NAME [--vary \"NAME=A;B\"] [--seeds N] [--folds N] [-o FILE] [--json]",
  .summary = N_ ("Trains with several settings, seeds and folds, and says which setting is best."),
  .min_operands = 1,
  .max_operands = 1,
  .options = OPTIONS_ALL,
  .output_help = N_ ("Save the results as .csv, .xlsx or .tex, or a report as .pdf or .html"),
  .run = run,
};
