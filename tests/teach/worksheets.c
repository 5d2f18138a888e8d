#include "algorithms/layered/layered-network.h"
#include "experiment/experiment.h"
#include "teach/exercise/worksheet.h"

#include <glib/gstdio.h>
#include <math.h>

#define CLASS_SIZE 30

typedef struct
{
  Settings *options;
  Setup *setup;
  ExerciseOrder order;
} Request;

static void
request_clear (Request *self)
{
  settings_free (self->options);
  shared_unref (self->setup);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

/* From "algorithm=NAME option=value …", where the option "data" names a source. */
static Request
request_parse (const char *text, size_t n_variants)
{
  g_auto (GStrv) words = g_strsplit_set (text, " =", -1);
  Request self = { settings_new () };

  for (size_t i = 0; words[i] != NULL; i += 2)
    settings_set (self.options, words[i], words[i + 1]);
  if (settings_get (self.options, "data") != NULL)
    self.setup = setup_load (settings_get (self.options, "data"), self.options, NULL, NULL);
  self.order = (ExerciseOrder){ algorithm_find (settings_get (self.options, "algorithm"), NULL),
                                self.setup != NULL ? self.setup->dataset : NULL, self.options, n_variants };
  return self;
}

static GPtrArray *
make (const Request *request)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *exercises = exercises_make (&request->order, NULL, NULL, &error);

  g_assert_no_error (error);
  return exercises;
}

static double
cell (const Exercise *exercise, guint row, const char *heading)
{
  const GArray *cells = ((const TraceRow *) exercise->trace->rows->pdata[row])->cells;

  for (guint i = 0; i < cells->len; i++)
    if (g_str_equal (g_array_index (cells, TraceCell, i).heading, heading))
      return g_array_index (cells, TraceCell, i).number;
  g_error ("There is no column “%s”", heading);
}

static char *
key_as_text (const Exercise *exercise)
{
  GString *text = g_string_new (NULL);

  for (guint row = 0; row < exercise->trace->rows->len; row++)
    {
      const GArray *cells = ((const TraceRow *) exercise->trace->rows->pdata[row])->cells;

      for (guint i = 0; i < cells->len; i++)
        {
          g_autofree char *written = trace_cell_to_text (&g_array_index (cells, TraceCell, i));

          g_string_append_printf (text, "%s;", written);
        }
    }
  return g_string_free (text, FALSE);
}

static void
test_variants_differ (gconstpointer text)
{
  g_auto (Request) request = request_parse (text, CLASS_SIZE);
  g_auto (Request) shorter = request_parse (text, 2);
  g_autoptr (GPtrArray) exercises = make (&request), again = make (&shorter);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *second = key_as_text (exercises->pdata[1]), *second_again = key_as_text (again->pdata[1]);

  for (guint i = 0; i < exercises->len; i++)
    {
      const Exercise *exercise = exercises->pdata[i];

      g_assert_true (exercise->follows_rule);
      g_assert_cmpuint (exercise->trace->rows->len, >=, 2);
      g_assert_cmpuint (exercise->trace->rows->len, <=, 14);
      g_hash_table_add (keys, key_as_text (exercise));
    }
  g_assert_cmpuint (g_hash_table_size (keys), ==, CLASS_SIZE);
  g_assert_cmpstr (second, ==, second_again);
}

/* The first row gives the first weights; from there a student's own arithmetic leads to the last. */
static void
test_adaline_by_hand (void)
{
  g_auto (Request) request = request_parse ("algorithm=adaline", CLASS_SIZE);
  g_autoptr (GPtrArray) exercises = make (&request);

  for (guint i = 0; i < exercises->len; i++)
    {
      const Exercise *exercise = exercises->pdata[i];
      const Layer *first = exercise->question->now->network->layers;
      double w1 = first->weights[0], w2 = first->weights[1], b = first->biases[0];

      g_assert_cmpfloat_with_epsilon (w1 * 10, round (w1 * 10), 1e-12);
      for (guint row = 0; row < exercise->rows.n_rows; row++)
        {
          const double *x = exercise->rows.inputs[row];
          double step = 0.1 * (exercise->rows.targets[row] - (b + w1 * x[0] + w2 * x[1]));

          w1 += step * x[0];
          w2 += step * x[1];
          b += step;
          g_assert_cmpfloat_with_epsilon (cell (exercise, row, "w₁"), w1, 1e-12);
          g_assert_cmpfloat_with_epsilon (cell (exercise, row, "w₂"), w2, 1e-12);
          g_assert_cmpfloat_with_epsilon (cell (exercise, row, "b"), b, 1e-12);
        }
    }
}

