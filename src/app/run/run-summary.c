#include "app/run/run-summary.h"

#include "core/number-text.h"

#include <math.h>

static void
append_setting (GString *name, const Parameter *parameter, const Setup *setup)
{
  /* Rates are what a class compares most, so an automatic one is named too. */
  const char *value =
      settings_get (g_str_equal (parameter->name, "rate") ? setup->settings : setup->given, parameter->name);
  double number;

  if (value == NULL)
    return;

  g_autofree char *label = g_utf8_strdown (_ (parameter->label), -1);
  for (const ParameterChoice *choice = parameter->choices; choice != NULL && choice->value != NULL; choice++)
    if (g_str_equal (choice->value, value) && choice->label != NULL)
      {
        g_string_append_printf (name, " · %s", _ (choice->label));
        return;
      }
  g_string_append_printf (
      name, " · %s %s", label,
      parameter->type == PARAMETER_NUMBER && number_parse (value, &number) ? number_rounded (number, 4).text : value);
}

char *
run_summary_name (const Setup *setup)
{
  GString *name = g_string_new (_ (setup->type->short_label));

  for (ParameterList parameter = setup->type->parameters; *parameter != NULL; parameter++)
    if (*parameter != &seed_parameter)
      append_setting (name, *parameter, setup);
  append_setting (name, &seed_parameter, setup);
  return g_string_free (name, FALSE);
}

char **
run_summary_headings (void)
{
  const char *headings[] = {
    /* Translators: a noun. It heads the first of eight columns, so keep all of them short. */
    _ ("Run"),
    _ ("Data"),
    /* Translators: heads a column with "Epoch 24" or "Layer 3". */
    _ ("Reached"),
    /* Translators: heads a column that says why each run stopped. */
    _ ("Outcome"),
    _ ("Training error"),
    _ ("Test error"),
    _ ("Training"),
    _ ("Test"),
    NULL,
  };

  return g_strdupv ((char **) headings);
}

static const char *
describe_end (const Cursor *cursor)
{
  static const char *const ends[] = {
    /* Translators: these five say why a run stopped, in a narrow column. */
    [STOP_CONVERGED] = N_ ("converged"), [STOP_CYCLE] = N_ ("cycle"),       [STOP_NO_GAIN] = N_ ("no gain"),
    [STOP_LIMIT] = N_ ("limit"),         [STOP_DIVERGED] = N_ ("diverged"),
  };

  return cursor->stop != STOP_NONE ? _ (ends[cursor->stop]) : "—";
}

static char *
describe_error (Scores scores)
{
  return g_strdup (number_rounded (scores.n_rows > 0 ? scores.mse : NAN, 3).text);
}

char **
run_summary_cells (const Snapshot *snapshot, const char *name, Scores train, Scores test)
{
  const Cursor *cursor = snapshot_cursor (snapshot);
  char *cells[] = {
    g_strdup (name),
    g_strdup (setup_data_name (snapshot->setup)),
    g_strdup_printf ("%s %" G_GUINT64_FORMAT, _ (snapshot->setup->type->grain_labels[2]), cursor->epochs),
    g_strdup (describe_end (cursor)),
    describe_error (train),
    describe_error (test),
    scores_describe_briefly (&train),
    scores_describe_briefly (&test),
    NULL,
  };

  return g_memdup2 (cells, sizeof cells);
}
