#include "dataset/table/builtin.h"

#include "dataset-resources.h"
#include "dataset/table/expression.h"
#include "dataset/table/formula-table.h"
#include "dataset/table/generators.h"
#include "dataset/table/notes.h"

static const Parameter coding_parameter = {
  .name = "coding",
  .label = N_ ("Coding"),
  .help = N_ ("How a built-in truth table writes false and true."),
  .type = PARAMETER_CHOICE,
  .fallback = "binary",
  .choices = (const ParameterChoice[]){ { "binary", N_ ("0 and 1") }, { "bipolar", N_ ("−1 and 1") }, { NULL } },
};

static const Parameter range_parameter = {
  .name = "range",
  .label = N_ ("Range"),
  .help = N_ ("Where a formula’s variables lie: 0..2*pi for all of them, or 0..1; -5..5 for each in turn."),
  .type = PARAMETER_TEXT,
  .fallback = "-1..1",
};

static const Parameter points_parameter = {
  .name = "points",
  .label = N_ ("Points"),
  .help = N_ ("The number of rows of a generated set."),
  .type = PARAMETER_INTEGER,
  .fallback = "200",
  .minimum = 4,
  .maximum = 1000000,
};

static const Parameter noise_parameter = {
  .name = "noise",
  .label = N_ ("Noise"),
  .help = N_ ("How far the points of a generated set stray from its shape."),
  .type = PARAMETER_NUMBER,
  .fallback = "0.1",
  .maximum = 1,
};

const Parameter *const builtin_parameters[] = { &coding_parameter, &range_parameter, &points_parameter,
                                                &noise_parameter, NULL };

static const Parameter *const gate[] = { &coding_parameter, NULL };
static const Parameter *const cloud[] = { &points_parameter, &noise_parameter, NULL };
static const Parameter *const fixed[] = { NULL };

static const Parameter *const sampled[] = { &range_parameter, &points_parameter, &noise_parameter, NULL };

static const Builtin boolean_formula = { "formula", N_ ("Formula"), NULL, BUILTIN_GATE, gate };
static const Builtin numeric_formula = { "formula", N_ ("Formula"), NULL, BUILTIN_GENERATED, sampled };

static const Builtin builtins[] = {
  { "and", N_ ("AND"), N_ ("True when both inputs are. One line separates it."), BUILTIN_GATE, gate, generate_and },
  { "or", N_ ("OR"), N_ ("True when either input is. One line separates it."), BUILTIN_GATE, gate, generate_or },
  { "xor", N_ ("XOR"), N_ ("True when the inputs differ. No line separates it."), BUILTIN_GATE, gate, generate_xor },
  { "parity", N_ ("Parity"), N_ ("True when an odd number of three inputs are."), BUILTIN_GATE, gate, generate_parity },
  { "blobs", N_ ("Blobs"), N_ ("Two clouds that a line separates."), BUILTIN_GENERATED, cloud, generate_blobs },
  { "circle", N_ ("Circle"), N_ ("One class inside the other."), BUILTIN_GENERATED, cloud, generate_circle },
  { "moons", N_ ("Moons"), N_ ("Two interlocking arcs."), BUILTIN_GENERATED, cloud, generate_moons },
  { "spirals", N_ ("Spirals"), N_ ("Two arms wound around each other."), BUILTIN_GENERATED, cloud, generate_spirals },
  { "curve", N_ ("Curve"), N_ ("A noisy sine wave to fit."), BUILTIN_GENERATED, cloud, generate_curve },
  { "hidden-law", N_ ("Hidden law"), N_ ("y = 1 + x₁x₂ + 0.5 x₃² + noise; x₄ and x₅ play no part."), BUILTIN_GENERATED,
    cloud, generate_hidden_law },
  { "iris", N_ ("Iris"), N_ ("150 flowers of three species."), BUILTIN_REAL, fixed },
  { "wine", N_ ("Wine"), N_ ("178 wines of three cultivars."), BUILTIN_REAL, fixed },
  { "digits", N_ ("Digits"), N_ ("1,797 handwritten digits of 8 × 8 cells."), BUILTIN_REAL, fixed },
  { "penguins", N_ ("Penguins"), N_ ("344 penguins of three species, with missing values."), BUILTIN_REAL, fixed },
  { "concrete", N_ ("Concrete"), N_ ("The strength of 1,030 mixtures."), BUILTIN_REAL, fixed },
  { "sunspots", N_ ("Sunspots"), N_ ("A yearly time series from 1700 to 2008."), BUILTIN_REAL, fixed },
  { "four-cells", N_ ("Four cells"), N_ ("Two tiny patterns, to see a Hopfield network wire by wire."),
    BUILTIN_PATTERNS, fixed },
  { "letters", N_ ("Four letters"), N_ ("Patterns of 5 × 7 cells for a memory to store."), BUILTIN_PATTERNS, fixed },
  { "alphabet", N_ ("Alphabet"), N_ ("26 letters: too many for a Hopfield network."), BUILTIN_PATTERNS, fixed },
  { "references", N_ ("Five references"), N_ ("Combinations of events and their decisions, for tracing."),
    BUILTIN_PATTERNS, fixed },
};

