#include "algorithms/gmdh/gmdh.h"
#include "algorithms/layered/weighted-learners.h"
#include "algorithms/memory/hamming/hamming.h"
#include "algorithms/memory/hopfield/hopfield.h"
#include "algorithms/memory/tracing/tracing.h"
#include "learn/learner.h"

const LearnerType *const learner_types[] = {
  &perceptron_type,  &adaline_type,    &madaline_type,   &backprop_type, &gmdh_learner,
  &hopfield_learner, &hamming_learner, &tracing_learner, NULL,
};
