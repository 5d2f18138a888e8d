#include "algorithms/layered/layered-network.h"
#include "core/random.h"
#include "experiment/experiment.h"
#include "explain/calculator.h"
#include "explain/explanation.h"
#include "explain/trace.h"

#include <math.h>

/* From "builtin:NAME option=value …". */
static Experiment *
start (const char *recipe)
{
  g_auto (GStrv) words = g_strsplit_set (recipe, " =", -1);
  g_autoptr (Settings) given = settings_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (Setup) setup = NULL;

  for (size_t i = 1; words[i] != NULL; i += 2)
    settings_set (given, words[i], words[i + 1]);
  setup = setup_load (words[0], given, NULL, &error);
  g_assert_no_error (error);
  return experiment_new (setup, HISTORY_KEPT);
}

static Snapshot *
snapshot_at (const char *recipe, Position position)
{
  g_autoptr (Experiment) experiment = start (recipe);

  experiment_seek (experiment, position, NULL);
  return experiment_snapshot (experiment, SNAPSHOT_BEFORE | SNAPSHOT_RECENT, NULL);
}

static char *
formula_of (const Snapshot *snapshot, Selection selection)
{
  g_autoptr (Explanation) explanation = explanation_new (snapshot, selection);

  return formula_to_text (explanation->formula);
}

static void
assert_contains (const char *text, const char *part)
{
  if (text == NULL || strstr (text, part) == NULL)
    g_error ("“%s” lacks “%s”", text, part);
}

/* The value of one unit in the last place of a written number. */
static double
last_place (const char *number)
{
  const char *point = strchr (number, '.'), *power = strstr (number, "×");
  g_autofree char *unit = g_strconcat ("1", power, NULL);

  return calculate (unit) / pow (10, point != NULL ? (double) strspn (point + 1, "0123456789") : 0);
}

/* Lines that only repeat a value, or that stand for a sum too long to write. */
static gboolean
may_lack_numbers (const FormulaLine *line)
{
  return line->symbols == NULL || strpbrk (line->symbols, " ") == NULL || strstr (line->symbols, "Σ (t") != NULL
         || fabs (calculate (line->result)) < 1e-9;
}

static size_t
check_explanation (const Snapshot *snapshot, Selection selection)
{
  g_autoptr (Explanation) explanation = explanation_new (snapshot, selection);
  g_autofree char *text = formula_to_text (explanation->formula);
  size_t n_lit = 0, n_checked = 0;

  for (guint i = 0; i < explanation->code->len; i++)
    n_lit += g_array_index (explanation->code, CodeLine, i).is_lit;
  g_assert_cmpuint (n_lit, ==, !snapshot->is_probe);
  g_assert_nonnull (explanation->formula->title);
  g_assert_cmpuint (explanation->formula->lines->len, >, 0);
  if (strstr (text, "—") != NULL)
    g_error ("A value is missing in\n%s", text);

  for (guint i = 0; i < explanation->formula->lines->len; i++)
    {
      const FormulaLine *line = &g_array_index (explanation->formula->lines, FormulaLine, i);

      if (line->result == NULL || (line->numbers == NULL && may_lack_numbers (line)))
        continue;
      if (line->numbers == NULL
          || !(fabs (calculate (line->numbers) - calculate (line->result)) < last_place (line->result) / 2))
        g_error ("A calculator does not get line %u of\n%s", i + 1, text);
      n_checked++;
    }
  return n_checked;
}

static Selection
draw_selection (const Snapshot *snapshot, Random *random)
{
  const Network *network = snapshot->now->network;
  int layer = (int) random_below (random, network->n_layers);

  /* One past the end, now and then: a selection left over from another network. */
  return (Selection){ random_below (random, 3), layer, (int) random_below (random, network->layers[layer].n_units + 1),
                      (int) random_below (random, network->layers[layer].n_inputs + 2) - 1 };
}

static void
test_calculator_agrees (gconstpointer recipe)
{
  g_autoptr (Experiment) experiment = start (recipe);
  Random random = random_new (g_str_hash (recipe), RANDOM_EXERCISE, 0);
  const Dataset *dataset = experiment_setup (experiment)->dataset;
  g_autofree double *raw = g_new (double, dataset->pipeline->n_columns);
  size_t n_checked = 0;

  pipeline_decode (dataset->pipeline, samples_inputs (dataset->train, 1), raw);
  for (int step = 0; step <= 160; step++)
    {
      g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
      g_autoptr (Snapshot) probe = step % 20 == 0 ? snapshot_probe (snapshot, raw) : NULL;

      n_checked += check_explanation (snapshot, (Selection){ 0 });
      n_checked += check_explanation (snapshot, draw_selection (snapshot, &random));
      if (probe != NULL)
        n_checked += check_explanation (probe, draw_selection (snapshot, &random));

      if (step == 159)
        experiment_run (experiment, (Until){ UNTIL_END }, NULL);
      else
        experiment_step (experiment, step > 60 && step % 10 == 0 ? GRAIN_EPOCH : GRAIN_PHASE, NULL);
    }
  g_assert_cmpuint (n_checked, >, 20);
}

