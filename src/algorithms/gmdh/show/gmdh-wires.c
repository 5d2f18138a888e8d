/* The wires of GMDH's picture. An input that a later layer reuses runs to it along a lane above the layers between.
 * Many lanes could not be followed, so where there are none the input is repeated as a tag beside the neuron. */
#include "algorithms/gmdh/show/gmdh-parts.h"

/* Of a layer with very many survivors, only these have their wires drawn, with all that the focus depends on. */
#define MOST_WIRED 40

/* Wires of the newest layer glide with their neurons while they are this few; others may be drawn ahead. */
#define MOST_GLIDING 16

#define TAG_SIZE 22.0

static double
lane_height (const GmdhLayout *layout, int input)
{
  return layout->lanes.y + layout->lanes.height * (input + 0.5) / (double) layout->story.pipeline->n_features;
}

static gboolean
is_wired (const GmdhLayout *layout, Signal neuron)
{
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);
  const PolynomialLayer *layer = layout->columns[neuron.layer].layer;

  if (spot->is_lit)
    return spot->kind != SPOT_HIDDEN;
  return spot->kind == SPOT_ROW && spot->fate != FATE_UNBORN && spot->fate != FATE_DEAD
         && (neuron.unit < MOST_WIRED || (size_t) neuron.unit >= layer->n_survivors || spot->fate >= FATE_ANCESTOR);
}

static Curve
style_wire (const GmdhLayout *layout, Signal neuron)
{
  static const struct
  {
    double opacity, width;
    gboolean dashed;
  } looks[] = {
    [FATE_BORN] = { 0.4, 1.2 },         [FATE_FITTED] = { 0.36, 1.2 },        [FATE_SCORED] = { 0.36, 1.2 },
    [FATE_SURVIVES] = { 0.75, 1.8 },    [FATE_DIES] = { 0.5, 1.2, TRUE },     [FATE_DEAD] = { 0.5, 1.2, TRUE },
    [FATE_FROZEN] = { 0.36, 1.4 },      [FATE_DROPPED] = { 0.28, 1.1, TRUE }, [FATE_UNUSED] = { 0.17, 1.1 },
    [FATE_PRUNED] = { 0.3, 1.1, TRUE }, [FATE_ANCESTOR] = { 0.9, 2.2 },       [FATE_WINNER] = { 0.9, 2.2 },
  };
  const Theme *theme = layout->builder->theme;
  const GmdhStory *story = &layout->story;
  const GmdhColumn *column = &layout->columns[neuron.layer];
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);
  gboolean is_focus = signal_equal (neuron, story->focus);
  gboolean is_lit =
      spot->is_lit && (story->has_selection || gmdh_layout_spot (layout, story->focus)->fate != FATE_DROPPED);
  gboolean glows = story->has_selection || story->growth.phase == GMDH_CROWN
                       ? is_lit
                       : is_focus && story->growth.phase < GMDH_DECIDE;
  Colour colour = gmdh_fate_colour (theme, spot->fate == FATE_WINNER ? FATE_ANCESTOR : spot->fate);

  return (Curve){
    .delay = gmdh_delay (layout, neuron),
    .colour = colour_faded (colour, is_lit ? 0.95 : looks[spot->fate].opacity),
    /* In a narrow gap wires stand steeply, and thick ones would run together. */
    .line_width = (is_lit ? 2.2 : looks[spot->fate].width) * CLAMP (column->gap / 60, 0.45, 1)
                  * CLAMP (fmin (column->pitch, column->gap / 2) / 45, 1, 1.6),
    .dashed = looks[spot->fate].dashed,
    .halo = glows ? theme->highlight : (Colour){ 0 },
  };
}

static void
add_pulse (const GmdhLayout *layout, Signal neuron, Curve *curve)
{
  const Growth *growth = &layout->story.growth;
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);
  gboolean is_new =
      growth->ends_phase ? neuron.layer + 1 == (int) layout->n_columns : signal_equal (neuron, layout->story.focus);

  if (layout->builder->snapshot->is_probe || (growth->phase == GMDH_CROWN && spot->fate >= FATE_ANCESTOR))
    {
      curve->pulse = layout->builder->theme->positive;
      curve->pulse_duration = 1 / (double) growth->stack->n_kept;
      curve->pulse_returns = growth->phase == GMDH_CROWN;
    }
  else if (growth->phase <= GMDH_FIT && is_new)
    curve->pulse = gmdh_fate_colour (layout->builder->theme, spot->fate);
}

