#include "teach/page-checks.h"

#include "teach/exercise/problem.h"
#include "teach/lesson-claims.h"

gboolean
answer_is_right (const Settings *answer, const char *typed)
{
  double value;

  return number_parse_typed (typed, &value)
         && answer_matches (value, estimate_rounded (settings_get_number (answer, "is", NAN)));
}

Settings *
goal_describe_run (const Page *page)
{
  const Moment *moment = page->moment;
  Settings *run = settings_copy (page->run != NULL ? page->run->attributes : NULL);

  if (moment != NULL)
    {
      settings_set (run, "algorithm", moment->type->name);
      settings_set (run, moment->builtin != NULL ? "data" : "data-name", moment->builtin ?: moment->data_name);
    }
  return run;
}

gboolean
goal_suits_run (const Settings *run, const Setup *setup)
{
  const char *algorithm = settings_get (run, "algorithm"), *data = settings_get (run, "data");
  const char *name = settings_get (run, "data-name");

  return (algorithm == NULL || g_str_equal (algorithm, setup->type->name))
         && (name == NULL || g_str_equal (name, setup_data_name (setup)))
         && (data == NULL
             || g_str_has_suffix (setup->source ?: "", strrchr (data, '/') ? strrchr (data, '/') + 1 : data));
}

void
goals_measure (const GPtrArray *goals, const Snapshot *snapshot, gboolean *is_met, Progress *progress)
{
  g_autoptr (Model) model = snapshot_to_model (snapshot, progress, NULL);
  Snapshot scored = *snapshot;

  if (model != NULL)
    {
      scored.train = model->train;
      scored.test = model->test;
    }
  for (guint i = 0; i < goals->len; i++)
    is_met[i] = claim_holds (goals->pdata[i], &scored);
}
