#include "gmdh.h"
#include "hamming.h"
#include "hopfield.h"
#include "learner.h"
#include "tracing.h"

const LearnerType *const learner_types[] = {
  &gmdh_learner,
  &hopfield_learner,
  &hamming_learner,
  &tracing_learner,
  NULL,
};
