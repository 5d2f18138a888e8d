/* Why a weight changes: the chain rule, the sum over paths, and the step that follows. */
#include "algorithms/layered/show/inside/inside.h"
#include "render/plots/responses.h"

#include <math.h>

#define SLOPE_WIDTH 210.0
#define LEAST_SLOPE_HEIGHT 100.0
#define FULL_HEIGHT 290.0
#define LIST_WIDTH 200.0
#define LIST_PITCH 15.0
#define SUM_HEIGHT 38.0
#define STEP_HEIGHT 36.0

/* ---- What there is to show ---- */

static Selection
choose_wire (const SceneBuilder *builder, const Network *network)
{
  const Turn *turn = &builder->snapshot->turn;
  Selection wire = builder->view->selection;

  if (!network_has_selection (network, wire))
    wire = (Selection){ SELECTED_NEURON, turn->layer, turn->unit };
  if (wire.kind == SELECTED_NEURON)
    wire.input = 0;
  while (wire.input != EDIT_BIAS && !is_wired (network, wire.layer, wire.unit, wire.input))
    wire.input = (wire.input + 1) % (int) network->layers[wire.layer].n_inputs;
  wire.kind = SELECTED_EDGE;
  return wire;
}

static Quantity
signal_quantity (const ChainPicture *self, QuantityKind kind, int layer, size_t unit)
{
  return layered_quantity (
      self->chain.network, kind, layer, (int) unit, 0,
      passage_value (&self->passage, kind == QUANTITY_NET ? VALUE_NETS : VALUE_OUTPUTS, layer, unit));
}

static void
append_segment (ChainPicture *self, Segment segment)
{
  const Symbol *over = self->n_segments > 0 ? &self->segments[self->n_segments - 1].reaches.name : &self->weight;

  segment.over = scene_printf (self->passage.builder, "%s", over->text);
  self->segments[self->n_segments++] = segment;
}

static void
append_wire (ChainPicture *self, Selection wire)
{
  SceneBuilder *builder = self->passage.builder;
  const Network *network = self->chain.network;
  Segment segment = { signal_quantity (self, QUANTITY_NET, wire.layer, wire.unit), .wire = wire };

  if (self->n_segments == 0)
    {
      segment.formula = wire.input == EDIT_BIAS
                            ? "1"
                            : scene_printf (builder, "%s", symbol_for_unit (network, wire.layer - 1, wire.input).text);
      segment.words = _ ("the input");
      segment.factor = passage_input (&self->passage, wire.layer, wire.input);
      segment.colour = builder->theme->good;
    }
  else
    {
      segment.formula =
          scene_printf (builder, "%s", symbol_for_weight (network, wire.layer, wire.unit, wire.input).text);
      segment.words = _ ("next weight");
      segment.factor = network_weight (network, wire.layer, wire.unit, wire.input);
      segment.colour = builder->theme->positive;
    }
  append_segment (self, segment);
}

static void
append_slope (ChainPicture *self, int layer, size_t unit)
{
  SceneBuilder *builder = self->passage.builder;
  const Theme *theme = builder->theme;
  Activation activation = self->chain.network->layers[layer].activation;
  Quantity output = signal_quantity (self, QUANTITY_OUTPUT, layer, unit);
  gboolean is_last = (size_t) layer + 1 == self->chain.network->n_layers;

  append_segment (
      self, (Segment){ output,
                       .formula = slope_formula (builder, activation, output.name.text)
                                      ?: activation == ACTIVATION_LINEAR ? "1"
                                                                         : _ ("0 or 1"),
                       /* Translators: %s is a neuron. Keep it very short. */
                       .words = scene_printf (builder, _ ("slope of %s"), output.name.text),
                       .factor = isnan (output.value) ? NAN : chain_slope (&self->chain, layer, unit),
                       .colour = is_last ? colour_mix (theme->negative, theme->good, 0.35) : slope_colour (theme) });
}

