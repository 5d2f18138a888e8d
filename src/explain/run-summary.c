#include "explain/run-summary.h"

#include "core/number-text.h"

#include <math.h>

char **
run_summary_headings (void)
{
  const char *headings[] = {
    /* Translators: a noun. It heads the first of eight columns, so keep all of them short. */
    _ ("Run"),
    _ ("Training"),
    _ ("Test"),
    _ ("Training error"),
    _ ("Test error"),
    /* Translators: heads a column with "Epoch 24" or "Layer 3". */
    _ ("Reached"),
    /* Translators: heads a column that says why each run stopped. */
    _ ("Outcome"),
    _ ("Data"),
    NULL,
  };

  return g_strdupv ((char **) headings);
}

static const char *
describe_end (StopReason stop)
{
  static const char *const ends[] = {
    /* Translators: these five say why a run stopped, in a narrow column. */
    [STOP_CONVERGED] = N_ ("converged"), [STOP_CYCLE] = N_ ("cycle"),       [STOP_NO_GAIN] = N_ ("no gain"),
    [STOP_LIMIT] = N_ ("limit"),         [STOP_DIVERGED] = N_ ("diverged"),
  };

  return stop != STOP_NONE ? _ (ends[stop]) : "—";
}

static char *
describe_error (Scores scores)
{
  return g_strdup (number_rounded (scores.n_rows > 0 ? scores.mse : NAN, 3).text);
}

char **
run_summary_cells (const PinnedRun *run, gboolean is_present)
{
  g_autofree char *name = pinned_run_describe (run);
  char *cells[] = {
    /* Translators: an algorithm's name with its settings, in the table of results. */
    is_present ? g_strdup_printf (_ ("%s (this run)"), name) : g_strdup (name),
    scores_describe_briefly (&run->train),
    scores_describe_briefly (&run->test),
    describe_error (run->train),
    describe_error (run->test),
    g_strdup_printf ("%s %" G_GUINT64_FORMAT, _ (run->type->grain_labels[2]), run->epochs),
    g_strdup (describe_end (run->stop)),
    g_strdup (run->data_name),
    NULL,
  };

  return g_memdup2 (cells, sizeof cells);
}
