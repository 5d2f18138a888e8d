/* The rows that a memory is to store, as cells that are on or off. Shared (shared.h) and immutable once built. */
#pragma once

#include "dataset/prepare/samples.h"

/* MAXNET has a weight for every pair of patterns. */
#define MAX_PATTERNS 2000

/* An input above this is a cell that is on, for 0/1 and ±1 alike. */
#define CELL_THRESHOLD 0.5

typedef struct
{
  size_t n_patterns;
  size_t n_cells;
  size_t n_classes;
  gint8 *cells;     /* a row for each pattern: +1 is on, −1 is off */
  guint32 *classes; /* several patterns may have one class */
} Patterns;

/* For the caller to fill. */
Patterns *patterns_new (size_t n_patterns, size_t n_cells, size_t n_classes);

/* Refuses too many rows, and names the first column that is neither all 0/1 nor all ±1. */
gboolean patterns_check_samples (const Samples *samples, GError **error);
Patterns *patterns_from_samples (const Samples *samples);

static inline gint8 *
patterns_row (const Patterns *self, size_t pattern)
{
  return self->cells + pattern * self->n_cells;
}

double *patterns_copy_row (const Patterns *self, size_t pattern);

/* How many of @cells, which are ±1, agree with the pattern. */
size_t patterns_count_matches (const Patterns *self, size_t pattern, const double *cells);

/* The first of those that match most. */
size_t patterns_find_nearest (const Patterns *self, const double *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Patterns, shared_unref)
