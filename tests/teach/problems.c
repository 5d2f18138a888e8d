#include "experiment/experiment.h"
#include "teach/exercise/problem.h"

#define N_VARIANTS 25

static Settings *
parse_options (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " =", -1);
  Settings *options = settings_new ();

  for (size_t i = 0; words[i] != NULL; i += 2)
    settings_set (options, words[i], words[i + 1]);
  return options;
}

static Problem *
make (const char *text, size_t variant, GError **error)
{
  g_autoptr (Settings) options = parse_options (text);
  const char *data = settings_get (options, "data");
  g_autoptr (Setup) setup = data != NULL ? setup_load (data, options, NULL, NULL) : NULL;
  ExerciseOrder order = { algorithm_find (settings_get (options, "algorithm"), NULL),
                          setup != NULL ? setup->dataset : NULL, options };

  return problem_make (&order, variant, NULL, error);
}

static GStrv
write_key (const Problem *problem)
{
  GStrv answers = g_new0 (char *, problem->questions->len + 1);

  for (guint i = 0; i < problem->questions->len; i++)
    answers[i] = term_write_answer (problem_question (problem, i), problem_question (problem, i)->quantity.value);
  return answers;
}

static Verdict *
judge (const Problem *problem, GStrv answers)
{
  Verdict *verdicts = g_new (Verdict, problem->questions->len);

  problem_judge (problem, (const char *const *) answers, verdicts);
  return verdicts;
}

static void
test_key_is_right (gconstpointer text)
{
  for (size_t variant = 1; variant <= N_VARIANTS; variant++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (Problem) problem = make (text, variant, &error);
      g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);

      g_assert_no_error (error);

      g_auto (GStrv) answers = write_key (problem);
      for (guint i = 0; i < problem->questions->len; i += 2)
        g_strdelimit (answers[i], ".", ',');

      g_autofree Verdict *verdicts = judge (problem, answers);
      for (guint i = 0; i < problem->questions->len; i++)
        {
          g_assert_cmpint (verdicts[i].kind, ==, VERDICT_RIGHT);
          g_assert_true (g_hash_table_add (ids, (char *) problem_question (problem, i)->id));
        }
    }
}

/* Makes each slip in turn, in the key. It is named as itself or not at all. */
static void
try_slips (const Problem *problem, GHashTable *made, GHashTable *named)
{
  g_autofree Estimate *key = g_new0 (Estimate, problem->terms->len);

  for (guint i = 0; i < problem->terms->len; i++)
    key[i].value = problem_term (problem, (int) i)->quantity.value;
  for (guint i = 0; i < problem->questions->len; i++)
    {
      const Term *question = problem_question (problem, i);
      gboolean learns = question->condition == NULL || calculate_by_hand (question->condition, key).value != 0;

      for (guint m = 0; m < question->missteps->len && learns; m++)
        {
          const Misstep *misstep = &g_array_index (question->missteps, Misstep, m);
          double value = calculate_by_hand (misstep->formula, key).value;
          g_auto (GStrv) answers = write_key (problem);

          g_assert_true (isfinite (value));
          g_free (answers[i]);
          answers[i] = term_write_answer (question, value);

          g_autofree Verdict *verdicts = judge (problem, answers);
          if (fabs (value - question->quantity.value) < 0.001 + 2 * question->doubt)
            continue;
          g_hash_table_add (made, (gpointer) misstep->slip);
          g_assert_cmpint (verdicts[i].kind, ==, VERDICT_WRONG);
          g_assert_true (verdicts[i].slip == NULL || verdicts[i].slip == misstep->slip);
          if (verdicts[i].slip != NULL)
            g_hash_table_add (named, (gpointer) misstep->slip);
        }
    }
}

static void
add_slip (gpointer slip, gpointer unused, gpointer set)
{
  g_hash_table_add (set, slip);
}

