/* A schedule drives a learner that has no layers: two centres on a line, of which the nearer moves to each row. */
#include "learn/schedule.h"

#include <math.h>

enum
{
  CENTRES_CHOOSE,
  CENTRES_MOVE,
  CENTRES_COUNT, /* the closing steps */
  CENTRES_SORT,
  N_CENTRES_PHASES,
};

typedef struct
{
  size_t winner, n_closing_steps;
} Own;

static const LearnerType centres_type = { .name = "centres", .n_phases = N_CENTRES_PHASES };

static void
learn (Schedule *self, size_t first, size_t end, guint phases)
{
  Own *own = self->own;
  double *centres = self->parameters, rate = self->state->rate * pow (0.9, (double) self->state->cursor.epochs);

  for (size_t sample = first; sample < end; sample++)
    {
      double x = samples_inputs (self->train, self->order[sample])[0];

      if (phases & PHASE_BIT (CENTRES_CHOOSE))
        {
          own->winner = fabs (x - centres[1]) < fabs (x - centres[0]);
          self->state->squared_errors[0] += pow (x - centres[own->winner], 2);
        }
      if (phases & PHASE_BIT (CENTRES_MOVE))
        centres[own->winner] += rate * (x - centres[own->winner]);
    }
}

static void
take_step (Schedule *self, int phase)
{
  ((Own *) self->own)->n_closing_steps++;
}

/* Rows around −3 and 5. */
static Samples *
two_clusters (void)
{
  Samples *rows = samples_new (40, 1, 1, 0);

  for (size_t row = 0; row < rows->n_rows; row++)
    samples_inputs (rows, row)[0] = (row < 20 ? -3 : 5) + (row % 2 == 0 ? 0.5 : -0.5);
  return rows;
}

static void
begin (Schedule *self, const Samples *train, const char *epochs)
{
  g_autoptr (Settings) settings = settings_new_with ("epochs", epochs, "order", "shuffled", "rate", "0.5", NULL);
  SchedulePlan plan = {
    .type = &centres_type,
    .n_parameters = 2,
    .own_size = sizeof (Own),
    .rules = { .has_converged = schedule_is_at_rest, .tolerance = 1e-4, .watches_rest = TRUE },
    .n_sample_phases = CENTRES_COUNT,
    .closing_phase = CENTRES_COUNT,
    .learn = learn,
    .take_step = take_step,
  };

  schedule_init (self, &plan, settings, train);
  self->parameters[1] = 1;
  schedule_start (self);
}

static void
test_drives_any_parameters (void)
{
  g_autoptr (Samples) train = two_clusters ();
  Schedule running, stepping;

  begin (&running, train, "1000");
  begin (&stepping, train, "1000");
  g_assert_true (schedule_advance (&running.base, &(Goal){ POSITION_END }));
  while (!stepping.state->cursor.finished)
    schedule_advance (&stepping.base, &(Goal){ POSITION_END, GRAIN_PHASE });

  const Cursor *end = &running.state->cursor;

  g_assert_cmpint (end->stop, ==, STOP_CONVERGED);
  g_assert_cmpuint (end->position, ==, end->epochs * 40 * 2 + 2);
  g_assert_cmpfloat_with_epsilon (running.parameters[0], -3, 0.05);
  g_assert_cmpfloat_with_epsilon (running.parameters[1], 5, 0.05);
  g_assert_cmpfloat_with_epsilon (end->error, 0.25, 0.01);
  g_assert_cmpmem (running.state, running.base.state_size, stepping.state, stepping.base.state_size);
  schedule_clear (&running);
  schedule_clear (&stepping);
}

static void
test_closing_steps_follow_any_end (void)
{
  static const char *const limits[] = { "0", "3" };
  g_autoptr (Samples) train = two_clusters ();

  for (size_t i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      Schedule run;

      begin (&run, train, limits[i]);
      schedule_advance (&run.base, &(Goal){ POSITION_END });
      g_assert_true (run.state->cursor.finished);
      g_assert_cmpint (run.state->cursor.stop, ==, STOP_LIMIT);
      g_assert_cmpint (run.state->cursor.phase, ==, CENTRES_SORT);
      g_assert_cmpuint (((Own *) run.own)->n_closing_steps, ==, 2);
      schedule_clear (&run);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schedule/drives-any-parameters", test_drives_any_parameters);
  g_test_add_func ("/schedule/closing-steps-follow-any-end", test_closing_steps_follow_any_end);
  return g_test_run ();
}
