/* Inside a neuron: weigh, add, pass through the curve. */
#include "algorithms/layered/show/inside/inside.h"
#include "render/plots/responses.h"
#include "render/scene/handle.h"

#include <math.h>

/* The area that the four stages are designed for, and the least in which they stand side by side. */
#define FULL_WIDTH 860.0
#define FULL_HEIGHT 290.0
#define ROOMY_WIDTH 680.0
#define ROOMY_HEIGHT 190.0

/* A narrower area has room for them in two rows if it is this large. */
#define STACKED_SIZE 380.0

#define OUTPUT_SIZE 58.0

static Selection
choose_subject (SceneBuilder *builder, const Network *network)
{
  g_autoptr (Explanation) explanation = scene_explain (builder);

  if (builder->snapshot->turn.number == 0 && network_has_selection (network, builder->view->selection))
    return builder->view->selection;
  if (!network_has_selection (network, explanation->subject))
    return (Selection){ SELECTED_NEURON };
  return (Selection){ SELECTED_NEURON, explanation->subject.layer, explanation->subject.unit };
}

static const char *
curve_heading (const Layer *layer)
{
  switch (layer->activation)
    {
    case ACTIVATION_SIGN:
    case ACTIVATION_STEP:
    case ACTIVATION_BAND:
      return _ ("Pass through a step");
    case ACTIVATION_LINEAR:
      return _ ("Pass through a line");
    case ACTIVATION_RELU:
      return _ ("Pass through a bent line");
    case ACTIVATION_SOFTMAX:
      return _ ("Compete with the other outputs");
    default:
      return _ ("Pass through a sigmoid");
    }
}

static void
add_heading (const Inside *self, int number, const char *text, Box *column)
{
  SceneBuilder *builder = self->passage.builder;
  Box strip = box_cut_top (column, 30);
  Point badge = { strip.x + 10, strip.y + 13 };

  scene_add_node (builder, &(Node){ .box = box_around (badge, 19, 19), .fill = builder->theme->grid });
  put_fitted (builder,
              (Label){ .text = scene_printf (builder, "%d", number), .at = badge, .size = TEXT_SMALL, .bold = TRUE },
              19);
  scene_add_label (builder, &(Label){ .text = text,
                                      .at = { badge.x + 15, badge.y },
                                      .align = ALIGN_LEFT,
                                      .size = text_size_to_fit (text, TEXT_NORMAL, TRUE, strip.width - 28),
                                      .bold = TRUE,
                                      .colour = builder->theme->muted,
                                      .max_width = strip.width - 18,
                                      .max_lines = 2 });
}

static Label
output_label (const Inside *self)
{
  Label label = { .text = figure_or_question (self->passage.builder, self->output, signal_text (self->output)),
                  .bold = TRUE };

  if (self->old == self->passage.network)
    label.shows = layered_quantity (self->passage.network, QUANTITY_OUTPUT, self->subject.layer, self->subject.unit, 0,
                                    self->output);
  return label;
}

static const char *
describe_destination (const Inside *self)
{
  const Network *network = self->passage.network;
  double target = observed (self->passage.builder->snapshot->now, VALUE_TARGETS, 0, self->subject.unit);

  if ((size_t) self->subject.layer + 1 < network->n_layers)
    return _ ("to the next layer");
  if (isnan (target))
    return _ ("the network’s answer");
  /* Translators: as in "target t = 1". */
  return scene_printf (self->passage.builder, _ ("target %1$s = %2$s"),
                       symbol_for_target (network, self->subject.unit).text, signal_text (target).text);
}

