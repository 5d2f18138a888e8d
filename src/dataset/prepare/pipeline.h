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

/* A regression's value is output × scale + offset. */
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

size_t pipeline_n_outputs (const Pipeline *self);

/* The class that this output stands for, or its target's name. */
const char *pipeline_output_name (const Pipeline *self, size_t output);

/* Turns a raw row into n_features inputs. */
void pipeline_encode (const Pipeline *self, const double *raw, double *inputs);

/* The reverse, for plots and forms. */
void pipeline_decode (const Pipeline *self, const double *inputs, double *raw);

double pipeline_output_to_units (const Pipeline *self, size_t output, double value);

/* Moves a raw row of a series on by one step, whose value is @newest. Other columns stay as they are. */
void pipeline_shift_lags (const Pipeline *self, double *raw, double newest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pipeline, shared_unref)
