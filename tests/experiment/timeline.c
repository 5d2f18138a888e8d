#include "algorithms/layered/layered-network.h"
#include "core/random.h"
#include "experiment/checkpoints.h"
#include "runs.h"

#include <math.h>

typedef struct
{
  const char *name, *source, *options;
} Case;

/* Besides these, every algorithm is tried with its defaults. */
static const Case cases[] = {
  { "perceptron", "builtin:iris", "algorithm=perceptron epochs=12" },
  { "perceptron-gate", "builtin:xor", "algorithm=perceptron" },
  { "adaline", "builtin:moons", "algorithm=adaline epochs=12" },
  { "madaline", "builtin:parity", "algorithm=madaline epochs=80" },
  { "madaline-mrii", "builtin:circle", "algorithm=madaline rule=mrii epochs=8" },
  { "madaline-mriii", "builtin:xor", "algorithm=madaline rule=mriii epochs=60" },
  { "backprop", "builtin:iris", "algorithm=backprop momentum=0.8 epochs=10" },
  { "backprop-batches", "builtin:curve", "algorithm=backprop hidden=5,3 batch=7 epochs=10" },
  { "tracing", "builtin:references", "algorithm=tracing" },
};

static Position
position_of (const Experiment *experiment)
{
  return experiment_cursor (experiment)->position;
}

static void
edit_at_random (Experiment *experiment, Random *random)
{
  Edit edit = { 1 << random_below (random, 3), .input = (int) random_below (random, 3) - 1 };

  edit.value = edit.kind == EDIT_CUE ? 1 - 2.0 * random_below (random, 2) : random_uniform (random, 0.001, 0.05);
  experiment_edit (experiment, &edit, 1, NULL);
}

static void
move_at_random (Experiment *experiment, Random *random)
{
  Grain grain = 1 << random_below (random, 3);
  g_autoptr (Snapshot) seen = experiment_snapshot (experiment, random_below (random, 16), NULL);
  guint32 choice = random_below (random, 20);

  if (choice < 5)
    experiment_step (experiment, grain, NULL);
  else if (choice < 9)
    experiment_step_back (experiment, grain, NULL);
  else if (choice < 12)
    experiment_seek (experiment, random_below (random, seen->reached + 50), NULL);
  else if (choice < 15)
    edit_at_random (experiment, random);
  else if (choice < 16)
    experiment_undo (experiment, NULL);
  else if (choice < 17)
    experiment_redo (experiment, NULL);
  else if (choice < 18)
    experiment_run (experiment, (Until){ UNTIL_END }, &(Progress){ TRUE });
  else
    experiment_run (experiment, (Until){ random_below (random, 4), random_below (random, 5) }, NULL);
}

static void
any_mix_equals_a_straight_run (gconstpointer data)
{
  const Case *example = data;
  g_autoptr (Setup) setup = test_setup (example->source, example->options);

  for (guint64 seed = 0; seed < 4; seed++)
    {
      g_autoptr (Experiment) wandering = experiment_new (setup, HISTORY_KEPT);
      Random random = random_new (seed, RANDOM_EXERCISE, 0);

      for (int move = 1; move <= 60; move++)
        {
          move_at_random (wandering, &random);
          if (move % 6 != 0)
            continue;

          g_autoptr (Snapshot) here = experiment_snapshot (wandering, SNAPSHOT_BEFORE, NULL);
          g_autoptr (Experiment) straight = experiment_new_like (here, HISTORY_NONE);
          experiment_seek (straight, position_of (wandering), NULL);
          assert_same_moment (wandering, straight);
        }
    }
}

