/* The network panel of the Perceptron, Adaline, Madaline and backpropagation. */
#include "algorithms/layered/show/layered-picture.h"
#include "explain/explanation.h"
#include "render/plots/responses.h"
#include "render/scene/colour-scale.h"

#include <math.h>

#define STRIP_HEIGHT 18.0

/* In a lower panel the neurons need all the room. */
#define HEIGHT_FOR_LEGEND 300.0
#define HEIGHT_FOR_HEADINGS 350.0

#define SURVEYED_WEIGHTS 20000

static void
find_changes (LayeredPicture *self)
{
  const Snapshot *snapshot = self->builder->snapshot;
  const Observation *old = self->now->flow == FLOW_UPDATE ? snapshot->before : NULL;

  if (snapshot->unedited != NULL)
    old = snapshot->unedited;
  if (old == NULL || snapshot->is_probe)
    return;
  self->old = old->network;
}

static Observation *
respond_again (const LayeredPicture *self)
{
  if (self->old == NULL || column_signals (self, 0) == NULL || network_equal (self->old, self->network))
    return NULL;
  return network_probe (self->now->network, column_signals (self, 0));
}

static void
find_focus (LayeredPicture *self, const Explanation *explanation)
{
  self->focus = explanation->subject;
  self->is_selected =
      self->builder->view->selection.kind != SELECTED_NOTHING || self->builder->snapshot->turn.number > 0;
  /* Before anything has happened, the formula's example should not draw the eye. */
  if (!self->is_selected && self->now->flow == FLOW_NONE && self->old == NULL)
    self->focus.kind = SELECTED_NOTHING;
  if (self->focus.layer < 0 || (size_t) self->focus.layer >= self->network->n_layers
      || (size_t) self->focus.unit >= self->network->layers[self->focus.layer].n_units)
    self->focus.kind = SELECTED_NOTHING;
}

/* Wires start thin and grow. Cells have only their colour, so there a few large weights must not wash out the rest. */
static void
find_weight_scales (LayeredPicture *self)
{
  double largest = 0, squares = 0, count = 0;

  for (size_t i = 0; i < self->network->n_layers; i++)
    {
      const Layer *layer = &self->network->layers[i];
      size_t n_weights = layer->n_units * layer->n_inputs, stride = (n_weights / SURVEYED_WEIGHTS) | 1;
      gboolean has_cells = self->columns[i + 1].link != LINK_WIRES;

      for (size_t j = 0; j < n_weights && !layer->is_fixed; j += stride)
        if (fabs (layer->weights[j]) < 1e100)
          {
            largest = MAX (largest, fabs (layer->weights[j]));
            squares += has_cells * layer->weights[j] * layer->weights[j];
            count += has_cells;
          }
    }
  self->weight_scale = fmax (largest, 1);
  self->cell_scale = squares > 0 ? fmin (largest, 2.5 * sqrt (squares / count)) : self->weight_scale;
}

const char *
activation_label (const Layer *layer)
{
  static const char *const labels[N_ACTIVATIONS] = {
    [ACTIVATION_LINEAR] = N_ ("linear"), [ACTIVATION_LOGISTIC] = N_ ("logistic"), [ACTIVATION_BIPOLAR] = N_ ("bipolar"),
    [ACTIVATION_TANH] = N_ ("tanh"),     [ACTIVATION_RELU] = N_ ("ReLU"),         [ACTIVATION_SOFTMAX] = N_ ("softmax"),
    [ACTIVATION_SIGN] = N_ ("sign"),     [ACTIVATION_BAND] = N_ ("threshold"),    [ACTIVATION_STEP] = N_ ("threshold"),
  };

  if (layer->is_fixed)
    return layer->biases[0] == 0 ? _ ("majority vote") : _ ("OR vote");
  return _ (labels[layer->activation]);
}