/* With inputs of ±1 a missing input looks like a wrong sign, so some slips can be told only with other data. */
static void
test_slips_are_named (gconstpointer data)
{
  const GPtrArray *orders = data;
  g_autoptr (GHashTable) made = g_hash_table_new (NULL, NULL), named = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < orders->len; i++)
    {
      g_autoptr (GHashTable) named_here = g_hash_table_new (NULL, NULL);

      for (size_t variant = 1; variant <= 6; variant++)
        {
          g_autoptr (Problem) problem = make (orders->pdata[i], variant, NULL);

          try_slips (problem, made, named_here);
        }
      g_assert_cmpuint (g_hash_table_size (named_here), >=, 3);
      g_hash_table_foreach (named_here, add_slip, named);
    }

  g_autoptr (GList) slips = g_hash_table_get_keys (made);
  for (GList *slip = slips; slip != NULL; slip = slip->next)
    if (!g_hash_table_contains (named, slip->data))
      g_error ("The slip %s is never named", ((const Slip *) slip->data)->id);
}

static const char *const other_rules[] = { "batch=2", "decay=l2 decay-rate=0.01", "decay=l1 decay-rate=0.01",
                                           "freeze-bias=on" };

static void
test_other_rules_are_refused (void)
{
  for (size_t i = 0; i < G_N_ELEMENTS (other_rules); i++)
    {
      g_autofree char *text = g_strconcat ("algorithm=backprop ", other_rules[i], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (make (text, 1, &error));
      g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_USAGE);
      g_assert_nonnull (strstr (error->message, "no questions"));
    }
}

static GStrv
key_for_run (const char *rule, gboolean *differs)
{
  g_autofree char *text = g_strconcat ("algorithm=backprop hidden=2 rate=0.5 ", rule, NULL);
  g_autoptr (Settings) given = parse_options (text);
  g_autoptr (Setup) setup = setup_load ("builtin:xor", given, NULL, NULL);
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
  g_autoptr (Snapshot) run = experiment_snapshot (experiment, 0, NULL);
  g_autoptr (Problem) problem = problem_make_for_run (run, TRUE, 1, differs, NULL);

  return write_key (problem);
}

static void
test_open_run_with_another_rule (void)
{
  gboolean differs;
  g_auto (GStrv) plain = key_for_run ("decay=none stop=never", &differs);

  g_assert_false (differs);
  for (size_t i = 0; i < G_N_ELEMENTS (other_rules); i++)
    {
      g_auto (GStrv) key = key_for_run (other_rules[i], &differs);

      g_assert_true (differs);
      g_assert_cmpstrv (key, plain);
    }
}

static void
add_case (const char *group, const char *text, GTestDataFunc test)
{
  g_autofree char *name = g_strconcat ("/problems/", group, "/", text, NULL);

  g_test_add_data_func (g_strdelimit (name, " ", ','), text, test);
}

int
main (int argc, char **argv)
{
  static const char *const orders[] = {
    "algorithm=perceptron data=builtin:iris",
    "algorithm=adaline data=builtin:concrete",
    "algorithm=madaline vote=majority hidden=3",
    "algorithm=madaline rule=mrii",
    "algorithm=backprop data=builtin:xor",
    "algorithm=backprop activation=tanh momentum=0.5 hidden=2,2",
    "algorithm=backprop activation=relu loss=cross-entropy",
    "algorithm=backprop activation=bipolar data=builtin:concrete",
    "algorithm=gmdh data=builtin:wine",
    "algorithm=hopfield data=builtin:letters order=shuffled",
    "algorithm=hamming data=builtin:letters",
    "algorithm=tracing data=builtin:letters",
  };
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_free);

  g_test_init (&argc, &argv, NULL);
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    if ((*algorithm)->recipe != NULL)
      g_ptr_array_add (all, g_strconcat ("algorithm=", (*algorithm)->learner->name, NULL));
  for (size_t i = 0; i < G_N_ELEMENTS (orders); i++)
    g_ptr_array_add (all, g_strdup (orders[i]));
  for (guint i = 0; i < all->len; i++)
    add_case ("the-key-is-right", all->pdata[i], test_key_is_right);
  g_test_add_data_func ("/problems/each-slip-is-named", all, test_slips_are_named);
  g_test_add_func ("/problems/other-rules-are-refused", test_other_rules_are_refused);
  g_test_add_func ("/problems/an-open-run-with-another-rule-says-so", test_open_run_with_another_rule);
  return g_test_run ();
}
