/* A fitted curve as the sum of what each neuron of the last hidden layer adds to it. */
#include "explain/symbols.h"
#include "render/plots/common-plots.h"
#include "render/plots/curve-plot.h"
#include "render/plots/responses.h"

#include <math.h>

#define CURVE_POINTS 120
#define MOST_DRAWN 32
#define MOST_NAMED 10
#define SMALLEST_TILE 64.0
#define HEIGHT_FOR_TILES 270.0

enum
{
  GROUP_SHARE = 20,
  GROUP_TILE,
};

/* A share is a neuron's output times its weight, in the user's units. Large constants that cancel would push the
 * shares apart, so each is taken about its own mean, and the means are gathered in `level`. */
typedef struct
{
  SceneBuilder *builder;
  const Network *network;
  size_t layer, n_units, n_points;
  double *shares; /* a row of n_points for each unit */
  double level;
  Axis range; /* of the shares */
} Shares;

static void
measure (Shares *self, const Plane *plane)
{
  const Pipeline *pipeline = self->builder->pipeline;
  size_t output = plotted_output (self->builder);
  g_autoptr (Samples) line = plane_grid (plane, self->n_points, 1);
  g_autoptr (Responses) hidden = responses_new_for_layer (self->network, self->layer, FALSE, line);
  double net = network_weight (self->network, (int) self->layer + 1, output, EDIT_BIAS);

  for (size_t unit = 0; unit < hidden->width; unit++)
    {
      double weight = network_weight (self->network, (int) self->layer + 1, output, (int) unit), mean = 0;

      for (size_t i = 0; i < self->n_points; i++)
        mean += responses_output (hidden, i, unit) / (double) self->n_points;
      net += weight * mean;
      for (size_t i = 0; unit < self->n_units && i < self->n_points; i++)
        {
          double share = weight * (responses_output (hidden, i, unit) - mean) * pipeline->targets[output].scale;

          self->shares[unit * self->n_points + i] = share;
          axis_include (&self->range, share);
        }
    }
  self->level = pipeline_output_to_units (pipeline, output, net);
}

/* The selected neuron, or the one whose wire to the output is selected; else −1. */
static int
selected_unit (const Shares *self)
{
  Selection selection = self->builder->view->selection;

  if (selection.kind == SELECTED_EDGE && (size_t) selection.layer == self->layer + 1)
    return selection.input;
  return selection.kind != SELECTED_NOTHING && (size_t) selection.layer == self->layer ? selection.unit : -1;
}

static Colour
unit_colour (const Shares *self, size_t unit)
{
  return self->builder->theme->classes[(unit + 2) % THEME_N_CLASSES];
}

static Label
unit_label (const Shares *self, size_t unit)
{
  return (Label){ .text =
                      scene_printf (self->builder, "%s", symbol_for_unit (self->network, (int) self->layer, unit).text),
                  .bold = TRUE,
                  .colour = colour_mix (unit_colour (self, unit), self->builder->theme->ink, 0.25),
                  .optional = TRUE };
}

/* Returns its point that is furthest from @level. */
static Point
add_share (const Shares *self, const Axes *axes, size_t unit, double level, guint group)
{
  const double *share = self->shares + unit * self->n_points;
  g_autofree Point *points = g_new (Point, self->n_points);
  int selected = selected_unit (self);
  gboolean steps_back = selected >= 0 && selected != (int) unit && group == GROUP_SHARE;
  size_t furthest = 0;

  for (size_t i = 0; i < self->n_points; i++)
    {
      points[i] = (Point){ axes->box.x + axes->box.width * ((double) i + 0.5) / (double) self->n_points,
                           axes_place (axes, 0, level + share[i]).y };
      furthest = fabs (share[i]) > fabs (share[furthest]) ? i : furthest;
    }
  scene_add_path (self->builder, &(Path){ .id = item_id (group, 0, (gint64) unit, 0),
                                          .depth = DEPTH_WIRES,
                                          .points = points,
                                          .n_points = self->n_points,
                                          .stroke = colour_faded (unit_colour (self, unit), steps_back ? 0.35 : 1),
                                          .line_width = selected == (int) unit ? 2 * STROKE_FIRM : STROKE_FIRM });
  return points[furthest];
}

