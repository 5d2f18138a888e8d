/* Which rows are learnt from, and which are held out. */
#pragma once

#include "dataset/prepare/series.h"

typedef struct
{
  guint32 *rows; /* the training rows, then the test rows, each in the file's order or in that of time */
  size_t n_train, n_test;
  double test_share; /* that was aimed at */
} Split;

typedef struct
{
  const Table *table;
  const Binding *targets;
  size_t n_targets, n_classes, lags;
  const Series *series; /* with lags */
  double test_share;    /* negative for the default */
  guint64 seed;
  const Split *saved;   /* taken as it is, if it is not NULL; its rows lie within the table */
  size_t n_folds, fold; /* with folds, that one (from 1) is held out unless a share is asked for */
} SplitRequest;

/* The share of @n_rows rows that is held out when @wanted is asked for, which is negative for the default. */
double split_test_share (double wanted, size_t n_rows);

/* Leaves out the rows that lack a target or, with lags, a past, and says so in @notes. */
gboolean split_rows (Split *self, const SplitRequest *request, GPtrArray *notes, GError **error);
void split_clear (Split *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Split, split_clear)