static gboolean
add_heading (const LayeredPicture *self, const char *text, double x, Box strip)
{
  Label label = { .text = text, .size = self->builder->key_size, .colour = self->theme->muted, .optional = TRUE };
  double reach = label_measure (&label).width / 2;
  Box taken;

  label.at = (Point){ CLAMP (x, strip.x + reach, box_right (strip) - reach), box_centre (strip).y - SPACE_HAIR };
  taken = scene_add_label (self->builder, &label);
  scene_reserve (self->builder, (Box){ taken.x - SPACE_SNUG, taken.y, taken.width + 2 * SPACE_SNUG, taken.height });
  return taken.width > 0;
}

static void
add_headings (const LayeredPicture *self, Box strip)
{
  const char *inputs =
      self->columns[0].detail >= DETAIL_ROW && inputs_are_scaled (self) ? _ ("scaled inputs") : _ ("inputs");

  if (!add_heading (self, inputs, self->columns[0].x + self->columns[0].size / 2, strip))
    add_heading (self, inputs, self->columns[0].x - text_width (inputs, self->builder->key_size, FALSE) / 2, strip);
  for (size_t i = 1; i < self->n_columns; i++)
    add_heading (self, activation_label (&self->network->layers[i - 1]),
                 (self->columns[i].x + column_right (&self->columns[i])) / 2, strip);
  for (size_t i = 1; i < self->n_columns; i++)
    if (self->columns[i].link != LINK_WIRES)
      add_heading (self,
                   self->columns[i].link == LINK_IMAGES
                       ? _ ("each neuron's weights")
                       /* Translators: the rows and columns of a matrix. */
                       : scene_printf (self->builder, _ ("weights, %1$zu × %2$zu"), self->columns[i].count,
                                       self->columns[i - 1].count),
                   box_centre (link_box (self, i)).x, strip);
}

static gboolean
has_link (const LayeredPicture *self, gboolean of_wires)
{
  for (size_t i = 1; i < self->n_columns; i++)
    if ((self->columns[i].link == LINK_WIRES) == of_wires)
      return TRUE;
  return FALSE;
}

static void
add_legend (const LayeredPicture *self, Box strip)
{
  const Theme *theme = self->theme;
  LegendEntry entries[6];
  size_t count = 0;

  if (has_link (self, FALSE))
    box_cut_left (&strip, 20
                              + colour_scale_add (self->builder, strip, number_rounded (-self->cell_scale, 2).text,
                                                  number_rounded (self->cell_scale, 2).text, theme->negative,
                                                  theme->paper, theme->positive));
  if (has_link (self, TRUE))
    {
      entries[count++] = (LegendEntry){ _ ("positive weight"), theme->positive, KEY_LINE };
      entries[count++] = (LegendEntry){ _ ("negative weight"), theme->negative, KEY_DASHES };
    }
  for (size_t i = 1; i < self->n_columns; i++)
    if (self->columns[i].detail == DETAIL_ROW)
      {
        entries[count++] = (LegendEntry){ _ ("bias"), theme->positive, KEY_FILLED, SHAPE_TRIANGLE };
        break;
      }
  if (self->plane != NULL && column_signals (self, 0) != NULL)
    entries[count++] = (LegendEntry){ _ ("this input"), theme->ink, KEY_FILLED, SHAPE_CIRCLE };
  if (self->old != NULL && has_link (self, TRUE))
    entries[count++] =
        (LegendEntry){ scene_printf (self->builder, "↑↓ %s", _ ("change")), theme->highlight, KEY_FILLED, SHAPE_BOX };
  if (self->now->flow == FLOW_BACKWARD && column_values (self, self->n_columns - 1, VALUE_DELTAS) != NULL
      && self->n_columns > 2)
    /* Translators: the legend of the numbers that backpropagation sends back. */
    entries[count++] = (LegendEntry){ _ ("error δ"), theme->delta, KEY_FILLED, SHAPE_TRIANGLE_LEFT };
  legend_add_whole (self->builder, &strip, entries, count);
}

