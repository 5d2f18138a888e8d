#include "algorithms/gmdh/show/gmdh-words.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_DIGITS 4
#define MOST_DIGITS 12

static gboolean
is_selectable (const Growth *growth, Selection selection)
{
  const PolynomialStack *stack = growth->stack;

  return selection.kind != SELECTED_NOTHING && (size_t) selection.layer < stack->n_layers
         && (size_t) selection.unit < stack->layers[selection.layer]->n_neurons
         && growth_fate (growth, (Signal){ selection.layer, selection.unit }) != FATE_UNBORN;
}

static void
withhold_outcome (GmdhStory *self)
{
  Growth *growth = &self->growth;

  if (growth->phase == GMDH_SELECT)
    growth->done = growth->ends_phase ? 0 : growth->done - 1;
  else if (growth->phase == GMDH_DECIDE)
    {
      growth->phase = GMDH_FREEZE;
      growth->done = growth->stack->layers[growth->stack->n_layers - 1]->n_survivors;
    }
  else if (growth->phase == GMDH_FIT || growth->phase == GMDH_SCORE)
    {
      self->asks_all = growth->ends_phase;
      self->asks_focus = TRUE;
      growth->ends_phase &= growth->phase == GMDH_FIT;
      self->focus = self->has_selection ? self->focus : growth_current (growth);
    }
}

GmdhStory
gmdh_story_read (const Snapshot *snapshot, Selection selection)
{
  GmdhStory self = {
    .snapshot = snapshot,
    .pipeline = snapshot->setup->dataset->pipeline,
    .output = CLAMP (selection.output, 0, (int) snapshot->now->network->n_outputs - 1),
  };

  self.growth = growth_read (snapshot->now, self.output);
  self.has_selection = is_selectable (&self.growth, selection);
  if (self.has_selection)
    self.focus = (Signal){ selection.layer, selection.unit };
  else if (self.growth.stack->n_layers > 0)
    self.focus = growth_current (&self.growth);
  if (snapshot->is_question)
    withhold_outcome (&self);
  return self;
}

void
gmdh_story_clear (GmdhStory *self)
{
  growth_clear (&self->growth);
}

Selection
gmdh_story_select (const GmdhStory *self, Signal neuron)
{
  return (Selection){ SELECTED_NEURON, neuron.layer, neuron.unit, .output = self->output };
}

Units
gmdh_story_units (const GmdhStory *self, Signal signal)
{
  const Pipeline *pipeline = self->pipeline;

  if (signal.layer == POLYNOMIAL_INPUTS)
    return (Units){ pipeline->features[signal.unit].offset, pipeline->features[signal.unit].scale };
  if (pipeline->n_classes > 0)
    return (Units){ 0, 1 };
  return (Units){ pipeline->targets[self->output].offset, pipeline->targets[self->output].scale };
}

PolynomialNeuron
gmdh_story_neuron (const GmdhStory *self, Signal neuron)
{
  const PolynomialNeuron *plain = polynomial_stack_neuron (self->growth.stack, neuron);
  PolynomialNeuron shown =
      polynomial_neuron_in_units (plain, gmdh_story_units (self, plain->inputs[0].signal),
                                  gmdh_story_units (self, plain->inputs[1].signal), gmdh_story_units (self, neuron));

  if ((size_t) neuron.layer + 1 == self->growth.stack->n_layers
      && (self->asks_all
          || (self->asks_focus
              && (signal_equal (neuron, self->focus) || signal_equal (neuron, growth_current (&self->growth))))))
    {
      shown.score = NAN;
      shown.fit_error = self->growth.phase == GMDH_FIT ? NAN : shown.fit_error;
    }
  return shown;
}

gboolean
gmdh_story_shows_fit (const GmdhStory *self, Signal neuron)
{
  return growth_fate (&self->growth, neuron) >= FATE_FITTED
         && !(self->growth.phase == GMDH_FIT && isnan (gmdh_story_neuron (self, neuron).fit_error));
}

