#include "model/formula-writer.h"

#include "core/number-text.h"
#include "dataset/table/marks.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define NUMBER_FORMAT "%.10g"

/* A quantity this many of its spreads away from zero is measured from a value near it, or the printed digits would
 * cancel. */
#define FAR_FROM_ZERO 100

/* A quantity whose spread is past this many powers of ten either way is measured in a unit of its own size, or the
 * coefficient of a square would overflow. */
#define EXTREME_DECADES 50

static const struct
{
  const char *call, *definition;
} functions[] = {
  { "logistic(", "logistic(v) = 1 / (1 + exp(-v))" },
  { "bipolar(", "bipolar(v) = 2 / (1 + exp(-v)) - 1" },
  { "relu(", "relu(v) = max(0, v)" },
  { "sign(", "sign(v) = [v >= 0] - [v < 0]" },
  { "step(", "step(v) = [v >= 0]" },
  { "band(", "band(v, t) = [v > t] - [v < -t]" },
  { "clamp(", "clamp(v, a, b) = min(max(v, a), b)" },
};

struct FormulaWriter
{
  const Typesetter *typesetter;
  const Pipeline *pipeline;
  GString *body;
  GStringChunk *patterns;
  ScaledSymbol *inputs, *outputs;
  size_t n_variables;
  GHashTable *variables; /* their symbols, by their definitions */
  gboolean is_used[G_N_ELEMENTS (functions)];
  gboolean uses_brackets;
  const char *waiting_heading; /* it is written with the first line below it */
};

/* Declares `text`, printed from the arguments after @format. */
#define PRINT_ARGUMENTS(format)                                                                                        \
  va_list arguments;                                                                                                   \
  va_start (arguments, format);                                                                                        \
  g_autofree char *text = g_strdup_vprintf (format, arguments);                                                        \
  va_end (arguments)

const char *
formula_symbol (FormulaWriter *self, const char *pattern, ...)
{
  PRINT_ARGUMENTS (pattern);
  return g_string_chunk_insert (self->patterns, text);
}

const char *
formula_name (FormulaWriter *self, const char *text)
{
  g_autofree char *quoted = quote_name (text);

  return formula_symbol (self, "%c%s%c", NAME_OPEN, quoted, NAME_CLOSE);
}

/* A category or a class is always in quotes, which tells it from a column. */
static const char *
formula_label (FormulaWriter *self, const char *text)
{
  g_autofree char *escaped = escape_invisible (text, "\"\\");

  return formula_symbol (self, "%c\"%s\"%c", NAME_OPEN, escaped, NAME_CLOSE);
}

static NumberText
print_number (double value)
{
  NumberText number;

  g_ascii_formatd (number.text, sizeof number.text, NUMBER_FORMAT, value + 0.0);
  return number;
}

const char *
formula_number (FormulaWriter *self, double value)
{
  return g_string_chunk_insert (self->patterns, print_number (value).text);
}

static const char *
new_variable (FormulaWriter *self)
{
  return formula_symbol (self, "u_{%zu}", ++self->n_variables);
}

const char *
formula_define (FormulaWriter *self, const char *pattern, ...)
{
  PRINT_ARGUMENTS (pattern);
  const char *symbol = g_hash_table_lookup (self->variables, text);

  if (symbol == NULL)
    {
      symbol = new_variable (self);
      formula_add_math (self, "%s = %s", symbol, text);
      g_hash_table_insert (self->variables, g_steal_pointer (&text), (gpointer) symbol);
    }
  return symbol;
}

static void
append_term (GString *sum, double weight, const char *symbol)
{
  NumberText size = print_number (fabs (weight));

  if (weight == 0)
    return;
  g_string_append (sum, sum->len == 0 ? (weight < 0 ? "-" : "") : weight < 0 ? " - " : " + ");
  if (symbol == NULL || !g_str_equal (size.text, "1"))
    g_string_append (g_string_append (sum, size.text), symbol != NULL ? " * " : "");
  g_string_append (sum, symbol != NULL ? symbol : "");
}

const char *
formula_sum (FormulaWriter *self, double constant, const double *weights, const char *const *symbols, size_t count)
{
  g_autoptr (GString) sum = g_string_new (NULL);

  append_term (sum, constant, NULL);
  for (size_t i = 0; i < count; i++)
    append_term (sum, weights[i], symbols[i]);
  return g_string_chunk_insert (self->patterns, sum->len > 0 ? sum->str : "0");
}

const char *
formula_difference (FormulaWriter *self, const char *symbol, double amount)
{
  return amount == 0
             ? symbol
             : formula_symbol (self, "%s %c %s", symbol, amount < 0 ? '+' : '-', print_number (fabs (amount)).text);
}

const Pipeline *
formula_pipeline (const FormulaWriter *self)
{
  return self->pipeline;
}

ScaledSymbol
formula_input (const FormulaWriter *self, size_t input)
{
  return self->inputs[input];
}

