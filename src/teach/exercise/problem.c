#include "teach/exercise/problem.h"

/* The engine's logistic function is a close approximation, and its least squares leave traces of rounding. */
#define AGREEMENT 1e-6

/* A variant that hangs on the last bit of a sum is passed over for one this much further on. */
#define SPARE_VARIANTS 4
#define SPARE_DISTANCE 1000003

static void
term_free (Term *self)
{
  g_clear_pointer (&self->missteps, g_array_unref);
  g_free (self->options);
  g_free (self);
}

static void
problem_clear (Problem *self)
{
  for (guint step = 0; step < self->steps->len; step++)
    g_array_unref (problem_step (self, step)->placings);
  g_array_unref (self->steps);
  g_ptr_array_unref (self->questions);
  g_ptr_array_unref (self->terms);
  g_string_chunk_free (self->texts);
}

int
formula_next_term (const char **formula)
{
  const char *brace = *formula != NULL ? strchr (*formula, '{') : NULL;

  if (brace == NULL)
    return NO_TERM;
  *formula = strchr (brace, '}') + 1;
  return (int) g_ascii_strtoll (brace + 1, NULL, 10);
}

/* Works every formula from the engine's values, which tells how much rounding can gather in each answer.
 * Returns whether they all lead to the engine's answers. */
static gboolean
measure_doubts (Problem *self)
{
  g_autofree Estimate *values = g_new0 (Estimate, self->terms->len);

  for (guint i = 0; i < self->terms->len; i++)
    {
      Term *term = self->terms->pdata[i];
      double key = term->quantity.value;
      Estimate worked = term->number >= 0 ? term_work_out (term, values) : (Estimate){ key, term->doubt };

      if (!(fabs (worked.value - key) <= AGREEMENT * (1 + fabs (key))))
        return FALSE;
      term->doubt = worked.doubt;
      values[i] = (Estimate){ key, worked.doubt };
    }
  return self->questions->len > 0;
}

Problem *
problem_new (const Exercise *exercise, GError **error)
{
  g_autoptr (Problem) self = shared_new (Problem, problem_clear);

  self->algorithm = _ (exercise->answer->setup->type->label);
  self->constants = "";
  self->terms = g_ptr_array_new_with_free_func ((GDestroyNotify) term_free);
  self->questions = g_ptr_array_new ();
  self->steps = g_array_new (FALSE, FALSE, sizeof (ProblemStep));
  self->texts = g_string_chunk_new (4096);
  exercise->recipe->pose (self, exercise->answer);
  if (measure_doubts (self))
    return g_steal_pointer (&self);
  fail (error, CHALKNET_ERROR_USAGE, _ ("There are no questions for these settings. Use the algorithm’s usual rule."));
  return NULL;
}

Problem *
problem_make (const ExerciseOrder *order, size_t variant, char **remark, GError **error)
{
  ExerciseOrder one = *order;

  if (order->algorithm->recipe == NULL || order->algorithm->recipe->pose == NULL)
    {
      fail (error, CHALKNET_ERROR_USAGE, _ ("This algorithm has no exercise."));
      return NULL;
    }
  one.n_variants = 1;
  for (size_t spare = 0;; spare++)
    {
      g_autofree char *why = NULL;

      one.n_skipped = variant - 1 + spare * SPARE_DISTANCE;

      g_autoptr (GPtrArray) exercises = exercises_make (&one, &why, NULL, error);
      gboolean is_last = spare == SPARE_VARIANTS;
      Problem *self = exercises != NULL ? problem_new (exercises->pdata[0], is_last ? error : NULL) : NULL;

      if (self != NULL && remark != NULL)
        *remark = g_steal_pointer (&why);
      if (self != NULL || exercises == NULL || is_last)
        return self;
    }
}

Problem *
problem_make_for_run (const Snapshot *run, gboolean follows_run, size_t variant, gboolean *differs, GError **error)
{
  g_autoptr (Settings) options = settings_new ();
  g_autofree char *remark = NULL;
  const Setup *setup = run->setup;
  Problem *self = NULL;

  if (follows_run && setup->dataset->train->n_rows > 0)
    self = problem_make (&(ExerciseOrder){ setup->algorithm, setup->dataset, options, .run = run }, variant, &remark,
                         NULL);
  *differs = follows_run && (self == NULL || remark != NULL);
  return self ?: problem_make (&(ExerciseOrder){ setup->algorithm, NULL, options }, variant, NULL, error);
}
