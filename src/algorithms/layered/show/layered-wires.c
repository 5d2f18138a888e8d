/* Weights as wires: blue and solid when positive, orange and dashed when negative, wider when larger. */
#include "algorithms/layered/show/layered-picture.h"

#include <math.h>

#define PORT_PITCH 16.0
#define NUMBER_ROOM 58.0
#define CHANGE_ROOM 60.0

/* Up to this many wires in a link, each carries a pulse. */
#define MOST_PULSES 70

/* Among more wires than FEW_WIRES, only the N_NOTABLE that matter most in this step are numbered or flash. */
#define FEW_WIRES 8
#define N_NOTABLE 3

/* The end of a wire at which its number stands. */
typedef enum
{
  END_NONE,
  END_SOURCE,
  END_TARGET,
} End;

typedef struct
{
  const LayeredPicture *picture;
  size_t index; /* of the column that it leads into */
  const NeuronColumn *from, *to;
  Box box;
  size_t fan_in, fan_out;
  size_t n_wires;
  End numbers;          /* where all wires have theirs */
  End near_numbers;     /* else, where those of the formula's neuron have theirs */
  double lead;          /* the level stretch on which they stand */
  double least_notable; /* see importance() */
} Bundle;

typedef struct
{
  size_t unit, input;
  gboolean is_focus; /* the formula's own weight */
  gboolean is_near;  /* it enters or leaves the formula's neuron */
  gboolean is_notable;
  End number;
  Curve curve;
} Wire;

static gboolean
has_ports_for (const NeuronColumn *column, size_t fan)
{
  return column->pitch >= PORT_PITCH && (fan - 1) * PORT_PITCH <= fmin (column->size, column->pitch) - 10 * (fan > 1);
}

/* In an update, how far the weight moved. Otherwise, how much the wire brings to the formula's neuron or from it. */
static double
importance (const Bundle *self, size_t unit, size_t input)
{
  const LayeredPicture *picture = self->picture;
  const double *signals = column_signals (picture, self->index - 1);
  const double *deltas = column_values (picture, self->index, VALUE_DELTAS);
  double weight = network_weight (picture->network, self->index - 1, unit, (int) input);

  if (picture->old != NULL)
    return fabs (weight_change (picture, self->index - 1, unit, (int) input));
  if (focus_is_on (picture, self->index, unit))
    return fabs (weight * (signals != NULL ? signals[input] : 1));
  return focus_is_on (picture, self->index - 1, input) ? fabs (weight * (deltas != NULL ? deltas[unit] : 1)) : 0;
}

static double
find_least_notable (const Bundle *self)
{
  double greatest[N_NOTABLE] = { 0 };

  for (size_t unit = 0; unit < self->to->count; unit++)
    for (size_t input = 0; input < self->from->count; input++)
      {
        double value = importance (self, unit, input);

        for (size_t i = 0; i < N_NOTABLE; i++)
          if (value > greatest[i])
            {
              double displaced = greatest[i];

              greatest[i] = value;
              value = displaced;
            }
      }
  return fmax (greatest[N_NOTABLE - 1], G_MINDOUBLE);
}

gboolean
link_has_room_for_changes (const LayeredPicture *self, size_t column)
{
  return link_box (self, column).width >= NUMBER_ROOM + CHANGE_ROOM + 40;
}

static Bundle
bundle_into (const LayeredPicture *picture, size_t index)
{
  Bundle self = { picture,
                  index,
                  &picture->columns[index - 1],
                  &picture->columns[index],
                  link_box (picture, index),
                  .least_notable = INFINITY };
  gboolean at_target, at_source;

  self.n_wires = count_wires (picture->network, index - 1);
  self.fan_in = self.n_wires / self.to->count;
  self.fan_out = self.n_wires / self.from->count;
  self.lead = NUMBER_ROOM + (link_has_room_for_changes (picture, index) ? CHANGE_ROOM : 0);
  at_target = has_ports_for (self.to, self.fan_in);
  at_source = has_ports_for (self.from, self.fan_out);
  /* A long column of votes that all weigh 1 says nothing. */
  if (picture->network->layers[index - 1].is_fixed && self.n_wires > FEW_WIRES)
    return self;
  if (self.box.width >= NUMBER_ROOM + (MIN (self.fan_in, self.fan_out) > 2 ? 80 : 14) && (at_target || at_source))
    self.numbers = at_source && (!at_target || (self.fan_out < self.fan_in && index > 1)) ? END_SOURCE : END_TARGET;
  /* The wires of one neuron lie apart at their other ends. */
  else if (self.box.width >= NUMBER_ROOM + 30 && focus_is_on (picture, index, picture->focus.unit))
    self.near_numbers = self.from->pitch >= PORT_PITCH ? END_SOURCE : END_NONE;
  else if (self.box.width >= NUMBER_ROOM + 30 && focus_is_on (picture, index - 1, picture->focus.unit))
    self.near_numbers = self.to->pitch >= PORT_PITCH ? END_TARGET : END_NONE;
  self.least_notable = find_least_notable (&self);
  return self;
}

