/* A whole source file around a network's code: from raw column values to the answer. Generated code is in English. */
#include "core/number-text.h"
#include "dataset/table/marks.h"
#include "model/export.h"
#include "model/network-format.h"
#include "model/prediction.h"

static gboolean
is_category (const PipelineColumn *column)
{
  return column->categories != NULL;
}

static size_t
count_categories (const Pipeline *pipeline)
{
  size_t count = 0;

  for (size_t i = 0; i < pipeline->n_columns; i++)
    count += is_category (&pipeline->columns[i]);
  return count;
}

/* How the generated function refers to each column's value: C has one array for numbers and one for texts. */
static char **
name_arguments (const CodeWriter *code, const Pipeline *pipeline)
{
  char **arguments = g_new0 (char *, pipeline->n_columns + 1);
  size_t n_numbers = 0, n_texts = 0;

  for (size_t i = 0; i < pipeline->n_columns; i++)
    arguments[i] = code->language == LANGUAGE_PYTHON     ? g_strdup_printf ("row[%zu]", i)
                   : is_category (&pipeline->columns[i]) ? g_strdup_printf ("texts[%zu]", n_texts++)
                                                         : g_strdup_printf ("numbers[%zu]", n_numbers++);
  return arguments;
}

/* @fill is the expression that stands for a missing value. */
static char *
express_number (const CodeWriter *code, const PipelineColumn *column, const char *argument, const char *fill)
{
  const char *gap = code->language == LANGUAGE_C ? " " : "";
  g_autoptr (GArray) codes = marks_get_codes (column->missing);
  g_autoptr (GString) value = g_string_new (argument);

  for (guint i = 0; i < codes->len; i++)
    {
      g_autofree char *inner = g_strdup (value->str);

      g_string_printf (value, "unless_code%s(%s, %s)", gap, inner,
                       number_exact (g_array_index (codes, double, i)).text);
    }
  return g_strdup_printf ("number_or%s(%s, %s)", gap, value->str, fill);
}

/* Defines what express_number() calls, if it does. */
static void
add_code_test (CodeWriter *code, const Pipeline *pipeline)
{
  gboolean is_called = FALSE;

  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      g_autoptr (GArray) codes = marks_get_codes (pipeline->columns[i].missing);

      is_called |= codes->len > 0 && !is_category (&pipeline->columns[i]);
    }
  if (is_called)
    code_append (
        code,
        "\n/* In the training data, this number stood for a missing value. */\n"
        "static double\nunless_code (double value, double code)\n{\n  return value == code ? NAN : value;\n}\n",
        "\n\ndef unless_code(value, code):\n"
        "    \"\"\"In the training data, this number stood for a missing value.\"\"\"\n"
        "    return None if number_or(value, code) == code else value\n");
}

static char *
express_feature (const CodeWriter *code, const Pipeline *pipeline, const Feature *feature, char *const *arguments)
{
  const char *gap = code->language == LANGUAGE_C ? " " : "";

  if (feature->kind == FEATURE_NUMBER)
    return express_number (code, &pipeline->columns[feature->source], arguments[feature->source],
                           number_exact (pipeline->columns[feature->source].fill).text);
  if (feature->kind == FEATURE_DIFFERENCE)
    {
      g_autofree char *value =
          express_number (code, &pipeline->columns[feature->source], arguments[feature->source], "level");

      return g_strconcat (value, " - level", NULL);
    }
  if (feature->kind == FEATURE_CATEGORY)
    {
      g_autofree char *label = code_quote (code, pipeline->columns[feature->source].categories[feature->other]);

      return g_strdup_printf ("is_label%s(%s, %s)", gap, arguments[feature->source], label);
    }
  if (feature->kind == FEATURE_SINE)
    return g_strdup_printf (code->language == LANGUAGE_C ? "sin (x[%zu])" : "math.sin(x[%zu])", feature->source);
  return g_strdup_printf ("x[%zu] * x[%zu]", feature->source,
                          feature->kind == FEATURE_PRODUCT ? feature->other : feature->source);
}

static void
add_level (CodeWriter *code, const PipelineColumn *column, const char *argument)
{
  g_autofree char *value = express_number (code, column, argument, number_exact (column->fill).text);

  code_append (code, "  /* %s */\n  double level = %s;\n", "    # %s\n    level = %s\n",
               "The network works with differences from the series' last value.", value);
}

