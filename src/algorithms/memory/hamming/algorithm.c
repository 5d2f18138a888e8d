#include "learn/algorithm.h"

extern const LearnerType hamming_learner;
extern const NetworkFormat hamming_format;
extern const Explainer hamming_explainer;
extern const NetworkPainter hamming_painter;
extern const Recipe hamming_recipe;

const Algorithm hamming_algorithm = {
  .learner = &hamming_learner,
  .format = &hamming_format,
  .explainer = &hamming_explainer,
  .painter = &hamming_painter,
  .recipe = &hamming_recipe,
  .menu_group = N_ ("Memories"),
};
