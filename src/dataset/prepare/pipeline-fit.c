#include "dataset/prepare/pipeline-fit.h"

#include "dataset/table/column-summary.h"
#include "dataset/table/data-limits.h"

#include <float.h>

#define ROUNDING (8 * DBL_EPSILON)
/* With no more lags than this, their differences say too little, and the level stays an input beside them. */
#define FEW_LAGS 2

/* Sums are taken from the first value, so that small differences between large numbers survive; long doubles
 * hold the squares of the smallest and the largest. */
typedef struct
{
  size_t count;
  double first, low, high;
  long double sum, sum_of_squares;
  gboolean has_zero, has_other; /* other than 0 and ±1 */
} Moments;

static inline void
moments_add (Moments *self, double value)
{
  if (isnan (value))
    return;
  if (self->count++ == 0)
    self->first = self->low = self->high = value;

  long double deviation = (long double) value - self->first;
  self->low = MIN (self->low, value);
  self->high = MAX (self->high, value);
  self->sum += deviation;
  self->sum_of_squares += deviation * deviation;
  self->has_zero |= value == 0;
  self->has_other |= value != 0 && fabs (value) != 1;
}

static double
moments_mean (const Moments *self)
{
  return self->count > 0 ? (double) (self->first + self->sum / self->count) : 0;
}

static gboolean
moments_are_binary (const Moments *self)
{
  return !self->has_other && !(self->has_zero && self->low < 0);
}

static void
standardise (const Moments *moments, const Settings *settings, double *offset, double *scale)
{
  *offset = 0;
  *scale = 1;
  if (moments_are_binary (moments) || settings_is (settings, "scale", "none"))
    return;

  long double shift = moments->sum / moments->count;
  double deviation = (double) sqrtl (MAX (moments->sum_of_squares / moments->count - shift * shift, 0));

  *offset = moments_mean (moments);
  if (deviation >= DBL_MIN)
    *scale = deviation;
}

/* What the differences of a straight line vary by is only the rounding of its values. */
static void
standardise_differences (const Moments *moments, const PipelineColumn *level, const Settings *settings, double *offset,
                         double *scale)
{
  standardise (moments, settings, offset, scale);
  if (*scale < ROUNDING * fmax (fabs (level->low), fabs (level->high)) && *offset != 0)
    *scale = fabs (*offset);
}

typedef struct
{
  const Roles *roles;
  const Split *split;
  const Settings *settings;
  Progress *progress;
  Pipeline *pipeline;
  Matching *matching;
} Fitting;

static void
add_column (Fitting *self, size_t index, size_t position, size_t lag)
{
  const Column *source = &self->roles->table->columns[position];
  PipelineColumn *column = &self->pipeline->columns[index];

  column->name = lag > 0 ? g_strdup_printf ("%s(t−%zu)", source->name, lag) : g_strdup (source->name);
  column->position = position;
  column->lag = lag;
  column->missing = g_strdupv (source->missing);
  if (lag > 0)
    column->categories = g_strdupv (self->roles->classes);
  else if (source->type == COLUMN_TEXT)
    column->categories = column_categories (source, self->split->rows, self->split->n_train);
  column->n_categories = column->categories != NULL ? g_strv_length (column->categories) : 0;
}

static void
lay_out_columns (Fitting *self)
{
  const Roles *roles = self->roles;
  size_t n_columns = roles->lags, index = 0;

  for (size_t i = 0; i < roles->table->n_columns; i++)
    n_columns += roles->columns[i].role == ROLE_INPUT;

  Pipeline *pipeline = self->pipeline = pipeline_new (n_columns, 0, roles->n_targets);
  for (size_t lag = 1; lag <= roles->lags; lag++)
    add_column (self, index++, roles->targets[0], lag);
  for (size_t i = 0; i < roles->table->n_columns; i++)
    if (roles->columns[i].role == ROLE_INPUT)
      add_column (self, index++, i, 0);
  for (size_t i = 0; i < roles->n_targets; i++)
    pipeline->targets[i] = (PipelineTarget){ roles_target_name (roles, i), roles->targets[i], 0, 1,
                                             g_strdupv (roles->table->columns[roles->targets[i]].missing) };
  pipeline->classes = g_strdupv (roles->classes);
  pipeline->n_classes = roles->n_classes;
  pipeline->n_file_columns = roles->table->n_columns;
  pipeline->lags = roles->lags;
  pipeline->has_strict_notation = settings_is (self->settings, "notation", "strict");
  pipeline->by_calendar = roles->by_calendar;
  if (roles->is_relative)
    pipeline_make_relative (pipeline);
}

