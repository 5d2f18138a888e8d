/* A model applied to a Table, and scored if the Table has its target. Shared (shared.h) and immutable. */
#pragma once

#include "dataset/prepare/dataset.h"
#include "model/prediction.h"

#define MAX_CONFUSION_CLASSES 26

typedef struct
{
  Model *model;
  Table *table;
  Prediction *prediction;
  Samples *labelled; /* the rows whose target is known; NULL if there are none */
  guint8 *uses;      /* a RowUse for each row */
  Scores scores;     /* on those of them that were not trained on, or on all if every one was */
  GPtrArray *notes;  /* sentences on the reading and on the rows that were not scored */

  /* A row for each true class, of n_classes + 1 counts: each predicted class, then no class. NULL for a regression,
   * without labelled rows, and past MAX_CONFUSION_CLASSES. */
  size_t *confusion;
} Assessment;

/* Fails if @table lacks an input. The network learnt the rows @trained, after those of the model @saved that it
 * started from or is; either may be NULL. */
Assessment *assessment_new (Model *model, Table *table, const Samples *trained, const Model *saved, Progress *progress,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Assessment, shared_unref)
