#include "algorithms/layered/madaline/madaline.h"
#include "algorithms/layered/show/descent-words.h"

#include <math.h>

#define MOST_LISTED_UNITS 6

static gboolean
rule_is (const Snapshot *snapshot, const char *rule)
{
  return settings_is (snapshot->setup->settings, "rule", rule);
}

static void
write_code (Explanation *out, const Snapshot *snapshot)
{
  int phase = snapshot_cursor (snapshot)->phase;
  gboolean nudges = rule_is (snapshot, "mriii");

  explanation_add_code (out, 0, phase == PHASE_NONE, _ ("Set the first weights"));
  explanation_add_code (out, 0, FALSE, _ ("For each sample, epoch after epoch:"));
  explanation_add_code (out, 1, phase == MADALINE_RESPOND, _ ("Each Adaline responds"));
  explanation_add_code (out, 1, phase == MADALINE_VOTE, _ ("The output combines their votes"));
  explanation_add_code (out, 1, phase == MADALINE_CHOOSE,
                        nudges                       ? _ ("Nudge each net and watch the error")
                        : rule_is (snapshot, "mrii") ? _ ("If wrong, try flipping unsure Adalines")
                                                     : _ ("If wrong, choose the least sure"));
  explanation_add_code (out, 1, phase == MADALINE_UPDATE,
                        nudges ? _ ("Update the weights") : _ ("Train the chosen by the delta rule"));
  layered_add_closing_code (out, snapshot);
}

static size_t
group_size (const Network *network)
{
  return network->layers[0].n_units / network->n_groups;
}

static Neuron
output_of (const Neuron *neuron)
{
  return neuron_is_output (neuron) ? *neuron : neuron_beside (neuron, 1, neuron->unit / group_size (neuron->network));
}

static gboolean
is_wrong (const Neuron *output)
{
  return neuron_output_value (output, VALUE_ERRORS) != 0;
}

/* "h₁, h₃": the Adalines of @output's group that have a value of this name other than 0. */
static char *
list_adalines (const Neuron *output, const char *name)
{
  GString *text = g_string_new (NULL);
  size_t size = group_size (output->network), count = 0;

  for (size_t unit = output->unit * size; unit < (output->unit + 1) * size && count <= MOST_LISTED_UNITS; unit++)
    if (fabs (observed (output->now, name, 0, unit)) > 0)
      {
        g_string_append (text, count > 0 ? ", " : "");
        g_string_append (text, ++count > MOST_LISTED_UNITS ? "…" : symbol_for_unit (output->network, 0, unit).text);
      }
  return g_string_free (text, FALSE);
}

static void
write_vote (const Neuron *output)
{
  if (!output->network->layers[1].is_fixed)
    neuron_write_response (output);
  else
    {
      formula_set_title (output->formula,
                         settings_is (output->snapshot->setup->settings, "vote", "or")
                             ? _ ("Neuron %s says +1 if any Adaline does")
                             : _ ("Neuron %s follows the majority"),
                         neuron_name (output).text);
      neuron_write_net (output);
      neuron_write_activation (output);
    }
  if (rule_is (output->snapshot, "mriii"))
    descent_write_loss (output);
  else
    neuron_write_verdict (output);
}

static void
write_dissenters (const Neuron *output)
{
  g_autoptr (GString) nets = g_string_new (NULL);
  g_autofree char *chosen = list_adalines (output, VALUE_CHOSEN);
  size_t size = group_size (output->network), count = 0;
  double target = neuron_output_value (output, VALUE_TARGETS);
  unsigned long needed = (unsigned long) neuron_output_value (output, VALUE_NEEDED);

  for (size_t unit = output->unit * size; unit < (output->unit + 1) * size && count <= MOST_LISTED_UNITS; unit++)
    {
      Neuron adaline = neuron_beside (output, 0, unit);

      if (neuron_value (&adaline, VALUE_OUTPUTS) == target)
        continue;
      g_string_append (nets, count > 0 ? ";  " : "");
      if (++count > MOST_LISTED_UNITS)
        g_string_append (nets, "…");
      else
        g_string_append_printf (nets, "%s = %s", neuron_symbol (&adaline, "net").text,
                                symbol_for_number (neuron_value (&adaline, VALUE_NETS), 4).text);
    }
  formula_set_title (output->formula, _ ("Who should learn?"));
  formula_add_remark (output->formula,
                      ngettext ("%lu of those that disagree with t = %s must change sides:",
                                "%lu of those that disagree with t = %s must change sides:", needed),
                      needed, symbol_for_number (target, 1).text);
  formula_add_values (output->formula, nets->str);
  formula_add_line (output->formula,
                    &(FormulaLine){ .name = _ ("nearest to 0"),
                                    .result = chosen,
                                    .shows = { QUANTITY_CHOICE, output->layer, output->unit, .value = NAN } });
}

