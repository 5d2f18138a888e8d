#include "explain/baseline.h"

#include "learn/balance.h"
#include "learn/rare-class.h"

#include <glib/gi18n.h>
#include <math.h>

/* A rare class is missed below this recall. */
#define POOR_RECALL 0.7

static gboolean
is_tested (const Snapshot *end)
{
  return end->test.n_rows > 0;
}

static const Scores *
judged_scores (const Snapshot *end)
{
  return is_tested (end) ? &end->test : &end->train;
}

static const ClassScore *
judged_class (const Snapshot *end, size_t index)
{
  return &(is_tested (end) ? end->test_classes : end->train_classes)->each[index];
}

static gboolean
is_judged (const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  return cursor->finished && cursor->stop != STOP_DIVERGED && !snapshot->is_probe && !snapshot->is_question
         && !snapshot_is_still (snapshot) && snapshot->previewed == NULL && !snapshot->setup->type->stores_patterns
         && (snapshot->train_classes != NULL || !isnan (snapshot->train.baseline_rmse));
}

static size_t
commonest_class (const Snapshot *end)
{
  const ClassScores *classes = end->train_classes;
  size_t best = 0;

  for (size_t i = 1; i < classes->n_classes; i++)
    if (classes->each[i].n_rows > classes->each[best].n_rows)
      best = i;
  return best;
}

/* The one with the lowest recall; −1 if no class is rare. */
static gssize
find_rare_class (const Snapshot *end)
{
  const ClassScores *classes = end->train_classes;
  gssize rare = -1;

  if (classes == NULL || end->setup->dataset->train->is_small)
    return -1;

  double most = RARE_CLASS_SHARE * (double) classes->each[commonest_class (end)].n_rows;
  for (size_t i = 0; i < classes->n_classes; i++)
    if (classes->each[i].n_rows > 0 && (double) classes->each[i].n_rows <= most && judged_class (end, i)->n_rows > 0
        && (rare < 0 || judged_class (end, i)->recall < judged_class (end, rare)->recall))
      rare = (gssize) i;
  return rare;
}

static gboolean
is_missed (const Snapshot *end, gssize rare)
{
  return rare >= 0
         && judged_class (end, rare)->recall < fmin (POOR_RECALL, judged_class (end, commonest_class (end))->recall);
}

gboolean
explain_is_no_better (const Snapshot *snapshot)
{
  return is_judged (snapshot) && !scores_beat_baseline (judged_scores (snapshot));
}

static char *
compare_accuracy (const Snapshot *end)
{
  const Scores *scores = judged_scores (end);
  const char *const formats[2][2] = {
    /* Translators: in these four, two percentages and the name of a class. */
    { _ ("Training accuracy is %1$s%%, no better than the %2$s%% of always answering “%3$s”."),
      _ ("Training accuracy is %1$s%%, against %2$s%% for always answering “%3$s”.") },
    { _ ("Test accuracy is %1$s%%, no better than the %2$s%% of always answering “%3$s”."),
      _ ("Test accuracy is %1$s%%, against %2$s%% for always answering “%3$s”.") },
  };

  return g_strdup_printf (formats[is_tested (end)][scores_beat_baseline (scores)],
                          number_fixed (100 * scores->accuracy, 1).text, number_fixed (100 * scores->baseline, 1).text,
                          end->setup->dataset->pipeline->classes[commonest_class (end)]);
}

static char *
compare_error (const Snapshot *end)
{
  const Scores *scores = judged_scores (end);
  const char *const formats[2][2][2] = {
    { { _ ("Training RMSE is %1$s, no better than the %2$s of always answering the mean."),
        _ ("Training RMSE is %1$s, against %2$s for always answering the mean.") },
      { _ ("Test RMSE is %1$s, no better than the %2$s of always answering the training mean."),
        _ ("Test RMSE is %1$s, against %2$s for always answering the training mean.") } },
    { { _ ("Training RMSE is %1$s, no better than the %2$s of repeating the last value."),
        _ ("Training RMSE is %1$s, against %2$s for repeating the last value.") },
      { _ ("Test RMSE is %1$s, no better than the %2$s of repeating the last value."),
        _ ("Test RMSE is %1$s, against %2$s for repeating the last value.") } },
  };

  return g_strdup_printf (formats[scores_rival_is_naive (scores)][is_tested (end)][scores_beat_baseline (scores)],
                          number_rounded (scores->rmse, 4).text, number_rounded (scores_rival_rmse (scores), 4).text);
}

char *
explain_baseline (const Snapshot *snapshot)
{
  const Setup *setup = snapshot->setup;

  if (!is_judged (snapshot)
      || (!is_tested (snapshot) && setup->dataset->train->is_small && !explain_is_no_better (snapshot)))
    return NULL;
  if (snapshot->train_classes == NULL)
    return compare_error (snapshot);

  g_autofree char *accuracy = compare_accuracy (snapshot);
  gssize rare = find_rare_class (snapshot);

  if (rare < 0 || !(is_missed (snapshot, rare) || balance_is_on (setup->settings, setup->dataset->train)))
    return g_steal_pointer (&accuracy);

  const ClassScore *score = judged_class (snapshot, rare);
  g_autofree char *found = g_strdup_printf (
      ngettext ("It finds %1$zu of %2$zu row of the rare class “%3$s”; balanced accuracy is %4$s%%.",
                "It finds %1$zu of %2$zu rows of the rare class “%3$s”; balanced accuracy is %4$s%%.", score->n_rows),
      (size_t) round (score->recall * (double) score->n_rows), score->n_rows, setup->dataset->pipeline->classes[rare],
      number_fixed (100 * judged_scores (snapshot)->balanced_accuracy, 1).text);

  return g_strjoin (" ", accuracy, found, NULL);
}

Remedy *
explain_remedy (const Snapshot *snapshot)
{
  const Setup *setup = snapshot->setup;

  if (!is_judged (snapshot) || !is_missed (snapshot, find_rare_class (snapshot))
      || parameter_find (setup->type->parameters, balance_parameter.name) == NULL
      || balance_is_on (setup->settings, setup->dataset->train))
    return NULL;
  return remedy_new (_ (balance_parameter.label), balance_parameter.name, "on", NULL);
}
