#include "dataset/prepare/pipeline.h"

#include <math.h>

static void
pipeline_clear (Pipeline *self)
{
  for (size_t i = 0; i < self->n_columns; i++)
    {
      g_free (self->columns[i].name);
      g_strfreev (self->columns[i].categories);
      g_strfreev (self->columns[i].missing);
    }
  for (size_t i = 0; i < self->n_features; i++)
    g_free (self->features[i].name);
  for (size_t i = 0; i < self->n_targets; i++)
    {
      g_free (self->targets[i].name);
      g_strfreev (self->targets[i].missing);
    }
  g_free (self->columns);
  g_free (self->features);
  g_free (self->targets);
  g_strfreev (self->classes);
  g_free (self->difference_name);
}

Pipeline *
pipeline_new (size_t n_columns, size_t n_features, size_t n_targets)
{
  Pipeline *self = shared_new (Pipeline, pipeline_clear);

  self->n_columns = n_columns;
  self->n_features = n_features;
  self->n_targets = n_targets;
  self->columns = g_new0 (PipelineColumn, n_columns);
  self->features = g_new0 (Feature, n_features);
  self->targets = g_new0 (PipelineTarget, n_targets);
  return self;
}

void
pipeline_make_relative (Pipeline *self)
{
  self->difference_name = g_strdup_printf ("%s − L", self->targets[0].name);
}

double
pipeline_level (const Pipeline *self, const double *raw)
{
  return !pipeline_is_relative (self) ? 0 : isnan (raw[0]) ? self->columns[0].fill : raw[0];
}

size_t
pipeline_n_outputs (const Pipeline *self)
{
  return self->n_classes == 0 ? self->n_targets : self->n_classes == 2 ? 1 : self->n_classes;
}

const char *
pipeline_output_name (const Pipeline *self, size_t output)
{
  if (pipeline_is_relative (self))
    return self->difference_name;
  return self->n_classes == 0 ? self->targets[output].name : self->classes[self->n_classes == 2 ? 1 : output];
}

static inline double
feature_value (const Pipeline *self, const Feature *feature, const double *raw, const double *inputs)
{
  switch (feature->kind)
    {
    case FEATURE_NUMBER:
      return isnan (raw[feature->source]) ? self->columns[feature->source].fill : raw[feature->source];
    case FEATURE_DIFFERENCE:
      return isnan (raw[feature->source]) ? 0 : raw[feature->source] - pipeline_level (self, raw);
    case FEATURE_CATEGORY:
      return raw[feature->source] == (double) feature->other;
    case FEATURE_SQUARE:
      return inputs[feature->source] * inputs[feature->source];
    case FEATURE_PRODUCT:
      return inputs[feature->source] * inputs[feature->other];
    case FEATURE_SINE:
    default:
      return sin (inputs[feature->source]);
    }
}

void
pipeline_encode (const Pipeline *self, const double *raw, double *inputs)
{
  for (size_t i = 0; i < self->n_features; i++)
    {
      const Feature *feature = &self->features[i];

      inputs[i] = (feature_value (self, feature, raw, inputs) - feature->offset) / feature->scale;
    }
}

void
pipeline_decode (const Pipeline *self, const double *inputs, double *raw)
{
  for (size_t i = 0; i < self->n_columns; i++)
    raw[i] = NAN;
  if (pipeline_is_relative (self))
    raw[0] = self->columns[0].fill;
  for (size_t i = 0; i < self->n_features; i++)
    {
      const Feature *feature = &self->features[i];
      double value = inputs[i] * feature->scale + feature->offset;

      if (feature->kind == FEATURE_NUMBER)
        raw[feature->source] = value;
      else if (feature->kind == FEATURE_DIFFERENCE)
        raw[feature->source] = raw[0] + value;
      else if (feature->kind == FEATURE_CATEGORY && value > 0.5)
        raw[feature->source] = (double) feature->other;
    }
}

void
pipeline_set_level (const Pipeline *self, double *raw, double level)
{
  double old = pipeline_level (self, raw);

  for (size_t i = 0; pipeline_is_relative (self) && i < self->n_columns; i++)
    if (self->columns[i].lag > 0)
      raw[i] = raw[i] - old + level;
}

double
pipeline_output_to_units (const Pipeline *self, size_t output, double value)
{
  return self->n_classes > 0 ? value : value * self->targets[output].scale + self->targets[output].offset;
}

void
pipeline_suggest_series (const Pipeline *self, Settings *settings)
{
  settings_suggest_number (settings, "lags", (double) self->lags);
  if (self->lags == 0)
    return;
  settings_suggest (settings, "level", pipeline_is_relative (self) ? "remove" : "keep");
  settings_suggest (settings, "calendar", self->by_calendar ? "on" : "off");
}

void
pipeline_shift_lags (const Pipeline *self, double *raw, double newest)
{
  g_autofree double *by_lag = g_new0 (double, self->lags + 1);

  for (size_t i = 0; i < self->n_columns; i++)
    by_lag[self->columns[i].lag] = raw[i];
  by_lag[0] = newest;
  for (size_t i = 0; i < self->n_columns; i++)
    if (self->columns[i].lag > 0)
      raw[i] = by_lag[self->columns[i].lag - 1];
}