static void
set_title (const LayeredPicture *self)
{
  g_autoptr (GString) shape = g_string_new (NULL);

  for (size_t i = 0; i < self->n_columns; i++)
    g_string_append_printf (shape, "%s%zu", i > 0 ? "–" : "", self->columns[i].count);
  /* Translators: %s is the sizes of the layers, such as 2–4–1. */
  scene_set_title (self->builder, self->after != NULL ? _ ("Network · %s · new weights") : _ ("Network · %s"),
                   shape->str);
  /* Translators: the sizes of the layers, such as 2–4–1, and the status line. */
  scene_describe (self->builder, _ ("A network of shape %1$s. %2$s."), shape->str, scene_status (self->builder));
}

static void
add_parts (const LayeredPicture *self)
{
  static void (*const add_link[]) (const LayeredPicture *, size_t) = {
    [LINK_WIRES] = layered_add_wires,
    [LINK_MATRIX] = layered_add_matrix,
    [LINK_IMAGES] = layered_add_weight_images,
  };

  for (size_t i = 0; i < self->n_columns; i++)
    {
      layered_add_neurons (self, i);
      layered_add_names (self, i);
    }
  for (size_t i = 1; i < self->n_columns; i++)
    add_link[self->columns[i].link](self, i);
  for (size_t i = 1; i < self->n_columns && !progress_is_cancelled (self->builder->progress); i++)
    {
      if (column_has_maps (self, i))
        layered_add_maps (self, i);
      layered_add_notes (self, i);
    }
}

/* A small network is drawn larger, text and all, as far as its cards stay roomy. */
static double
find_magnification (const SceneBuilder *builder, const Network *network)
{
  Box room = builder->visible;
  double height = network->n_inputs * 64.0;

  for (size_t i = 0; i < network->n_layers; i++)
    height = fmax (height, network->layers[i].n_units * 72.0);
  return CLAMP (floor (16 * fmin (room.height / (height + 44), room.width / (220 + 280.0 * network->n_layers))) / 16, 1,
                1.5);
}

static void
add_picture (SceneBuilder *builder, double magnification)
{
  const Snapshot *snapshot = builder->snapshot;
  const Network *network = snapshot->now->network;
  size_t n_plotted = builder->pipeline->n_columns;
  g_autoptr (Explanation) explanation = scene_explain (builder);
  g_autoptr (Plane) plane = n_plotted == 1 || n_plotted == 2 ? plane_new (builder, n_plotted) : NULL;
  g_autofree NeuronColumn *columns = g_new0 (NeuronColumn, network->n_layers + 1);
  LayeredPicture picture = { builder,
                             builder->theme,
                             snapshot->now,
                             network,
                             .plane = plane,
                             .area = builder->area,
                             .n_columns = network->n_layers + 1,
                             .columns = columns };
  gboolean has_legend = builder->area.height * magnification >= HEIGHT_FOR_LEGEND;
  gboolean has_headings = builder->area.height * magnification >= HEIGHT_FOR_HEADINGS;
  Box legend = box_cut_bottom (&picture.area, has_legend ? STRIP_HEIGHT : 0);
  Box headings = box_cut_top (&picture.area, has_headings ? STRIP_HEIGHT - 2 : 0);

  box_cut_bottom (&picture.area, 3);
  find_changes (&picture);

  g_autoptr (Observation) after = respond_again (&picture);

  picture.after = after;
  find_focus (&picture, explanation);
  layered_lay_out (&picture);
  find_weight_scales (&picture);
  set_title (&picture);
  if (plotted_network (builder) == NULL)
    scene_add_notice (builder, why_no_network (builder));
  add_parts (&picture);
  if (headings.height > 0)
    add_headings (&picture, headings);
  if (legend.height > 0)
    add_legend (&picture, legend);
}

static void
build_layered (SceneBuilder *builder)
{
  double magnification = find_magnification (builder, builder->snapshot->now->network);

  scene_magnify (builder, magnification);
  add_picture (builder, magnification);
}

static const Plot *const plots[] = { &bowl_plot, &neuron_plot, &chain_rule_plot, &history_plot, NULL };

const NetworkPainter layered_painter = { build_layered, plots };