ScaledSymbol
formula_output (const FormulaWriter *self, size_t output)
{
  return self->outputs[output];
}

void
formula_add_heading (FormulaWriter *self, const char *text)
{
  self->waiting_heading = g_string_chunk_insert (self->patterns, text);
}

static GString *
begin_line (FormulaWriter *self)
{
  if (self->waiting_heading != NULL)
    self->typesetter->heading (self->body, g_steal_pointer (&self->waiting_heading));
  return self->body;
}

void
formula_add_sentence (FormulaWriter *self, const char *format, ...)
{
  PRINT_ARGUMENTS (format);
  self->typesetter->sentence (begin_line (self), text);
}

void
formula_add_math (FormulaWriter *self, const char *pattern, ...)
{
  PRINT_ARGUMENTS (pattern);
  for (size_t i = 0; i < G_N_ELEMENTS (functions); i++)
    self->is_used[i] |= strstr (text, functions[i].call) != NULL;
  self->uses_brackets |= strchr (text, '[') != NULL;
  self->typesetter->equation (begin_line (self), text);
}

void
formula_add_class_rule (FormulaWriter *self, const char *const *deciders, double threshold)
{
  char *const *classes = self->pipeline->classes;

  formula_add_heading (self, _ ("Class"));
  if (self->pipeline->n_classes == 2)
    {
      formula_add_sentence (self, _ ("The class is the one whose condition holds."));
      formula_add_math (self, "%s : %s < %s", formula_label (self, classes[0]), deciders[0],
                        print_number (threshold).text);
      formula_add_math (self, "%s : %s >= %s", formula_label (self, classes[1]), deciders[0],
                        print_number (threshold).text);
      return;
    }
  formula_add_sentence (self, _ ("The class is the one whose value is the largest."));
  for (size_t i = 0; i < self->pipeline->n_classes; i++)
    formula_add_math (self, "%s : %s", formula_label (self, classes[i]), deciders[i]);
}

static double
unit_for (double scale)
{
  double decades = round (log10 (fabs (scale)));

  return isfinite (decades) && fabs (decades) > EXTREME_DECADES ? pow (10, fmin (decades, DBL_MAX_10_EXP)) : 1;
}

static ScaledSymbol
define_number (FormulaWriter *self, const Feature *feature)
{
  const PipelineColumn *column = &self->pipeline->columns[feature->source];
  ScaledSymbol quantity = { formula_name (self, feature->name), feature->offset, feature->scale };

  if (column->high > column->low && fabs (column->low) > FAR_FROM_ZERO * (column->high - column->low))
    {
      quantity.offset -= column->low;
      quantity.symbol = formula_define (self, "%s %c %s", quantity.symbol, column->low < 0 ? '+' : '-',
                                        number_exact (fabs (column->low)).text);
    }

  double unit = unit_for (quantity.scale);
  if (unit == 1)
    return quantity;
  return (ScaledSymbol){ formula_define (self, "%s / %s", quantity.symbol, print_number (unit).text),
                         quantity.offset / unit, quantity.scale / unit };
}

/* An earlier input as the network sees it, fit to be a factor. */
static const char *
scaled_input (FormulaWriter *self, size_t input)
{
  ScaledSymbol quantity = self->inputs[input];
  double weight = 1 / quantity.scale;

  if (quantity.offset == 0 && quantity.scale == 1)
    return quantity.symbol;
  return formula_symbol (self, "(%s)", formula_sum (self, -quantity.offset * weight, &weight, &quantity.symbol, 1));
}

static ScaledSymbol
define_input (FormulaWriter *self, const Feature *feature)
{
  const char *symbol;

  if (feature->kind == FEATURE_NUMBER)
    return define_number (self, feature);
  if (feature->kind == FEATURE_DIFFERENCE)
    {
      symbol = formula_define (self, "%s - L", formula_name (self, self->pipeline->columns[feature->source].name));
      return (ScaledSymbol){ symbol, feature->offset, feature->scale };
    }
  if (feature->kind == FEATURE_CATEGORY)
    {
      const PipelineColumn *column = &self->pipeline->columns[feature->source];

      symbol = formula_symbol (self, "[%s = %s]", formula_name (self, column->name),
                               formula_label (self, column->categories[feature->other]));
      return (ScaledSymbol){ symbol, feature->offset, feature->scale };
    }

  const char *source = scaled_input (self, feature->source);
  if (feature->kind == FEATURE_PRODUCT)
    symbol = formula_define (self, "%s * %s", source, scaled_input (self, feature->other));
  else
    symbol = formula_define (self, feature->kind == FEATURE_SQUARE ? "%s^2" : "sin(%s)", source);
  return (ScaledSymbol){ symbol, feature->offset, feature->scale };
}

static gboolean
needs_own_variable (const PipelineTarget *target)
{
  return fabs (target->offset) > FAR_FROM_ZERO * target->scale || unit_for (target->scale) != 1;
}

