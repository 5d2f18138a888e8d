#include "algorithms/layered/madaline/madaline.h"
#include "algorithms/layered/show/layered-exercise.h"

#include <math.h>

static void
invent_bipolar_xor (Rows *rows, Random *random)
{
  invent_gate (rows, random, random_below (random, 2) ? 6 : 9, -1);
}

/* The output's net with the less sure Adaline flipped. @step is the update, which may have moved its weight since. */
static double
trial_net (const Observation *step)
{
  int unit = fabs (observed (step, VALUE_NETS, 0, 1)) < fabs (observed (step, VALUE_NETS, 0, 0));
  double answer = observed (step, VALUE_OUTPUTS, 0, unit);
  double change = observation_get_number (step, VALUE_RATE) * observed (step, VALUE_DELTAS, 1, 0) * answer;

  return observed (step, VALUE_NETS, 1, 0) - 2 * answer * (network_weight (step->network, 1, 0, unit) - change);
}

static gboolean
has_close_net_or_trial (const Observation *step)
{
  return has_close_net (step) || fabs (observed (step, VALUE_NETS, 1, 0)) < TOO_CLOSE
         || (step->cursor.made_mistake && fabs (trial_net (step)) < TOO_CLOSE);
}

static const Slip slip_surest = { "surest", N_ ("That is the Adaline that is most sure."),
                                  N_ ("The one whose net is nearest 0 needs the smallest change.") };
static const Slip slip_all_wrong = { "all-wrong", N_ ("Not every Adaline that disagrees has to learn."),
                                     N_ ("Take only as many as it needs to turn the vote.") };
static const Slip slip_learns_when_right = { "learns-when-right", N_ ("Compare the output with the target first."),
                                             N_ ("Madaline learns only from its mistakes.") };
static const Slip slip_answer_for_net = { "answer-for-net", N_ ("That uses the neuron’s answer in place of its net."),
                                          N_ ("An Adaline learns from its sum, before the threshold.") };

static int
net_of (const PosedSample *sample, int layer, int unit)
{
  return sample_term (sample, QUANTITY_NET, layer, unit, 0);
}

static int
answer_of (const PosedSample *sample, int layer, int unit)
{
  return sample_term (sample, QUANTITY_OUTPUT, layer, unit, 0);
}

static void
ask_answer (const PosedSample *sample, int layer, int unit)
{
  Problem *problem = sample->problem;
  const char *group = layer == 0 ? _ ("The Adalines") : _ ("The vote");
  int net = sample_ask_sum (sample, sample_quantity (sample, QUANTITY_NET, layer, unit), group,
                            sample_sum (sample, layer, unit));

  pose_in_network (
      problem, pose_question (problem, &(Term){ sample_quantity (sample, QUANTITY_OUTPUT, layer, unit), .group = group,
                                                .formula = pose_printf (problem, "2 · ({%d} ≥ 0) − 1", net),
                                                .rule = _ ("A neuron says 1 if its net ≥ 0, else −1"),
                                                .hint = _ ("Only the sign of the net matters.") }));
  pose_slip (problem, &slip_zero_for_minus, pose_printf (problem, "{%d} ≥ 0", net));
  pose_slip (problem, &slip_net_for_output, pose_printf (problem, "{%d}", net));
}

/* MRI: those that disagree, for as long as flipping the ones before them in this @order of |net| leaves the vote wrong.
 */
static const char *
choose_voters (const PosedSample *sample, const char *order)
{
  Problem *problem = sample->problem;
  int n_units = (int) sample->network->layers[0].n_units, t = sample->target;
  const char *conditions[MAX_OPTIONS];

  for (int unit = 0; unit < n_units; unit++)
    {
      const char *n_before = "0";

      for (int other = 0; other < n_units && order != NULL; other++)
        n_before =
            pose_join (problem, n_before, " + ", "({%d} ≠ {%d}) · (abs({%d}) %s abs({%d}))",
                       answer_of (sample, 0, other), t, net_of (sample, 0, other), order, net_of (sample, 0, unit));
      conditions[unit] = pose_printf (problem, "({%d} ≠ {%d}) · (({%d} + 2 · {%d} · (%s) ≥ 0) ≠ ({%d} > 0))",
                                      answer_of (sample, 0, unit), t, net_of (sample, 1, 0), t, n_before, t);
    }
  return pose_choice (problem, conditions, n_units);
}