static void
list_segments (ChainPicture *self, gboolean knows_loss)
{
  const Chain *chain = &self->chain;
  const size_t *units = chain->routes[0].units;
  int last = (int) chain->network->n_layers - 1;
  Quantity output = signal_quantity (self, QUANTITY_OUTPUT, last, units[last]);

  for (int layer = chain->wire.layer; layer <= last; layer++)
    {
      append_wire (self, layer == chain->wire.layer
                             ? chain->wire
                             : (Selection){ SELECTED_EDGE, layer, (int) units[layer], (int) units[layer - 1] });
      if (layer < last || !chain->is_cross_entropy)
        append_slope (self, layer, units[layer]);
    }
  append_segment (self, (Segment){ { QUANTITY_LOSS, .name = { "E" }, knows_loss ? chain_loss (chain, 0) : NAN },
                                   .formula = scene_printf (self->passage.builder, "%s − %s", output.name.text,
                                                            symbol_for_target (chain->network, units[last]).text),
                                   .words = _ ("the miss"),
                                   .factor = isnan (output.value) ? NAN : chain_miss (chain, units[last]),
                                   .colour = self->passage.theme->delta });
}

/* Multiplies the middle segments into one, so that no more than @most are left. The first and the last stay. */
static void
fold_segments (ChainPicture *self, size_t most)
{
  Segment *fold = &self->segments[MAX (most, 3) / 2];
  size_t n_lost = self->n_segments - MIN (MAX (most, 3), self->n_segments);

  if (n_lost == 0)
    return;
  for (size_t i = 1; i <= n_lost; i++)
    fold->factor *= fold[i].factor;
  *fold = (Segment){ fold[n_lost].reaches, fold->over,
                     .words = scene_printf (self->passage.builder, ngettext ("%zu factor", "%zu factors", n_lost + 1),
                                            n_lost + 1),
                     .factor = fold->factor, .colour = self->passage.theme->muted };
  self->n_segments -= n_lost;
  memmove (fold + 1, fold + 1 + n_lost, (size_t) (self->segments + self->n_segments - fold - 1) * sizeof *fold);
}

static double
find_rate (const Snapshot *snapshot)
{
  double rate = observation_get_number (snapshot->now, VALUE_RATE);

  return isnan (rate) ? settings_get_number (snapshot->setup->settings, "rate", NAN) : rate;
}

/* Whether the weight moves by −α ∂E/∂w of this sample, and by nothing else. */
static gboolean
is_whole_step (const ChainPicture *self)
{
  const Snapshot *snapshot = self->passage.builder->snapshot;
  const Settings *settings = snapshot->setup->settings;
  gboolean is_bias = self->chain.wire.input == EDIT_BIAS;

  return settings_get_number (settings, "momentum", 0) == 0 && settings_get_number (settings, "batch", 1) == 1
         && (is_bias ? !settings_is (settings, "freeze-bias", "on")
                     : !settings_is (settings, "decay", "l1") && !settings_is (settings, "decay", "l2"))
         && !settings_is (settings, "rule", "mriii");
}

/* ---- The lines under the factors ---- */

static const char *
figure (const ChainPicture *self, double value)
{
  return figure_or_question (self->passage.builder, self->gradient + value, symbol_for_number (value, 3));
}

static const char *
describe_route (const ChainPicture *self, const Route *route)
{
  const Chain *chain = &self->chain;
  g_autoptr (GString) text = g_string_new (NULL);

  for (size_t layer = (size_t) chain->wire.layer + 1; layer < chain->network->n_layers; layer++)
    if (chain->network->layers[layer].n_units > 1)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "",
                              symbol_for_unit (chain->network, (int) layer, route->units[layer]).text);
  /* Translators: the neurons that a path goes through, as in "via h₃, y₂". */
  return scene_printf (self->passage.builder, _ ("via %s"), text->str);
}

/* Writes a term with words under it at the left of @strip, and takes that off. */
static void
put_term (const ChainPicture *self, Box *strip, const char *text, const char *words, gboolean bold)
{
  SceneBuilder *builder = self->passage.builder;
  Box cell = box_cut_left (strip, fmax (text_width (text, TEXT_NORMAL, bold), text_width (words, TEXT_SMALL, FALSE))
                                      + SPACE_USUAL);

  put_fitted (builder, (Label){ .text = text, .at = { box_centre (cell).x, cell.y + 11 }, .bold = bold }, cell.width);
  put_fitted (builder,
              (Label){ .text = words,
                       .at = { box_centre (cell).x, cell.y + 27 },
                       .size = TEXT_SMALL,
                       .colour = builder->theme->muted },
              cell.width);
}

