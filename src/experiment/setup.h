/* All that decides a run before its first step. Shared (shared.h) and immutable. */
#pragma once

#include "dataset/prepare/dataset.h"
#include "model/model.h"

typedef struct
{
  char *source; /* the path or "builtin:NAME" that the Table came from; NULL for data made or kept in the app */
  Dataset *dataset;
  const Algorithm *algorithm;
  const LearnerType *type; /* its learner */
  Settings *given;         /* what the user chose */
  Settings *settings;      /* the same with every default filled in */
  Network *first;          /* the first weights; NULL for the algorithm's own */
  Model *model;            /* the saved model that gave the Pipeline and the first weights; else NULL */
  gboolean only_shows;     /* there is nothing to train: no rows, or a network that cannot be trained on */
} Setup;

#define MAX_FOLDS 100000

/* algorithm, weights, test-file, split-seed, folds, fold. */
extern const Parameter *const run_parameters[];

/* Reads @source, a path or "builtin:NAME", and the file of "weights" if @given has one. A model there keeps
 * its test rows. */
Setup *setup_load (const char *source, const Settings *given, Progress *progress, GError **error);

/* For a Table that is already read. @source and @first may be NULL. */
Setup *setup_new (Table *table, const char *source, const Settings *given, Network *first, Progress *progress,
                  GError **error);

/* The same data with other settings. It is read again only if they change how it is read or generated.
 * The first weights and the model are kept while the algorithm and the network's shape are. */
Setup *setup_vary (const Setup *self, const Settings *given, Progress *progress, GError **error);

/* A saved model, alone (@table is NULL) or applied to a Table. @given, which may be NULL, overrides its settings. */
Setup *setup_new_for_model (Model *model, Table *table, const Settings *given, Progress *progress, GError **error);

/* What a file says of a Setup. */
typedef struct
{
  char *source;
  Table *table;
  Settings *given, *settings;
  Pipeline *pipeline; /* as it was decided; NULL if the file does not tell */
  Split split;        /* likewise, with NULL rows */
  Model *start;       /* the first weights, if they were given */
  gboolean start_is_model;
} SavedSetup;

void saved_setup_clear (SavedSetup *self);

/* It has the saved Pipeline and Split, whatever today's rules would decide. */
Setup *setup_restore (const SavedSetup *saved, Progress *progress, GError **error);

/* The same training and test rows, with @model, which suits them, as the start. @rate may be NULL. */
Setup *setup_new_from (const Setup *self, Model *model, const char *rate);

/* For titles: the Table's name, or that of the data that a saved model learnt. */
const char *setup_data_name (const Setup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Setup, shared_unref)
