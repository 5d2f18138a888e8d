/* A Table made ready for learning. Shared (shared.h) and immutable. */
#pragma once

#include "dataset/prepare/pipeline.h"
#include "dataset/prepare/roles.h"
#include "dataset/prepare/split.h"

typedef struct
{
  Table *table; /* NULL when there is only a saved model's Pipeline */
  Pipeline *pipeline;
  Series *series; /* the target along time, when there are lags and rows; else NULL */
  Samples *train;
  Samples *test;     /* has no rows when none are held out */
  double test_share; /* as chosen or decided; the rows are whole, so they only come near it */
  GPtrArray *notes;  /* the Table's sentences, then those on roles, missing values and the split */
} Dataset;

/* Decides the roles, splits the rows by "seed" and fits the Pipeline. */
Dataset *dataset_new (Table *table, const Settings *settings, Progress *progress, GError **error);

/* Puts @table through a saved @pipeline, to score a model or to train on from its weights. Rows are held out
 * as in @saved or, if that is NULL, only if @settings has "test". With a NULL @table there are no rows. */
Dataset *dataset_new_with_pipeline (Table *table, Pipeline *pipeline, const Split *saved, const Settings *settings,
                                    Progress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Dataset, shared_unref)
