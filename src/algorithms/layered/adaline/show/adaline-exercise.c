#include "algorithms/layered/show/layered-exercise.h"

/* AND, OR or one of their kin: one row differs from the other three. */
static void
invent_separable_gate (Rows *rows, Random *random)
{
  guint one_row = 1U << random_below (random, 4);

  invent_gate (rows, random, random_below (random, 2) ? one_row : ~one_row, -1);
}

static const Slip slip_thresholded = { "thresholded", N_ ("The output was first turned into −1 or 1."),
                                       N_ ("Adaline learns from the sum itself, without a threshold.") };
static const Slip slip_target_for_error = { "target-for-error", N_ ("That is the Perceptron’s rule."),
                                            N_ ("Adaline’s weights change by the error, not by the target.") };

static void
add_weight_slips (const PosedSample *sample, int layer, int unit)
{
  pose_swap (sample->problem, &slip_target_for_error, sample_term (sample, QUANTITY_ERROR, layer, unit, 0),
             pose_printf (sample->problem, "{%d}", sample->target));
}

static void
ask (const PosedSample *sample, gpointer unused)
{
  Problem *problem = sample->problem;
  const char *group = _ ("Output and error");
  int y = sample_ask_sum (sample, sample_quantity (sample, QUANTITY_OUTPUT, 0, 0), group, sample_sum (sample, 0, 0));
  int error =
      pose_question (problem, &(Term){ sample_quantity (sample, QUANTITY_ERROR, 0, 0), .group = group,
                                       .formula = pose_printf (problem, "{%d} − {%d}", sample->target, y),
                                       .hint = _ ("The error is how far the output falls short of the target.") });

  pose_in_network (problem, error);
  pose_slip (problem, &slip_wrong_sign, pose_printf (problem, "{%d} − {%d}", y, sample->target));
  pose_swap (problem, &slip_thresholded, y, "2 · (# ≥ 0) − 1");
  pose_swap (problem, &slip_zero_for_minus, sample->target, "# · (# ≠ −1)");
  sample_ask_weights (sample, 0, 0, pose_printf (problem, "{%d}", error), NO_TERM,
                      &(Term){ .group = _ ("New weights"),
                               .hint = _ ("Add the rate times the error times the input. A bias’s input is 1.") },
                      add_weight_slips);
}

static void
pose (Problem *problem, const Snapshot *end)
{
  pose_samples (problem, end, _ ("Find the output and its error, then move the weights."), ask, NULL);
}

const Recipe adaline_recipe = {
  N_ ("Take the samples in order, and fill in a row for each. Round to four decimals. Which sample changed the "
      "weights most, and why?"),
  N_ ("y = b + Σ wᵢ · xᵢ\ne = t − y\nΔwᵢ = α · e · xᵢ and Δb = α · e"),
  WORDS ("rate", "0.1", "epochs", "1"),
  invent_separable_gate,
  pose,
  .max_rows = 8,
  .max_inputs = 3,
  .max_classes = 2,
  .n_trace_rows = 8,
  .weight_step = 0.1,
  .weight_steps = 5,
  .limits_rate = TRUE,
};