/* Wires meet a node side by side, in the order of their other ends. */
static double
port_y (const NeuronColumn *column, size_t unit, size_t port, size_t fan, gboolean has_numbers)
{
  Box box = neuron_box (column, unit);
  double pitch = has_numbers ? fmin (fmax (PORT_PITCH, box.height / fan), 26) : box.height * 0.55 / fan;

  return box_centre (box).y + (port - (fan - 1) / 2.0) * pitch;
}

static double
lead_at (const Bundle *self, const Wire *wire, End end)
{
  if (self->numbers == end || (self->picture->is_selected && self->near_numbers == end))
    return fmax (self->lead * 0.8, NUMBER_ROOM - 10) + room_for_decimals (self->picture, 3);
  return wire->number == end ? fmin (NUMBER_ROOM, self->box.width / 2) : 0;
}

static void
route (const Bundle *self, Wire *wire)
{
  gboolean leaves_circle = self->index == 1 && self->from->detail >= DETAIL_ROW;
  gboolean fans_out = self->numbers == END_SOURCE || (self->from->detail == DETAIL_CARD && !leaves_circle);
  Curve *curve = &wire->curve;

  curve->from.x = self->box.x - (leaves_circle && fans_out ? self->from->size / 2 : 0);
  curve->from.y = fans_out ? port_y (self->from, wire->input, wire->unit % self->fan_out, self->fan_out,
                                     self->numbers == END_SOURCE)
                           : box_centre (neuron_box (self->from, wire->input)).y;
  curve->to.x = box_right (self->box);
  curve->to.y =
      self->numbers == END_TARGET || self->to->detail == DETAIL_CARD
          ? port_y (self->to, wire->unit, wire->input % self->fan_in, self->fan_in, self->numbers == END_TARGET)
          : box_centre (neuron_box (self->to, wire->unit)).y;
  curve->lead_out = self->box.x - curve->from.x + lead_at (self, wire, END_SOURCE);
  curve->lead_in = lead_at (self, wire, END_TARGET);
}

static Colour
weight_colour (const Theme *theme, double weight)
{
  return weight > 0 ? theme->positive : weight < 0 ? theme->negative : theme->ghost;
}

static void
style (const Bundle *self, Wire *wire)
{
  const LayeredPicture *picture = self->picture;
  double weight = network_weight (picture->network, self->index - 1, wire->unit, (int) wire->input);
  double strength = isfinite (weight) ? fmin (fabs (weight) / picture->weight_scale, 1) : 0;
  double widest = self->n_wires <= 16 ? 6.5 : self->n_wires <= 80 ? 4.2 : 3;
  double opacity = self->n_wires <= 24 ? 0.92 : 0.28 + 0.6 * strength;
  Curve *curve = &wire->curve;

  if (picture->network->layers[self->index - 1].is_fixed)
    strength = 0.25;
  if (self->numbers == END_NONE && (self->to->count > 1 || picture->is_selected))
    opacity = wire->is_near ? 1 : opacity * (picture->is_selected ? 0.35 : 0.75);
  curve->id = item_id (GROUP_WIRE, (gint64) self->index, (gint64) wire->unit, (gint64) wire->input);
  curve->colour = colour_faded (weight_colour (picture->theme, isfinite (weight) ? weight : 0), opacity);
  curve->line_width = (self->n_wires <= 24 || wire->is_near ? 1.3 : 0.7) + widest * strength;
  curve->dashed = weight < 0;
  if (wire->is_focus
      || (self->n_wires <= 24 && change_shows (weight_change (picture, self->index - 1, wire->unit, (int) wire->input))
          && picture->focus.kind != SELECTED_EDGE)
      || (self->numbers == END_NONE && wire->is_notable && picture->old != NULL && change_shows (self->least_notable)
          && !picture->is_selected))
    curve->halo = picture->theme->highlight;
}

static void
add_pulse (const Bundle *self, Wire *wire)
{
  const LayeredPicture *picture = self->picture;
  const double *chosen = column_values (picture, self->index - 1, VALUE_CHOSEN);
  Curve *curve = &wire->curve;
  double start;

  curve->pulse_returns = picture->now->flow == FLOW_BACKWARD;
  if (!link_timing (picture, self->index, &start, &curve->pulse_duration)
      || (!wire->is_near && (wire->unit * 7 + wire->input) % (self->n_wires / MOST_PULSES + 1) != 0)
      || (curve->pulse_returns && chosen != NULL && chosen[wire->input] == 0))
    return;
  curve->pulse = curve->pulse_returns ? picture->theme->delta : picture->theme->ink;
  curve->delay = start;
}