static void
test_gmdh_coefficients_are_round (void)
{
  static const char *const headings[] = { "c₀", "c₁", "c₂", "c₃", "c₄", "c₅" };
  g_auto (Request) request = request_parse ("algorithm=gmdh", CLASS_SIZE);
  g_autoptr (GPtrArray) exercises = make (&request);

  for (guint i = 0; i < exercises->len; i++)
    for (guint row = 0; row < 3; row++)
      for (size_t term = 0; term < G_N_ELEMENTS (headings); term++)
        {
          double quarters = 4 * cell (exercises->pdata[i], row, headings[term]);

          g_assert_cmpfloat_with_epsilon (quarters, round (quarters), 1e-9);
        }
}

static void
test_patterns_are_coded_like_the_cue (void)
{
  g_auto (Request) request = request_parse ("algorithm=hamming data=builtin:letters", 1);
  g_autoptr (GPtrArray) exercises = make (&request);
  const Rows *rows = &((const Exercise *) exercises->pdata[0])->rows;

  for (size_t row = 0; row < rows->n_rows; row++)
    for (size_t input = 0; input < rows->n_inputs; input++)
      g_assert_cmpfloat (fabs (rows->inputs[row][input]), ==, 1);
}

static void
test_data_and_table_have_one_target (void)
{
  static const char *const orders[] = { "algorithm=backprop", "algorithm=backprop output=tanh",
                                        "algorithm=perceptron" };

  for (size_t i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      g_auto (Request) request = request_parse (orders[i], 1);
      g_autoptr (GPtrArray) exercises = make (&request);
      const Exercise *exercise = exercises->pdata[0];
      double lowest = 1;

      for (guint row = 0; row < exercise->rows.n_rows; row++)
        {
          g_assert_cmpfloat (exercise->rows.targets[row], ==, cell (exercise, row, "t"));
          lowest = fmin (lowest, exercise->rows.targets[row]);
        }
      g_assert_cmpfloat (lowest, ==, i == 0 ? 0 : -1);
    }
}

static GPtrArray *
make_for_run (Request *request, Setup *setup, char **remark)
{
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);
  g_autoptr (Snapshot) run = experiment_snapshot (experiment, 0, NULL);
  ExerciseOrder order = { request->order.algorithm, setup->dataset, NULL, request->order.n_variants, run };

  return exercises_make (&order, remark, NULL, NULL);
}

static void
test_network_of_the_run (void)
{
  static const struct
  {
    const char *run;
    size_t n_first_units;
    const char *remark;
  } cases[] = {
    { "algorithm=backprop data=builtin:xor hidden=3 activation=tanh", 3 },
    { "algorithm=madaline data=builtin:xor hidden=3 rule=mri vote=majority", 3 },
    { "algorithm=madaline data=builtin:xor rule=mrii hidden=2", 2 },
    { "algorithm=perceptron data=builtin:and", 1 },
    { "algorithm=adaline data=builtin:and", 1 },
    { "algorithm=backprop data=builtin:iris hidden=3", 3, "Inputs: 2 in place of 4. Outputs: 1 in place of 3." },
    { "algorithm=backprop data=builtin:xor hidden=30", 2, "too large to work by hand" },
    { "algorithm=madaline data=builtin:xor rule=mriii", 2, "no worksheet with “mriii”" },
    { "algorithm=hopfield data=builtin:letters", 0, "builds its network from the rows" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Request) request = request_parse (cases[i].run, 1);
      g_autofree char *remark = NULL;
      g_autoptr (GPtrArray) exercises = make_for_run (&request, request.setup, &remark);
      const Network *network = network_with_layers (((Exercise *) exercises->pdata[0])->question->now->network);

      g_assert_cmpuint (network != NULL ? network->layers[0].n_units : 0, ==, cases[i].n_first_units);
      if (cases[i].remark == NULL)
        g_assert_cmpstr (remark, ==, NULL);
      else
        g_assert_nonnull (strstr (remark, cases[i].remark));
    }
}

