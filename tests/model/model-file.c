#include "algorithms/layered/layered-network.h"
#include "core/random.h"
#include "experiment/experiment.h"
#include "model/assessment.h"
#include "model/export.h"
#include "model/json.h"

static Model *
train (const char *source, const char *algorithm, guint seed)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Settings) given = settings_new_with ("algorithm", algorithm, "epochs", "3", "layers", "2", NULL);

  settings_set_number (given, "seed", seed);

  g_autoptr (Setup) setup = setup_load (source, given, NULL, &error);
  g_assert_no_error (error);

  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);
  experiment_run (experiment, (Until){ UNTIL_END }, NULL);

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);
  return snapshot_to_model (snapshot, NULL, NULL);
}

static Model *
train_on_suitable_data (const LearnerType *type, guint seed)
{
  gboolean is_memory = type->stores_patterns;
  gboolean regresses = (type->tasks & TASK_REGRESS) && seed % 2 == 0;

  return train (is_memory ? "builtin:parity" : regresses ? "builtin:sunspots" : "builtin:penguins", type->name, seed);
}

static GString *
print (const Model *model)
{
  g_autoptr (cJSON) json = model_to_json (model);

  return json_print (json);
}

static Model *
parse (const GString *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text->str, text->len);
  g_autoptr (cJSON) json = json_parse (bytes, "model.json", error);

  return json != NULL ? model_from_json (json, "model.json", error) : NULL;
}

static void
test_round_trip (gconstpointer type)
{
  for (guint seed = 1; seed <= 4; seed++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (Model) model = train_on_suitable_data (type, seed);
      g_autoptr (GString) text = print (model);
      g_autoptr (Model) again = parse (text, &error);

      g_assert_no_error (error);
      g_assert_true (network_equal (model->network, again->network));

      g_autoptr (GString) text_again = print (again);
      g_assert_cmpstr (text_again->str, ==, text->str);
    }
}

static void
test_damage (gconstpointer type)
{
  static const char replacements[] = "0123456789-e.,\"[]{}x ";
  g_autoptr (Model) model = train_on_suitable_data (type, 1);
  g_autoptr (GString) text = print (model);
  Random random = random_new (1, RANDOM_EXERCISE, 0);
  size_t n_refused = 0;

  for (int trial = 0; trial < 300; trial++)
    {
      g_autoptr (GString) damaged = g_string_new (text->str);
      g_autoptr (GError) error = NULL;

      damaged->str[random_below (&random, text->len)] = replacements[random_below (&random, strlen (replacements))];

      g_autoptr (Model) read = parse (damaged, &error);
      g_assert_true ((read == NULL) == (error != NULL && g_str_has_prefix (error->message, "model.json")));
      n_refused += read == NULL;
      for (const ExportFormat *format = export_formats; read != NULL && format->name != NULL; format++)
        g_string_free (format->write (read), TRUE);
    }
  g_assert_cmpuint (n_refused, >, 50);
}

/* By a model that answers 1 exactly when x1 is 1. */
static Assessment *
assess (const char *csv)
{
  g_autoptr (Model) model = train ("builtin:and", "perceptron", 1);
  g_autoptr (GBytes) bytes = g_bytes_new (csv, strlen (csv));
  g_autoptr (Table) table = table_read_bytes (bytes, "new.csv", NULL, NULL, NULL);
  const Layer *layer = model->network->layers;

  layer->weights[0] = 2;
  layer->weights[1] = 0;
  layer->biases[0] = -1;
  return assessment_new (model, table, NULL, NULL, NULL, NULL);
}

static void
test_confusion (void)
{
  g_autoptr (Assessment) result = assess ("0,0,0\n1,0,0\n1,1,0\n1,1,1\n0,1,0\n1,1,\n");
  const size_t expected[] = { 2, 2, 0, 0, 1, 0 };

  g_assert_cmpuint (result->scores.n_rows, ==, 5);
  g_assert_cmpfloat (result->scores.accuracy, ==, 0.6);
  g_assert_cmpmem (result->confusion, sizeof expected, expected, sizeof expected);
}

static void
test_without_target (void)
{
  g_autoptr (Assessment) result = assess ("x2,x1\n0,1\n1,0\n");
  double outputs[2];
  int classes[2];

  prediction_respond (result->prediction, 0, 2, outputs, classes);
  g_assert_true (classes[0] == 1 && classes[1] == 0);
  g_assert_null (result->confusion);
  g_assert_true (g_str_has_prefix (notes_get (result->notes, result->notes->len - 1)->text, "There are no scores."));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      g_autofree char *round_trip =
          g_strconcat ("/model/reads-back-to-the-same-bits/", (*algorithm)->learner->name, NULL);
      g_autofree char *damage =
          g_strconcat ("/model/damaged-file-is-refused-or-usable/", (*algorithm)->learner->name, NULL);

      g_test_add_data_func (round_trip, (*algorithm)->learner, test_round_trip);
      g_test_add_data_func (damage, (*algorithm)->learner, test_damage);
    }
  g_test_add_func ("/assessment/counts-the-confusion-of-labelled-rows", test_confusion);
  g_test_add_func ("/assessment/predicts-without-a-target", test_without_target);
  return g_test_run ();
}
