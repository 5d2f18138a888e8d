/* The key on paper is an exercise's trace table, and that of practice and homework is its Problem. They must agree. */
#include "teach/exercise/problem.h"

#define N_VARIANTS 20

/* The cell that answers @question; NULL if the table has none. */
typedef const TraceCell *(*Locator) (const Trace *trace, const Term *question);

static const TraceCell *
cell_at (const Trace *trace, guint row, guint column)
{
  g_assert_cmpuint (row, <, trace->rows->len);
  return &g_array_index (((const TraceRow *) trace->rows->pdata[row])->cells, TraceCell, column);
}

static const TraceCell *
cell_under (const Trace *trace, guint row, const char *heading)
{
  for (guint column = 0; column < trace->header->cells->len; column++)
    if (g_str_equal (g_array_index (trace->header->cells, TraceCell, column).heading, heading))
      return cell_at (trace, row, column);
  return NULL;
}

/* "x₁, x₂" as "x1 x2". */
static char *
plain_text (const TraceCell *cell)
{
  GString *text = g_string_new (NULL);
  g_autofree char *plain = g_utf8_normalize (cell->text, -1, G_NORMALIZE_NFKC);

  g_string_replace (g_string_append (text, plain), ",", "", 0);
  g_string_replace (text, "—", "none", 0);
  return g_string_free (text, FALSE);
}

static const TraceCell *
locate_by_sample (const Trace *trace, const Term *question)
{
  return question->n_options == 0 ? cell_under (trace, question->step, question->quantity.name.text) : NULL;
}

static const TraceCell *
locate_by_pair (const Trace *trace, const Term *question)
{
  for (guint row = 0; row < trace->rows->len; row++)
    {
      g_autofree char *a = plain_text (cell_under (trace, row, "a")), *b = plain_text (cell_under (trace, row, "b"));
      g_autofree char *prefix = g_strconcat ("1.", a, b, ".", NULL);

      if (!g_str_has_prefix (question->id, prefix))
        continue;

      const char *name = question->id + strlen (prefix);
      g_autofree char *heading = *name == 'y' ? g_strconcat ("y in row ", name + 1, NULL) : g_strdup (name);
      return cell_under (trace, row, heading);
    }
  return NULL;
}

static const TraceCell *
locate_in_sweep (const Trace *trace, const Term *question)
{
  guint unit = (guint) question->quantity.unit, row = 0;

  if (question->step == 0)
    return NULL;
  if (question->quantity.kind != QUANTITY_LOSS)
    return cell_under (trace, unit, question->quantity.kind == QUANTITY_NET ? "net" : question->quantity.name.text);
  while (row + 1 < trace->rows->len && cell_under (trace, row + 1, "Sweep")->number == 1)
    row++;
  return cell_under (trace, row, "E");
}

static const TraceCell *
locate_by_round (const Trace *trace, const Term *question)
{
  guint round = g_str_has_prefix (question->id, "1.round") ? g_ascii_digit_value (question->id[strlen ("1.round")]) : 0;

  return question->n_options == 0 ? cell_at (trace, round, 1 + question->quantity.unit) : NULL;
}

static const TraceCell *
locate_for_last_pattern (const Trace *trace, const Term *question)
{
  return g_strv_contains (WORDS ("1.struck", "1.reused"), question->id)
             ? cell_under (trace, trace->rows->len - 1, question->title)
             : NULL;
}

/* An algorithm that is not listed has a row for each step, and a column for each number that is asked. */
static const struct
{
  const char *algorithm;
  Locator locate;
  guint n_least; /* of the questions that its table answers */
} layouts[] = {
  { "gmdh", locate_by_pair, 12 },
  { "hopfield", locate_in_sweep, 11 },
  { "hamming", locate_by_round, 6 },
  { "tracing", locate_for_last_pattern, 2 },
};

static void
compare_keys (const Exercise *exercise, const Problem *problem)
{
  Locator locate = locate_by_sample;
  guint n_compared = 0, n_least = 0;

  for (guint i = 0; i < problem->questions->len; i++)
    n_least += problem_question (problem, i)->n_options == 0;
  for (size_t i = 0; i < G_N_ELEMENTS (layouts); i++)
    if (g_str_equal (layouts[i].algorithm, exercise->answer->setup->type->name))
      {
        locate = layouts[i].locate;
        n_least = layouts[i].n_least;
      }
  for (guint i = 0; i < problem->questions->len; i++)
    {
      const Term *question = problem_question (problem, i);
      const TraceCell *cell = locate (exercise->trace, question);

      n_compared += cell != NULL;
      if (cell != NULL && question->n_options == 0)
        g_assert_cmpfloat_with_epsilon (cell->number, question->quantity.value, 1e-9);
      else if (cell != NULL)
        {
          g_autofree char *printed = plain_text (cell), *key = term_write_answer (question, question->quantity.value);

          g_assert_cmpstr (printed, ==, key);
        }
    }
  g_assert_cmpuint (n_compared, >=, n_least);
}

static void
test_keys_agree (gconstpointer algorithm)
{
  g_autoptr (Settings) options = settings_new ();
  g_autoptr (GPtrArray) exercises =
      exercises_make (&(ExerciseOrder){ algorithm, NULL, options, N_VARIANTS }, NULL, NULL, NULL);
  guint n_posed = 0;

  for (guint i = 0; i < exercises->len; i++)
    {
      /* One that hangs on the last bit of a sum has no problem. */
      g_autoptr (Problem) problem = problem_new (exercises->pdata[i], NULL);

      if (problem != NULL)
        compare_keys (exercises->pdata[i], problem);
      n_posed += problem != NULL;
    }
  g_assert_cmpuint (n_posed, >=, N_VARIANTS - 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    if ((*algorithm)->recipe != NULL)
      {
        g_autofree char *name = g_strconcat ("/paper-keys/", (*algorithm)->learner->name, NULL);

        g_test_add_data_func (name, *algorithm, test_keys_agree);
      }
  return g_test_run ();
}
