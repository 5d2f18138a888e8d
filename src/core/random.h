/* Seeded random numbers (SplitMix64), the same on every machine. A Random is a plain value: copy it to fork it. */
#pragma once

#include <glib.h>

typedef struct
{
  guint64 state;
} Random;

/* What the numbers are for. Each purpose has its own stream, so drawing more for one leaves the others alone. */
typedef enum
{
  RANDOM_GENERATED_DATA,
  RANDOM_TEST_SPLIT,
  RANDOM_VALIDATION_SPLIT,
  RANDOM_WEIGHTS,
  RANDOM_ORDER,
  RANDOM_EXERCISE,
  RANDOM_CUE,
} RandomPurpose;

/* @index tells apart uses of one purpose: the epoch, the restart, the student. */
Random random_new (guint64 seed, RandomPurpose purpose, guint64 index);

guint64 random_next (Random *self);
guint32 random_below (Random *self, guint32 limit);
double random_uniform (Random *self, double low, double high);
double random_normal (Random *self);
void random_shuffle (Random *self, guint32 *items, size_t n_items);