static const char *
summand (const ChainPicture *self, double value)
{
  return scene_printf (self->passage.builder, "%s %s", value < 0 && !isnan (self->gradient) ? "−" : "+",
                       figure (self, fabs (value)));
}

static void
add_sum (const ChainPicture *self, Box strip)
{
  SceneBuilder *builder = self->passage.builder;
  const Chain *chain = &self->chain;
  size_t room = (size_t) fmax ((strip.width - 190) / 96, 2);
  size_t n_listed =
      chain->n_paths <= (double) MIN (room, chain->n_routes) ? chain->n_routes : MIN (room - 1, chain->n_routes);
  double rest = chain->gradient - chain->routes[0].product, n_rest = chain->n_paths - (double) n_listed;

  put_term (self, &strip, scene_printf (builder, "∂E/∂%s =", self->weight.text), "", TRUE);
  put_term (self, &strip, figure (self, chain->routes[0].product), _ ("this path"), FALSE);
  for (size_t i = 1; i < n_listed; i++)
    {
      put_term (self, &strip, summand (self, chain->routes[i].product), describe_route (self, &chain->routes[i]),
                FALSE);
      rest -= chain->routes[i].product;
    }
  if (n_rest > 0)
    put_term (self, &strip, summand (self, rest),
              scene_printf (builder, ngettext ("%s more path", "%s more paths", (gulong) fmin (n_rest, 1e6)),
                            symbol_for_number (n_rest, 6).text),
              FALSE);
  put_term (self, &strip, scene_printf (builder, "= %s", figure (self, chain->gradient)), _ ("all paths"), TRUE);
}

/* The longest of @texts, which end with NULL, that fits. */
static void
put_longest (SceneBuilder *builder, Label label, double width, const char *const *texts)
{
  for (label.text = *texts; label.text != NULL && put_fitted (builder, label, width).width == 0;)
    label.text = *++texts;
}

static void
add_step (const ChainPicture *self, Box plate)
{
  SceneBuilder *builder = self->passage.builder;
  const char *name = self->weight.text, *gradient = figure (self, self->gradient);
  const char *change = signed_figure (builder, self->change, symbol_for_number (self->change, 3));
  const char *rule = scene_printf (builder, "−%s · ∂E/∂%s", rate_symbol (builder->snapshot), name);
  const char *numbers = scene_printf (builder, self->gradient < 0 ? "−%s · (%s)" : "−%s · %s",
                                      symbol_for_number (find_rate (builder->snapshot), 4).text, gradient);
  /* Translators: the part of a weight's change that one sample's slope gives, as in "share of Δw₁". */
  const char *result = scene_printf (builder, is_whole_step (self) ? "Δ%s" : _ ("share of Δ%s"), name);
  Label label = { .id = item_id (GROUP_LINK, 3, 0, 0),
                  .at = box_centre (plate),
                  .size = plate.height >= 24 ? 15 : TEXT_FIGURE,
                  .bold = TRUE };
  Selection wire = self->chain.wire;

  if (is_whole_step (self) && !self->passage.is_example)
    label.shows =
        layered_quantity (self->chain.network, QUANTITY_CHANGE, wire.layer, wire.unit, wire.input, self->change);
  scene_add_node (
      builder, &(Node){ .shape = SHAPE_BOX, .box = plate, .corner = CORNER_TILE, .fill = builder->theme->highlight });
  put_longest (builder, label, plate.width - SPACE_USUAL,
               (const char *[]){ scene_printf (builder, "%s = %s = %s = %s", result, rule, numbers, change),
                                 scene_printf (builder, "%s = %s = %s", result, numbers, change),
                                 scene_printf (builder, "%s = %s", result, change), NULL });
}

/* ---- Layout ---- */

