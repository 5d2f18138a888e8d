#include "dataset/table/formula-table.h"

#include "core/random.h"
#include "dataset/table/expression.h"

#include <math.h>

#define MAX_VARIABLES 16
#define ROWS_BETWEEN_REPORTS 4096

static const char *
name_result (const Expression *formula, const char *text)
{
  const char *const names[] = { formula->result, expression_is_boolean (text) ? "t" : "y", "z", "f" };

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i] != NULL && !g_ptr_array_find_with_equal_func (formula->variables, names[i], g_str_equal, NULL))
      return names[i];
  return "f()";
}

static Table *
table_for (const Expression *formula, const char *text, size_t n_rows)
{
  size_t n_inputs = formula->variables->len;
  Table *table = table_new (text, n_rows, n_inputs + 1);

  table->has_header = TRUE;
  for (size_t i = 0; i <= n_inputs; i++)
    table->columns[i] =
        (Column){ .name = g_strdup (i < n_inputs ? formula->variables->pdata[i] : name_result (formula, text)),
                  .declared = i < n_inputs ? DECLARED_INPUT : DECLARED_TARGET,
                  .numbers = g_new (double, n_rows) };
  return table;
}

/* From all true down, as the built-in gates are. */
static Table *
list_truths (Expression *formula, const char *text, const Settings *settings)
{
  size_t n_inputs = formula->variables->len;
  Table *table = table_for (formula, text, (size_t) 1 << n_inputs);
  double off = settings_is (settings, "coding", "bipolar") ? -1 : 0;

  for (size_t row = 0; row < table->n_rows; row++)
    {
      for (size_t i = 0; i < n_inputs; i++)
        {
          formula->values[i] = (row >> (n_inputs - 1 - i) & 1) == 0;
          table->columns[i].numbers[row] = formula->values[i] != 0 ? 1 : off;
        }
      table->columns[n_inputs].numbers[row] = expression_evaluate (formula) != 0 ? 1 : off;
    }
  return table;
}

static double
read_bound (const char *text)
{
  g_autoptr (Expression) bound = expression_new (text, NULL, NULL);

  return bound != NULL && bound->variables->len == 0 ? expression_evaluate (bound) : NAN;
}

/* @bounds gets a low and a high for each variable. */
static gboolean
read_range (const char *text, size_t n_variables, double *bounds, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  const char *separator = g_regex_match_simple ("\\.\\.|[:;…]", valid, 0, 0) ? "\\.\\.|[:;…]" : ",";
  g_auto (GStrv) parts = g_regex_split_simple (separator, valid, 0, 0);
  size_t count = g_strv_length (parts);
  gboolean is_sound = count == 2 || count == 2 * n_variables;

  for (size_t i = 0; is_sound && i < 2 * n_variables; i += 2)
    {
      bounds[i] = read_bound (parts[i % count]);
      bounds[i + 1] = read_bound (parts[(i + 1) % count]);
      is_sound = bounds[i] < bounds[i + 1] && isfinite (bounds[i + 1] - bounds[i]);
    }
  return is_sound
         || fail (error, CHALKNET_ERROR_USAGE,
                  _ ("Write the range from low to high, as 0..2*pi, or one for each variable, as 0..1; -5..5."))
         || error_point_at (error, "range");
}

/* Noise would spoil the classes that a comparison gives, so there it moves the points. */
static void
add_noise (Table *table, double deviation, Random *random)
{
  size_t n_inputs = table->n_columns - 1;
  const double *results = table->columns[n_inputs].numbers;
  gboolean has_classes = TRUE;

  for (size_t row = 0; row < table->n_rows; row++)
    has_classes &= results[row] == 0 || results[row] == 1;
  for (size_t i = has_classes ? 0 : n_inputs; i < n_inputs + !has_classes; i++)
    for (size_t row = 0; row < table->n_rows; row++)
      table->columns[i].numbers[row] += deviation * random_normal (random);
}

/* One variable goes in equal steps, and several are drawn at random. */
static Table *
sample (Expression *formula, const char *text, const Settings *settings, Progress *progress, GError **error)
{
  size_t n_inputs = formula->variables->len, n_points = (size_t) settings_get_number (settings, "points", 0);
  Random random = random_new ((guint64) settings_get_number (settings, "seed", 1), RANDOM_GENERATED_DATA, 0);
  double bounds[2 * MAX_VARIABLES] = { 0 };

  if (!read_range (settings_get (settings, "range"), n_inputs, bounds, error))
    return NULL;

  g_autoptr (Table) table = table_for (formula, text, n_points);
  table->n_rows = 0;
  for (size_t point = 0; point < n_points; point++)
    {
      double along = (double) point / (double) (n_points - 1);

      if (point % ROWS_BETWEEN_REPORTS == 0 && !progress_report (progress, along, error))
        return NULL;
      for (size_t i = 0; i < n_inputs; i++)
        table->columns[i].numbers[table->n_rows] = formula->values[i] =
            n_inputs == 1 ? bounds[0] * (1 - along) + bounds[1] * along
                          : random_uniform (&random, bounds[2 * i], bounds[2 * i + 1]);
      table->columns[n_inputs].numbers[table->n_rows] = expression_evaluate (formula);
      table->n_rows += isfinite (table->columns[n_inputs].numbers[table->n_rows]) != 0;
    }

  size_t n_lost = n_points - table->n_rows;
  if (table->n_rows == 0)
    return (void) (fail (error, CHALKNET_ERROR_DATA, _ ("The formula has no value in this range. Choose another."))
                   || error_point_at (error, "range")),
           NULL;
  if (n_lost > 0)
    notes_add (table->notes,
               ngettext ("The formula has no value at %zu point, which is left out.",
                         "The formula has no value at %zu points, which are left out.", n_lost),
               n_lost);
  add_noise (table, settings_get_number (settings, "noise", 0), &random);
  return g_steal_pointer (&table);
}

Table *
formula_table_new (const char *text, const Settings *settings, Progress *progress, GError **error)
{
  g_autoptr (Expression) formula = expression_new (text, NULL, error);

  if (formula == NULL)
    return NULL;
  if (formula->variables->len == 0 || formula->variables->len > MAX_VARIABLES)
    return fail (error, CHALKNET_ERROR_DATA, _ ("A formula needs from 1 to %d variables, such as x."), MAX_VARIABLES),
           NULL;
  return expression_is_boolean (text) ? list_truths (formula, text, settings)
                                      : sample (formula, text, settings, progress, error);
}