static void
steps_back_retrace_steps_forward (gconstpointer data)
{
  const Case *example = data;
  g_autoptr (Setup) setup = test_setup (example->source, example->options);

  for (Grain grain = GRAIN_PHASE; grain <= GRAIN_EPOCH; grain <<= 1)
    {
      g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
      Position visited[150];
      size_t count = 0;

      while (count < G_N_ELEMENTS (visited) && !experiment_cursor (experiment)->finished)
        {
          visited[count++] = position_of (experiment);
          experiment_step (experiment, grain, NULL);
          g_assert_cmpuint (position_of (experiment), >, visited[count - 1]);
        }
      while (count > 0)
        {
          experiment_step_back (experiment, grain, NULL);
          g_assert_cmpuint (position_of (experiment), ==, visited[--count]);
        }
    }
}

static double
first_weight (const Observation *observation)
{
  return observation->network->layers[0].weights[0];
}

static void
an_edit_is_an_event_that_can_be_undone (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:xor", "algorithm=backprop epochs=50");
  g_autoptr (Experiment) edited = experiment_new (setup, HISTORY_KEPT);
  g_autoptr (Experiment) plain = experiment_new (setup, HISTORY_NONE);

  experiment_run (edited, (Until){ UNTIL_END }, NULL);
  experiment_run (edited, (Until){ UNTIL_EPOCH, 10 }, NULL);
  g_assert_true (experiment_edit (edited, &(Edit){ EDIT_WEIGHT, .value = 3.25 }, 1, NULL));

  g_autoptr (Snapshot) here = experiment_snapshot (edited, SNAPSHOT_BEFORE, NULL);
  g_assert_cmpuint (here->reached, ==, 10 * 4 * 3);
  g_assert_cmpuint (here->curve->len, ==, 10);
  g_assert_cmpint (g_array_index (here->marks, Mark, here->marks->len - 1).event, ==, EVENT_EDIT);
  g_assert_cmpfloat (first_weight (here->now), ==, 3.25);
  g_assert_cmpfloat (first_weight (here->unedited), !=, 3.25);
  g_assert_cmpuint (here->before->cursor.position, ==, here->reached - 1);

  experiment_run (edited, (Until){ UNTIL_END }, NULL);
  g_assert_true (experiment_undo (edited, NULL));
  g_assert_cmpuint (position_of (edited), ==, here->reached);
  experiment_run (edited, (Until){ UNTIL_END }, NULL);
  experiment_run (plain, (Until){ UNTIL_END }, NULL);
  assert_same_moment (edited, plain);
}

static void
a_refused_edit_changes_nothing (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (Experiment) edited = experiment_new (setup, HISTORY_KEPT);
  g_autoptr (Experiment) plain = experiment_new (setup, HISTORY_NONE);
  const Edit edits[] = { { EDIT_WEIGHT, .value = 1 }, { EDIT_WEIGHT, .unit = 99, .value = 1 } };

  g_assert_false (experiment_edit (edited, edits, 2, NULL));
  g_assert_false (experiment_edit (edited, &(Edit){ EDIT_WEIGHT, .value = NAN }, 1, NULL));
  g_assert_false (experiment_edit (edited, &(Edit){ EDIT_RATE, .value = -1 }, 1, NULL));
  g_assert_false (experiment_undo (edited, NULL));
  assert_same_moment (edited, plain);
}

static void
runs_until_the_first_epoch_below_an_error (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);

  experiment_run (experiment, (Until){ UNTIL_ERROR, 0.1 }, NULL);
  g_assert_cmpfloat (experiment_cursor (experiment)->error, <, 0.1);
  experiment_step_back (experiment, GRAIN_EPOCH, NULL);
  g_assert_cmpfloat (experiment_cursor (experiment)->error, >=, 0.1);
}

static void
a_long_run_keeps_a_short_curve (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:xor", "algorithm=adaline stop=never epochs=50001");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);

  experiment_run (experiment, (Until){ UNTIL_END }, NULL);
  g_autoptr (Snapshot) end = experiment_snapshot (experiment, SNAPSHOT_HISTORY | SNAPSHOT_RECENT, NULL);
  g_assert_true (end->end_known);
  g_assert_cmpuint (end->curve->len, <, 1400);
  g_assert_cmpuint (g_array_index (end->curve, CurvePoint, end->curve->len - 1).epoch, ==, 50001);
  g_assert_cmpfloat (end->history.epochs[0], ==, 0);
  g_assert_cmpfloat (end->history.epochs[end->history.n_points - 1], ==, 50001);
  g_assert_cmpuint (snapshot_cursor (end->recent->pdata[end->recent->len - 1])->position, ==, end->reached);
}

