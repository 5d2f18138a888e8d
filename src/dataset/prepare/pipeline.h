/* From a file's columns to a network's inputs, and from its outputs back to the user's units.
 * It is fitted on the training rows alone and saved in the model. Shared (shared.h) and immutable once built.
 *
 * A "raw row" has one double for each of `columns`: its number, or its category's index; NaN is missing. */
#pragma once

#include "dataset/prepare/samples.h"
#include "dataset/table/table.h"

typedef struct
{
  char *name;
  size_t position;   /* in the training file, from 0; a file without a header is matched by it */
  size_t lag;        /* when not 0, this is the target column, this many rows earlier */
  char **categories; /* ends with NULL; NULL for a number */
  size_t n_categories;
  char **missing;   /* marks.h */
  double fill;      /* replaces a missing number: the training mean */
  double low, high; /* the range over the training rows */
} PipelineColumn;

typedef enum
{
  FEATURE_NUMBER,
  FEATURE_CATEGORY, /* 1 when the column has category `other`, else 0 */
  FEATURE_SQUARE,
  FEATURE_PRODUCT,
  FEATURE_SINE,
  FEATURE_DIFFERENCE, /* a lag minus the level; 0 when the lag is missing */
} FeatureKind;

/* One input of the network: (value − offset) / scale. */
typedef struct
{
  char *name;
  FeatureKind kind;
  size_t source; /* an index into `columns`; for a square, product or sine, into the earlier `features` */
  size_t other;  /* the category, or a product's second feature */
  double offset, scale;
} Feature;

/* A regression's value is output × scale + offset, plus the level if the Pipeline is relative. */
typedef struct
{
  char *name;
  size_t position;
  double offset, scale;
  char **missing;
} PipelineTarget;

typedef struct
{
  size_t n_columns, n_features, n_targets;
  PipelineColumn *columns;
  Feature *features;
  PipelineTarget *targets; /* one, for a classification */
  char **classes;          /* sorted, as they were typed; ends with NULL; NULL for a regression */
  size_t n_classes;
  size_t n_file_columns; /* in the training file */
  size_t lags;
  gboolean by_calendar;  /* a series' rows are placed by their dates (series.h) */
  char *difference_name; /* not NULL when it is relative: what the output then stands for */
  size_t grid_width;
  gboolean has_strict_notation; /* files for it are read so, as the training file was */
} Pipeline;

/* Zeroed arrays for the caller to fill with g_malloc()ed members, which the Pipeline then owns. */
Pipeline *pipeline_new (size_t n_columns, size_t n_features, size_t n_targets);

static inline Task
pipeline_task (const Pipeline *self)
{
  return task_of (self->n_targets, self->n_classes);
}

/* Whether a series' level is taken out. The level is the last value, which is the first of `columns`: the network
 * gets the other lags' differences from it, and answers the target's. */
static inline gboolean
pipeline_is_relative (const Pipeline *self)
{
  return self->difference_name != NULL;
}

/* Whether the inputs alone do not tell where a row lies among the columns. */
static inline gboolean
pipeline_hides_level (const Pipeline *self)
{
  return pipeline_is_relative (self) && self->features[0].kind == FEATURE_DIFFERENCE;
}

void pipeline_make_relative (Pipeline *self);

/* What is added to the network's answer for this raw row; 0 unless it is relative. */
double pipeline_level (const Pipeline *self, const double *raw);

size_t pipeline_n_outputs (const Pipeline *self);

/* The class that this output stands for, or the name of what pipeline_output_to_units() gives. */
const char *pipeline_output_name (const Pipeline *self, size_t output);

/* Turns a raw row into n_features inputs. */
void pipeline_encode (const Pipeline *self, const double *raw, double *inputs);

/* The reverse, for plots and forms. Inputs that do not hold the level are taken at the training mean. */
void pipeline_decode (const Pipeline *self, const double *inputs, double *raw);

/* Moves all the lags of a relative Pipeline's raw row together, so that its level is @level. */
void pipeline_set_level (const Pipeline *self, double *raw, double level);

/* Undoes the scaling. The level, if there is one, is still to be added. */
double pipeline_output_to_units (const Pipeline *self, size_t output, double value);

/* An output or a target for this row of @rows, as a value of the target's column. */
static inline double
pipeline_answer (const Pipeline *self, const Samples *rows, size_t row, size_t output, double value)
{
  double in_units = pipeline_output_to_units (self, output, value);

  return rows->levels != NULL ? rows->levels[row] + in_units : in_units;
}

/* Records what was decided for a series: "lags", "level" and "calendar". */
void pipeline_suggest_series (const Pipeline *self, Settings *settings);

/* Moves a raw row of a series on by one step, whose value is @newest. Other columns stay as they are. */
void pipeline_shift_lags (const Pipeline *self, double *raw, double newest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pipeline, shared_unref)