/* Returns where its wire starts. In a crowd only the wires that are lit get a tag, and the rest a stub. */
static Point
add_tag (const GmdhLayout *layout, Signal neuron, int side, Signal input, Point end)
{
  SceneBuilder *builder = layout->builder;
  const GmdhColumn *column = &layout->columns[neuron.layer];
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);
  const PolynomialInput *inputs = column->layer->neurons[neuron.unit].inputs;
  gboolean is_roomy = column->gap >= 2 * TAG_SIZE, is_lower = side == 1 && inputs[0].signal.layer == POLYNOMIAL_INPUTS;
  double rise = fmin (fmax (column->pitch * 0.4, TAG_SIZE / 2), column->node_height / 2 + TAG_SIZE / 2 + 2);
  Point at = { column->x - column->node_width / 2 - CLAMP (column->gap * 0.3, TAG_SIZE / 2, 40),
               end.y + (is_lower ? rise : -rise) };
  Label name = { .id = gmdh_item (&layout->story, GMDH_LANE, neuron, side),
                 .text = scene_printf (builder, "%s", gmdh_story_name (&layout->story, input).text),
                 .at = at,
                 .size = TEXT_SMALL,
                 .bold = spot->is_lit,
                 .plate = is_roomy ? (Colour){ 0 } : colour_faded (builder->theme->paper, PLATE_OPACITY),
                 .optional = TRUE };

  if ((!spot->is_lit && (column->stagger > 0 || !is_roomy)) || scene_add_label (builder, &name).width == 0)
    return (Point){ at.x + TAG_SIZE / 2, (at.y + end.y) / 2 };
  if (is_roomy)
    scene_add_node (
        builder,
        &(Node){ name.id + 2, DEPTH_FRONT, .shape = SHAPE_BOX,
                 .box = box_around (at, fmax (label_measure (&name).width + SPACE_SNUG, TAG_SIZE), TAG_SIZE),
                 .corner = TAG_SIZE / 2, .fill = builder->theme->paper,
                 .stroke = spot->is_lit ? builder->theme->ink : builder->theme->muted, .line_width = STROKE_FINE });
  return at;
}

static void
add_wire (const GmdhLayout *layout, Signal neuron, int side, double *lane_ends)
{
  const GmdhColumn *column = &layout->columns[neuron.layer];
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);
  Signal source = column->layer->neurons[neuron.unit].inputs[side].signal;
  Curve curve = style_wire (layout, neuron);

  curve.id = gmdh_item (&layout->story, GMDH_WIRE, neuron, side);
  curve.from = gmdh_layout_exit (layout, source);
  curve.to = (Point){ spot->at.x - (spot->kind == SPOT_ROW ? column->node_width / 2 : 4), spot->at.y };
  curve.lead_in = spot->is_behind ? column->stagger + 4 : column->stagger > 0 ? 4 : 0;
  if (neuron.layer + 1 == (int) layout->n_columns && neuron.unit < MOST_GLIDING && column->stagger == 0)
    curve.depth = DEPTH_NODES;
  if (source.layer == POLYNOMIAL_INPUTS && neuron.layer > 0 && layout->lanes.height > 0)
    {
      curve.from = (Point){ column[-1].x + column[-1].node_width / 2 + column[-1].figure_width,
                            lane_height (layout, source.unit) };
      lane_ends[source.unit] = fmax (lane_ends[source.unit], curve.from.x);
    }
  else if (source.layer == POLYNOMIAL_INPUTS && neuron.layer > 0)
    curve.from = add_tag (layout, neuron, side, source, curve.to);
  /* A glow is a curve of its own at the back, or it would cover the other wires. */
  if (curve.halo.alpha > 0)
    {
      Curve glow = curve;

      glow.id += 2;
      glow.depth = DEPTH_BACK;
      glow.colour = curve.halo = (Colour){ 0 };
      scene_add_curve (layout->builder, &glow);
    }
  add_pulse (layout, neuron, &curve);
  scene_add_curve (layout->builder, &curve);
}

static void
add_lane (const GmdhLayout *layout, Signal input, double end)
{
  SceneBuilder *builder = layout->builder;
  Point start = { layout->columns[0].x - layout->columns[0].node_width / 2, lane_height (layout, input.unit) };
  Curve curve = { .id = gmdh_item (&layout->story, GMDH_LANE, input, 0),
                  .from = gmdh_layout_exit (layout, input),
                  .to = { end, start.y },
                  .lead_in = end - start.x,
                  .colour = colour_faded (builder->theme->muted, 0.6),
                  .line_width = layout->is_pruned ? STROKE_GUIDE : 1.4 };

  scene_add_curve (builder, &curve);
  scene_add_label (builder,
                   &(Label){ .id = gmdh_item (&layout->story, GMDH_LANE, input, 1),
                             .text = scene_printf (builder, "%s", gmdh_story_name (&layout->story, input).text),
                             .at = { end - 14, start.y - 1 },
                             .size = TEXT_SMALL,
                             .colour = builder->theme->muted,
                             .plate = builder->theme->paper,
                             .optional = TRUE });
}

void
gmdh_add_wires (const GmdhLayout *layout)
{
  size_t n_inputs = layout->story.pipeline->n_features;
  g_autofree double *lane_ends = g_new (double, n_inputs);

  for (size_t input = 0; input < n_inputs; input++)
    lane_ends[input] = NAN;

  /* The lit ones come last, to lie on top. */
  for (int lit = FALSE; lit <= TRUE; lit++)
    for (Signal at = { 0 }; at.layer < (int) layout->n_columns; at.layer++)
      for (at.unit = (int) layout->columns[at.layer].layer->n_neurons - 1; at.unit >= 0; at.unit--)
        if (gmdh_layout_spot (layout, at)->is_lit == lit && is_wired (layout, at))
          {
            add_wire (layout, at, 0, lane_ends);
            if (!polynomial_neuron_has_one_input (polynomial_stack_neuron (layout->story.growth.stack, at)))
              add_wire (layout, at, 1, lane_ends);
          }
  for (size_t input = 0; input < n_inputs; input++)
    if (!isnan (lane_ends[input]))
      add_lane (layout, (Signal){ POLYNOMIAL_INPUTS, (int) input }, lane_ends[input]);
}