/* MRII with two Adalines: the first in this @order of |net| if its flip mends the output, else the output. */
static const char *
choose_by_trial (const PosedSample *sample, const char *order)
{
  const char *conditions[3];

  for (int unit = 0; unit < 2; unit++)
    conditions[unit] =
        pose_printf (sample->problem, "(abs({%d}) %s abs({%d})) · (({%d} − 2 · {%d} · {%d} ≥ 0) = ({%d} > 0))",
                     net_of (sample, 0, unit), order, net_of (sample, 0, 1 - unit), net_of (sample, 1, 0),
                     answer_of (sample, 0, unit), sample_term (sample, QUANTITY_WEIGHT, 1, 0, unit), sample->target);
  conditions[2] = pose_printf (sample->problem, "1 − %s − %s", conditions[0], conditions[1]);
  return pose_choice (sample->problem, conditions, 3);
}

static int
ask_who_learns (const PosedSample *sample, gboolean by_trial)
{
  Problem *problem = sample->problem;
  const char *(*choose) (const PosedSample *, const char *) = by_trial ? choose_by_trial : choose_voters;
  const char *is_wrong = pose_printf (problem, "({%d} ≠ {%d})", answer_of (sample, 1, 0), sample->target);
  const char *options[MAX_OPTIONS], *disagree[MAX_OPTIONS];
  Term question = {
    { QUANTITY_CHOICE },
    .id = "learners",
    .title = _ ("Who learns?"),
    .group = _ ("The vote"),
    .formula = pose_printf (problem, "%s · (%s)", is_wrong, choose (sample, "<")),
    .rule = _ ("Which neurons learn from this sample, if any?"),
    .hint = by_trial ? _ ("After a mistake, try flipping the Adaline whose net is nearest 0. If that does not mend y, "
                          "the output learns.")
                     : _ ("After a mistake, take just enough Adalines that disagree with t to turn the vote, those "
                          "with net nearest 0 first."),
    .options = options,
    .takes_several = TRUE,
  };

  for (int layer = 0; layer <= by_trial; layer++)
    for (int unit = 0; unit < (int) sample->network->layers[layer].n_units; unit++)
      {
        question.quantity.value += (observed (sample->now, VALUE_AIMS, layer, unit) != 0) << question.n_options;
        disagree[question.n_options] =
            pose_printf (problem, "{%d} ≠ {%d}", answer_of (sample, layer, unit), sample->target);
        options[question.n_options++] = problem_term (problem, answer_of (sample, layer, unit))->title;
      }

  int choice = pose_question (problem, &question);
  const char *all = pose_choice (problem, disagree, sample->network->layers[0].n_units);

  pose_slip (problem, &slip_surest, pose_printf (problem, "%s · (%s)", is_wrong, choose (sample, ">")));
  pose_slip (problem, &slip_learns_when_right,
             pose_printf (problem, "(1 − %s) · (%s) + %s · (%s)", is_wrong, all, is_wrong, question.formula));
  if (!by_trial)
    pose_slip (problem, &slip_all_wrong, pose_printf (problem, "%s · (%s)", is_wrong, all));
  return choice;
}

static void
add_weight_slips (const PosedSample *sample, int layer, int unit)
{
  pose_swap (sample->problem, &slip_answer_for_net, net_of (sample, layer, unit),
             pose_printf (sample->problem, "{%d}", answer_of (sample, layer, unit)));
}

