#include "algorithms/gmdh/gmdh.h"
#include "experiment/experiment.h"
#include "explain/calculator.h"
#include "explain/explanation.h"
#include "explain/trace.h"

#include <string.h>

static Experiment *
open_run (const char *source, const char *name, const char *value)
{
  g_autoptr (Settings) settings = settings_new_with ("algorithm", "gmdh", name, value, NULL);
  g_autoptr (Setup) setup = setup_load (source, settings, NULL, NULL);

  return experiment_new (setup, HISTORY_KEPT);
}

static char *
explain (const Snapshot *snapshot, Selection selection)
{
  g_autoptr (Explanation) explanation = explanation_new (snapshot, selection);
  g_autofree char *text = formula_to_text (explanation->formula);
  g_auto (GStrv) words = g_strsplit (text, "\u00a0", -1);

  for (guint i = 0; i < explanation->formula->lines->len; i++)
    {
      const FormulaLine *line = &g_array_index (explanation->formula->lines, FormulaLine, i);

      if (line->numbers != NULL && line->result != NULL)
        g_assert_cmpfloat (fabs (calculate (line->numbers) - calculate (line->result)), <=,
                           5e-4 * fabs (calculate (line->result)) + 1e-12);
    }
  g_assert_null (strstr (text, "—"));
  return g_strjoinv (" ", words);
}

static void
assert_says (Experiment *experiment, Selection selection, const char *words)
{
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
  g_autofree char *text = explain (snapshot, selection);

  if (strstr (text, words) == NULL)
    g_error ("\"%s\" is not in: %s", words, text);
}

static void
test_xor_is_written_out (void)
{
  const char *sayings[] = { "2 · (2 − 1) / 2 = 1",
                            "y = −1 + 2 x₁ + 2 x₂ − 4 x₁x₂",
                            "= 0",
                            "ranks 1 of 1",
                            "x₁x₂ freezes as A₁",
                            "The fit is exact",
                            "A₁ = −1",
                            "has 1 neuron" };
  g_autoptr (Experiment) experiment = open_run ("builtin:xor", NULL, NULL);

  assert_says (experiment, (Selection){ 0 }, "too few rows");
  for (size_t i = 0; i < G_N_ELEMENTS (sayings); i++)
    {
      experiment_step (experiment, GRAIN_PHASE, NULL);
      assert_says (experiment, (Selection){ 0 }, sayings[i]);
    }
  g_assert_true (experiment_cursor (experiment)->finished);
}

static void
test_every_step_adds_up (void)
{
  const char *criteria[] = { "regularity", "press", "bias" };

  for (size_t i = 0; i < G_N_ELEMENTS (criteria); i++)
    {
      g_autoptr (Experiment) experiment =
          open_run (i == 1 ? "builtin:curve" : "builtin:iris", "criterion", criteria[i]);

      for (int step = 0; !experiment_cursor (experiment)->finished; step++)
        {
          experiment_step (experiment, step < 100 ? GRAIN_SAMPLE : GRAIN_PHASE, NULL);
          assert_says (experiment, (Selection){ step % 3, step % 5, step % 11, .output = step % 4 }, "=");
        }
    }
}

static void
test_the_dead_can_be_read (void)
{
  g_autoptr (Experiment) experiment = open_run ("builtin:concrete", NULL, NULL);

  experiment_seek (experiment, POSITION_END, NULL);
  assert_says (experiment, (Selection){ SELECTED_NEURON, 0, 20 }, "It ranked 21 of 28, and died.");
  assert_says (experiment, (Selection){ SELECTED_NEURON, 0, 20 }, "y = ");
}

static void
test_tried_input_adds_up (void)
{
  const double rows[][8] = { { 300, 50, 50, 180, 5, 950, 780, 28 }, { 3000, 50, 50, 180, 5, 950, 780, 2800 } };
  g_autoptr (Experiment) experiment = open_run ("builtin:concrete", NULL, NULL);

  experiment_seek (experiment, POSITION_END, NULL);
  g_autoptr (Snapshot) end = experiment_snapshot (experiment, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (Snapshot) probe = snapshot_probe (end, rows[i]);
      g_autofree char *winner = explain (probe, (Selection){ 0 });
      g_autofree char *first = explain (probe, (Selection){ SELECTED_NEURON, 0, 0 });

      g_assert_nonnull (strstr (winner, "c₀ + c₁a"));
      g_assert_cmpint (strstr (first, "outside its training range") != NULL, ==, i == 1);
    }
}

static void
test_trace_has_each_candidate (void)
{
  g_autoptr (Experiment) experiment = open_run ("builtin:concrete", "reuse-inputs", "off");

  experiment_run (experiment, (Until){ UNTIL_EPOCH, 2 }, NULL);
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_RECENT, NULL);
  g_autoptr (Trace) all = trace_new_from_start (snapshot, (Selection){ 0 }, 1000);
  g_autoptr (Trace) recent = trace_new_recent (snapshot, (Selection){ 0 });

  g_assert_cmpuint (all->rows->len, ==, 28 + 28);
  g_assert_cmpuint (recent->rows->len, ==, 28);
  for (guint i = 0; i < recent->rows->len; i++)
    {
      const TraceRow *replayed = all->rows->pdata[28 + i], *recalled = recent->rows->pdata[i];
      guint last = replayed->cells->len - 1;

      g_assert_cmpuint (recalled->position, ==, replayed->position);
      g_assert_cmpfloat (g_array_index (recalled->cells, TraceCell, last).number, ==,
                         g_array_index (replayed->cells, TraceCell, last).number);
    }
}

static void
test_stops_give_their_reason (void)
{
  const char *cases[][4] = {
    { "builtin:xor", NULL, NULL, "exactly" },
    { "builtin:concrete", NULL, NULL, "did not lower the error by 2%" },
    { "builtin:concrete", "layers", "2", "limit of 2 layers" },
    { "builtin:circle", "reuse-inputs", "off", "no pair to grow from" },
    { "builtin:parity", "derive", "none", "No pair of inputs" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Experiment) experiment = open_run (cases[i][0], cases[i][1], cases[i][2]);
      g_autofree char *advice = NULL;

      experiment_seek (experiment, POSITION_END, NULL);
      g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);
      g_autofree char *stop = explain_stop (snapshot, &advice);
      g_assert_nonnull (strstr (stop, cases[i][3]));
      g_assert_nonnull (advice);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gmdh/xor-is-written-out", test_xor_is_written_out);
  g_test_add_func ("/gmdh/every-step-adds-up", test_every_step_adds_up);
  g_test_add_func ("/gmdh/the-dead-can-be-read", test_the_dead_can_be_read);
  g_test_add_func ("/gmdh/tried-input-adds-up", test_tried_input_adds_up);
  g_test_add_func ("/gmdh/trace-has-each-candidate", test_trace_has_each_candidate);
  g_test_add_func ("/gmdh/stops-give-their-reason", test_stops_give_their_reason);
  return g_test_run ();
}