static ScaledSymbol
name_output (FormulaWriter *self, size_t output)
{
  const char *name = pipeline_output_name (self->pipeline, output);

  if (self->pipeline->classes != NULL)
    return (ScaledSymbol){ formula_symbol (self, "score(%s)", formula_label (self, name)), 0, 1 };

  const PipelineTarget *target = &self->pipeline->targets[output];
  if (pipeline_is_relative (self->pipeline))
    return (ScaledSymbol){ new_variable (self), target->offset / unit_for (target->scale),
                           target->scale / unit_for (target->scale) };
  if (needs_own_variable (target))
    return (ScaledSymbol){ new_variable (self), 0, target->scale / unit_for (target->scale) };
  return (ScaledSymbol){ formula_name (self, name), target->offset, target->scale };
}

FormulaWriter *
formula_writer_new (const Typesetter *typesetter, const Pipeline *pipeline)
{
  FormulaWriter *self = g_new0 (FormulaWriter, 1);

  self->typesetter = typesetter;
  self->pipeline = pipeline;
  self->body = g_string_new (NULL);
  self->patterns = g_string_chunk_new (4096);
  self->variables = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->inputs = g_new0 (ScaledSymbol, pipeline->n_features);
  self->outputs = g_new0 (ScaledSymbol, pipeline_n_outputs (pipeline));

  formula_add_heading (self, _ ("Inputs"));
  if (pipeline_is_relative (pipeline))
    {
      formula_add_sentence (self, _ ("The network works with differences from the last value, L."));
      formula_add_math (self, "L = %s", formula_name (self, pipeline->columns[0].name));
    }
  for (size_t i = 0; i < pipeline->n_features; i++)
    self->inputs[i] = define_input (self, &pipeline->features[i]);
  for (size_t i = 0; i < pipeline_n_outputs (pipeline); i++)
    self->outputs[i] = name_output (self, i);
  return self;
}

static void
add_targets (FormulaWriter *self)
{
  for (size_t i = 0; self->pipeline->classes == NULL && i < self->pipeline->n_targets; i++)
    {
      const PipelineTarget *target = &self->pipeline->targets[i];
      double unit = unit_for (target->scale);

      if (pipeline_is_relative (self->pipeline))
        formula_add_math (self, "%s = L + %s", formula_name (self, target->name),
                          formula_sum (self, 0, &unit, &self->outputs[i].symbol, 1));
      else if (needs_own_variable (target))
        formula_add_math (self, "%s = %s + %s", formula_name (self, target->name), number_exact (target->offset).text,
                          formula_sum (self, 0, &unit, &self->outputs[i].symbol, 1));
    }
}

static void
add_functions (FormulaWriter *self)
{
  formula_add_heading (self, _ ("Notation"));
  for (size_t i = 0; i < G_N_ELEMENTS (functions); i++)
    if (self->is_used[i])
      formula_add_math (self, "%s", functions[i].definition);
  if (self->uses_brackets)
    formula_add_sentence (self, _ ("A condition in square brackets is 1 when it holds, and otherwise 0."));
}

static void
add_codes (FormulaWriter *self)
{
  gboolean has_heading = FALSE;

  for (const PipelineColumn *column = self->pipeline->columns;
       column < self->pipeline->columns + self->pipeline->n_columns; column++)
    {
      g_autoptr (GArray) codes = marks_get_codes (column->categories == NULL ? column->missing : NULL);

      for (guint i = 0; i < codes->len; i++, has_heading = TRUE)
        {
          if (!has_heading)
            formula_add_heading (self, _ ("Codes that stand for a missing value"));
          formula_add_math (self, "%s : %s", formula_name (self, column->name),
                            number_exact (g_array_index (codes, double, i)).text);
        }
    }
}

static void
add_fills (FormulaWriter *self)
{
  formula_add_heading (self, _ ("In place of a missing value"));
  for (size_t i = 0; i < self->pipeline->n_columns; i++)
    {
      const PipelineColumn *column = &self->pipeline->columns[i];
      gboolean needs_all_digits = fabs (column->fill) > FAR_FROM_ZERO * (column->high - column->low);

      if (column->lag > 1 && pipeline_is_relative (self->pipeline))
        formula_add_math (self, "%s : L", formula_name (self, column->name));
      else if (column->categories == NULL)
        formula_add_math (self, "%s : %s", formula_name (self, column->name),
                          needs_all_digits ? number_exact (column->fill).text : print_number (column->fill).text);
    }
}

GString *
formula_writer_finish (FormulaWriter *self, const char *title)
{
  add_targets (self);
  add_functions (self);
  add_fills (self);
  add_codes (self);

  GString *document = self->typesetter->document (title, self->body);
  g_string_free (self->body, TRUE);
  g_string_chunk_free (self->patterns);
  g_hash_table_unref (self->variables);
  g_free (self->inputs);
  g_free (self->outputs);
  g_free (self);
  return document;
}