/* What α and the input multiply in a learner's change. */
static const char *
write_factor (const PosedSample *sample, int layer, int unit, gboolean by_trial)
{
  Problem *problem = sample->problem;
  const char *norm = "1";
  int net = net_of (sample, layer, unit);

  if (!by_trial || layer == 1)
    return pose_printf (problem, "({%d} − {%d})%s", sample->target, net, by_trial ? " / 3" : "");
  for (int input = 0; input < (int) sample->network->n_inputs; input++)
    norm = pose_join (problem, norm, " + ", "{%d}²", answer_of (sample, -1, input));
  return pose_printf (problem, "(−{%d} − {%d}) / (%s)", answer_of (sample, 0, unit), net, norm);
}

static void
ask (const PosedSample *sample, gpointer unused)
{
  const Layer *layers = sample->network->layers;
  gboolean by_trial = !layers[1].is_fixed;
  int option = 0;

  for (int layer = 0; layer < 2; layer++)
    for (int unit = 0; unit < (int) layers[layer].n_units; unit++)
      ask_answer (sample, layer, unit);

  int choice = ask_who_learns (sample, by_trial);
  for (int layer = 0; layer <= by_trial; layer++)
    for (int unit = 0; unit < (int) layers[layer].n_units; unit++)
      sample_ask_weights (
          sample, layer, unit, write_factor (sample, layer, unit, by_trial), NO_TERM,
          &(Term){ .group = _ ("New weights"),
                   .rule = _ ("If this neuron learns:"),
                   .hint = _ ("The change moves the net toward the answer that is wanted. A bias’s input is 1."),
                   .condition = pose_printf (sample->problem, "has({%d}; %d)", choice, option++),
                   .is_skippable = TRUE },
          add_weight_slips);
}

static void
pose (Problem *problem, const Snapshot *end)
{
  if (end->now->network->layers[0].n_units < MAX_OPTIONS)
    pose_samples (problem, end, _ ("Take the vote. If it is wrong, choose who learns."), ask, NULL);
}

static const Recipe mrii_recipe = {
  N_ ("Take the samples in order, and fill in a row for each. Round to four decimals. After each mistake, ring "
      "the Adalines that learn."),
  N_ ("net = b + Σ wᵢ · xᵢ; a neuron says 1 if net ≥ 0, else −1\n"
      "The output y takes h₁ and h₂ through the weights v\n"
      "If y ≠ t, try flipping the answer h of the Adaline whose net is nearest 0\n"
      "If that mends y, only this Adaline learns: Δb = α · (−h − net) / (1 + Σ xᵢ²) and Δwᵢ = Δb · xᵢ\n"
      "If not, only the output learns: Δb = α · (t − net) / 3 and Δvⱼ = Δb · hⱼ"),
  WORDS ("rule", "mrii", "hidden", "2", "rate", "0.5", "epochs", "1"),
  invent_bipolar_xor,
  pose,
  .network_options = WORDS ("rule", "hidden", "vote"),
  .max_rows = 4,
  .max_inputs = 3,
  .max_classes = 2,
  .n_trace_rows = 4,
  .weight_step = 0.1,
  .weight_steps = 5,
  .is_close_call = has_close_net_or_trial,
};

const Recipe madaline_recipe = {
  N_ ("Take the samples in order, and fill in a row for each. Round to four decimals. After each mistake, ring "
      "the Adalines that learn."),
  N_ ("net = b + Σ wᵢ · xᵢ; a neuron says 1 if net ≥ 0, else −1\n"
      "The output y takes the Adalines’ answers h through the weights v, which never change\n"
      "If y ≠ t, take just enough Adalines that disagree with t to turn the vote, those with net nearest 0 first\n"
      "For these: Δwᵢ = α · (t − net) · xᵢ and Δb = α · (t − net)"),
  WORDS ("rule", "mri", "vote", "or", "hidden", "2", "rate", "0.5", "epochs", "1"),
  invent_bipolar_xor,
  pose,
  .network_options = WORDS ("rule", "hidden", "vote"),
  .free_options = WORDS ("hidden", "vote"),
  .max_rows = 4,
  .max_inputs = 3,
  .max_classes = 2,
  .n_trace_rows = 4,
  .weight_step = 0.1,
  .weight_steps = 5,
  .is_close_call = has_close_net,
  .other_rule = &mrii_recipe,
};
