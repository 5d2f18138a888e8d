#include "algorithms/memory/hamming/hamming.h"
#include "algorithms/memory/hopfield/hopfield.h"
#include "algorithms/memory/tracing/tracing.h"
#include "core/random.h"
#include "learn/algorithm.h"

typedef struct
{
  Samples *samples;
  Settings *settings;
  Learner *learner;
} Run;

static void
run_clear (Run *run)
{
  learner_free (run->learner);
  settings_free (run->settings);
  shared_unref (run->samples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

/* @text has rows of 0s and 1s with spaces between; each row is its own class. */
static Samples *
samples_from (const char *text)
{
  g_auto (GStrv) rows = g_strsplit (text, " ", -1);
  size_t count = g_strv_length (rows);
  Samples *samples = samples_new (count, strlen (rows[0]), count == 2 ? 1 : count, count);

  for (size_t row = 0; row < count; row++)
    {
      samples_set_class (samples, row, row);
      for (size_t cell = 0; cell < samples->n_inputs; cell++)
        samples_inputs (samples, row)[cell] = rows[row][cell] == '1';
    }
  return samples;
}

static Samples *
random_samples (Random *random, size_t n_rows, size_t n_cells)
{
  Samples *samples = samples_new (n_rows, n_cells, n_rows == 2 ? 1 : n_rows, n_rows);

  for (size_t row = 0; row < n_rows; row++)
    {
      samples_set_class (samples, row, row);
      for (size_t cell = 0; cell < n_cells; cell++)
        samples_inputs (samples, row)[cell] = random_below (random, 2);
    }
  return samples;
}

static Run
start (const LearnerType *type, Samples *samples, Settings *settings)
{
  g_assert_true (learner_type_prepare (type, settings, samples, NULL, NULL));
  return (Run){ samples, settings, type->create (settings, samples, NULL) };
}

static Observation *
step (const Run *run)
{
  run->learner->type->advance (run->learner, &(Goal){ .position = POSITION_END, .boundary = GRAIN_PHASE });
  return run->learner->type->observe (run->learner);
}

static Observation *
finish (const Run *run)
{
  while (!learner_cursor (run->learner)->finished)
    run->learner->type->advance (run->learner, &(Goal){ .position = POSITION_END });
  return run->learner->type->observe (run->learner);
}

static int
classify (const Network *network, const char *cue)
{
  g_autoptr (Samples) row = samples_from (cue);
  g_autofree double *outputs = g_new (double, network->n_outputs);
  int answer;

  network_respond (network, row->inputs, 1, outputs, &answer);
  return answer;
}

static void
assert_hopfield_example (const char *rows, const gint16 *weights, const guint32 *order, const char *cue, int answer)
{
  g_autoptr (Samples) samples = samples_from (rows);
  g_autoptr (Patterns) patterns = patterns_from_samples (samples);
  g_autoptr (MemoryNetwork) network = hopfield_network_new (patterns, samples->n_rows, order);
  size_t size = samples->n_inputs * samples->n_inputs * sizeof (gint16);

  g_assert_cmpmem (hopfield_weights (network, 0), size, weights, size);
  g_assert_cmpint (classify (&network->base, cue), ==, answer);
}

static void
test_hopfield_examples (void)
{
  static const gint16 five[] = { 0, -2, 0, 0, 0, -2, 0, 0, 0, 0, 0, 0, 0, -2, 2, 0, 0, -2, 0, -2, 0, 0, 2, -2, 0 };
  static const gint16 four[] = { 0, 1, 1, -1, 1, 0, 1, -1, 1, 1, 0, -1, -1, -1, -1, 0 };

  /* The cue is as near to one pattern as to the other, so the order decides. */
  assert_hopfield_example ("01101 10101", five, (const guint32[]){ 1, 3, 2, 4, 0 }, "11111", 1);
  assert_hopfield_example ("01101 10101", five, NULL, "11111", 0);
  assert_hopfield_example ("01101 10101", five, NULL, "10010", CLASS_SPURIOUS);
  assert_hopfield_example ("1110", four, (const guint32[]){ 0, 3, 2, 1 }, "0010", 0);
}

static void
test_stable_patterns_are_counted (void)
{
  Random random = random_new (1, RANDOM_GENERATED_DATA, 0);
  g_autoptr (Samples) samples = random_samples (&random, 20, 30);
  g_autoptr (Patterns) patterns = patterns_from_samples (samples);
  double counts[20];

  hopfield_count_held (patterns, 20, counts);
  for (size_t n_stored = 1; n_stored <= 20; n_stored++)
    {
      g_autoptr (MemoryNetwork) network = hopfield_network_new (patterns, n_stored, NULL);
      double outputs[20], n_held = 0;

      for (size_t pattern = 0; pattern < n_stored; pattern++)
        {
          int answer;

          network_respond (&network->base, samples_inputs (samples, pattern), 1, outputs, &answer);
          g_assert_cmpint (hopfield_holds (network, pattern), ==, answer == (int) pattern);
          n_held += answer == (int) pattern;
        }
      g_assert_cmpfloat (counts[n_stored - 1], ==, n_held);
    }
  g_assert_cmpfloat (counts[1], ==, 2);
  g_assert_cmpfloat (counts[19], <, 5);
}

static double
energy_by_definition (const Samples *samples, const double *states)
{
  double energy = 0;

  for (size_t row = 0; row < samples->n_rows; row++)
    for (size_t i = 0; i < samples->n_inputs; i++)
      for (size_t j = 0; j < i; j++)
        energy -=
            (samples_inputs (samples, row)[i] == samples_inputs (samples, row)[j] ? 1 : -1) * states[i] * states[j];
  return energy;
}

static void
test_energy_never_rises (void)
{
  for (guint seed = 0; seed < 40; seed++)
    {
      Random random = random_new (seed, RANDOM_GENERATED_DATA, 0);
      size_t n_rows = seed == 0 ? 130 : 2 + random_below (&random, 8);
      Samples *samples = random_samples (&random, n_rows, 2 + random_below (&random, 20));
      g_auto (Run) run =
          start (&hopfield_learner, samples,
                 settings_new_with ("cue-noise", "0.4", "order", seed % 2 ? "shuffled" : "listed", NULL));
      double before = G_MAXDOUBLE;

      while (!learner_cursor (run.learner)->finished)
        {
          g_autoptr (Observation) now = step (&run);
          MemoryMoment moment = memory_moment (now);

          if (moment.recall == NULL)
            continue;
          double energy = energy_by_definition (samples, hopfield_states (moment.network, moment.recall));
          g_assert_cmpfloat (moment.recall->energy, ==, energy);
          g_assert_cmpfloat (moment.history[moment.n_history - 1], ==, energy);
          g_assert_true (now->cursor.made_mistake ? energy < before : energy == before || moment.phase == MEMORY_CUE);
          before = energy;
        }
    }
}

static void
test_maxnet_example (void)
{
  static const double rounds[][4] = {
    { 0.2, 0.4, 0.6, 0.8 },  { 0, 0.08, 0.32, 0.56 },   { 0, 0, 0.192, 0.48 },
    { 0, 0, 0.096, 0.4416 }, { 0, 0, 0.00768, 0.4224 }, { 0, 0, 0, 0.420864 },
  };

  for (size_t round = 1; round < G_N_ELEMENTS (rounds); round++)
    {
      double activities[4];

      maxnet_inhibit (rounds[round - 1], 4, 0.2, activities);
      for (size_t j = 0; j < 4; j++)
        g_assert_cmpfloat_with_epsilon (activities[j], rounds[round][j], 1e-12);
    }
}

static void
test_hamming_example (void)
{
  static const struct
  {
    const char *cue;
    double scores[2];
    int answer;
  } cases[] = {
    { "1100", { 3, 1 }, 0 }, { "1000", { 4, 2 }, 0 },         { "0001", { 2, 4 }, 1 },
    { "0011", { 1, 3 }, 1 }, { "1001", { 3, 3 }, CLASS_TIE },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Run) run =
          start (&hamming_learner, samples_from ("1000 0001"), settings_new_with ("cue", cases[i].cue, NULL));
      g_autoptr (Observation) end = finish (&run);
      MemoryMoment moment = memory_moment (end);

      g_assert_cmpmem (recall_scores (moment.recall, moment.network), 16, cases[i].scores, 16);
      g_assert_cmpint (moment.answer, ==, cases[i].answer);
      g_assert_cmpint (classify (end->network, cases[i].cue), ==, cases[i].answer);
    }
}

static void
test_maxnet_leaves_the_best (void)
{
  for (guint seed = 0; seed < 60; seed++)
    {
      Random random = random_new (seed, RANDOM_GENERATED_DATA, 0);
      size_t n_rows = 2 + random_below (&random, 60);
      g_auto (Run) run =
          start (&hamming_learner, random_samples (&random, n_rows, 30), settings_new_with ("cue-noise", "0.4", NULL));
      g_autoptr (Observation) end = finish (&run);
      MemoryMoment moment = memory_moment (end);
      const double *scores = recall_scores (moment.recall, moment.network);

      for (size_t j = 0; j < n_rows; j++)
        g_assert_cmpint (hamming_activities (moment.network, moment.recall)[j] > 0, ==,
                         scores[j] == scores[moment.winner]);
    }
}

static void
test_tracing_answers_every_situation (void)
{
  static const char *const references = "1010011111 1001111100 1001100011 0100111111 0111011111";
  g_auto (Run) run = start (&tracing_learner, samples_from (references), settings_new ());
  g_autoptr (Observation) end = finish (&run);

  for (size_t i = 0; i < 30; i++)
    {
      size_t a = i / 15, b = i / 5 % 3, c = i % 5;
      char cue[] = "0000000000";

      cue[a] = cue[2 + b] = cue[5 + c] = '1';
      g_assert_cmpint (classify (end->network, cue), ==, a == 1 ? (b == 2 ? 3 : 4) : b == 0 ? 0 : c < 3 ? 1 : 2);
    }
}

static void
test_tracing_reuses_neurons (void)
{
  g_auto (Run) run = start (&tracing_learner, samples_from ("111100 111011"), settings_new ());
  g_autoptr (GString) phases = g_string_new (NULL);

  while (learner_cursor (run.learner)->epochs == 0)
    {
      g_autoptr (Observation) now = step (&run);
      MemoryMoment moment = memory_moment (now);

      g_string_append_printf (phases, "%s%zu ", tracing_learner.phases[moment.phase].name, tracing_n_chosen (&moment));
    }
  g_assert_cmpstr (phases->str, ==, "strike0 reuse0 claim1 claim2 link2 strike0 reuse1 claim2 link2 ");
}

static void
test_tracing_counts_active_inputs (void)
{
  for (guint seed = 0; seed < 40; seed++)
    {
      Random random = random_new (seed, RANDOM_GENERATED_DATA, 0);
      g_auto (Run) run = start (&tracing_learner, random_samples (&random, 12, 3 + seed), settings_new ());
      g_autoptr (Observation) end = finish (&run);
      MemoryMoment moment = memory_moment (end);

      for (size_t row = 0; row < 12; row++)
        {
          double count = 0;

          for (size_t cell = 0; cell < run.samples->n_inputs; cell++)
            count += moment.cue[cell] > 0 && samples_inputs (run.samples, row)[cell] > 0;
          g_assert_cmpfloat (recall_scores (moment.recall, moment.network)[row], ==, count);
        }
    }
}

static void
test_editing_the_cue_recalls_again (gconstpointer type)
{
  g_auto (Run) run =
      start (type, samples_from ("11110000 11001100 10101010"), settings_new_with ("cue-noise", "0", NULL));
  g_autoptr (Observation) first = finish (&run);

  g_assert_cmpint (memory_moment (first).answer, ==, 0);
  g_assert_false (run.learner->type->edit (run.learner, &(Edit){ EDIT_CUE, .input = 8 }));
  for (int cell = 0; cell < 8; cell++)
    g_assert_true (run.learner->type->edit (run.learner, &(Edit){ EDIT_CUE, .input = cell, .value = cell % 2 == 0 }));
  g_assert_cmpuint (learner_cursor (run.learner)->position, ==, first->cursor.position);

  g_autoptr (Observation) second = finish (&run);
  g_assert_cmpint (memory_moment (second).answer, ==, 2);
}

static void
assert_refused (const LearnerType *type, const Samples *samples, const char *name, const char *value, const char *cause)
{
  g_autoptr (Settings) settings = settings_new_with (name, value, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (learner_type_prepare (type, settings, samples, NULL, &error));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_refusals (void)
{
  Random random = random_new (1, RANDOM_GENERATED_DATA, 0);
  g_autoptr (Samples) samples = samples_from ("101 011 110");
  g_autoptr (Samples) wide = random_samples (&random, 2, 2237);
  g_autoptr (Samples) dense = random_samples (&random, 30, 2000);
  g_autoptr (Samples) many = samples_new (MAX_PATTERNS + 1, 2, 1, 2);

  assert_refused (&hopfield_learner, samples, "cue-row", "4", "1 to 3");
  assert_refused (&hopfield_learner, samples, "cue", "1010", "3 digits");
  assert_refused (&hamming_learner, samples, "epsilon", "0.34", "0.3333");
  assert_refused (&hopfield_learner, wide, NULL, NULL, "5000000");
  assert_refused (&tracing_learner, dense, NULL, NULL, "5000000");
  assert_refused (&hamming_learner, many, NULL, NULL, "2000");

  samples->input_names = g_strsplit ("left middle right", " ", -1);
  samples_inputs (samples, 2)[1] = -1;
  assert_refused (&hopfield_learner, samples, NULL, NULL, "“middle”");
  samples_inputs (samples, 2)[0] = 0.5;
  assert_refused (&tracing_learner, samples, NULL, NULL, "“left”");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hopfield/worked-examples", test_hopfield_examples);
  g_test_add_func ("/hopfield/energy-never-rises", test_energy_never_rises);
  g_test_add_func ("/hopfield/stable-patterns-are-counted", test_stable_patterns_are_counted);
  g_test_add_func ("/hamming/maxnet-worked-example", test_maxnet_example);
  g_test_add_func ("/hamming/worked-example", test_hamming_example);
  g_test_add_func ("/hamming/maxnet-leaves-only-the-best", test_maxnet_leaves_the_best);
  g_test_add_func ("/tracing/answers-every-situation", test_tracing_answers_every_situation);
  g_test_add_func ("/tracing/reuses-neurons", test_tracing_reuses_neurons);
  g_test_add_func ("/tracing/outputs-count-active-inputs", test_tracing_counts_active_inputs);
  g_test_add_data_func ("/hopfield/edited-cue-is-recalled", &hopfield_learner, test_editing_the_cue_recalls_again);
  g_test_add_data_func ("/hamming/edited-cue-is-recalled", &hamming_learner, test_editing_the_cue_recalls_again);
  g_test_add_data_func ("/tracing/edited-cue-is-recalled", &tracing_learner, test_editing_the_cue_recalls_again);
  g_test_add_func ("/memories/refusals-name-the-cause", test_refusals);
  return g_test_run ();
}