/* Worked by hand: the first row of AND makes every weight 1, so the second, (1, −1) with t = −1, is a mistake. */
static void
test_perceptron_update (void)
{
  g_autoptr (Snapshot) snapshot = snapshot_at ("builtin:and algorithm=perceptron coding=bipolar", 4);
  g_autofree char *text = formula_of (snapshot, (Selection){ 0 });
  g_autofree char *status = explain_status (snapshot);
  g_autofree char *next = explain_next (snapshot, GRAIN_EPOCH);

  assert_contains (text, "new w₁ = w₁ + α · t · x₁ = 1 + 1 · (−1) · 1 = 0");
  assert_contains (text, "new b = b + α · t = 1 + 1 · (−1) = 0");
  g_assert_cmpstr (status, ==, "Epoch 1 · sample 2 of 4 · update");
  g_assert_cmpstr (next, ==, "Finish this epoch");
}

static void
assert_stop (const char *recipe, const char *reason, const char *remedy)
{
  g_autoptr (Snapshot) end = snapshot_at (recipe, POSITION_END);
  g_autofree char *advice = NULL;
  g_autofree char *stop = explain_stop (end, &advice);
  g_autofree char *formula = formula_of (end, (Selection){ 0 });

  assert_contains (stop, reason);
  assert_contains (advice, remedy);
  g_assert_null (strstr (formula, "nan"));
}

static void
test_stops (void)
{
  g_autoptr (Snapshot) midway = snapshot_at ("builtin:xor algorithm=perceptron", 3);

  g_assert_null (explain_stop (midway, NULL));
  assert_stop ("builtin:xor algorithm=perceptron", "no line separates the classes", "Madaline");
  assert_stop ("builtin:and algorithm=perceptron", "without a mistake", "XOR");
  assert_stop ("builtin:xor algorithm=perceptron derive=products", "without a mistake", "derived inputs");
  assert_stop ("builtin:or algorithm=adaline rate=5", "diverged", "smaller learning rate");
  assert_stop ("builtin:curve algorithm=backprop rate=900", "diverged", "such as 0.02");
  assert_stop ("builtin:xor algorithm=backprop epochs=3", "limit of 3 epochs", " ");
  assert_stop ("builtin:moons algorithm=backprop points=80 noise=0.4 test=0.5 seed=4 activation=relu hidden=16,16 "
               "rate=0.05 epochs=3000 stop=never",
               "limit", "overfits");
  assert_stop ("builtin:circle algorithm=backprop epochs=30 stop=never", "limit", "Raise the epoch limit");
  assert_stop ("builtin:circle algorithm=perceptron", "no more gain", "Madaline");
}

/* Least squares on bipolar OR is w₁ = w₂ = b = ½, and at α = 0.1 the largest change by a sample stays at 1/17. */
static void
test_adaline_end (void)
{
  g_autoptr (Snapshot) end = snapshot_at ("builtin:or algorithm=adaline rate=0.1", POSITION_END);
  g_autofree char *text = formula_of (end, (Selection){ 0 });
  g_autofree char *comparison = explain_comparison (end);

  assert_contains (text, "0.0588 in this sample");
  assert_contains (text, "over the last epoch");
  assert_contains (text, "Least squares gives w₁ = 0.5;  w₂ = 0.5;  b = 0.5");
  assert_contains (comparison, "error of 0.25");
}

static void
test_least_squares_has_no_noise (void)
{
  g_autoptr (Snapshot) end = snapshot_at ("builtin:concrete algorithm=adaline epochs=1", POSITION_END);
  g_autofree char *comparison = explain_comparison (end);

  assert_contains (comparison, "b = 0,");
}

static void
test_next_names_the_rule (void)
{
  g_autoptr (Snapshot) trials = snapshot_at ("builtin:parity algorithm=madaline rule=mrii", 3);
  g_autoptr (Snapshot) nudges = snapshot_at ("builtin:xor algorithm=madaline rule=mriii", 2);
  g_autofree char *trial = explain_next (trials, GRAIN_PHASE), *nudge = explain_next (nudges, GRAIN_PHASE);

  g_assert_cmpstr (trial, ==, "Next: another trial");
  g_assert_cmpstr (nudge, ==, "Next: nudge the nets");
}

