#include "algorithms/layered/show/layered-labels.h"

#include "explain/symbols.h"
#include "render/plots/responses.h"

#include <math.h>

/* A name that is cut to less than this cannot be recognised. */
#define SHORTEST_NAME 64.0

/* From a node up to the middle of its caption, which must clear the focus's halo. */
#define CAPTION_RISE 10.5
#define FOCUS_CAPTION_RISE 13.5

Box
spot_put (const Spot *self, Part part, Label label)
{
  label.id = item_id (GROUP_TEXT, (gint64) self->index, (gint64) self->unit, part);
  label.optional = TRUE;
  if (label.shows.kind == QUANTITY_NONE && (part == PART_SIGNAL || part == PART_INSIDE || part == PART_VERDICT))
    label.shows = column_quantity (self->picture, self->index, self->unit, QUANTITY_OUTPUT, VALUE_OUTPUTS);
  if (part != PART_NAME && part != PART_TARGET)
    label.delay = column_delay (self->picture, self->index);
  return scene_add_label (self->builder, &label);
}

static double
row_text_size (const Spot *self)
{
  return CLAMP (floor (self->column->pitch * 0.74), TEXT_SMALL, TEXT_NORMAL);
}

/* Only a neuron's card has room for the chosen decimals. */
static NumberText
spot_number (const Spot *self, double signal)
{
  gboolean has_room = self->index > 0 && self->column->detail == DETAIL_CARD;

  return has_room ? view_number (self->builder->view, signal, signal_text (signal)) : signal_text (signal);
}

/* NULL until it is computed. */
static const char *
signal_of (const Spot *self)
{
  const double *signals = column_signals (self->picture, self->index);

  return signals != NULL && !neuron_waits (self->picture, self->index, self->unit, VALUE_OUTPUTS)
             ? scene_answer (self->builder, signals[self->unit], spot_number (self, signals[self->unit]).text)
             : NULL;
}

static const char *
symbol_of (const Spot *self)
{
  return scene_printf (self->builder, "%s",
                       symbol_for_unit (self->picture->network, (int) self->index - 1, self->unit).text);
}

/* "0.61 → 0.58", where this step's changes move an output or turn a vote. Else as signal_of(). */
static const char *
signal_change_of (const Spot *self, const char *arrow)
{
  const LayeredPicture *picture = self->picture;
  const char *before = signal_of (self);
  NumberText after = spot_number (self, observed (picture->after, VALUE_OUTPUTS, self->index - 1, self->unit));

  if (picture->after == NULL || before == NULL || g_str_equal (before, after.text)
      || self->column->detail != DETAIL_CARD
      || (self->index + 1 < picture->n_columns
          && picture->network->layers[self->index - 1].activation != ACTIVATION_SIGN))
    return before;
  return scene_printf (self->builder, "%s%s%s", before, arrow, after.text);
}

/* "h₁ = 0.04", or just "h₁". */
static const char *
equation_of (const Spot *self)
{
  const char *signal = signal_change_of (self, " → ");

  return signal != NULL ? scene_printf (self->builder, "%s = %s", symbol_of (self), signal) : symbol_of (self);
}

/* FALSE if it does not fit. */
static gboolean
put_inside (const Spot *self, const char *text)
{
  Label label = { .text = text, .at = box_centre (self->box), .bold = TRUE };
  double room = self->box.width - (self->index == 0 ? 7 : 9);
  gboolean fits;

  label.size = floor (fmin (TEXT_SMALL * room / text_width (text, TEXT_SMALL, TRUE), self->box.height * 0.55));
  fits = label.size >= TEXT_SMALL - 1;
  label.size = CLAMP (label.size, TEXT_SMALL, TEXT_HUGE);
  if (fits)
    spot_put (self, PART_INSIDE, label);
  scene_reserve (self->builder, self->box);
  return fits;
}

