#include "algorithms/layered/show/layered-exercise.h"

/* Four different points of a small grid, on either side of a line. */
static void
invent_separable (Rows *rows, Random *random)
{
  guint32 cells[25];
  double normal[] = { random_normal (random), random_normal (random) }, bias = random_uniform (random, -0.5, 0.5);

  *rows = (Rows){ 4, 2 };
  for (guint32 i = 0; i < G_N_ELEMENTS (cells); i++)
    cells[i] = i;
  random_shuffle (random, cells, G_N_ELEMENTS (cells));
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      int x = (int) cells[row] % 5 - 2, y = (int) cells[row] / 5 - 2;

      rows->inputs[row][0] = x;
      rows->inputs[row][1] = y;
      rows->targets[row] = bias + normal[0] * x + normal[1] * y > 0 ? 1 : -1;
    }
}

static const Slip slip_no_band = { "no-band", N_ ("The threshold was overlooked."),
                                   N_ ("Between −θ and θ the Perceptron is undecided, and says 0.") };
static const Slip slip_error_for_target = { "error-for-target", N_ ("The weight was moved by the error t − y."),
                                            N_ ("In this rule the change goes by the target t alone.") };

static void
add_weight_slips (const PosedSample *sample, int layer, int unit)
{
  pose_swap (sample->problem, &slip_error_for_target, sample->target,
             pose_printf (sample->problem, "# − {%d}", sample_term (sample, QUANTITY_OUTPUT, layer, unit, 0)));
}

static void
ask (const PosedSample *sample, gpointer data)
{
  Problem *problem = sample->problem;
  const char *group = _ ("Signal forward");
  int theta = *(const int *) data;
  int net = sample_ask_sum (sample, sample_quantity (sample, QUANTITY_NET, 0, 0), group, sample_sum (sample, 0, 0));
  int y = pose_question (
      problem, &(Term){ sample_quantity (sample, QUANTITY_OUTPUT, 0, 0), .group = group,
                        .formula = pose_printf (problem, "({%d} > {%d}) − ({%d} < −{%d})", net, theta, net, theta),
                        .rule = _ ("y = 1 if net > θ, −1 if net < −θ, else 0"),
                        .hint = _ ("Compare the sum with θ and with −θ.") });

  pose_in_network (problem, y);
  pose_slip (problem, &slip_no_band, pose_printf (problem, "2 · ({%d} ≥ 0) − 1", net));
  pose_slip (problem, &slip_zero_for_minus, pose_printf (problem, "{%d} > {%d}", net, theta));
  pose_slip (problem, &slip_net_for_output, pose_printf (problem, "{%d}", net));
  sample_ask_weights (sample, 0, 0, pose_printf (problem, "{%d}", sample->target), NO_TERM,
                      &(Term){ .group = _ ("New weights"),
                               .rule = _ ("If y ≠ t:"),
                               .hint = _ ("If the output equals the target, the weight stays as it is."),
                               .condition = pose_printf (problem, "{%d} ≠ {%d}", y, sample->target) },
                      add_weight_slips);
}

static void
pose (Problem *problem, const Snapshot *end)
{
  int theta = pose_constant (problem, "θ", end->now->network->layers[0].theta);

  pose_samples (problem, end, _ ("Find the output. If it is wrong, correct the weights."), ask, &theta);
}

static void
invent_binary (Rows *rows, Random *random)
{
  invent_separable (rows, random);
  for (size_t row = 0; row < rows->n_rows; row++)
    rows->targets[row] = MAX (rows->targets[row], 0);
}

static void
ask_binary (const PosedSample *sample, gpointer data)
{
  Problem *problem = sample->problem;
  const char *group = _ ("Signal forward");
  int net = sample_ask_sum (sample, sample_quantity (sample, QUANTITY_NET, 0, 0), group, sample_sum (sample, 0, 0));
  int y =
      pose_question (problem, &(Term){ sample_quantity (sample, QUANTITY_OUTPUT, 0, 0), .group = group,
                                       .formula = pose_printf (problem, "{%d} ≥ 0", net),
                                       .rule = _ ("y = 1 if net ≥ 0, else 0"), .hint = _ ("Compare the sum with 0.") });

  pose_in_network (problem, y);
  pose_slip (problem, &slip_net_for_output, pose_printf (problem, "{%d}", net));
  sample_ask_weights (
      sample, 0, 0, pose_printf (problem, "({%d} − {%d})", sample->target, y), NO_TERM,
      &(Term){ .group = _ ("New weights"), .hint = _ ("If the output equals the target, the weight stays as it is.") },
      NULL);
}

static void
pose_binary (Problem *problem, const Snapshot *end)
{
  pose_samples (problem, end, _ ("Find the output. If it is wrong, correct the weights."), ask_binary, NULL);
}

static const Recipe binary_recipe = {
  N_ ("Take the samples in order, and fill in a row for each. Then draw the samples and the last dividing line."),
  N_ ("net = b + Σ wᵢ · xᵢ\ny = 1 if net ≥ 0, else 0\nδ = t − y, Δwᵢ = α · δ · xᵢ and Δb = α · δ"),
  WORDS ("rule", "binary", "rate", "1", "epochs", "2"),
  invent_binary,
  pose_binary,
  .network_options = WORDS ("rule"),
  .max_rows = 4,
  .max_inputs = 2,
  .max_classes = 2,
  .n_trace_rows = 8,
  .weight_step = 1,
  .weight_steps = 2,
  .is_close_call = has_close_net,
};

const Recipe perceptron_recipe = {
  N_ ("Take the samples in order, and fill in a row for each. Then draw the samples and the last dividing line."),
  N_ ("net = b + Σ wᵢ · xᵢ\ny = 1 if net > θ, −1 if net < −θ, else 0\n"
      "If y ≠ t: Δwᵢ = α · t · xᵢ and Δb = α · t"),
  WORDS ("rule", "bipolar", "rate", "1", "theta", "0.5", "epochs", "2"),
  invent_separable,
  pose,
  .other_rule = &binary_recipe,
  .network_options = WORDS ("rule", "theta"),
  .max_rows = 4,
  .max_inputs = 2,
  .max_classes = 2,
  .n_trace_rows = 8,
  .weight_step = 1,
  .weight_steps = 2,
  .is_close_call = has_close_net,
};
