/* All that Chalknet knows of one algorithm. Each folder of src/algorithms defines one, and the rest of the program
 * reaches it through the Setup or the Model, so that it never needs to ask which algorithm it has. */
#pragma once

#include "dataset/table/builtin.h"
#include "learn/learner.h"

/* Each is defined by the layer that uses it. */
typedef struct NetworkFormat NetworkFormat;
typedef struct Explainer Explainer;
typedef struct NetworkPainter NetworkPainter;
typedef struct Recipe Recipe;

typedef struct
{
  const LearnerType *learner;
  const NetworkFormat *format;
  const Explainer *explainer;
  const NetworkPainter *painter;
  const Recipe *recipe;          /* of its exercises */
  gboolean is_default;           /* for tables, or if it stores patterns, for those */
  const Suggestion *suggestions; /* its settings for the built-in sets; may be NULL */
  const char *menu_group;        /* marked with N_(): its heading under More. NULL gives it a button in the header */
} Algorithm;

/* Ends with NULL; in the order of the header. */
extern const Algorithm *const algorithm_list[];

/* Fails with CHALKNET_ERROR_USAGE, naming the algorithms. */
const Algorithm *algorithm_find (const char *name, GError **error);

/* The name of the algorithm that the window starts with. */
const char *algorithm_default_name (gboolean for_patterns);

/* Adds what suits @source, if it is a built-in set, and the "algorithm" of @settings, where nothing is chosen yet. */
void algorithm_suggest_for_source (const char *source, Settings *settings);

/* Checks @settings, refuses a task that @type cannot do, and fills in every default. */
gboolean learner_type_prepare (const LearnerType *type, Settings *settings, const Samples *train, const Network *first,
                               GError **error);