static Wire
wire_at (const Bundle *self, size_t unit, size_t input)
{
  const LayeredPicture *picture = self->picture;
  gboolean enters = focus_is_on (picture, self->index, unit), leaves = focus_is_on (picture, self->index - 1, input);
  Wire wire = { unit, input, .is_near = (enters && self->to->count > 1) || leaves, .number = self->numbers };

  wire.is_focus = enters && picture->focus.kind == SELECTED_EDGE && picture->focus.input == (int) input;
  wire.is_notable = importance (self, unit, input) >= self->least_notable;
  if (wire.number == END_NONE && wire.is_focus)
    wire.number = END_SOURCE;
  else if (wire.number == END_NONE && (enters || leaves)
           && (picture->is_selected || (enters ? self->fan_in : self->fan_out) <= FEW_WIRES
               || (wire.is_notable && picture->old == NULL)))
    wire.number = self->near_numbers;
  route (self, &wire);
  style (self, &wire);
  add_pulse (self, &wire);
  return wire;
}

/* The weight, and after it its change. Where there is no room for both, an arrow stands for the change. */
static void
add_number (const Bundle *self, const Wire *wire)
{
  const LayeredPicture *picture = self->picture;
  SceneBuilder *builder = picture->builder;
  size_t layer = self->index - 1;
  double weight = network_weight (picture->network, layer, wire->unit, (int) wire->input);
  double change = weight_change (picture, layer, wire->unit, (int) wire->input);
  gboolean flashes = change_shows (change) || isnan (change);
  gboolean at_source = wire->number == END_SOURCE;
  gboolean has_both = self->lead > NUMBER_ROOM || (wire->is_focus && self->box.width > NUMBER_ROOM + CHANGE_ROOM);
  NumberText text = changed_weight_text (picture, weight, change), difference = change_text (change);
  Hit hit = weight_hit (picture, layer, wire->unit, (int) wire->input);
  Label number = { .id = item_id (GROUP_WEIGHT, (gint64) self->index, (gint64) wire->unit, (gint64) wire->input),
                   /* Without its plus, the wire before a number would read as a minus. */
                   .text = weight > 0 ? scene_printf (builder, "+%s", text.text) : text.text,
                   .at = at_source ? (Point){ self->box.x + SPACE_SNUG, wire->curve.from.y }
                                   : (Point){ box_right (self->box) - 7, wire->curve.to.y },
                   .align = at_source ? ALIGN_LEFT : ALIGN_RIGHT,
                   .size = TEXT_FIGURE,
                   .bold = TRUE,
                   .colour = weight != 0 ? weight_colour (picture->theme, weight) : picture->theme->muted,
                   .plate = picture->theme->paper,
                   .optional = TRUE,
                   .shows = weight_quantity (picture, layer, wire->unit, (int) wire->input) };
  Label flash = number;

  /* A fixed "+1" beside a neuron would read as its vote. */
  if (picture->network->layers[layer].is_fixed)
    {
      number.text = scene_printf (builder, "× %s", text.text);
      number.colour = picture->theme->muted;
      number.bold = FALSE;
    }
  flash.id = item_id (GROUP_CHANGE, (gint64) self->index, (gint64) wire->unit, (gint64) wire->input);
  flash.text = scene_answer (builder, change, has_both ? difference.text : change > 0 ? "↑" : "↓");
  flash.shows =
      layered_quantity (picture->network, QUANTITY_CHANGE, (int) layer, (int) wire->unit, (int) wire->input, change);
  flash.colour = picture->theme->ink;
  flash.plate = picture->theme->highlight;
  if (flashes && at_source)
    flash.at.x += label_measure (&number).width + 7;
  else if (flashes)
    number.at.x -= label_measure (&flash).width + 7;
  scene_add_target (builder, scene_add_label (builder, &number), hit);
  if (flashes)
    scene_add_target (builder, scene_add_label (builder, &flash), hit);
}

void
layered_add_wires (const LayeredPicture *self, size_t column)
{
  Bundle bundle = bundle_into (self, column);
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (Wire));

  for (size_t unit = 0; unit < bundle.to->count; unit++)
    for (size_t input = 0; input < bundle.from->count; input++)
      if (is_wired (self->network, column - 1, unit, input))
        {
          Wire wire = wire_at (&bundle, unit, input);

          scene_add_curve_target (self->builder, &wire.curve, weight_hit (self, column - 1, unit, (int) input));
          if (wire.number != END_NONE)
            add_number (&bundle, &wire);
          if (wire.is_near)
            g_array_append_val (near, wire);
          else
            scene_add_curve (self->builder, &wire.curve);
        }
  for (guint i = 0; i < near->len; i++)
    scene_add_curve (self->builder, &g_array_index (near, Wire, i).curve);
}
