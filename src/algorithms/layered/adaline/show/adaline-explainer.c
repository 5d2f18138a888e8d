#include "algorithms/layered/adaline/adaline.h"
#include "algorithms/layered/show/layered-words.h"

#include <math.h>

static void
write_code (Explanation *out, const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  explanation_add_code (out, 0, cursor->phase == PHASE_NONE, _ ("Set the first weights"));
  explanation_add_code (out, 0, FALSE, _ ("Repeat until the weights stop changing:"));
  explanation_add_code (out, 1, FALSE, _ ("For each sample:"));
  explanation_add_code (out, 2, cursor->phase == ADALINE_RESPOND, _ ("Compute y and the error e = t − y"));
  explanation_add_code (out, 2, cursor->phase == ADALINE_UPDATE, _ ("Add α · e · x to the weights"));
  layered_add_closing_code (out, snapshot);
}

static void
write_least_squares (const Neuron *neuron)
{
  g_autoptr (Network) solution = layered_least_squares (neuron->snapshot->setup->dataset->train);
  g_autofree char *list = solution != NULL ? symbols_list_weights (solution, 0, neuron->unit) : NULL;

  if (list != NULL)
    formula_add_remark (neuron->formula, _ ("Least squares gives %s"), list);
}

static void
write_changes (const Neuron *neuron)
{
  NumberText sample = symbol_for_number (observation_get_number (neuron->now, VALUE_SAMPLE_CHANGE), 3);
  double epoch = observation_get_number (neuron->now, VALUE_EPOCH_CHANGE);

  if (isfinite (epoch))
    formula_add_remark (neuron->formula, _ ("Largest change: %s in this sample, %s over the last epoch."), sample.text,
                        symbol_for_number (epoch, 3).text);
  else
    formula_add_remark (neuron->formula, _ ("Largest change: %s in this sample."), sample.text);
}

static void
write_update (const Neuron *neuron)
{
  Symbol error = neuron_symbol (neuron, "e");
  UpdateRule rule = { error.text, "#", { neuron_output_value (neuron, VALUE_ERRORS) } };
  gboolean has_settled = neuron->now->cursor.finished && neuron->now->cursor.stop != STOP_DIVERGED;

  if (has_settled)
    {
      write_changes (neuron);
      write_least_squares (neuron);
    }
  neuron_write_update (neuron, &rule);
  if (!has_settled)
    write_changes (neuron);
}

static void
write_step (Explanation *out, const Snapshot *snapshot)
{
  gboolean is_interlude = layered_write_interlude (out, snapshot);
  Neuron neuron = neuron_choose (out, snapshot, 0, observed_largest (snapshot->now, VALUE_ERRORS, 0));

  if (is_interlude && snapshot_cursor (snapshot)->finished)
    write_least_squares (&neuron);
  if (is_interlude)
    return;
  if (snapshot_cursor (snapshot)->phase == ADALINE_UPDATE)
    write_update (&neuron);
  else
    {
      neuron_write_response (&neuron);
      neuron_write_error (&neuron);
    }
}

static char *
describe_stop (const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);
  double limit = observation_get_number (snapshot->now, VALUE_RATE_LIMIT);

  if (cursor->stop == STOP_DIVERGED && limit > 0)
    return g_strdup_printf (_ ("Training diverged: each step overshot, and the error grew without bound. On these "
                               "data, rates below %s are safe."),
                            symbol_for_number (limit, 3).text);
  if (cursor->stop == STOP_CONVERGED)
    return g_strdup_printf (
        _ ("The weights have settled: epoch %lu changed each by less than the tolerance, %s."),
        (unsigned long) cursor->epochs,
        symbol_for_number (settings_get_number (snapshot->setup->settings, "tolerance", 0), 6).text);
  return layered_describe_stop (snapshot);
}

static char *
describe_comparison (const Snapshot *snapshot)
{
  const Dataset *dataset = snapshot->setup->dataset;
  g_autoptr (Network) solution = layered_least_squares (dataset->train);

  if (solution == NULL || snapshot->result == NULL)
    return NULL;

  g_autofree char *list = symbols_list_weights (solution, 0, 0);
  return g_strdup_printf (
      _ ("Least squares gives %s, with a mean squared error of %s against Adaline’s %s."), list,
      symbol_for_number (scores_measure (solution, dataset->train, dataset->pipeline, NULL).mse, 4).text,
      symbol_for_number (scores_measure (snapshot->result, dataset->train, dataset->pipeline, NULL).mse, 4).text);
}

static gboolean
write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection)
{
  return layered_write_trace (row, snapshot, selection, "e");
}

const Explainer adaline_explainer = {
  .write_code = write_code,
  .write_step = write_step,
  .write_probe = layered_write_probe,
  .withhold = layered_withhold,
  .adviser = &layered_adviser,
  .describe_stop = describe_stop,
  .describe_comparison = describe_comparison,
  .write_trace = write_trace,
};