static void
write_trial (const Neuron *output)
{
  g_autofree char *flipped = list_adalines (output, VALUE_TRIAL_FLIPS);
  size_t size = group_size (output->network), first = output->unit * size;
  Arithmetic *numbers = arithmetic_new ("# − 2 · (", neuron_value (output, VALUE_NETS));
  Symbol net = neuron_symbol (output, "net");

  for (size_t unit = first; unit < first + size; unit++)
    if (observed (output->now, VALUE_TRIAL_FLIPS, 0, unit) != 0)
      arithmetic_append_products (numbers, &(double){ network_weight (output->network, 1, output->unit, (int) unit) },
                                  &(double){ observed (output->now, VALUE_OUTPUTS, 0, unit) }, 1);
  arithmetic_append (numbers, ")");

  formula_set_title (output->formula, _ ("Trial %d: flip %s"), (int) observation_get_number (output->now, VALUE_TRIAL),
                     flipped);
  formula_add_equation (output->formula,
                        (Quantity){ QUANTITY_ASIDE, .name = symbol_plain (_ ("trial net")),
                                    observation_get_number (output->now, VALUE_TRIAL_NET) },
                        numbers, "%s − 2 · Σ v · h", net.text);
  if (observation_get_number (output->now, VALUE_TRIAL_MENDED) != 0)
    formula_add_remark (output->formula, _ ("That mends the output, so the flipped Adalines will learn."));
  else if (neuron_value (output, VALUE_CHOSEN) != 0)
    formula_add_remark (output->formula, _ ("No trial helped, so the output neuron will learn."));
  else
    formula_add_remark (output->formula, _ ("The output is still wrong."));
}

static void
write_nudge (const Neuron *neuron)
{
  formula_set_title (neuron->formula, _ ("Nudging the net of neuron %s by ε"), neuron_name (neuron).text);
  formula_add_equation (neuron->formula, neuron_quantity (neuron, QUANTITY_DELTA, neuron_value (neuron, VALUE_DELTAS)),
                        arithmetic_new ("(# − #) / #", observation_get_number (neuron->now, VALUE_LOSS),
                                        neuron_value (neuron, VALUE_NUDGED_LOSSES),
                                        observation_get_number (neuron->now, VALUE_NUDGE)),
                        "%s", _ ("(E − nudged E) / ε"));
}

static void
write_choice (const Neuron *neuron)
{
  double trial_group = observation_get_number (neuron->now, VALUE_TRIAL_GROUP);
  Neuron output;

  if (rule_is (neuron->snapshot, "mriii"))
    {
      write_nudge (neuron);
      return;
    }
  output = isnan (trial_group) ? output_of (neuron) : neuron_turn_to (neuron, 1, (size_t) trial_group);
  if (!isnan (trial_group))
    write_trial (&output);
  else if (is_wrong (&output) && rule_is (neuron->snapshot, "mri"))
    write_dissenters (&output);
  else
    {
      formula_set_title (neuron->formula, _ ("Who should learn?"));
      neuron_write_verdict (&output);
      formula_add_remark (neuron->formula, is_wrong (&output) ? _ ("No trial helped, so the output neuron will learn.")
                                                              : _ ("No Adaline needs to change."));
    }
}