static void
add_full (ChainPicture *self, Box area)
{
  SceneBuilder *builder = self->passage.builder;
  Box step = box_cut_bottom (&area, STEP_HEIGHT);

  box_cut_top (&step, SPACE_TIGHT);
  if (self->chain.n_paths > 1)
    add_sum (self, box_cut_bottom (&area, SUM_HEIGHT));
  else
    {
      Box product = box_cut_left (&step, 140), arrow = box_cut_right (&product, 30);

      put_fitted (builder,
                  (Label){ .text = scene_printf (builder, "= %s", figure (self, self->gradient)),
                           .at = box_centre (product),
                           .size = TEXT_LARGE,
                           .bold = TRUE },
                  product.width);
      put_arrow (builder, 0, (Point){ arrow.x, box_centre (arrow).y },
                 (Point){ box_right (arrow) - SPACE_TIGHT, box_centre (arrow).y }, builder->theme->muted, STROKE_GUIDE);
    }
  fold_segments (self, (size_t) ((area.width - DIAGRAM_MARGIN) / SEGMENT_WIDTH));
  chain_add_diagram (self, area);
  add_step (self, step);
}

static void
add_compact (ChainPicture *self, Box area)
{
  SceneBuilder *builder = self->passage.builder;
  const Chain *chain = &self->chain;
  double n_lines = (double) self->n_segments + 2 + (chain->n_paths > 1);
  double pitch = CLAMP (area.height / n_lines, LIST_PITCH, 32);
  const char *total = figure (self, self->gradient);
  Label label = { .align = ALIGN_RIGHT, .size = pitch >= 20 ? TEXT_NORMAL : TEXT_SMALL, .bold = TRUE };

  area.height = fmin (area.height, pitch * n_lines);
  if (area.height >= 6 * LIST_PITCH)
    add_step (self, box_cut_bottom (&area, pitch));
  label.at = (Point){ box_right (area), box_centre (box_cut_bottom (&area, pitch)).y };
  put_longest (builder, label, area.width,
               (const char *[]){ scene_printf (builder, "∂E/∂%s = %s", self->weight.text, total), total, NULL });
  if (chain->n_paths > 1)
    {
      const char *others = summand (self, chain->gradient - chain->routes[0].product);

      label.at.y = box_centre (box_cut_bottom (&area, pitch)).y;
      label.bold = FALSE;
      /* Translators: %s is a number with its sign. */
      put_longest (builder, label, area.width,
                   (const char *[]){ scene_printf (builder, _ ("other paths: %s"), others), others, NULL });
    }
  put_line (builder, 0, (Point){ area.x, box_bottom (area) }, (Point){ box_right (area), box_bottom (area) },
            builder->theme->ghost, STROKE_FRAME, FALSE);
  fold_segments (self, (size_t) fmax (area.height / LIST_PITCH + 0.01, 0));
  chain_add_list (self, area);
}

static void
lay_out (ChainPicture *self)
{
  SceneBuilder *builder = self->passage.builder;
  double width = DIAGRAM_MARGIN + (SEGMENT_WIDTH + SPACE_USUAL) * (double) CLAMP (self->n_segments, 5, 9);
  double below = STEP_HEIGHT + (self->chain.n_paths > 1 ? SUM_HEIGHT : 0);
  double least = DIAGRAM_MARGIN + SEGMENT_WIDTH * (double) CLAMP (self->n_segments, 4, 5);

  magnify_to (builder, width + SLOPE_WIDTH + 40, FULL_HEIGHT - STEP_HEIGHT + below);

  Box area = builder->area;
  double unfolded = DIAGRAM_MARGIN + SEGMENT_WIDTH * (double) self->n_segments + 1;

  if (area.width >= unfolded + 0.8 * SLOPE_WIDTH)
    least = fmax (least, unfolded);

  gboolean is_full = area.width >= least + 0.7 * SLOPE_WIDTH && area.height >= DIAGRAM_HEIGHT + below;
  double beside = is_full ? fmin (area.width - least, fmax (SLOPE_WIDTH, fmin (area.width - width, 0.32 * area.width)))
                          : fmin (area.width - LIST_WIDTH, 0.46 * area.width);

  if (!is_full && area.width >= least && area.height >= DIAGRAM_HEIGHT + below + LEAST_SLOPE_HEIGHT)
    {
      is_full = TRUE;
      chain_add_slope (self, box_cut_bottom (&area, fmin (area.height - DIAGRAM_HEIGHT - below, 0.33 * area.height)));
      box_cut_bottom (&area, SPACE_TIGHT);
    }
  else if (!is_full && area.height > fmax (0.8 * area.width, 260))
    chain_add_slope (self, box_cut_bottom (&area, 0.45 * area.height));
  else if (beside >= 110)
    {
      Box slope = box_cut_right (&area, beside);

      box_cut_left (&slope, SPACE_WIDE);
      chain_add_slope (self, slope);
    }
  (is_full ? add_full : add_compact) (self, area);
}