static void
test_edit (void)
{
  g_autoptr (Experiment) experiment = start ("builtin:and algorithm=perceptron");
  g_autoptr (Snapshot) snapshot = NULL;
  g_autofree char *text = NULL;

  g_assert_true (experiment_edit (experiment, &(Edit){ EDIT_WEIGHT, 0, 0, 1, -2.5 }, 1, NULL));
  snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
  text = formula_of (snapshot, (Selection){ 0 });
  assert_contains (text, "w₂ = −2.5  It was 0.");
}

static gboolean
collect (const GString *piece, gpointer text, GError **error)
{
  g_string_append (text, piece->str);
  return TRUE;
}

static GString *
whole_trace (const Snapshot *snapshot, Selection selection)
{
  GString *csv = g_string_new (NULL);

  g_assert_true (trace_write (snapshot, selection, collect, csv, NULL, NULL));
  return csv;
}

static void
test_trace (void)
{
  g_autoptr (Snapshot) snapshot = snapshot_at ("builtin:and algorithm=perceptron coding=bipolar", 5);
  g_autoptr (GString) csv = whole_trace (snapshot, (Selection){ 0 });
  g_autoptr (Trace) recent = trace_new_recent (snapshot, (Selection){ 0 });

  g_assert_cmpstr (csv->str, ==,
                   "Epoch,Sample,x₁,x₂,net,y,t,Δw₁,Δw₂,Δb,w₁,w₂,b\n"
                   "1,1,1,1,0,0,1,1,1,1,1,1,1\n"
                   "1,2,1,-1,1,1,-1,-1,1,-1,0,2,0\n");
  g_assert_cmpuint (recent->rows->len, ==, 2);
  g_assert_cmpuint (recent->header->cells->len, ==, 13);
}

static void
test_trace_of_large_network (void)
{
  g_autoptr (Snapshot) snapshot = snapshot_at ("builtin:wine algorithm=backprop", 9);
  g_autoptr (GString) csv = whole_trace (snapshot, (Selection){ SELECTED_NEURON, 0, 4 });

  assert_contains (csv->str, "x₁₃,net(h₅),h₅,δ(h₅),Δw₅₁,");
  g_assert_null (strstr (csv->str, "h₄"));
}

int
main (int argc, char **argv)
{
  static const char *const recipes[] = {
    "builtin:xor algorithm=perceptron",
    "builtin:iris algorithm=perceptron rate=0.3",
    "builtin:or algorithm=adaline",
    "builtin:wine algorithm=adaline",
    "builtin:curve algorithm=adaline",
    "builtin:xor algorithm=madaline vote=or hidden=2",
    "builtin:parity algorithm=madaline hidden=2 epochs=60",
    "builtin:iris algorithm=madaline hidden=9",
    "builtin:parity algorithm=madaline rule=mrii",
    "builtin:iris algorithm=madaline rule=mrii",
    "builtin:xor algorithm=madaline rule=mriii epochs=300",
    "builtin:iris algorithm=madaline rule=mriii epochs=30",
    "builtin:xor algorithm=backprop",
    "builtin:xor algorithm=backprop activation=bipolar momentum=0.9 epochs=99",
    "builtin:moons algorithm=backprop activation=tanh hidden=3,2 batch=16 decay=l2 epochs=30",
    "builtin:curve algorithm=backprop activation=relu decay=l1 freeze-bias=on momentum=0.5 epochs=30",
    "builtin:iris algorithm=backprop output=softmax hidden=7 epochs=30",
    "builtin:circle algorithm=backprop loss=cross-entropy activation=linear output=logistic epochs=30",
    "builtin:blobs algorithm=backprop hidden=2 points=40",
  };

  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (recipes); i++)
    {
      g_autofree char *name = g_strconcat ("/weighted/calculator-gets-the-shown-result/", recipes[i], NULL);

      g_test_add_data_func (g_strdelimit (name, " ", ','), recipes[i], test_calculator_agrees);
    }
  g_test_add_func ("/weighted/perceptron-update-reads-like-the-textbook", test_perceptron_update);
  g_test_add_func ("/weighted/every-stop-has-a-reason-and-advice", test_stops);
  g_test_add_func ("/weighted/adaline-ends-with-both-changes-and-least-squares", test_adaline_end);
  g_test_add_func ("/weighted/least-squares-bias-of-centred-data-is-0", test_least_squares_has_no_noise);
  g_test_add_func ("/weighted/next-names-what-madaline-will-do", test_next_names_the_rule);
  g_test_add_func ("/weighted/edit-shows-the-old-value", test_edit);
  g_test_add_func ("/trace/has-a-row-for-each-finished-sample", test_trace);
  g_test_add_func ("/trace/follows-one-neuron-of-a-large-network", test_trace_of_large_network);
  return g_test_run ();
}