static Matching *
match_own_table (const Fitting *self)
{
  const Pipeline *pipeline = self->pipeline;
  g_autofree size_t *places = g_new (size_t, pipeline->n_columns + pipeline->n_targets);

  for (size_t i = 0; i < pipeline->n_columns; i++)
    places[i] = pipeline->columns[i].position;
  for (size_t i = 0; i < pipeline->n_targets; i++)
    places[pipeline->n_columns + i] = pipeline->targets[i].position;
  return matching_new_at (self->roles->table, self->pipeline, places, self->roles->series);
}

/* Adds the training rows of a column, or of a target after the columns, to @moments. */
static void
measure (const Fitting *self, size_t index, Moments *moments)
{
  Moments local = *moments;

  for (size_t i = 0; i < self->split->n_train; i++)
    moments_add (&local, matching_value (self->matching, index, self->split->rows[i]));
  *moments = local;
}

/* The same for a lag's or the target's differences from the level. */
static void
fit_differences (const Fitting *self, size_t index, double *offset, double *scale)
{
  Moments moments = { 0 };

  for (const guint32 *row = self->split->rows; row < self->split->rows + self->split->n_train; row++)
    moments_add (&moments, matching_value (self->matching, index, *row) - matching_value (self->matching, 0, *row));
  standardise_differences (&moments, &self->pipeline->columns[0], self->settings, offset, scale);
}

static gboolean
is_an_input (const Pipeline *pipeline, size_t column)
{
  return column > 0 || !pipeline_is_relative (pipeline) || pipeline->lags <= FEW_LAGS;
}

static void
add_feature (Fitting *self, char *name, FeatureKind kind, size_t source, size_t other)
{
  self->pipeline->features[self->pipeline->n_features++] = (Feature){ name, kind, source, other, 0, 1 };
}

typedef struct
{
  gboolean squares, products, sines;
} Derivation;

static Derivation
derivation_of (const Settings *settings)
{
  gboolean all = settings_is (settings, "derive", "all");
  gboolean quadratic = all || settings_is (settings, "derive", "quadratic");

  return (Derivation){ .squares = quadratic || settings_is (settings, "derive", "squares"),
                       .products = quadratic || settings_is (settings, "derive", "products"),
                       .sines = all || settings_is (settings, "derive", "sines") };
}

/* The square or sine of a column with two values would only repeat it. */
static gboolean
has_curves (const Fitting *self, size_t column)
{
  return self->roles->columns[self->pipeline->columns[column].position].summary.n_values > 2;
}

static size_t
count_features (const Fitting *self)
{
  Derivation derivation = derivation_of (self->settings);
  size_t n_numbers = 0, count = 0;

  for (size_t i = 0; i < self->pipeline->n_columns; i++)
    if (self->pipeline->columns[i].categories != NULL)
      count += self->pipeline->columns[i].n_categories;
    else if (is_an_input (self->pipeline, i))
      count += 1 + has_curves (self, i) * (derivation.squares + derivation.sines) + derivation.products * n_numbers++;
  return count;
}

static void
fit_number (Fitting *self, size_t index)
{
  Pipeline *pipeline = self->pipeline;
  PipelineColumn *column = &pipeline->columns[index];
  Feature *feature = &pipeline->features[pipeline->n_features];
  Moments moments = { 0 };

  measure (self, index, &moments);
  column->fill = moments_mean (&moments);
  column->low = moments.low;
  column->high = moments.high;
  if (pipeline_is_relative (pipeline) && column->lag > 1)
    {
      add_feature (self, g_strdup_printf ("%s − L", column->name), FEATURE_DIFFERENCE, index, 0);
      fit_differences (self, index, &feature->offset, &feature->scale);
    }
  else if (is_an_input (pipeline, index))
    {
      add_feature (self, g_strdup (column->name), FEATURE_NUMBER, index, 0);
      standardise (&moments, self->settings, &feature->offset, &feature->scale);
    }
}

static gboolean
fit_columns (Fitting *self, GError **error)
{
  Pipeline *pipeline = self->pipeline;

  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      PipelineColumn *column = &pipeline->columns[i];

      for (size_t k = 0; k < column->n_categories; k++)
        add_feature (self, g_strdup_printf ("%s=%s", column->name, column->categories[k]), FEATURE_CATEGORY, i, k);
      if (column->categories != NULL)
        {
          column->high = MAX ((double) column->n_categories - 1, 0);
          continue;
        }
      if (!progress_report (self->progress, 1, error))
        return FALSE;
      fit_number (self, i);
    }
  return TRUE;
}

/* An image's cells share one scale, or a corner that is nearly always blank would shout when it is not. */
static void
scale_as_image (Fitting *self)
{
  Moments moments = { 0 };

  for (size_t i = 0; i < self->pipeline->n_columns; i++)
    measure (self, i, &moments);
  for (size_t i = 0; i < self->pipeline->n_features; i++)
    standardise (&moments, self->settings, &self->pipeline->features[i].offset, &self->pipeline->features[i].scale);
}

