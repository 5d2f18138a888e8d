/* A Pipeline with a network: all that prediction needs. Shared (shared.h) and immutable. */
#pragma once

#include "learn/algorithm.h"
#include "learn/scores.h"

#include <cJSON.h>

typedef struct
{
  const Algorithm *algorithm;
  Pipeline *pipeline;
  Network *network;
  Settings *settings;
  char *data_name;
  guint64 epochs; /* or layers */
  StopReason stop;
  Scores train, test;
  ClassScores *train_classes, *test_classes; /* may be NULL */
} Model;

/* Takes references and a copy of @settings; the caller fills in the rest. */
Model *model_new (const Algorithm *algorithm, Pipeline *pipeline, Network *network, const Settings *settings);

/* Refuses a network that is not finite, with CHALKNET_ERROR_DIVERGED. */
gboolean model_save (const Model *self, const char *path, GError **error);
Model *model_load (const char *path, GError **error);

/* The fields "train" and "test", as the model file and the command line's summary have them. */
void model_add_scores (const Model *self, cJSON *parent);

/* The same object, for files that embed a model. @name starts the messages. */
cJSON *model_to_json (const Model *self);
Model *model_from_json (const cJSON *json, const char *name, GError **error);

/* For --weights: a model file or any object with `layers`. Only sizes, weights and biases are sure to be set.
 * @whole, which may be NULL, gets the whole model if the file is one. */
Network *weights_load (const char *path, Model **whole, GError **error);

/* Whether @fitted describes the same columns and target as @self, but encodes them otherwise, as when it was fitted on
 * other rows. The model's weights then make sense only with its own Pipeline. */
gboolean model_needs_own_pipeline (const Model *self, const Pipeline *fitted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, shared_unref)