static void
checkpoints_stay_bounded_and_even (void)
{
  const Position end = 20000;
  Checkpoints *checkpoints = checkpoints_new (sizeof (Cursor), TRUE);

  for (Position position = 0; position <= end; position += 2)
    checkpoints_add (checkpoints, &(Cursor){ position });

  size_t count = checkpoints_count_up_to (checkpoints, end);
  g_assert_cmpuint (count, <=, 2048);
  g_assert_cmpuint (checkpoints_at (checkpoints, 0)->position, ==, 0);
  g_assert_cmpuint (checkpoints_at (checkpoints, count - 2)->position, ==, end - 2);
  for (size_t i = 1; i < count; i++)
    g_assert_cmpuint (checkpoints_at (checkpoints, i)->position - checkpoints_at (checkpoints, i - 1)->position, <,
                      end / 200);
  checkpoints_free (checkpoints);
}

static void
weights_over_time_start_from_the_typed_ones (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
  const Edit typed[] = { { EDIT_WEIGHT, 0, 1, 0, 3 },
                         { EDIT_WEIGHT, 0, 1, 1, 4 },
                         { EDIT_WEIGHT, 0, 1, EDIT_BIAS, 5 },
                         { EDIT_WEIGHT, 0, 0, 0, 6 } };
  const double start[] = { 3, 4, 5 };

  g_assert_true (experiment_edit (experiment, typed, G_N_ELEMENTS (typed), NULL));
  experiment_seek (experiment, 200, NULL);
  experiment_watch (experiment, 0, 1);

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_HISTORY, NULL);
  g_assert_cmpuint (snapshot->history.n_points, >, 2);
  g_assert_cmpmem (snapshot->history.weights, sizeof start, start, sizeof start);
}

static void
add_case (const Case *example, const char *kind)
{
  g_autofree char *mix = g_strconcat ("/timeline/any-mix-equals-a-straight-run/", kind, example->name, NULL);
  g_autofree char *back = g_strconcat ("/timeline/steps-back-retrace-steps-forward/", kind, example->name, NULL);

  g_test_add_data_func_full (mix, g_memdup2 (example, sizeof *example), any_mix_equals_a_straight_run, g_free);
  g_test_add_data_func_full (back, g_memdup2 (example, sizeof *example), steps_back_retrace_steps_forward, g_free);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Case *example = cases; example < cases + G_N_ELEMENTS (cases); example++)
    add_case (example, "");
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      const LearnerType *type = (*algorithm)->learner;
      g_autofree char *options = g_strconcat ("algorithm=", type->name, NULL);

      add_case (
          &(Case){ type->name, type->stores_patterns ? "builtin:letters" : "builtin:iris", g_intern_string (options) },
          "defaults/");
    }
  g_test_add_func ("/timeline/an-edit-is-an-event-that-can-be-undone", an_edit_is_an_event_that_can_be_undone);
  g_test_add_func ("/timeline/a-refused-edit-changes-nothing", a_refused_edit_changes_nothing);
  g_test_add_func ("/timeline/runs-until-the-first-epoch-below-an-error", runs_until_the_first_epoch_below_an_error);
  g_test_add_func ("/timeline/a-long-run-keeps-a-short-curve", a_long_run_keeps_a_short_curve);
  g_test_add_func ("/timeline/checkpoints-stay-bounded-and-even", checkpoints_stay_bounded_and_even);
  g_test_add_func ("/timeline/weights-over-time-start-from-the-typed-ones",
                   weights_over_time_start_from_the_typed_ones);
  return g_test_run ();
}