/* The node holds what the network gets. Under the name stands the value in the file, if scaling changed it. */
static void
add_input_card (const Spot *self)
{
  const Feature *feature = &self->builder->pipeline->features[self->unit];
  const double *inputs = column_signals (self->picture, 0);
  const char *name = input_label (self->builder, feature->name), *symbol = symbol_of (self);
  gboolean has_symbol = !g_str_equal (name, symbol), has_raw = inputs != NULL && feature_is_scaled (feature);
  gboolean symbol_is_above = self->column->pitch - self->box.height >= CAPTION_HEIGHT;
  Label label = { .text = name,
                  .at = { self->box.x - SPACE_USUAL, box_centre (self->box).y },
                  .align = ALIGN_RIGHT,
                  .size = self->column->name_size,
                  .max_width = self->column->before - SPACE_USUAL };
  Label second = { .text = has_symbol && !symbol_is_above ? symbol : NULL,
                   .at = { label.at.x, label.at.y + SPACE_ROOMY },
                   .align = ALIGN_RIGHT,
                   .size = TEXT_FIGURE,
                   .colour = self->picture->theme->muted };

  if (has_raw)
    {
      const char *raw = raw_text (self->builder, inputs[self->unit] * feature->scale + feature->offset);

      if (text_width (raw, second.size, FALSE) <= label.max_width + SPACE_ROOMY)
        second.text = raw;
    }
  if (inputs == NULL)
    {
      put_inside (self, symbol);
      label.text = has_symbol ? name : NULL;
      spot_put (self, PART_NAME, label);
      return;
    }
  label.at.y -= second.text != NULL ? 9 : 0;
  put_inside (self, signal_of (self));
  spot_put (self, PART_NAME, label);
  spot_put (self, PART_TARGET, second);
  if (has_symbol && symbol_is_above)
    spot_put (self, PART_SIGNAL, (Label){ .text = symbol, .at = { box_centre (self->box).x, self->box.y - 11 } });
}

static void
add_input_row (const Spot *self)
{
  Label label = { .text = signal_of (self),
                  .at = { self->box.x - SPACE_TIGHT, box_centre (self->box).y },
                  .align = ALIGN_RIGHT,
                  .size = fmin (self->column->name_size, TEXT_FIGURE),
                  .bold = TRUE };

  spot_put (self, PART_SIGNAL, label);
  label.at.x -= column_signals (self->picture, 0) != NULL ? 50 : 2;
  label.text = input_label (self->builder, self->builder->pipeline->features[self->unit].name);
  label.max_width = self->column->before - 50;
  label.size = self->column->name_size;
  label.bold = FALSE;
  if (label.max_width < SHORTEST_NAME && text_width (label.text, label.size, FALSE) > label.max_width)
    label.text = symbol_of (self);
  spot_put (self, PART_NAME, label);
}

/* Above a card: "h₁ = 0.04   b = 1.57 +0.03". The signal is left out where it stands in the node or beside it. */
static void
add_caption (const Spot *self, const char *name)
{
  const LayeredPicture *picture = self->picture;
  const Theme *theme = picture->theme;
  double change = weight_change (picture, self->index - 1, self->unit, EDIT_BIAS);
  double bias = network_weight (picture->network, self->index - 1, self->unit, EDIT_BIAS);

  gboolean is_focus = focus_is_on (picture, self->index, self->unit);
  Label label = { .text = name,
                  .at = { 0, self->box.y - (is_focus ? FOCUS_CAPTION_RISE : CAPTION_RISE) },
                  .align = ALIGN_LEFT,
                  .size = TEXT_FIGURE,
                  .bold = is_focus,
                  .plate = is_focus ? (Colour){ 0 } : colour_faded (theme->paper, 0.8) };
  Label bias_label = label;
  double name_width = name != NULL ? label_measure (&label).width + SPACE_ROOMY : 0;
  Box taken;

  bias_label.text = scene_printf (self->builder, "b = %s", changed_weight_text (picture, bias, change).text);
  bias_label.shows = weight_quantity (picture, self->index - 1, self->unit, EDIT_BIAS);
  bias_label.bold = is_focus && picture->focus.kind == SELECTED_EDGE && picture->focus.input == EDIT_BIAS;
  bias_label.colour = bias > 0 ? theme->positive : bias < 0 ? theme->negative : theme->muted;
  if (bias_label.bold)
    bias_label.plate = theme->highlight;
  label.at.x = box_centre (self->box).x - (name_width + label_measure (&bias_label).width) / 2;
  spot_put (self, PART_SIGNAL, label);
  bias_label.at.x = label.at.x + name_width;
  taken = spot_put (self, PART_BIAS, bias_label);
  scene_add_target (self->builder, taken, weight_hit (picture, self->index - 1, self->unit, EDIT_BIAS));

  /* As on the wires, an arrow stands for the change where the number would lie across them. */
  gboolean has_room =
      is_focus || self->index + 1 == picture->n_columns || link_has_room_for_changes (picture, self->index + 1);
  if ((change_shows (change) || isnan (change)) && taken.width > 0)
    spot_put (self, PART_BIAS_CHANGE,
              (Label){ .text = scene_answer (self->builder, change,
                                             has_room     ? change_text (change).text
                                             : change > 0 ? "↑"
                                                          : "↓"),
                       .shows = layered_quantity (picture->network, QUANTITY_CHANGE, (int) self->index - 1,
                                                  (int) self->unit, EDIT_BIAS, change),
                       .at = { box_right (taken) + SPACE_SNUG, label.at.y },
                       .align = ALIGN_LEFT,
                       .size = TEXT_FIGURE,
                       .bold = TRUE,
                       .plate = theme->highlight });
}