static void
add_encoding (CodeWriter *code, const Pipeline *pipeline)
{
  g_auto (GStrv) arguments = name_arguments (code, pipeline);

  if (pipeline_is_relative (pipeline))
    add_level (code, &pipeline->columns[0], arguments[0]);
  for (size_t i = 0; i < pipeline->n_features; i++)
    {
      const Feature *feature = &pipeline->features[i];
      g_autofree char *value = express_feature (code, pipeline, feature, arguments);

      code_append (code, "  x[%zu] = ", "    x[%zu] = ", i);
      if (feature->offset == 0 && feature->scale == 1)
        g_string_append (code->text, value);
      else
        g_string_append_printf (code->text, "(%s - %s) / %s", value, number_exact (feature->offset).text,
                                number_exact (feature->scale).text);
      code_append (code, ";\n", "\n");
    }
}

static void
add_units (CodeWriter *code, const Pipeline *pipeline)
{
  code_append (code, "\n  respond (x, outputs);\n", "\n    outputs = respond(x)[1]\n");
  for (size_t i = 0; i < pipeline->n_targets; i++)
    code_append (code, "  outputs[%1$zu] = outputs[%1$zu] * %2$s + %3$s;\n",
                 "    outputs[%1$zu] = outputs[%1$zu] * %2$s + %3$s\n", i,
                 number_exact (pipeline->targets[i].scale).text, number_exact (pipeline->targets[i].offset).text);
  if (pipeline_is_relative (pipeline))
    code_append (code, "  outputs[0] += level;\n", "    outputs[0] += level\n");
}

static void
add_classes (CodeWriter *code, const Model *model)
{
  code_append (code, "static const char *const CLASSES[] = {\n", "CLASSES = [\n");
  for (char **label = model->pipeline->classes; *label != NULL; label++)
    {
      g_autofree char *quoted = code_quote (code, *label);

      code_append (code, "  %s,\n", "    %s,\n", quoted);
    }
  code_append (code, "};\n", "]\n");
}

/* Begins the expression for the answer with those that name no class. */
static void
add_verdicts (CodeWriter *code, const Model *model)
{
  for (int verdict = CLASS_TIE; model->algorithm->format->may_abstain && verdict < 0; verdict++)
    code_append (code, "winner == %2$d ? \"%1$s\" : ", "\"%s\" if winner == %d else ",
                 model_class_name (model, verdict), verdict);
}

static void
describe_outputs (CodeWriter *code, const Pipeline *pipeline)
{
  for (size_t i = 0; i < pipeline_n_outputs (pipeline); i++)
    {
      g_autofree char *name =
          code_quote (code, pipeline->classes != NULL ? pipeline_output_name (pipeline, i) : pipeline->targets[i].name);

      code_append (code, " *   outputs[%zu]  %s%s\n", "#   outputs[%zu]  %s%s\n", i,
                   pipeline->classes != NULL ? "the score of " : "", name);
    }
}

static void
describe_c (CodeWriter *code, const Model *model)
{
  const Pipeline *pipeline = model->pipeline;
  g_auto (GStrv) arguments = name_arguments (code, pipeline);

  g_string_append_printf (
      code->text,
      "/* A model (%s) exported by Chalknet. It is C99; link it with -lm.\n *\n"
      " * predict() takes a row's values in the columns' own units. A missing number is NAN, and a\n"
      " * missing text is NULL. An array that is not listed here may be NULL.\n",
      model->algorithm->learner->name);
  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      g_autofree char *name = code_quote (code, pipeline->columns[i].name);

      g_string_append_printf (code->text, " *   %s  %s\n", arguments[i], name);
    }
  g_string_append_printf (code->text, " *\n * It returns %s, and fills\n",
                          pipeline->classes != NULL ? "the class" : "NULL");
  describe_outputs (code, pipeline);
  g_string_append (code->text, " */\n");
}