static void
test_typed_weights_open_the_first_variant (void)
{
  g_auto (Request) request = request_parse ("algorithm=adaline data=builtin:and rate=0.25", 2);
  g_autoptr (Network) typed = layered_network_new (2, (size_t[]){ 1 }, 1, 2);

  typed->layers[0].weights[0] = 0.15;

  g_autoptr (Setup) setup = setup_new (request.setup->dataset->table, NULL, request.options, typed, NULL, NULL);
  g_autoptr (GPtrArray) exercises = make_for_run (&request, setup, NULL);
  const Snapshot *first = ((Exercise *) exercises->pdata[0])->question;
  const Snapshot *second = ((Exercise *) exercises->pdata[1])->question;

  g_assert_cmpstr (settings_get (first->setup->settings, "rate"), ==, "0.25");
  g_assert_cmpfloat (first->now->network->layers[0].weights[0], ==, 0.15);
  g_assert_cmpfloat (second->now->network->layers[0].weights[0], !=, 0.15);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "algorithm=gmdh data=builtin:xor", "Training rows needed: 12" },
    { "algorithm=gmdh criterion=press", "no worksheet with “press”" },
    { "algorithm=madaline rule=mriii", "no worksheet with “mriii”" },
    { "algorithm=backprop hidden=30", "too large to work by hand" },
    { "algorithm=adaline epochs=0", "no step to work out" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Request) request = request_parse (cases[i][0], 1);
      g_autoptr (GError) error = NULL;

      g_assert_null (exercises_make (&request.order, NULL, NULL, &error));
      if (strstr (error->message, cases[i][1]) == NULL)
        g_error ("“%s” lacks “%s”", error->message, cases[i][1]);
    }
}

static void
assert_pdf_and_remove (const char *path)
{
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_true (g_str_has_prefix (contents, "%PDF"));
  g_remove (path);
}

static void
test_both_files_are_saved (gconstpointer text)
{
  g_auto (Request) request = request_parse (text, 1);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *sheet = g_build_filename (folder, "sheet.PDF", NULL), *key = worksheet_key_path (sheet);

  g_assert_true (g_str_has_suffix (key, "sheet-key.pdf"));
  g_assert_true (worksheet_save (&request.order, sheet, key, NULL, NULL, NULL));
  assert_pdf_and_remove (sheet);
  assert_pdf_and_remove (key);
  g_rmdir (folder);
}

static void
add_case (const char *group, const char *text, GTestDataFunc test)
{
  g_autofree char *name = g_strconcat ("/worksheets/", group, "/", text, NULL);

  g_test_add_data_func (g_strdelimit (name, " ", ','), text, test);
}

int
main (int argc, char **argv)
{
  static const char *const orders[] = {
    "algorithm=perceptron seed=7",
    "algorithm=perceptron data=builtin:iris",
    "algorithm=adaline",
    "algorithm=adaline data=builtin:concrete",
    "algorithm=madaline",
    "algorithm=madaline vote=majority hidden=3",
    "algorithm=madaline rule=mrii",
    "algorithm=backprop",
    "algorithm=gmdh",
    "algorithm=gmdh data=builtin:wine",
    "algorithm=hopfield",
    "algorithm=hamming",
    "algorithm=tracing",
  };

  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      add_case ("each-student-has-another-key", orders[i], test_variants_differ);
      add_case ("sheet-and-key-are-saved", orders[i], test_both_files_are_saved);
    }
  add_case ("sheet-and-key-are-saved", "algorithm=backprop activation=tanh momentum=0.5", test_both_files_are_saved);
  g_test_add_func ("/worksheets/adaline-key-agrees-with-a-pencil", test_adaline_by_hand);
  g_test_add_func ("/worksheets/gmdh-coefficients-are-quarters", test_gmdh_coefficients_are_round);
  g_test_add_func ("/worksheets/patterns-are-coded-like-the-cue", test_patterns_are_coded_like_the_cue);
  g_test_add_func ("/worksheets/data-and-table-have-one-target", test_data_and_table_have_one_target);
  g_test_add_func ("/worksheets/network-is-the-runs-or-a-remark-says-why", test_network_of_the_run);
  g_test_add_func ("/worksheets/typed-weights-open-the-first-variant", test_typed_weights_open_the_first_variant);
  g_test_add_func ("/worksheets/unsuitable-orders-are-refused", test_refusals);
  return g_test_run ();
}