static const Suggestion for_any_algorithm[] = {
  { "formula", "noise", "0" },       { "formula", "lags", "0" },        { "sunspots", "lags", "9" },
  { "hidden-law", "points", "120" }, { "hidden-law", "noise", "0.25" }, { NULL },
};

size_t
builtin_count (void)
{
  return G_N_ELEMENTS (builtins);
}

const Builtin *
builtin_at (size_t index)
{
  return &builtins[index];
}

gboolean
source_is_path (const char *source)
{
  return !g_str_has_prefix (source, BUILTIN_PREFIX) && !g_str_has_prefix (source, FORMULA_PREFIX);
}

const Builtin *
builtin_for_source (const char *source)
{
  if (source != NULL && g_str_has_prefix (source, FORMULA_PREFIX))
    return expression_is_boolean (source + strlen (FORMULA_PREFIX)) ? &boolean_formula : &numeric_formula;
  for (size_t i = 0; source != NULL && g_str_has_prefix (source, BUILTIN_PREFIX) && i < builtin_count (); i++)
    if (g_str_equal (source + strlen (BUILTIN_PREFIX), builtins[i].name))
      return &builtins[i];
  return NULL;
}

static void
suggest (const Builtin *self, const Suggestion *list, Settings *settings)
{
  for (; list != NULL && list->name != NULL; list++)
    if ((list->set == NULL || g_str_equal (list->set, self->name))
        && (parameter_find (builtin_parameters, list->name) == NULL || parameter_find (self->parameters, list->name)))
      settings_suggest (settings, list->name, list->value);
}

void
builtin_suggest (const Builtin *self, const Suggestion *algorithms_own, Settings *settings)
{
  suggest (self, algorithms_own, settings);
  suggest (self, for_any_algorithm, settings);
  settings_suggest_fallbacks (settings, self->parameters);
}

static Table *
read_resource (const Builtin *self, Progress *progress, GError **error)
{
  g_autofree char *path = g_strdup_printf ("/org/chalknet/Chalknet/datasets/%s.csv", self->name);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (dataset_get_resource (), path, 0, error);
  Table *table = bytes != NULL ? table_read_bytes (bytes, _ (self->label), NULL, progress, error) : NULL;

  if (table != NULL)
    table->columns[table->n_columns - 1].declared = DECLARED_TARGET;
  return table;
}

static gboolean
fail_unknown (const char *source, GError **error)
{
  g_autofree char *shown = excerpt (source, -1);
  g_autoptr (GString) names = g_string_new (NULL);

  for (size_t i = 0; i < builtin_count (); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", builtins[i].name);
  return fail (error, CHALKNET_ERROR_DATA, _ ("“%s” is no built-in data set. These are: %s."), shown, names->str);
}

Table *
table_read_source (const char *source, const Settings *settings, Progress *progress, GError **error)
{
  const Builtin *builtin = builtin_for_source (source);

  if (source_is_path (source))
    return table_read_file (source, settings, progress, error);
  if (builtin == NULL)
    return fail_unknown (source, error), NULL;
  if (builtin->generate == NULL && g_str_has_prefix (source, BUILTIN_PREFIX))
    return read_resource (builtin, progress, error);

  g_autoptr (Settings) complete = settings_copy (settings);
  builtin_suggest (builtin, NULL, complete);
  if (!settings_check (complete, builtin->parameters, error))
    return NULL;
  return builtin->generate != NULL ? builtin->generate (_ (builtin->label), complete)
                                   : formula_table_new (source + strlen (FORMULA_PREFIX), complete, progress, error);
}