/* A difference is in brackets, as a factor. */
static char *
factor_name (const Feature *feature)
{
  return g_strdup_printf (feature->kind == FEATURE_DIFFERENCE ? "(%s)" : "%s", feature->name);
}

static void
add_derived (Fitting *self)
{
  Derivation derivation = derivation_of (self->settings);
  const Feature *features = self->pipeline->features;
  size_t n_plain = self->pipeline->n_features;
  g_auto (GStrv) factors = g_new0 (char *, n_plain + 1);

  for (size_t i = 0; i < n_plain; i++)
    factors[i] = factor_name (&features[i]);
  for (size_t i = 0; i < n_plain && derivation.squares; i++)
    if (features[i].kind != FEATURE_CATEGORY && has_curves (self, features[i].source))
      add_feature (self, g_strdup_printf ("%s²", factors[i]), FEATURE_SQUARE, i, 0);
  for (size_t i = 0; i < n_plain && derivation.products; i++)
    for (size_t k = i + 1; k < n_plain; k++)
      if (features[i].kind != FEATURE_CATEGORY && features[k].kind != FEATURE_CATEGORY)
        add_feature (self, g_strdup_printf ("%s·%s", factors[i], factors[k]), FEATURE_PRODUCT, i, k);
  for (size_t i = 0; i < n_plain && derivation.sines; i++)
    if (features[i].kind != FEATURE_CATEGORY && has_curves (self, features[i].source))
      add_feature (self, g_strdup_printf ("sin(%s)", features[i].name), FEATURE_SINE, i, 0);
}

static gboolean
fit_derived (Fitting *self, size_t first, GError **error)
{
  Pipeline *pipeline = self->pipeline;
  g_autofree Moments *moments = g_new0 (Moments, pipeline->n_features);
  g_autofree double *raw = g_new (double, pipeline->n_columns), *inputs = g_new (double, pipeline->n_features);

  for (size_t row = 0; row < self->split->n_train && first < pipeline->n_features; row++)
    {
      if (!progress_report (self->progress, 1, error))
        return FALSE;
      matching_raw_row (self->matching, self->split->rows[row], raw);
      pipeline_encode (pipeline, raw, inputs);
      for (size_t i = first; i < pipeline->n_features; i++)
        moments_add (&moments[i], inputs[i]);
    }
  for (size_t i = first; i < pipeline->n_features; i++)
    standardise (&moments[i], self->settings, &pipeline->features[i].offset, &pipeline->features[i].scale);
  return TRUE;
}

static void
fit_target (Fitting *self, size_t index)
{
  PipelineTarget *target = &self->pipeline->targets[index];
  Moments moments = { 0 };

  if (pipeline_is_relative (self->pipeline))
    {
      fit_differences (self, self->pipeline->n_columns, &target->offset, &target->scale);
      return;
    }
  measure (self, self->pipeline->n_columns + index, &moments);
  standardise (&moments, self->settings, &target->offset, &target->scale);
}

static gboolean
fit (Fitting *self, GError **error)
{
  Pipeline *pipeline = self->pipeline;
  const Table *table = self->roles->table;
  size_t n_features = count_features (self);

  if (n_features == 0)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no inputs with values in the training rows."), table->name);
  if (!check_encoded_size (table->name, table->n_rows, n_features, pipeline_n_outputs (pipeline), error))
    return FALSE;
  pipeline->features = g_new (Feature, n_features);
  if (!fit_columns (self, error))
    return FALSE;
  if (table->grid_width > 0 && !pipeline_is_relative (pipeline) && n_features == pipeline->n_columns
      && n_features + 1 == table->n_columns)
    {
      pipeline->grid_width = table->grid_width;
      scale_as_image (self);
    }
  for (size_t i = 0; i < pipeline->n_targets && pipeline->n_classes == 0; i++)
    fit_target (self, i);

  size_t n_plain = pipeline->n_features;
  add_derived (self);
  return fit_derived (self, n_plain, error);
}

Matching *
pipeline_fit (const Roles *roles, const Split *split, const Settings *settings, Progress *progress, GError **error)
{
  g_autoptr (Settings) unscaled =
      settings_new_with ("scale", "none", "derive", settings_get (settings, "derive"), NULL);
  Fitting self = { roles, split, roles->is_one_row ? unscaled : settings, progress };

  lay_out_columns (&self);

  G_GNUC_UNUSED g_autoptr (Pipeline) pipeline = self.pipeline;
  g_autoptr (Matching) matching = self.matching = match_own_table (&self);
  return fit (&self, error) ? g_steal_pointer (&matching) : NULL;
}
