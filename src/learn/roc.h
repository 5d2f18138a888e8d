/* How well an output ranks the second of two classes above the first, whatever the threshold. */
#pragma once

#include <glib.h>

typedef struct
{
  double *outputs[2]; /* of each class's rows, rising */
  size_t counts[2];
} Roc;

/* NULL unless both classes have rows and every output is a number. */
Roc *roc_new (const double *outputs, const guint32 *classes, size_t n_rows);
void roc_free (Roc *self);

/* The chance that a row of the second class has a higher output than one of the first. A tie counts a half. */
double roc_area (const Roc *self);

/* How many rows of a class have an output of @threshold or more. */
size_t roc_count_from (const Roc *self, size_t class_index, double threshold);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Roc, roc_free)