/* It stands level with @dot, so that it rises and falls with the output. */
static void
add_output (const Inside *self, const char *name, Point dot, Box column)
{
  SceneBuilder *builder = self->passage.builder;
  const Theme *theme = builder->theme;
  double y = isnan (dot.y) ? box_centre (column).y : dot.y;
  Point centre = { box_centre (column).x,
                   fmin (fmax (y, column.y + OUTPUT_SIZE / 2 + 22), box_bottom (column) - OUTPUT_SIZE / 2 - 46) };
  Point entry = { centre.x - OUTPUT_SIZE / 2 - SPACE_TIGHT, centre.y };
  Label value = output_label (self);

  if (!isnan (dot.x + dot.y))
    {
      scene_add_curve (builder, &(Curve){ .id = item_id (GROUP_RESPONSE, 1, 0, 0),
                                          .from = dot,
                                          .to = { entry.x - SPACE_USUAL, entry.y },
                                          .lead_out = fmax (column.x - 14 - dot.x, 0),
                                          .colour = theme->ink });
      put_arrow (builder, item_id (GROUP_RESPONSE, 1, 0, 1), (Point){ entry.x - SPACE_USUAL, entry.y }, entry,
                 theme->ink, STROKE_USUAL);
    }
  scene_add_node (builder, &(Node){ .id = item_id (GROUP_RESPONSE, 1, 0, 3),
                                    .box = box_around (centre, OUTPUT_SIZE, OUTPUT_SIZE),
                                    .fill = theme_signed (theme, 0.3 * CLAMP (self->output, -1, 1)),
                                    .stroke = theme->ink,
                                    .line_width = STROKE_GUIDE,
                                    .halo = theme->highlight });
  value.id = item_id (GROUP_RESPONSE, 1, 0, 4);
  value.at = centre;
  value.size = TEXT_LARGE;
  put_fitted (builder, value, OUTPUT_SIZE - SPACE_TIGHT);
  put_fitted (builder,
              (Label){ .id = value.id + 1,
                       .text = name,
                       .at = { centre.x, centre.y - OUTPUT_SIZE / 2 - 16 },
                       .size = TEXT_LARGE,
                       .bold = TRUE },
              column.width);
  scene_add_label (builder, &(Label){ .id = value.id + 2,
                                      .text = describe_destination (self),
                                      .at = { centre.x, centre.y + OUTPUT_SIZE / 2 + 23 },
                                      .size = TEXT_SMALL,
                                      .colour = theme->muted,
                                      .max_width = column.width - SPACE_USUAL,
                                      .max_lines = 2,
                                      .optional = TRUE });
}

static void
add_footer (const Inside *self, Box strip)
{
  SceneBuilder *builder = self->passage.builder;
  const Theme *theme = builder->theme;
  const char *slope =
      slope_formula (builder, self->layer->activation,
                     symbol_for_unit (self->passage.network, self->subject.layer, self->subject.unit).text);
  LegendEntry entries[6];
  size_t count = 0;

  entries[count++] =
      (LegendEntry){ self->passage.is_example ? _ ("first training row") : _ ("this input"), theme->ink, KEY_FILLED };
  if (self->old != self->passage.network)
    entries[count++] = (LegendEntry){ _ ("before the change"), theme->muted, KEY_HOLLOW };
  if (slope != NULL)
    entries[count++] = (LegendEntry){ scene_printf (builder, "f′ = %s", slope), slope_colour (theme), KEY_LINE };
  entries[count++] = (LegendEntry){ _ ("adds"), theme->positive, KEY_FILLED, SHAPE_TRIANGLE_RIGHT };
  entries[count++] = (LegendEntry){ _ ("takes away"), theme->negative, KEY_HOLLOW, SHAPE_TRIANGLE_LEFT };
  if (!self->layer->is_fixed && scene_takes_handles (builder))
    entries[count++] = (LegendEntry){ _ ("drag a weight"), theme->positive, KEY_HOLLOW };
  legend_add_whole (builder, &strip, entries, count);
}

static void
add_stages (const Inside *self, const char *name, Box area)
{
  double width = area.width;
  gboolean is_stacked = width < ROOMY_WIDTH;
  Box bars = is_stacked ? box_cut_top (&area, 0.53 * area.height) : box_cut_left (&area, fmax (0.48 * width, 360));
  Box weights = box_cut_left (&bars, fmax (0.6 * bars.width, 232));
  Box gap = box_cut_left (&area, is_stacked ? 0 : 24), output = box_cut_right (&area, 100);
  Point sum;

  add_heading (self, 1, _ ("Weigh each input"), &weights);
  add_heading (self, 2, _ ("Add them up"), &bars);
  add_heading (self, 3, curve_heading (self->layer), &area);
  add_heading (self, 4, _ ("Output"), &output);
  sum = inside_add_sum (self, weights, bars);
  if (!is_stacked)
    put_arrow (self->passage.builder, 0, sum, (Point){ box_right (gap) - SPACE_HAIR, sum.y }, self->passage.theme->ink,
               STROKE_GUIDE);
  add_output (self, name, inside_add_curve (self, area), output);
}

