#include "explain/advice.h"

#include "explain/explainer.h"

#include <glib/gi18n.h>

/* Each is an accuracy or an R². */
#define GOOD_FIT 0.95
#define WIDE_GAP 0.1

/* Below this balanced accuracy, a high accuracy only says that some class is rare. */
#define FAIR_TO_CLASSES 0.8

/* With p weights and n rows, a linear fit errs about (n + p) / (n − p) times as much on new rows as on its own. */
#define WORSE_ON_TEST 2
#define FEW_ROWS_FOR_A_WEIGHT 4

static double
merit (const Scores *scores)
{
  return isnan (scores->accuracy) ? scores->r2 : scores->accuracy;
}

static guint
find_common_facts (const Snapshot *end)
{
  StopReason stop = snapshot_cursor (end)->stop;
  guint facts = stop == STOP_CONVERGED ? FACT_CONVERGED : stop == STOP_LIMIT ? FACT_AT_LIMIT : 0;

  if (stop == STOP_DIVERGED)
    return FACT_DIVERGED;
  if (merit (&end->train) >= GOOD_FIT && !(end->train.balanced_accuracy < FAIR_TO_CLASSES))
    facts |= FACT_FITS;
  if (merit (&end->train) - merit (&end->test) > WIDE_GAP && end->test.mse > WORSE_ON_TEST * end->train.mse)
    facts |= FACT_WORSE_ON_TEST;
  if (end->result != NULL
      && network_cost (end->result) * FEW_ROWS_FOR_A_WEIGHT >= end->train.n_rows * end->result->n_outputs)
    facts |= FACT_MANY_WEIGHTS;
  return facts;
}

const AdviceRule *
advice_choose (const Snapshot *end)
{
  const Adviser *adviser = explainer_for (end)->adviser;
  guint facts = find_common_facts (end) | adviser->find_facts (end);
  const AdviceRule *rule = adviser->rules;

  while ((facts & rule->needs) != rule->needs || (facts & rule->unless) != 0)
    rule++;
  return rule;
}

char *
advice_to_text (const AdviceRule *rule, const Snapshot *end)
{
  if (rule->number == NULL)
    return g_strdup (_ (rule->text));
  return g_strdup_printf (_ (rule->text), symbol_for_number (rule->number (end), 9).text);
}

Settings *
advice_follow (const AdviceRule *rule, const Snapshot *end)
{
  if (rule->setting == NULL && rule->resets == NULL)
    return NULL;

  Settings *settings = settings_copy (end->setup->given);
  g_auto (GStrv) resets = g_strsplit (rule->resets ?: "", ",", -1);

  for (char **name = resets; *name != NULL; name++)
    settings_set (settings, *name, NULL);
  for (ParameterList old = end->setup->type->parameters; g_strcmp0 (rule->setting, "algorithm") == 0 && *old != NULL;
       old++)
    if (!g_str_equal ((*old)->name, "seed"))
      settings_set (settings, (*old)->name, NULL);
  if (rule->number != NULL)
    settings_set_number (settings, rule->setting, rule->number (end));
  else if (rule->setting != NULL)
    settings_set (settings, rule->setting, rule->word);
  return settings;
}