GString *
model_to_c (const Model *model)
{
  static const char signature[] = "predict (const double *numbers, const char *const *texts, double *outputs)";
  const Pipeline *pipeline = model->pipeline;
  CodeWriter code = { LANGUAGE_C, g_string_new (NULL) };
  size_t n_texts = count_categories (pipeline);

  describe_c (&code, model);
  g_string_append_printf (code.text,
                          "#include <math.h>\n#include <stddef.h>\n#include <string.h>\n\n"
                          "#define N_INPUTS %zu\n#define N_OUTPUTS %zu\n\nconst char *%s;\n\n",
                          pipeline->n_features, pipeline_n_outputs (pipeline), signature);
  if (pipeline->classes != NULL)
    add_classes (&code, model);
  model->algorithm->format->code (model->network, &code);

  if (n_texts < pipeline->n_columns)
    g_string_append (code.text, "\nstatic double\nnumber_or (double value, double fill)\n{\n"
                                "  return isnan (value) ? fill : value;\n}\n");
  add_code_test (&code, pipeline);
  if (n_texts > 0)
    g_string_append (code.text, "\nstatic double\nis_label (const char *text, const char *label)\n{\n"
                                "  return text != NULL && strcmp (text, label) == 0;\n}\n");
  g_string_append_printf (code.text, "\nconst char *\n%s\n{\n  double x[N_INPUTS];\n\n%s", signature,
                          n_texts == 0                     ? "  (void) texts;\n"
                          : n_texts == pipeline->n_columns ? "  (void) numbers;\n"
                                                           : "");
  add_encoding (&code, pipeline);
  if (pipeline->classes == NULL)
    {
      add_units (&code, pipeline);
      return g_string_append (code.text, "  return NULL;\n}\n");
    }
  g_string_append (code.text, "\n  int winner = respond (x, outputs);\n  return ");
  add_verdicts (&code, model);
  return g_string_append (code.text, "CLASSES[winner];\n}\n");
}

static void
describe_python (CodeWriter *code, const Model *model)
{
  const Pipeline *pipeline = model->pipeline;

  g_string_append_printf (code->text,
                          "\"\"\"A model (%s) exported by Chalknet.\n\n"
                          "A row is a list of values in the order of COLUMNS, or a dictionary with those keys, in the\n"
                          "columns' own units. A missing value is None.\n\"\"\"\n\n"
                          "# predict(row) returns %s. predict_with_outputs(row) returns that and\n",
                          model->algorithm->learner->name,
                          pipeline->classes != NULL ? "the class"
                          : pipeline->n_targets > 1 ? "the list of outputs"
                                                    : "outputs[0]");
  describe_outputs (code, pipeline);
  g_string_append (code->text, "\nimport math\n\nCOLUMNS = [\n");
  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      g_autofree char *name = code_quote (code, pipeline->columns[i].name);

      g_string_append_printf (code->text, "    %s,\n", name);
    }
  g_string_append_printf (code->text, "]\nN_INPUTS = %zu\nN_OUTPUTS = %zu\n", pipeline->n_features,
                          pipeline_n_outputs (pipeline));
}

GString *
model_to_python (const Model *model)
{
  const Pipeline *pipeline = model->pipeline;
  CodeWriter code = { LANGUAGE_PYTHON, g_string_new (NULL) };

  describe_python (&code, model);
  if (pipeline->classes != NULL)
    add_classes (&code, model);
  model->algorithm->format->code (model->network, &code);

  g_string_append (code.text, "\n\ndef number_or(value, fill):\n"
                              "    number = math.nan if value is None or value == \"\" else float(value)\n"
                              "    return fill if math.isnan(number) else number\n");
  add_code_test (&code, pipeline);
  if (count_categories (pipeline) > 0)
    g_string_append (code.text, "\n\ndef is_label(text, label):\n"
                                "    return float(text is not None and str(text) == label)\n");
  g_string_append (code.text, "\n\ndef predict_with_outputs(row):\n"
                              "    if hasattr(row, \"keys\"):\n"
                              "        row = [row[name] for name in COLUMNS]\n"
                              "    if len(row) != len(COLUMNS):\n"
                              "        raise ValueError(f\"a row has {len(COLUMNS)} values, not {len(row)}\")\n\n"
                              "    x = [0.0] * N_INPUTS\n");
  add_encoding (&code, pipeline);
  if (pipeline->classes == NULL)
    {
      add_units (&code, pipeline);
      g_string_append_printf (code.text, "    return outputs%s, outputs\n", pipeline->n_targets > 1 ? "" : "[0]");
    }
  else
    {
      g_string_append (code.text, "\n    winner, outputs = respond(x)\n    return ");
      add_verdicts (&code, model);
      g_string_append (code.text, "CLASSES[winner], outputs\n");
    }
  return g_string_append (code.text, "\n\ndef predict(row):\n    return predict_with_outputs(row)[0]\n");
}
