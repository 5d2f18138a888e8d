#include "algorithms/layered/show/layered-exercise.h"

#include "experiment/experiment.h"

#define MOST_SAMPLES 4

static const Slip slip_no_momentum = { "no-momentum", N_ ("The momentum is missing."),
                                       N_ ("Add μ times the change that the last sample made.") };

/* An index of n_inputs is the bias, which is listed last. */
static int
input_at (const Layer *layer, size_t index)
{
  return index < layer->n_inputs ? (int) index : EDIT_BIAS;
}

int
sample_term (const PosedSample *self, QuantityKind kind, int layer, int unit, int input)
{
  return problem_find (self->problem, self->step, &(Quantity){ kind, layer, unit, input });
}

static int
earlier_term (const PosedSample *self, QuantityKind kind, int layer, int unit, int input)
{
  return self->step > 0 ? problem_find (self->problem, self->step - 1, &(Quantity){ kind, layer, unit, input })
                        : NO_TERM;
}

Quantity
sample_quantity (const PosedSample *self, QuantityKind kind, int layer, int unit)
{
  const char *letter = kind == QUANTITY_NET ? "net" : kind == QUANTITY_ERROR ? "e" : "δ";
  const char *value = kind == QUANTITY_NET ? VALUE_NETS : kind == QUANTITY_OUTPUT ? VALUE_OUTPUTS : VALUE_DELTAS;
  Symbol name = kind == QUANTITY_OUTPUT ? symbol_for_unit (self->network, layer, unit)
                                        : symbol_of_unit (letter, self->network, layer, unit);

  return (Quantity){
    kind, layer, unit,
    0,    name,  layer < 0 ? observed (self->now, VALUE_INPUTS, 0, unit) : observed (self->now, value, layer, unit)
  };
}

static Quantity
weight_of (const Network *network, QuantityKind kind, int layer, int unit, int input)
{
  return (Quantity){ kind,
                     layer,
                     unit,
                     input,
                     symbol_for_weight (network, layer, unit, input),
                     network_weight (network, layer, unit, input) };
}

/* A weight that the student has worked out stays the student's. */
static void
place_weights (const PosedSample *self, const Network *before, int layer, int unit)
{
  for (size_t i = 0; i <= before->layers[layer].n_inputs; i++)
    {
      int input = input_at (&before->layers[layer], i);
      int term = earlier_term (self, QUANTITY_NEW_WEIGHT, layer, unit, input);

      if (term == NO_TERM)
        term = pose_given (self->problem, weight_of (before, QUANTITY_WEIGHT, layer, unit, input));
      pose_in_network_as (self->problem, term, QUANTITY_WEIGHT);
    }
}

static void
place_givens (PosedSample *self, const Network *before)
{
  Quantity target = { QUANTITY_ANSWER, (int) before->n_layers - 1, .name = symbol_for_target (before, 0),
                      observed (self->now, VALUE_TARGETS, 0, 0) };

  for (int input = 0; input < (int) before->n_inputs; input++)
    pose_in_network (self->problem, pose_given (self->problem, sample_quantity (self, QUANTITY_OUTPUT, -1, input)));
  for (int layer = 0; layer < (int) before->n_layers; layer++)
    for (int unit = 0; unit < (int) before->layers[layer].n_units; unit++)
      place_weights (self, before, layer, unit);
  self->target = pose_in_network (self->problem, pose_given (self->problem, target));
}

void
pose_samples (Problem *problem, const Snapshot *end, const char *task,
              void (*ask) (const PosedSample *sample, gpointer data), gpointer data)
{
  g_autoptr (Experiment) replay = experiment_new_like (end, HISTORY_KEPT);
  PosedSample self = { problem, end->setup->settings };

  self.rate = pose_constant (problem, "α", settings_get_number (self.settings, "rate", NAN));
  for (; self.step < MOST_SAMPLES && experiment_cursor (replay)->position < snapshot_cursor (end)->position;
       self.step++)
    {
      experiment_step (replay, GRAIN_SAMPLE, NULL);

      g_autoptr (Snapshot) update = experiment_snapshot (replay, SNAPSHOT_BEFORE, NULL);
      if (update->now->row < 0 || update->now->network->n_outputs != 1)
        return;
      self.now = update->now;
      self.network = update->now->network;
      pose_step (problem, pose_printf (problem, _ ("Sample %u"), self.step + 1), task);
      place_givens (&self, update->before->network);
      ask (&self, data);
    }
}