static void
write_update (const Neuron *neuron)
{
  double norm = observed (neuron->now, VALUE_NORM, neuron->layer, 0);
  g_autofree char *factor = NULL;

  if (rule_is (neuron->snapshot, "mriii"))
    {
      descent_write_update (neuron);
      return;
    }
  if (neuron_value (neuron, VALUE_CHOSEN) == 0)
    {
      neuron_write_no_update (neuron);
      formula_add_remark (neuron->formula, neuron->network->layers[neuron->layer].is_fixed
                                               ? _ ("The vote is fixed; only Adalines learn.")
                                               : _ ("It was not chosen to learn."));
      return;
    }
  /* Under MRII a hidden unit aims at its own flipped sign, which need not be the target's. */
  factor = isnan (norm)
               ? g_strdup_printf ("(t − %s)", neuron_symbol (neuron, "net").text)
               : g_strdup_printf ("(−%s − %s) / ‖x‖²", neuron_name (neuron).text, neuron_symbol (neuron, "net").text);
  neuron_write_update (neuron,
                       &(UpdateRule){ factor,
                                      isnan (norm) ? "(# − #)" : "(# − #) / #",
                                      { neuron_value (neuron, VALUE_AIMS), neuron_value (neuron, VALUE_NETS), norm } });
}

/* The first unit that was chosen, if any was; else the first Adaline. */
static Neuron
choose_learner (Explanation *out, const Snapshot *snapshot)
{
  size_t adaline = observed_largest (snapshot->now, VALUE_CHOSEN, 0);
  size_t output = observed_largest (snapshot->now, VALUE_CHOSEN, 1);

  if (observed (snapshot->now, VALUE_CHOSEN, 0, adaline) == 0 && observed (snapshot->now, VALUE_CHOSEN, 1, output) > 0)
    return neuron_choose (out, snapshot, 1, output);
  return neuron_choose (out, snapshot, 0, adaline);
}

static void
write_step (Explanation *out, const Snapshot *snapshot)
{
  int phase = snapshot_cursor (snapshot)->phase;
  Neuron neuron;

  if (layered_write_interlude (out, snapshot))
    return;
  neuron = phase == MADALINE_VOTE ? neuron_choose (out, snapshot, 1, observed_largest (snapshot->now, VALUE_ERRORS, 0))
                                  : choose_learner (out, snapshot);
  if (phase == MADALINE_RESPOND && neuron_is_output (&neuron))
    neuron = neuron_turn_to (&neuron, 0, neuron.network->n_groups > 1 ? neuron.unit * group_size (neuron.network) : 0);

  if (phase == MADALINE_UPDATE)
    write_update (&neuron);
  else if (phase == MADALINE_CHOOSE)
    write_choice (&neuron);
  else if (neuron_is_output (&neuron))
    write_vote (&neuron);
  else
    neuron_write_response (&neuron);
}

static char *
describe_stop (const Snapshot *snapshot)
{
  if (rule_is (snapshot, "mriii"))
    return descent_describe_stop (snapshot);
  if (snapshot_cursor (snapshot)->stop != STOP_CONVERGED)
    return layered_describe_stop (snapshot);
  return layered_describe_faultless_epoch (snapshot);
}

static double
row_loss (const Snapshot *snapshot, const double *outputs, const double *targets)
{
  return rule_is (snapshot, "mriii") ? descent_row_loss (snapshot, outputs, targets) : NAN;
}

static char *
describe_next (const Snapshot *snapshot, Grain grain)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  if (grain != GRAIN_PHASE || cursor->next_phase != MADALINE_CHOOSE)
    return NULL;
  if (rule_is (snapshot, "mriii"))
    return g_strdup (_ ("Next: nudge the nets"));
  return cursor->phase == MADALINE_CHOOSE ? g_strdup (_ ("Next: another trial")) : NULL;
}

static gboolean
write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection)
{
  return layered_write_trace (row, snapshot, selection, rule_is (snapshot, "mriii") ? "δ" : NULL);
}

const Explainer madaline_explainer = {
  .write_code = write_code,
  .write_step = write_step,
  .write_probe = layered_write_probe,
  .withhold = layered_withhold,
  .row_loss = row_loss,
  .adviser = &layered_adviser,
  .describe_stop = describe_stop,
  .describe_next = describe_next,
  .write_trace = write_trace,
};