static double *
copy_targets (const Passage *passage)
{
  const Snapshot *snapshot = passage->builder->snapshot;
  const Samples *train = snapshot->setup->dataset->train;
  const double *given = observation_get (snapshot->now, VALUE_TARGETS, 0, NULL) ?: samples_targets (train, 0);
  double *targets = g_memdup2 (given, train->n_outputs * sizeof (double));

  for (size_t i = 0; i < train->n_outputs && train->n_classes > 0; i++)
    targets[i] = fmax (targets[i], passage->network->low_target);
  return targets;
}

static void
add_chain (SceneBuilder *builder, const Network *result)
{
  const Snapshot *snapshot = builder->snapshot;
  const Observation *now = snapshot->now;
  /* An update follows the slope at the old weights. */
  Network *network = now->flow == FLOW_UPDATE && snapshot->unedited == NULL && snapshot->before != NULL
                         ? snapshot->before->network
                         : now->network;
  Selection wire = choose_wire (builder, network);
  g_auto (Passage) passage = passage_new (builder, network);
  g_autofree double *targets = copy_targets (&passage);
  g_auto (Chain) chain = chain_follow (network, observation_get (passage.signals, VALUE_INPUTS, 0, NULL), targets,
                                       settings_is (snapshot->setup->settings, "loss", "cross-entropy"), wire);
  gboolean knows_loss =
      !isnan (passage_value (&passage, VALUE_OUTPUTS, (int) network->n_layers - 1, network->n_outputs - 1));
  gboolean knows_slope =
      knows_loss && (now->flow != FLOW_BACKWARD || !isnan (observed (now, VALUE_DELTAS, wire.layer, wire.unit)));
  ChainPicture self = { passage, chain, symbol_for_weight (network, wire.layer, wire.unit, wire.input),
                        knows_slope ? chain.gradient : NAN };

  self.change = snapshot->is_question ? NAN : -find_rate (snapshot) * self.gradient;
  list_segments (&self, knows_loss);
  scene_set_title (builder,
                   passage.is_example  ? _ ("Why %s would change on the first training row")
                   : chain.n_paths > 1 ? _ ("Why %s changes · multiply along each path, and add")
                                       : _ ("Why %s changes · multiply the slopes along its path"),
                   self.weight.text);
  scene_describe (builder, _ ("The chain rule for the weight %1$s. The slope of the error is %2$s."), self.weight.text,
                  figure (&self, self.gradient));
  lay_out (&self);
}

static void
build (SceneBuilder *builder)
{
  if (builder->snapshot->is_probe)
    scene_add_notice (builder, _ ("A tried input has no target, and so no error to follow back."));
  else
    plot_network (builder, add_chain);
}

static Suitability
suits (const Snapshot *snapshot, const View *view)
{
  const Network *network = snapshot->now->network;

  for (size_t i = 0; i < network->n_layers; i++)
    if (network->layers[i].activation >= ACTIVATION_SIGN || network->layers[i].is_fixed)
      return SUITS_NOT;
  return snapshot->setup->dataset->train->n_rows > 0 ? SUITS_ON_REQUEST : SUITS_NOT;
}

const Plot chain_rule_plot = { "chain-rule", N_ ("The chain rule"),       PANEL_PLOT, suits,
                               build,        .subject = { SELECTED_EDGE } };
