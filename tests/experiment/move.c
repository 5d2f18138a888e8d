#include "experiment/move.h"

#include "core/random.h"
#include "experiment/focus.h"
#include "runs.h"

static Move *
print_and_parse (const Move *move)
{
  g_autoptr (Settings) attributes = settings_new ();
  g_autoptr (GError) error = NULL;
  const char *name = move_print (move, attributes);
  Move *parsed = move_parse (name, attributes, &error);

  g_assert_no_error (error);
  return parsed;
}

static Move *
draw_move (Random *random)
{
  Grain grain = 1 << random_below (random, 3);
  const Edit weights[] = { { EDIT_WEIGHT, 0, (int) random_below (random, 2), EDIT_BIAS,
                             random_uniform (random, -1, 1) },
                           { EDIT_WEIGHT, 1, 0, 1, 1e-300 } };
  const Move moves[] = {
    { MOVE_STEP, grain, random_below (random, 4) },
    { MOVE_BACK, grain, random_below (random, 4) },
    { MOVE_SEEK, .position = random_below (random, 500) },
    { MOVE_SEEK, .position = POSITION_END },
    { MOVE_RUN, .until = { UNTIL_END } },
    { MOVE_RUN, .until = { UNTIL_MISTAKE } },
    { MOVE_RUN, .until = { UNTIL_EPOCH, (double) random_below (random, 30) } },
    { MOVE_RUN, .until = { UNTIL_ERROR, random_uniform (random, 0.2, 0.4) } },
    { MOVE_TO_PHASE, .phase = "update" },
    { MOVE_EDIT, .edits = weights, .n_edits = 1 + random_below (random, 2) },
    { MOVE_EDIT, .edits = &(Edit){ EDIT_RATE, .value = random_uniform (random, 0.1, 1) }, .n_edits = 1 },
    { MOVE_UNDO },
    { MOVE_REDO },
  };

  return move_copy (&moves[random_below (random, G_N_ELEMENTS (moves))]);
}

static void
a_printed_move_does_the_same (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:xor", "algorithm=backprop hidden=2 epochs=40");
  g_autoptr (Experiment) live = experiment_new (setup, HISTORY_KEPT), played = experiment_new (setup, HISTORY_KEPT);
  Random random = random_new (1, RANDOM_ORDER, 0);

  for (int i = 0; i < 300; i++)
    {
      g_autoptr (Move) move = draw_move (&random), parsed = print_and_parse (move);

      g_assert_cmpint (move_apply (move, live, NULL, NULL), ==, move_apply (parsed, played, NULL, NULL));
      assert_same_moment (live, played);
    }
}

static void
steps_are_counted (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:and", "algorithm=perceptron");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);

  /* Two phases to a sample, and four samples to an epoch. */
  move_apply (&(Move){ MOVE_STEP, GRAIN_EPOCH, 2 }, experiment, NULL, NULL);
  move_apply (&(Move){ MOVE_BACK, GRAIN_SAMPLE, 3 }, experiment, NULL, NULL);
  move_apply (&(Move){ MOVE_STEP, GRAIN_PHASE }, experiment, NULL, NULL);
  g_assert_cmpuint (experiment_cursor (experiment)->position, ==, 16 - 6 + 1);
}

static void
lists_of_edits_are_checked (void)
{
  static const char *const cases[][3] = {
    { "1; 2", "0", "one length" }, { "1; x", "0; 0", "cue=\"x\"" }, { "", "", "cue=\"\"" }, { "1;", "0;", "cue=\"\"" }
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Settings) attributes = settings_new_with ("cue", cases[i][0], "value", cases[i][1], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (move_parse ("edit", attributes, &error));
      g_assert_nonnull (strstr (error->message, cases[i][2]));
    }
}

static void
a_focus_prints_as_it_was_written (void)
{
  g_autoptr (Settings) written = settings_new_with ("part", "plot", "layer", "2", "unit", "3", "input", "4", "output",
                                                    "2", "size", "sample", "plot", "regions", "curve", "weights",
                                                    "across", "3", "up", "1", "log", "on", "table", "trace", NULL);
  g_autoptr (Settings) printed = settings_new ();
  Focus focus;

  g_assert_true (focus_parse (&focus, written, NULL));
  g_assert_cmpint (focus.selection.input, ==, 3);
  focus_print (&focus, printed);
  g_assert_cmpuint (settings_count (printed), ==, settings_count (written));
  for (size_t i = 0; i < settings_count (written); i++)
    g_assert_cmpstr (settings_get (printed, settings_name_at (written, i)), ==,
                     settings_get (written, settings_name_at (written, i)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/move/a-printed-move-does-the-same", a_printed_move_does_the_same);
  g_test_add_func ("/move/steps-are-counted", steps_are_counted);
  g_test_add_func ("/move/lists-of-edits-are-checked", lists_of_edits_are_checked);
  g_test_add_func ("/move/a-focus-prints-as-it-was-written", a_focus_prints_as_it_was_written);
  return g_test_run ();
}
