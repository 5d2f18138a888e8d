/* Advice is true of the run: following it helps. */
#include "explain/advice.h"

#include "experiment/experiment.h"
#include "explain/explanation.h"

/* As the command line does, with no curve. */
static Snapshot *
finish (const char *source, const Settings *settings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Setup) setup = setup_load (source, settings, NULL, &error);

  g_assert_no_error (error);

  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);

  experiment_seek (experiment, POSITION_END, NULL);
  return experiment_snapshot (experiment, SNAPSHOT_SCORES, NULL);
}

/* From "SOURCE name=value …". */
static Snapshot *
finish_recipe (const char *recipe)
{
  g_auto (GStrv) words = g_strsplit_set (recipe, " =", -1);
  g_autoptr (Settings) settings = settings_new ();

  for (size_t i = 1; words[i] != NULL; i += 2)
    settings_set (settings, words[i], words[i + 1]);
  return finish (words[0], settings);
}

static const char *const cases[][2] = {
  { "held-back", "builtin:xor algorithm=backprop hidden=2 rate=1.5 momentum=0.9 seed=4" },
  { "above-least-squares", "builtin:parity algorithm=adaline seed=3 epochs=100 rate=0.3" },
  { "best-line", "builtin:xor algorithm=adaline" },
  { "circles", "builtin:curve algorithm=adaline seed=6 points=80 epochs=400 stop=never rate=0.3" },
  { "creeps", "builtin:and algorithm=backprop seed=11 rate=0.001" },
  { "cut-short", "builtin:parity algorithm=backprop seed=36 epochs=100" },
  { "diverged", "builtin:and algorithm=adaline rate=2" },
  { "diverged-unscaled", "builtin:wine algorithm=adaline scale=none rate=2" },
  { "few-neurons", "builtin:xor algorithm=backprop hidden=1" },
  { "leaps", "builtin:and algorithm=backprop seed=6 rate=10 activation=tanh" },
  { "one-line", "builtin:xor algorithm=perceptron" },
  { "overfits-unstopped", "builtin:moons algorithm=backprop points=80 noise=0.4 test=0.5 seed=2 activation=relu "
                          "hidden=16,16 rate=0.05 epochs=3000 stop=never" },
  { "still-improving", "builtin:and algorithm=backprop seed=17 epochs=100" },
  { "unscaled", "builtin:concrete algorithm=adaline seed=14 epochs=100 scale=none" },
  { "still-gains", "builtin:concrete algorithm=gmdh layers=1" },
  { "reuse", "builtin:concrete algorithm=gmdh reuse-inputs=off" },
};

static void
test_following_helps (gconstpointer data)
{
  const char *const *each = data;
  g_autoptr (Snapshot) first = finish_recipe (each[1]);
  const AdviceRule *rule = advice_choose (first);
  g_autoptr (Settings) settings = advice_follow (rule, first);

  g_assert_cmpstr (rule->name, ==, each[0]);

  g_autoptr (Snapshot) second = finish (first->setup->source, settings);

  g_assert_cmpint (snapshot_cursor (second)->stop, !=, STOP_DIVERGED);
  if (rule->needs & FACT_WORSE_ON_TEST)
    g_assert_cmpfloat (second->test.mse, <, first->test.mse);
  else if (first->setup->type != second->setup->type)
    g_assert_cmpfloat (second->train.accuracy, >, first->train.accuracy);
  else if (snapshot_cursor (first)->stop != STOP_DIVERGED)
    g_assert_cmpfloat (second->train.mse, <, 0.95 * first->train.mse);
}

/* With few test rows the gap to them is often wide by chance. */
static void
test_a_line_does_not_overfit (void)
{
  size_t n_gaps = 0;

  for (int seed = 1; seed <= 30; seed++)
    {
      g_autofree char *recipe = g_strdup_printf ("builtin:curve algorithm=adaline points=30 test=0.1 seed=%d", seed);
      g_autoptr (Snapshot) end = finish_recipe (recipe);
      g_autofree char *advice = NULL;

      g_free (explain_stop (end, &advice));
      g_assert_null (strstr (advice, "overfit"));
      n_gaps += end->test.mse > 2 * end->train.mse;
    }
  g_assert_cmpuint (n_gaps, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strdup_printf ("/advice/following-helps/%zu-%s", i, cases[i][0]);

      g_test_add_data_func (path, cases[i], test_following_helps);
    }
  g_test_add_func ("/advice/a-line-does-not-overfit", test_a_line_does_not_overfit);
  return g_test_run ();
}