double
gmdh_story_value (const GmdhStory *self, Signal signal)
{
  const double *inputs = observation_get (self->snapshot->now, VALUE_INPUTS, 0, NULL);
  Units units = gmdh_story_units (self, signal);
  double value;

  if (self->snapshot->is_question && signal.layer != POLYNOMIAL_INPUTS)
    return NAN;
  polynomial_stack_evaluate (self->growth.stack, signal, inputs, 0, 1, &value);
  value = value * units.scale + units.offset;

  /* A 0 that went through the scaling comes back as a trace of rounding. */
  return fabs (value) < 1e-14 * fabs (units.offset) ? 0 : value;
}

static Symbol
letters_of (const GmdhStory *self, Signal signal)
{
  if (signal.layer == POLYNOMIAL_INPUTS)
    return symbol_indexed ("x", (size_t) signal.unit + 1);

  const char *name = polynomial_stack_neuron (self->growth.stack, signal)->name;
  Symbol letters = { "" };
  memcpy (letters.text, name, strcspn (name, "0123456789"));
  return letters;
}

Symbol
gmdh_story_frozen_name (const GmdhStory *self, Signal signal)
{
  Symbol letters = letters_of (self, signal);

  if (signal.layer == POLYNOMIAL_INPUTS)
    return letters;

  const char *number = polynomial_stack_neuron (self->growth.stack, signal)->name + strlen (letters.text);
  return symbol_indexed (letters.text, strtoul (number, NULL, 10));
}

Symbol
gmdh_story_pair (const GmdhStory *self, Signal neuron)
{
  const PolynomialNeuron *plain = polynomial_stack_neuron (self->growth.stack, neuron);
  Symbol pair = letters_of (self, plain->inputs[0].signal), second = letters_of (self, plain->inputs[1].signal);

  if (polynomial_neuron_has_one_input (plain))
    return pair;
  /* Past Z, A with BC must not read as AB with C. */
  if (g_ascii_isupper (pair.text[1]) || g_ascii_isupper (second.text[1]))
    g_strlcat (pair.text, "·", sizeof pair.text);
  g_strlcat (pair.text, second.text, sizeof pair.text);
  return pair;
}

Symbol
gmdh_story_name (const GmdhStory *self, Signal signal)
{
  if (signal.layer == POLYNOMIAL_INPUTS || growth_fate (&self->growth, signal) >= FATE_FROZEN)
    return gmdh_story_frozen_name (self, signal);
  return gmdh_story_pair (self, signal);
}

/* Large terms that nearly cancel need more digits, or the polynomial as written would be another one. */
static int
digits_needed (const PolynomialNeuron *neuron, const double *k)
{
  double p = neuron->inputs[0].centre, q = neuron->inputs[1].centre;
  double terms[] = { 1, p, q, p * q, p * p, q * q }, largest = 0;
  double usual = fmax (fabs (neuron->coefficients[0]), sqrt (neuron->fit_error));

  for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
    largest = fmax (largest, fabs (k[i] * terms[i]));
  if (!(largest > usual && usual > 0))
    return LEAST_DIGITS;
  return (int) fmin (LEAST_DIGITS + log10 (largest / usual), MOST_DIGITS);
}

/* A term is held together by no-break spaces. */
static void
append_term (GString *text, double coefficient, int digits, const char *factors)
{
  NumberText size = symbol_for_number (fabs (coefficient), digits);
  gboolean is_plain_one = factors[0] != '\0' && strcmp (size.text, "1") == 0;

  if (text->len > 0)
    g_string_append (text, coefficient < 0 ? " −\u00a0" : " +\u00a0");
  else if (coefficient < 0)
    g_string_append (text, "−");
  if (!is_plain_one)
    g_string_append_printf (text, factors[0] != '\0' ? "%s\u00a0" : "%s", size.text);
  g_string_append (text, factors);
}

