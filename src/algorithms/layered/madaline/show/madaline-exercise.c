#include "algorithms/layered/madaline/madaline.h"
#include "teach/exercise/recipe.h"

#include <math.h>

static void
invent_bipolar_xor (Rows *rows, Random *random)
{
  invent_gate (rows, random, random_below (random, 2) ? 6 : 9, -1);
}

static gboolean
has_close_net_or_trial (const Observation *step)
{
  return has_close_net (step) || fabs (observed (step, VALUE_NETS, 1, 0)) < TOO_CLOSE
         || fabs (observation_get_number (step, VALUE_TRIAL_NET)) < TOO_CLOSE;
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