static void
add_hidden_card (const Spot *self)
{
  const char *signal = signal_of (self);

  if (column_has_maps (self->picture, self->index) || !put_inside (self, signal != NULL ? signal : symbol_of (self)))
    add_caption (self, equation_of (self));
  else
    add_caption (self, signal != NULL ? symbol_of (self) : NULL);
}

static double
target_of (const Spot *self)
{
  const double *targets = observation_get (self->picture->now, VALUE_TARGETS, 0, NULL);

  return targets != NULL ? targets[self->unit] : NAN;
}

/* Beside other numbers, a class that is called 1 must say that it is one. */
static const char *
class_label (const Spot *self, int class_index)
{
  const char *name = class_name (self->builder, (size_t) class_index);
  double number;

  return self->column->detail == DETAIL_CARD && number_parse_typed (name, &number)
             ? scene_printf (self->builder, _ ("class %s"), name)
             : name;
}

static gboolean
is_right (const Spot *self, int answer)
{
  const Snapshot *snapshot = self->builder->snapshot;

  return answer == (int) snapshot->setup->dataset->train->classes[snapshot->now->row];
}

/* "✓ class 1", and "✗ → ✓ class 1" if this step's changes turn the answer. */
static void
write_verdict (const Spot *self, Label *label)
{
  const Theme *theme = self->picture->theme;
  gboolean has_target = !isnan (target_of (self)), ends_right = has_target && is_right (self, self->answer_after);
  const char *mark = !has_target ? "→" : ends_right ? "✓" : "✗", *name = class_label (self, self->answer_after);

  if (has_target && self->answer != self->answer_after)
    mark = scene_printf (self->builder, "%s → %s", is_right (self, self->answer) ? "✓" : "✗", mark);
  label->text = scene_printf (self->builder, "%s %s", mark, name);
  if (has_target && self->answer != self->answer_after && self->column->detail == DETAIL_CARD
      && text_width (label->text, TEXT_FIGURE, TRUE) > self->column->after - SPACE_TIGHT)
    label->text = mark;
  label->colour = !has_target ? theme->ink : ends_right ? theme->good : theme->bad;
  label->bold = TRUE;
}

/* The output's name; for two classes the one that was given, and for a regression its value in the user's units. */
static Label
output_name (const Spot *self)
{
  const Pipeline *pipeline = self->builder->pipeline;
  const Theme *theme = self->picture->theme;
  const double *signals = column_signals (self->picture, self->index);
  gboolean is_answer =
      self->answer_after >= 0 && (pipeline->n_classes == 2 || (size_t) self->answer_after == self->unit);
  Label label = { .text = pipeline->n_classes == 2  ? pipeline->targets[0].name
                          : pipeline->n_classes > 2 ? class_label (self, (int) self->unit)
                                                    : pipeline_output_name (pipeline, self->unit),
                  .align = ALIGN_LEFT,
                  .colour = theme->muted };

  /* The gates' target column is called t, as the line below it is. */
  if (g_str_equal (label.text, symbol_for_target (self->picture->network, self->unit).text))
    label.text = "";
  if (is_answer)
    write_verdict (self, &label);
  else if (pipeline->n_classes == 2 && self->answer_after == CLASS_TIE)
    {
      label.text = _ ("undecided");
      label.colour = theme->bad;
    }
  else if (pipeline->n_classes == 0 && signals != NULL && !isnan (signals[self->unit]))
    {
      const double *latest = observation_get (self->picture->after, VALUE_OUTPUTS, self->index - 1, NULL) ?: signals;
      double value = pipeline_output_to_units (pipeline, self->unit, latest[self->unit]);
      /* A target that is itself called y would seem to have two values. */
      const char *text = *label.text == '\0' || g_str_equal (input_label (self->builder, label.text), symbol_of (self))
                             ? raw_text (self->builder, value)
                             : scene_printf (self->builder, "%s: %s", label.text, number_rounded (value, 4).text);

      if (latest != signals)
        text = scene_printf (self->builder, "→ %s", text);
      if (text_width (text, TEXT_FIGURE, FALSE) < self->column->after - SPACE_USUAL)
        label.text = text;
    }
  return label;
}