static const char *
write_sum (const PosedSample *self, const PosedSample *weights, int layer, int unit)
{
  const char *sum = pose_printf (self->problem, "{%d}", sample_term (weights, QUANTITY_WEIGHT, layer, unit, EDIT_BIAS));

  for (int input = 0; input < (int) self->network->layers[layer].n_inputs; input++)
    sum =
        pose_join (self->problem, sum, " + ", "{%d} · {%d}", sample_term (weights, QUANTITY_WEIGHT, layer, unit, input),
                   sample_term (self, QUANTITY_OUTPUT, layer - 1, input, 0));
  return sum;
}

const char *
sample_sum (const PosedSample *self, int layer, int unit)
{
  return write_sum (self, self, layer, unit);
}

int
sample_ask_sum (const PosedSample *self, Quantity quantity, const char *group, const char *formula)
{
  int layer = quantity.layer, unit = quantity.unit;
  size_t n_inputs = self->network->layers[layer].n_inputs;
  g_autofree int *inputs = g_new (int, n_inputs);
  int term = pose_question (self->problem,
                            &(Term){ quantity, .group = group, .formula = formula,
                                     .hint = _ ("Multiply each input by its weight, and add these to the bias.") });

  for (size_t i = 0; i < n_inputs; i++)
    inputs[i] = sample_term (self, QUANTITY_OUTPUT, layer - 1, (int) i, 0);
  pose_swap (self->problem, &slip_no_bias, sample_term (self, QUANTITY_WEIGHT, layer, unit, EDIT_BIAS), "0");
  pose_swap_all (self->problem, &slip_zero_for_minus, inputs, n_inputs, "# · (# ≠ −1)");
  if (self->step > 0)
    {
      g_autoptr (GString) stale = g_string_new (formula);
      PosedSample earlier = *self;

      earlier.step--;
      g_string_replace (stale, sample_sum (self, layer, unit), write_sum (self, &earlier, layer, unit), 1);
      pose_slip (self->problem, &slip_stale_weights, stale->str);
    }
  return pose_in_network (self->problem, term);
}

void
sample_ask_weights (const PosedSample *self, int layer, int unit, const char *factor, int momentum, const Term *like,
                    void (*add_slips) (const PosedSample *self, int layer, int unit))
{
  Problem *problem = self->problem;

  for (size_t i = 0; i <= self->network->layers[layer].n_inputs; i++)
    {
      int input = input_at (&self->network->layers[layer], i);
      int old = sample_term (self, QUANTITY_WEIGHT, layer, unit, input);
      int signal = input != EDIT_BIAS ? sample_term (self, QUANTITY_OUTPUT, layer - 1, input, 0) : NO_TERM;
      gboolean drifts = momentum != NO_TERM && self->step > 0;
      Term question = *like;

      question.quantity = weight_of (self->network, QUANTITY_NEW_WEIGHT, layer, unit, input);
      question.title = pose_printf (problem, "%s", symbol_after_step (question.quantity.name).text);
      question.otherwise = old;
      question.formula = pose_printf (problem, "{%d} + {%d} · %s", old, self->rate, factor);
      if (signal != NO_TERM)
        question.formula = pose_join (problem, question.formula, " · ", "{%d}", signal);
      if (drifts)
        question.formula = pose_join (problem, question.formula, " + ", "{%d} · ({%d} − {%d})", momentum, old,
                                      earlier_term (self, QUANTITY_WEIGHT, layer, unit, input));
      pose_in_network (problem, pose_question (problem, &question));
      pose_swap (problem, &slip_no_rate, self->rate, "1");
      pose_slip (problem, &slip_wrong_sign, pose_printf (problem, "2 · {%d} − (%s)", old, question.formula));
      pose_slip (problem, &slip_only_change, pose_printf (problem, "%s − {%d}", question.formula, old));
      if (signal != NO_TERM)
        pose_swap (problem, &slip_no_input, signal, "1");
      if (drifts)
        pose_swap (problem, &slip_no_momentum, momentum, "0");
      if (add_slips != NULL)
        add_slips (self, layer, unit);
    }
}
