#include "explainer.h"

const Explainer *const explainers[] = {
  NULL,
};