char *
gmdh_story_polynomial (const GmdhStory *self, Signal neuron)
{
  PolynomialNeuron shown = gmdh_story_neuron (self, neuron);
  Symbol a = gmdh_story_frozen_name (self, shown.inputs[0].signal);
  Symbol b = gmdh_story_frozen_name (self, shown.inputs[1].signal);
  const char *factors[][2] = { { "" }, { a.text }, { b.text }, { a.text, b.text }, { a.text, "²" }, { b.text, "²" } };
  GString *text = g_string_new (NULL);
  double k[POLYNOMIAL_TERMS];

  polynomial_neuron_expand (&shown, k);
  for (size_t term = 0; term < POLYNOMIAL_TERMS; term++)
    if (k[term] != 0)
      {
        g_autofree char *product = g_strconcat (factors[term][0], factors[term][1], NULL);

        append_term (text, k[term], digits_needed (&shown, k), product);
      }
  if (text->len == 0)
    g_string_append_c (text, '0');
  return g_string_free (text, FALSE);
}

char *
gmdh_story_fate (const GmdhStory *self, Signal neuron)
{
  static const char *const sentences[] = {
    [FATE_BORN] = N_ ("It has no coefficients yet."),
    [FATE_FITTED] = N_ ("It is fitted, but has no score yet."),
    [FATE_SCORED] = N_ ("It waits for the selection."),
    /* Translators: here and in the next sentences, a neuron's rank and the number of candidates. */
    [FATE_SURVIVES] = N_ ("It ranks %1$d of %2$zu, so it survives."),
    [FATE_DIES] = N_ ("It ranks %1$d of %2$zu, so it dies."),
    [FATE_DEAD] = N_ ("It ranked %1$d of %2$zu, and died."),
    [FATE_FROZEN] = N_ ("It ranked %1$d of %2$zu, and is frozen."),
    [FATE_DROPPED] = N_ ("It survived, but its layer was dropped."),
    [FATE_UNUSED] = N_ ("It survived, but the winner does not depend on it."),
    [FATE_PRUNED] = N_ ("It was pruned: the winner does not depend on it."),
    [FATE_ANCESTOR] = N_ ("The winner depends on it."),
    [FATE_WINNER] = N_ ("Its output is the model’s."),
  };

  return g_strdup_printf (_ (sentences[growth_fate (&self->growth, neuron)]), neuron.unit + 1,
                          self->growth.stack->layers[neuron.layer]->n_candidates);
}

const char *
gmdh_story_criterion (const GmdhStory *self)
{
  static const char *const phrases[] = {
    [CRITERION_REGULARITY] = N_ ("error on the selection rows"),
    [CRITERION_PRESS] = N_ ("leave-one-out error"),
    [CRITERION_BIAS] = N_ ("bias between the two fits"),
    [CRITERION_FIT] = N_ ("error on the fitting rows"),
  };

  return self->growth.is_model ? _ ("score") : _ (phrases[self->growth.criterion]);
}

NumberText
gmdh_error_text (double error)
{
  /* Trailing zeros stay, so that a column's figures are of one length. */
  if (error >= 1e-3 && error < 1e6)
    return number_fixed (error, (int) CLAMP (3 - floor (log10 (error)), 0, 5));
  return symbol_for_number (error, 3);
}

Quantity
gmdh_story_figure (const GmdhStory *self, Signal neuron)
{
  if (self->snapshot->is_probe)
    return (Quantity){
      QUANTITY_OUTPUT, neuron.layer, neuron.unit, 0, gmdh_story_name (self, neuron), gmdh_story_value (self, neuron)
    };
  return (Quantity){
    QUANTITY_SCORE, neuron.layer, neuron.unit, 0, symbol_plain (_ ("score")), gmdh_story_neuron (self, neuron).score
  };
}

NumberText
gmdh_story_score (const GmdhStory *self, Signal neuron)
{
  return gmdh_error_text (gmdh_story_neuron (self, neuron).score);
}