static void
add_output_card (const Spot *self)
{
  double target = target_of (self);
  gboolean is_tall = self->column->pitch >= 72;
  double line = is_tall ? 22 : 17;
  gboolean has_map = column_has_maps (self->picture, self->index);
  const char *signal = signal_of (self);
  Label name = output_name (self), label;

  if (!has_map)
    put_inside (self, signal != NULL ? signal : symbol_of (self));
  if (!has_map && signal == NULL)
    line = 0;
  name.at = (Point){ box_right (self->box) + SPACE_ROOMY, box_centre (self->box).y - line };
  name.max_width = self->column->after - SPACE_TIGHT;
  name.size = is_tall && text_width (name.text, TEXT_NORMAL, name.bold) <= name.max_width ? TEXT_NORMAL : TEXT_FIGURE;
  label = (Label){ .text = equation_of (self),
                   .at = { name.at.x, name.at.y + line },
                   .align = ALIGN_LEFT,
                   .size = is_tall ? TEXT_LARGE : TEXT_NORMAL,
                   .bold = TRUE };
  if (label_measure (&label).width > name.max_width)
    label.size = TEXT_FIGURE;
  if (signal != NULL && label_measure (&label).width > name.max_width)
    label.text = scene_printf (self->builder, "%s = %s", symbol_of (self), signal_change_of (self, "→"));
  if (signal != NULL && label_measure (&label).width > name.max_width + SPACE_TIGHT)
    label.text = signal_change_of (self, " → ");
  spot_put (self, PART_NAME, name);
  if (line > 0)
    spot_put (self, PART_VERDICT, label);
  label.at.y += line;
  label.bold = FALSE;
  label.colour = self->picture->theme->muted;
  label.text = scene_printf (self->builder, "%s = %s", symbol_for_target (self->picture->network, self->unit).text,
                             signal_text (target).text);
  if (!isnan (target))
    spot_put (self, PART_TARGET, label);
  add_caption (self, NULL);
}

/* With as much of its name as there is room for. The colour and the legend say that it is an error. */
static Label
row_delta (const Spot *self, Label label, double width)
{
  const LayeredPicture *picture = self->picture;
  Symbol last = symbol_of_unit ("δ", picture->network, (int) self->index - 1, self->column->count - 1);
  double named = self->widest_delta + text_width (last.text, TEXT_SMALL, FALSE) / TEXT_SMALL + 0.4;
  const char *text = delta_text (picture, self->index, self->unit, 2);

  /* A hidden neuron's stands on a bar of the errors' colour. */
  label.colour = self->index + 1 < picture->n_columns ? picture->theme->ink : picture->theme->delta;
  label.bold = FALSE;
  label.shows = column_quantity (picture, self->index, self->unit, QUANTITY_DELTA, VALUE_DELTAS);
  if (named * TEXT_SMALL <= width)
    {
      label.text = scene_printf (self->builder, "%s %s",
                                 symbol_of_unit ("δ", picture->network, (int) self->index - 1, self->unit).text, text);
      label.size = fmin (label.size, floor (width / named));
    }
  else
    {
      label.text = text + (text[0] == '=' ? 2 : 0);
      label.size = CLAMP (floor (width / (self->widest_delta - 1)), TEXT_SMALL, label.size);
    }
  return label;
}

/* Once errors flow, they take the signals' place. */
static Label
row_value (const Spot *self, gboolean has_room, double width)
{
  Label label = { .text = has_room ? equation_of (self) : signal_of (self),
                  .at = { column_right (self->column) + 5, box_centre (self->box).y },
                  .align = ALIGN_LEFT,
                  .size = row_text_size (self),
                  .bold = focus_is_on (self->picture, self->index, self->unit) };

  if (self->widest_delta > 0)
    return row_delta (self, label, width);
  if (neuron_is_chosen (self->picture, self->index, self->unit) && self->index + 1 < self->picture->n_columns)
    {
      const char *text = scene_printf (self->builder, "%s: %s", symbol_of (self), _ ("learns"));

      label.text = text_width (text, TEXT_SMALL, TRUE) <= width ? text : label.text;
      label.colour = self->picture->theme->delta;
      label.bold = TRUE;
    }
  if (label.text == NULL && self->index + 1 < self->picture->n_columns)
    label.text = symbol_of (self);
  if (label.text != NULL)
    label.size = text_size_to_fit (label.text, label.size, label.bold, width);
  return label;
}

