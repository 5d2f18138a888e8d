#include "learner.h"

const LearnerType *const learner_types[] = {
  NULL,
};
