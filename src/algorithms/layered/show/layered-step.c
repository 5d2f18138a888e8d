#include "algorithms/layered/show/layered-picture.h"
#include "explain/symbols.h"

#include <math.h>

/* How strongly a saturated neuron is coloured. Dark text can still be read on it. */
#define FULL_TINT 0.55

const double *
column_values (const LayeredPicture *self, size_t column, const char *name)
{
  return column > 0 ? observation_get (self->now, name, column - 1, NULL) : NULL;
}

const double *
column_signals (const LayeredPicture *self, size_t column)
{
  return column > 0 ? column_values (self, column, VALUE_OUTPUTS) : observation_get (self->now, VALUE_INPUTS, 0, NULL);
}

gboolean
neuron_waits (const LayeredPicture *self, size_t column, size_t unit, const char *name)
{
  const Turn *turn = &self->builder->snapshot->turn;

  return turn->number > 0 && column == (size_t) turn->layer + 1 && unit > (size_t) turn->unit
         && g_str_equal (name, VALUE_DELTAS) == (self->now->flow == FLOW_BACKWARD);
}

Quantity
column_quantity (const LayeredPicture *self, size_t column, size_t unit, QuantityKind kind, const char *name)
{
  const double *values = column_values (self, column, name);

  return values != NULL && !neuron_waits (self, column, unit, name)
             ? layered_quantity (self->network, kind, (int) column - 1, (int) unit, 0, values[unit])
             : (Quantity){ 0 };
}

static gboolean
link_carries (const LayeredPicture *self, size_t column)
{
  const Turn *turn = &self->builder->snapshot->turn;

  if (self->now->flow == FLOW_FORWARD)
    return layered_step_computed (self->builder->snapshot, VALUE_OUTPUTS, column - 1);
  return self->now->flow == FLOW_BACKWARD && column > 1 && (turn->number == 0 || column == (size_t) turn->layer + 2);
}

gboolean
link_timing (const LayeredPicture *self, size_t column, double *start, double *duration)
{
  size_t n_links = 0, n_earlier = 0;

  for (size_t other = 1; other < self->n_columns; other++)
    if (link_carries (self, other))
      {
        n_links++;
        n_earlier += self->now->flow == FLOW_FORWARD ? other < column : other > column;
      }
  *duration = 0.85 / MAX (n_links, 1);
  *start = *duration * n_earlier;
  return column > 0 && column < self->n_columns && link_carries (self, column);
}

double
column_delay (const LayeredPicture *self, size_t column)
{
  double start, duration;

  return link_timing (self, self->now->flow == FLOW_FORWARD ? column : column + 1, &start, &duration)
             ? start + 0.8 * duration
             : 0;
}

Quantity
weight_quantity (const LayeredPicture *self, size_t layer, size_t unit, int input)
{
  return layered_quantity (self->network,
                           self->old != NULL && self->old != self->network ? QUANTITY_NEW_WEIGHT : QUANTITY_WEIGHT,
                           (int) layer, (int) unit, input, network_weight (self->network, layer, unit, input));
}

double
weight_change (const LayeredPicture *self, size_t layer, size_t unit, int input)
{
  double change;

  if (self->old == NULL || self->network->layers[layer].is_fixed)
    return 0;
  if (self->old == self->network)
    return observed (self->builder->snapshot->before, VALUE_CHOSEN, layer, unit) == 0 ? 0 : NAN;
  change = network_weight (self->network, layer, unit, input) - network_weight (self->old, layer, unit, input);
  return isfinite (change) ? change : 0;
}

gboolean
is_wired (const Network *network, size_t layer, size_t unit, size_t input)
{
  const Layer *weights = &network->layers[layer];

  return layer == 0 || network->n_groups <= 1
         || unit * network->n_groups / weights->n_units == input * network->n_groups / weights->n_inputs;
}

gboolean
focus_is_on (const LayeredPicture *self, size_t column, size_t unit)
{
  return self->focus.kind != SELECTED_NOTHING && (size_t) self->focus.layer + 1 == column
         && (size_t) self->focus.unit == unit;
}

gboolean
neuron_is_chosen (const LayeredPicture *self, size_t column, size_t unit)
{
  const double *chosen = column_values (self, column, VALUE_CHOSEN);

  return chosen != NULL && chosen[unit] != 0;
}