static void
add_output_row (const Spot *self)
{
  Label value = row_value (self, FALSE, 70), name = output_name (self);
  double target = target_of (self);
  Box taken;

  spot_put (self, PART_SIGNAL, value);
  name.at = (Point){ value.at.x + (value.text == NULL ? 0 : value.colour.alpha > 0 ? 76 : 48), value.at.y };
  name.size = row_text_size (self);
  name.max_width = box_right (self->box) + self->column->after + SPACE_USUAL - name.at.x;
  taken = spot_put (self, PART_NAME, name);
  if (target >= 1 && self->builder->pipeline->n_classes > 2 && self->answer_after != (int) self->unit)
    spot_put (self, PART_TARGET,
              (Label){ .text = "t = 1",
                       .at = { box_right (taken) + SPACE_USUAL, name.at.y },
                       .align = ALIGN_LEFT,
                       .size = TEXT_SMALL,
                       .plate = self->picture->theme->highlight });
}

/* The class that @network gives this sample, for which it had @outputs. CLASS_TIE inside the Perceptron's band. */
static int
find_answer (const LayeredPicture *self, const Network *network, const double *outputs)
{
  if (outputs == NULL || network->n_classes == 0 || !isfinite (outputs[network->n_outputs - 1]))
    return CLASS_SPURIOUS;
  /* Among Perceptrons that are all undecided, the first would seem to have answered. */
  if (network->layers[network->n_layers - 1].activation == ACTIVATION_BAND
      && largest_size (outputs, network->n_outputs, 1) == 0)
    return CLASS_TIE;

  g_autoptr (Responses) answer = responses_new_for_row (network, column_signals (self, 0));

  return answer->classes[0];
}

static void
add_text (const Spot *self)
{
  gboolean is_card = self->column->detail == DETAIL_CARD;

  if (self->index == 0)
    (is_card ? add_input_card : add_input_row) (self);
  else if (self->index + 1 == self->picture->n_columns)
    (is_card ? add_output_card : add_output_row) (self);
  else if (is_card)
    add_hidden_card (self);
  else
    spot_put (self, PART_SIGNAL, row_value (self, self->column->after > 80, self->column->after - 7));
}

static double
measure_deltas (const LayeredPicture *picture, size_t index)
{
  const NeuronColumn *column = &picture->columns[index];
  double widest = 0;

  if (picture->now->flow != FLOW_BACKWARD || column->detail != DETAIL_ROW
      || column_values (picture, index, VALUE_DELTAS) == NULL)
    return 0;
  for (size_t unit = 0; unit < column->count; unit++)
    widest = fmax (widest, text_width (delta_text (picture, index, unit, 2), TEXT_SMALL, FALSE) / TEXT_SMALL);
  return widest;
}

void
visit_neurons (const LayeredPicture *picture, size_t index, void (*visit) (const Spot *))
{
  const NeuronColumn *column = &picture->columns[index];
  double widest_delta = measure_deltas (picture, index);
  const double *outputs = index + 1 == picture->n_columns ? column_signals (picture, index) : NULL;
  int answer = find_answer (picture, picture->old ?: picture->network, outputs), after = answer;

  if (outputs != NULL && picture->after != NULL)
    after = find_answer (picture, picture->network, observation_get (picture->after, VALUE_OUTPUTS, index - 1, NULL));
  for (size_t unit = 0; unit < column->count; unit++)
    {
      Spot spot = { picture, picture->builder, column, index, unit, neuron_box (column, unit), answer,
                    after,   widest_delta };

      if (box_overlaps (box_inset (spot.box, -250), picture->builder->visible))
        visit (&spot);
    }
}

void
layered_add_names (const LayeredPicture *self, size_t column)
{
  const NeuronColumn *place = &self->columns[column];

  if (place->detail == DETAIL_CARD || (place->detail == DETAIL_ROW && (column == 0 ? place->before : place->after) > 0))
    visit_neurons (self, column, add_text);
}
