#include "gmdh.h"
#include "hamming.h"
#include "hopfield.h"
#include "learner.h"
#include "tracing.h"
#include "weighted-learners.h"

const LearnerType *const learner_types[] = {
  &perceptron_type,  &adaline_type,    &madaline_type,   &backprop_type, &gmdh_learner,
  &hopfield_learner, &hamming_learner, &tracing_learner, NULL,
};