/* The shares side by side and to one scale, written as a sum. */
static void
add_tiles (const Shares *self, Box strip)
{
  SceneBuilder *builder = self->builder;
  double pitch = strip.width / (double) self->n_units, sign = TEXT_LARGE + SPACE_TIGHT;

  for (size_t unit = 0; unit < self->n_units; unit++)
    {
      Box tile = box_cut_left (&strip, pitch), gap = box_cut_right (&tile, sign);
      Label name = unit_label (self, unit);
      Axes axes = { box_inset (tile, SPACE_TIGHT), { NULL, 0, 1 }, self->range };

      scene_add_node (builder,
                      &(Node){ .depth = DEPTH_BACK,
                               .shape = SHAPE_BOX,
                               .box = tile,
                               .corner = CORNER_TILE,
                               .fill = colour_faded (unit_colour (self, unit), 0.07),
                               .stroke = builder->theme->ghost,
                               .halo = selected_unit (self) == (int) unit ? builder->theme->highlight : (Colour){ 0 },
                               .line_width = STROKE_FRAME });
      name.at = box_centre (box_cut_top (&axes.box, TEXT_NORMAL * TEXT_LINE));
      scene_add_label (builder, &name);
      axis_pad (&axes.y, 0.05);
      add_share (self, &axes, unit, 0, GROUP_TILE);
      scene_add_label (
          builder,
          &(Label){ .text = unit + 1 < self->n_units ? "+" : "=", .at = box_centre (gap), .size = TEXT_LARGE });
      scene_add_target (builder, tile,
                        (Hit){ HIT_SELECTION, { SELECTED_NEURON, (int) self->layer, (int) unit }, .tip = name.text });
    }
}

static void
add_chart (SceneBuilder *builder, const Network *network)
{
  size_t layer = network->n_layers - 2, n_hidden = network->layers[layer].n_units;
  size_t n_units = MIN (n_hidden, MOST_DRAWN), n_points = rows_affordable (network, 8, CURVE_POINTS);
  g_autoptr (Plane) plane = plane_new (builder, 1);
  g_autofree double *values = g_new0 (double, n_units *n_points);
  Shares shares = { builder, network, layer, n_units, n_points, values, .range = { AXIS_EMPTY } };
  LegendEntry key = { n_units < n_hidden ? scene_printf (builder, _ ("the first %zu shares"), n_units)
                                         : _ ("one neuron’s share"),
                      unit_colour (&shares, 0), KEY_LINE };
  Box area = builder->area;
  Axes axes;

  measure (&shares, plane);
  plane_set_title (plane, builder, _ (contributions_plot.label));
  if (area.height >= HEIGHT_FOR_TILES && area.width >= SMALLEST_TILE * (double) n_hidden && n_units == n_hidden)
    {
      add_tiles (&shares, box_cut_top (&area, area.height * 0.28));
      box_cut_top (&area, SPACE_SNUG);
    }
  axes = curve_chart_add (builder, area, plane,
                          (Axis){ .low = shares.level + shares.range.low, .high = shares.level + shares.range.high },
                          &key);
  scene_describe (builder, _ ("The network's %1$s at each value of %2$s, and what each hidden neuron adds to it."),
                  axes.y.title, axes.x.title);
  for (size_t unit = 0; unit < n_units; unit++)
    {
      Point peak = add_share (&shares, &axes, unit, shares.level, GROUP_SHARE);

      if (n_units <= MOST_NAMED || selected_unit (&shares) == (int) unit)
        scene_add_label_near (builder, unit_label (&shares, unit), peak, axes.box);
    }
}

static void
build_contributions (SceneBuilder *builder)
{
  plot_network (builder, add_chart);
}

/* Shares add up only in a linear output. */
static Suitability
contributions_suit (const Snapshot *snapshot, const View *view)
{
  const Network *network = network_with_layers (snapshot->now->network);

  return network != NULL && network->n_layers > 1 && network->n_classes == 0
                 && network->layers[network->n_layers - 1].activation == ACTIVATION_LINEAR
                 && curve_plot.suits (snapshot, view) != SUITS_NOT
             ? SUITS_ON_REQUEST
             : SUITS_NOT;
}

const Plot contributions_plot = { "contributions",    N_ ("Each neuron’s share"), PANEL_PLOT,
                                  contributions_suit, build_contributions,        .uses_pair = TRUE };
