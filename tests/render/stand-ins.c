/* What the window shows of a demonstration while its history is being rebuilt. */
#include "experiment/demonstration.h"
#include "model/json.h"
#include "runs.h"
#include "scene-checks.h"

static void
is_drawn_tidily (gconstpointer algorithm)
{
  const LearnerType *type = ((const Algorithm *) algorithm)->learner;
  g_autoptr (Experiment) home = run_new (type->stores_patterns ? "letters" : "iris", type->name, NULL);
  g_autoptr (View) view = view_new ();

  experiment_step (home, GRAIN_EPOCH, NULL);
  experiment_step (home, GRAIN_PHASE, NULL);

  g_autoptr (Snapshot) saved = experiment_snapshot (home, 0, NULL);
  g_autoptr (cJSON) written = demonstration_to_json (saved, NULL, TRUE, NULL, NULL);
  g_autoptr (GBytes) text = g_string_free_to_bytes (json_print (written));
  g_autoptr (cJSON) json = json_parse (text, "saved", NULL);
  g_autoptr (Experiment) hall = demonstration_from_json (json, "saved", NULL, NULL, NULL, NULL);
  g_autoptr (Snapshot) shown = experiment_snapshot (hall, 0, NULL);

  g_assert_true (shown->is_stand_in);
  assert_panels_are_tidy (shown, view, 1366, 768, type->name);
  view->selection = (Selection){ SELECTED_NEURON };
  assert_panels_are_tidy (shown, view, 1366, 768, type->name);

  g_autofree double *raw = g_new0 (double, shown->setup->dataset->pipeline->n_columns);
  g_autoptr (Snapshot) probe = snapshot_probe (shown, raw);
  assert_panels_are_tidy (probe, view, 1366, 768, type->name);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      g_autofree char *name = g_strconcat ("/stand-ins/is-drawn-tidily/", (*algorithm)->learner->name, NULL);

      g_test_add_data_func (name, *algorithm, is_drawn_tidily);
    }
  return g_test_run ();
}