/* The sum beside the curve or above it. Where there is room for only one, it is the curve. */
static void
add_compact (const Inside *self, const char *name, Box area)
{
  SceneBuilder *builder = self->passage.builder;
  Label output = output_label (self);
  Box sum = { 0 };

  if (area.height > 0.75 * area.width && area.height >= 8 * TERM_PITCH)
    sum = box_cut_top (&area, area.height / 2);
  else if (area.width >= 290 && area.height >= 4 * TERM_PITCH)
    sum = box_cut_left (&area, fmax (0.54 * area.width, 176));
  if (sum.width > 0)
    {
      Box weights = box_cut_left (&sum, fmax (0.54 * sum.width, 108));

      inside_add_sum (self, weights, sum);
    }
  output.text = scene_printf (builder, "%s = f(%s) = %s", name,
                              figure_or_question (builder, self->net, weight_text (self->net)), output.text);
  output.at = box_centre (box_cut_top (&area, 18));
  if (put_fitted (builder, output, area.width).width == 0)
    {
      output.text = scene_printf (builder, "%s = %s", name, output_label (self).text);
      put_fitted (builder, output, area.width);
    }
  inside_add_curve (self, area);
}

static const Network *
find_old (const SceneBuilder *builder, const Network *network)
{
  const Snapshot *snapshot = builder->snapshot;
  const Observation *old = snapshot->unedited ?: snapshot->now->flow == FLOW_UPDATE ? snapshot->before : NULL;

  return old == NULL || network_equal (old->network, network) ? network : old->network;
}

static void
add_inside (SceneBuilder *builder, const Network *network)
{
  g_auto (Passage) passage = passage_new (builder, builder->snapshot->now->network);
  Selection subject = choose_subject (builder, network);
  Symbol name = symbol_for_unit (network, subject.layer, subject.unit);
  Inside self = { passage,
                  subject,
                  &network->layers[subject.layer],
                  find_old (builder, passage.network),
                  (builder->snapshot->previewed ?: builder->snapshot)->now->network,
                  passage_value (&passage, VALUE_NETS, subject.layer, subject.unit),
                  passage_value (&passage, VALUE_OUTPUTS, subject.layer, subject.unit) };
  Box area;

  magnify_to (builder, FULL_WIDTH, FULL_HEIGHT);
  area = builder->area;
  self.is_roomy =
      (area.width >= ROOMY_WIDTH && area.height >= ROOMY_HEIGHT) || fmin (area.width, area.height) >= STACKED_SIZE;
  /* Translators: a neuron's name, and its kind, such as "logistic". */
  scene_set_title (builder, _ ("Inside neuron %1$s · %2$s"), name.text, activation_label (self.layer));
  scene_describe (builder, _ ("Neuron %1$s adds its weighted inputs up to %2$s, and its output is %3$s."), name.text,
                  figure_or_question (builder, self.net, weight_text (self.net)), output_label (&self).text);
  if (self.is_roomy || (passage.is_example && area.height >= 4 * TERM_PITCH + 18))
    add_footer (&self, box_cut_bottom (&area, self.is_roomy ? 22 : 18));
  (self.is_roomy ? add_stages : add_compact) (&self, name.text, area);
}

static void
build (SceneBuilder *builder)
{
  plot_network (builder, add_inside);
}

static Suitability
suits (const Snapshot *snapshot, const View *view)
{
  return snapshot->setup->dataset->train->n_rows > 0 || snapshot->is_probe ? SUITS_ON_REQUEST : SUITS_NOT;
}

const Plot neuron_plot = { "neuron", N_ ("Inside a neuron"), PANEL_PLOT, suits, build };
