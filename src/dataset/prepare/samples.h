/* Rows of numbers, ready for a learner. Shared (shared.h) and immutable once built. */
#pragma once

#include "core/shared.h"

/* A table of at most this many rows is a textbook exercise: listed order, no test or validation rows. */
#define SMALL_TABLE_ROWS 32

/* Of a larger one, this share is held out. */
#define DEFAULT_TEST_SHARE 0.2

/* What is to be learnt. They are flags, since a learner may do several. */
typedef enum
{
  TASK_CLASSIFY = 1 << 0,
  TASK_REGRESS = 1 << 1,
  TASK_CLUSTER = 1 << 2, /* there is no target */
  TASK_ANY = TASK_CLASSIFY | TASK_REGRESS | TASK_CLUSTER,
} Task;

static inline Task
task_of (size_t n_targets, size_t n_classes)
{
  return n_classes > 0 ? TASK_CLASSIFY : n_targets > 0 ? TASK_REGRESS : TASK_CLUSTER;
}

typedef struct
{
  size_t n_rows;
  size_t n_inputs;
  size_t n_outputs;    /* 1 for two classes, else one for each class or regression target */
  size_t n_classes;    /* 0 unless they are classified */
  size_t stride;       /* simd_padded (n_inputs + 1) */
  double *inputs;      /* aligned rows of `stride`: the inputs, a 1 for the bias, then zeros */
  double *targets;     /* rows of n_outputs: ±1 for classes (the second of two is +1), else scaled values */
  double *levels;      /* where a series' level is taken out (pipeline.h), that of each row; else NULL */
  guint32 *classes;    /* NULL for a regression */
  guint32 *table_rows; /* where each came from; they keep the file's order */
  gboolean is_small;   /* the whole table, before any split, has at most SMALL_TABLE_ROWS */
  size_t grid_width;   /* as in the Table */
  char **input_names;  /* for messages; ends with NULL, and may be NULL */
} Samples;

/* Zeroed rows, each with its bias input, for the caller to fill. `table_rows` counts from 0. */
Samples *samples_new (size_t n_rows, size_t n_inputs, size_t n_outputs, size_t n_classes);

/* A copy without the rows that @is_left_out marks, which has a place for each row of the Table. */
Samples *samples_without (const Samples *self, const gboolean *is_left_out);

/* Sets a row's class and the targets that follow from it. */
void samples_set_class (Samples *self, size_t row, guint32 class_index);

static inline Task
samples_task (const Samples *self)
{
  return task_of (self->n_outputs, self->n_classes);
}

static inline double *
samples_inputs (const Samples *self, size_t row)
{
  return self->inputs + row * self->stride;
}

static inline double *
samples_targets (const Samples *self, size_t row)
{
  return self->targets + row * self->n_outputs;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Samples, shared_unref)