double
largest_size (const double *values, size_t count, size_t stride)
{
  double largest = 0;

  for (size_t i = 0; i < count; i++)
    if (fabs (values[i * stride]) > largest && isfinite (values[i * stride]))
      largest = fabs (values[i * stride]);
  return largest;
}

Colour
signal_colour (const LayeredPicture *self, size_t column, double signal, double largest)
{
  Activation activation = column > 0 ? self->network->layers[column - 1].activation : ACTIVATION_LINEAR;
  double side = signal / MAX (largest, 1);

  if (activation == ACTIVATION_LOGISTIC || activation == ACTIVATION_SOFTMAX)
    side = 2 * signal - 1;
  return theme_signed (self->theme, FULL_TINT * CLAMP (side, -1, 1));
}

static NumberText
short_text (double value, double per_unit)
{
  if (fabs (value) >= 99999.5)
    return symbol_for_number (value, 2);
  return number_rounded (fabs (value) < 1 ? round (value * per_unit) / per_unit : value, 3);
}

NumberText
signal_text (double value)
{
  return value == round (value) || fabs (value) >= 10 ? short_text (value, 100) : number_fixed (value, 2);
}

NumberText
weight_text (double value)
{
  return short_text (value, 1000);
}

NumberText
changed_weight_text (const LayeredPicture *self, double weight, double change)
{
  NumberText usual = weight_text (weight);
  gboolean is_hidden = change_shows (change) && g_str_equal (usual.text, weight_text (weight - change).text);

  for (int decimals = 3; is_hidden && decimals <= MAX_DECIMALS; decimals++)
    if (!g_str_equal (number_fixed (weight, decimals).text, number_fixed (weight - change, decimals).text))
      return view_number (self->builder->view, weight, number_fixed (weight, decimals));
  return view_number (self->builder->view, weight, usual);
}

NumberText
change_text (double value)
{
  NumberText text;

  g_snprintf (text.text, sizeof text.text, "%s%.40s", value > 0 ? "↑" : "↓",
              symbol_for_number (fabs (value), fabs (value) < 0.001 ? 1
                                               : fabs (value) < 0.1 ? 2
                                                                    : 3)
                  .text);
  return text;
}

const char *
delta_text (const LayeredPicture *self, size_t column, size_t unit, int digits)
{
  const double *deltas = column_values (self, column, VALUE_DELTAS);
  double delta = deltas[unit], largest = fmax (largest_size (deltas, self->columns[column].count, 1), 1e-300);
  int power = (int) floor (log10 (largest));

  if (scene_withholds (self->builder, delta))
    return "= ?";
  if (fabs (delta) < 0.5 * pow (10, power + 1 - digits))
    return delta == 0 ? "= 0" : "≈ 0";
  if (power < -4 || power >= 0)
    return scene_printf (self->builder, "= %s", symbol_for_number (delta, power < 0 ? digits - 1 : digits).text);
  return scene_printf (self->builder, "= %s", number_fixed (delta, digits - 1 - power).text);
}

const char *
raw_text (SceneBuilder *builder, double value)
{
  /* Translators: a value as it is in the file, before scaling. Keep it very short. */
  return scene_printf (builder, _ ("raw %s"), number_rounded (value, 4).text);
}

Hit
neuron_hit (const LayeredPicture *self, size_t column, size_t unit)
{
  const double *signals = column_signals (self, column);
  Symbol name = symbol_for_unit (self->network, (int) column - 1, unit);
  Hit hit = { HIT_SELECTION, { SELECTED_NEURON, (int) column - 1, (int) unit } };

  if (signals == NULL || isnan (signals[unit]))
    hit.tip = scene_printf (self->builder, "%s", name.text);
  else
    hit.tip = scene_printf (self->builder, "%s = %s", name.text, number_rounded (signals[unit], 4).text);
  return hit;
}

Hit
weight_hit (const LayeredPicture *self, size_t layer, size_t unit, int input)
{
  return (Hit){ HIT_SELECTION,
                { SELECTED_EDGE, (int) layer, (int) unit, input },
                .tip = scene_printf (self->builder, "%s = %s",
                                     symbol_for_weight (self->network, (int) layer, unit, input).text,
                                     number_rounded (network_weight (self->network, layer, unit, input), 4).text) };
}
