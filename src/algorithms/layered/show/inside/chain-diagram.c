/* One path from a weight to the error, with each factor on its segment. */
#include "algorithms/layered/show/inside/inside.h"

#include <math.h>

#define NODE_SIZE 48.0
#define CARD_HEIGHT 64.0
#define GHOST_HEIGHT 32.0
#define CHIP_HEIGHT 28.0

typedef struct
{
  const ChainPicture *picture;
  SceneBuilder *builder;
  const Theme *theme;
  double left, pitch; /* of the nodes' middles */
  double y;
} Diagram;

/* Node 0 is the input, and node i + 1 the end of segment i. */
static Point
node_place (const Diagram *self, double index)
{
  return (Point){ self->left + index * self->pitch, self->y };
}

static void
put_plate (const Diagram *self, Box box, Colour colour, double tint)
{
  scene_add_node (self->builder, &(Node){ .shape = SHAPE_BOX,
                                          .box = box,
                                          .corner = CORNER_TILE,
                                          .fill = colour_mix (self->theme->paper, colour, tint),
                                          .stroke = colour });
}

static void
put_derivative (const Diagram *self, const char *of, const char *over, Point at, Colour colour, double room)
{
  Label label = {
    .text = scene_printf (self->builder, "∂%s", of), .at = { at.x, at.y - 10 }, .bold = TRUE, .colour = colour
  };
  double width = put_fitted (self->builder, label, room).width;

  label.text = scene_printf (self->builder, "∂%s", over);
  label.at.y = at.y + 10;
  width = fmax (width, put_fitted (self->builder, label, room).width);
  scene_add_curve (self->builder, &(Curve){ .depth = DEPTH_FRONT,
                                            .from = { at.x - width / 2, at.y },
                                            .to = { at.x + width / 2, at.y },
                                            .straight = TRUE,
                                            .colour = colour,
                                            .line_width = STROKE_FINE });
}

static void
add_node (const Diagram *self, size_t index, Quantity value)
{
  Point at = node_place (self, (double) index);
  gboolean is_short =
      text_width (value.name.text, TEXT_SMALL, TRUE) <= NODE_SIZE - SPACE_TIGHT || value.kind != QUANTITY_NET;
  gboolean has_moved = self->builder->snapshot->unedited != NULL;

  scene_add_node (self->builder, &(Node){ .box = box_around (at, NODE_SIZE, NODE_SIZE),
                                          .fill = self->theme->paper,
                                          .stroke = self->theme->ink,
                                          .line_width = STROKE_FIRM });
  put_fitted (self->builder,
              (Label){ .text = is_short ? value.name.text : "net", .at = { at.x, at.y - 8.5 }, .bold = TRUE },
              NODE_SIZE - SPACE_TIGHT);
  put_fitted (self->builder,
              (Label){ .id = item_id (GROUP_LINK, 0, (gint64) index, 0),
                       .text = figure_or_question (self->builder, value.value, signal_text (value.value)),
                       .at = { at.x, at.y + 8.5 },
                       .size = TEXT_SMALL,
                       .shows = has_moved ? (Quantity){ 0 } : value },
              NODE_SIZE);
}

static void
add_segment (const Diagram *self, size_t index, double top)
{
  SceneBuilder *builder = self->builder;
  const Segment *segment = &self->picture->segments[index];
  Point middle = node_place (self, (double) index + 0.5);
  Box card = { middle.x - self->pitch / 2 + SPACE_TIGHT, top, self->pitch - SPACE_USUAL, CARD_HEIGHT };
  double half = (self->pitch - NODE_SIZE) / 2;

  put_line (builder, 0, (Point){ middle.x, box_bottom (card) }, middle, segment->colour, STROKE_USUAL, FALSE);
  put_arrow (builder, 0, (Point){ middle.x - half, middle.y }, (Point){ middle.x + half, middle.y }, segment->colour,
             3.5);
  put_plate (self, card, segment->colour, 0.08);
  put_derivative (self, segment->reaches.name.text, segment->over,
                  (Point){ middle.x, top + (segment->formula != NULL ? 22 : CARD_HEIGHT / 2) }, segment->colour,
                  card.width);
  if (segment->formula != NULL)
    put_fitted (builder,
                (Label){ .text = scene_printf (builder, "= %s", segment->formula),
                         .at = { middle.x, box_bottom (card) - 12 },
                         .size = TEXT_FIGURE,
                         .colour = segment->colour },
                card.width);
  if (segment->wire.kind == SELECTED_EDGE)
    {
      Symbol name = symbol_for_weight (self->picture->chain.network, segment->wire.layer, segment->wire.unit,
                                       segment->wire.input);
      Box tag = box_around ((Point){ middle.x - SPACE_TIGHT, middle.y },
                            text_width (name.text, TEXT_SMALL, TRUE) + SPACE_USUAL, 20);

      put_plate (self, tag, segment->colour, 0);
      put_fitted (
          builder,
          (Label){
              .text = name.text, .at = box_centre (tag), .size = TEXT_SMALL, .bold = TRUE, .colour = segment->colour },
          tag.width);
      scene_add_target (builder, tag, (Hit){ HIT_SELECTION, segment->wire, .tip = name.text });
    }
}

/* A neuron is a net and an output. */
static void
add_capsule (const Diagram *self, size_t first_node)
{
  Box box = box_around (node_place (self, (double) first_node + 0.5), self->pitch + NODE_SIZE + SPACE_ROOMY,
                        NODE_SIZE + SPACE_ROOMY);

  scene_add_node (self->builder, &(Node){ .depth = DEPTH_BACK,
                                          .box = box,
                                          .fill = colour_faded (self->theme->ghost, 0.12),
                                          .stroke = self->theme->ghost,
                                          .line_width = STROKE_FRAME });
}

/* The rest of a layer, under the nodes from @first to @last. A click goes on to its next unit. Returns its box, which
 * has no width if there is no rest. */
static Box
add_ghost (const Diagram *self, int layer, int unit, size_t first, size_t last, double y)
{
  const Network *network = self->picture->chain.network;
  Selection wire = self->picture->chain.wire;
  size_t count = layer < 0 ? network->n_inputs : network->layers[layer].n_units, n_others = count - (unit >= 0);
  int next = (unit + 1) % (int) count;
  Box box = box_around ((Point){ node_place (self, (double) (first + last) / 2).x, y },
                        (double) (last - first) * self->pitch * 0.6 + NODE_SIZE + SPACE_USUAL, 24);
  const char *text =
      scene_printf (self->builder, n_others > 1 ? "%s, …" : "%s", symbol_for_unit (network, layer, next).text);

  if (n_others == 0)
    return (Box){ 0 };
  scene_add_node (
      self->builder,
      &(Node){ .box = box, .fill = self->theme->paper, .stroke = self->theme->ghost, .line_width = STROKE_FRAME });
  put_fitted (self->builder,
              (Label){ .text = text, .at = box_centre (box), .size = TEXT_FIGURE, .colour = self->theme->muted },
              box.width);
  if (layer <= wire.layer)
    {
      *(layer < wire.layer ? &wire.input : &wire.unit) = next;
      scene_add_target (
          self->builder, box,
          (Hit){ HIT_SELECTION, wire, .tip = symbol_for_weight (network, wire.layer, wire.unit, wire.input).text });
    }
  return box;
}

/* Wires that lie on another path from the weight are marked as the drawn path is. */
static void
put_ghost_wire (const Diagram *self, Point from, Point to, gboolean is_on_a_path)
{
  scene_add_curve (self->builder,
                   &(Curve){ .depth = DEPTH_BACK,
                             .from = from,
                             .to = to,
                             .colour = is_on_a_path ? self->theme->muted : colour_faded (self->theme->ghost, 0.6),
                             .line_width = STROKE_FINE,
                             .halo = is_on_a_path ? colour_faded (self->theme->highlight, 0.6) : (Colour){ 0 } });
}

static void
add_ghosts (const Diagram *self, double y)
{
  const ChainPicture *picture = self->picture;
  Selection wire = picture->chain.wire;
  Box before = add_ghost (self, wire.layer - 1, wire.input, 0, 0, y);
  Point side = { NODE_SIZE / 2 - SPACE_TIGHT, NODE_SIZE / 4 };
  gboolean before_is_on_a_path = FALSE;

  for (size_t i = 0; i < picture->n_segments; i++)
    {
      const Quantity *value = &picture->segments[i].reaches;
      Point from = node_place (self, (double) i), to = node_place (self, (double) i + 1);
      Box box = { 0 };

      if (value->kind == QUANTITY_OUTPUT)
        continue;
      if (value->kind == QUANTITY_NET)
        box = add_ghost (self, value->layer, value->unit, i + 1,
                         i + 1 + (picture->segments[i + 1].reaches.kind == QUANTITY_OUTPUT), y);
      if (before.width > 0)
        put_ghost_wire (self, (Point){ box_right (before), y }, (Point){ to.x - side.x, to.y + side.y },
                        before_is_on_a_path);
      if (box.width > 0)
        put_ghost_wire (self, (Point){ from.x + side.x, from.y + side.y }, (Point){ box.x, y },
                        i > 0 && picture->chain.n_paths > 1);
      if (box.width > 0 && before.width > 0)
        put_ghost_wire (self, (Point){ box_right (before), y }, (Point){ box.x, y }, before_is_on_a_path);
      before = box;
      before_is_on_a_path = i > 0 && picture->chain.n_paths > 1;
    }
}

/* What E is, and the target of the drawn path. */
static void
add_loss (const Diagram *self, Point end, gboolean has_room)
{
  const Chain *chain = &self->picture->chain;
  size_t output = chain->routes[0].units[chain->network->n_layers - 1];
  const char *loss = chain->is_cross_entropy         ? _ ("cross-entropy")
                     : chain->network->n_outputs > 1 ? "Σ (t − y)² / 2"
                                                     : "(t − y)² / 2";

  if (has_room)
    put_fitted (self->builder,
                (Label){ .text = scene_printf (self->builder, "E = %s;  %s = %s", loss,
                                               symbol_for_target (chain->network, output).text,
                                               signal_text (chain->targets[output]).text),
                         .at = end,
                         .align = ALIGN_RIGHT,
                         .size = TEXT_FIGURE,
                         .colour = self->theme->muted },
                2.2 * self->pitch);
}

static Label
factor_label (const ChainPicture *self, size_t index, Point at)
{
  const Segment *segment = &self->segments[index];

  return (Label){ .id = item_id (GROUP_LINK, 1, (gint64) index, 0),
                  .text =
                      figure_or_question (self->passage.builder, segment->factor,
                                          symbol_for_number (segment->factor, fabs (segment->factor) < 1e-3 ? 2 : 4)),
                  .at = at,
                  .bold = TRUE,
                  .colour = segment->colour };
}

static void
add_factors (const Diagram *self, Box area)
{
  const ChainPicture *picture = self->picture;
  double y = area.y + CHIP_HEIGHT / 2, lead = self->left - area.x - SPACE_USUAL;

  if (picture->chain.n_paths == 1)
    put_derivative (self, "E", picture->weight.text, (Point){ area.x + lead / 2, y }, self->theme->ink,
                    lead + SPACE_WIDE);
  else
    scene_add_label (self->builder, &(Label){ .text = _ ("this path"),
                                              .at = { area.x + lead / 2, y },
                                              .size = TEXT_SMALL,
                                              .bold = TRUE,
                                              .max_width = lead + SPACE_TIGHT,
                                              .max_lines = 2,
                                              .optional = TRUE });
  for (size_t i = 0; i < picture->n_segments; i++)
    {
      Point at = { node_place (self, (double) i + 0.5).x, y };
      Box chip = box_around (at, self->pitch - 18, CHIP_HEIGHT);
      Colour colour = picture->segments[i].colour;

      put_fitted (self->builder, (Label){ .text = i == 0 ? "=" : "×", .at = { node_place (self, (double) i).x, y } },
                  18);
      put_plate (self, chip, colour, 0.08);
      put_fitted (self->builder, factor_label (picture, i, at), chip.width);
      put_fitted (self->builder,
                  (Label){ .text = picture->segments[i].words,
                           .at = { at.x, box_bottom (chip) + 10 },
                           .size = TEXT_SMALL,
                           .colour = colour },
                  self->pitch - SPACE_HAIR);
    }
}

void
chain_add_diagram (const ChainPicture *picture, Box area)
{
  SceneBuilder *builder = picture->passage.builder;
  Selection wire = picture->chain.wire;
  gboolean has_ghosts = area.height >= DIAGRAM_HEIGHT + GHOST_HEIGHT;
  double spare = (area.height - DIAGRAM_HEIGHT - has_ghosts * GHOST_HEIGHT) / 4;
  Diagram self = { picture,
                   builder,
                   builder->theme,
                   area.x + DIAGRAM_MARGIN - NODE_SIZE / 2,
                   (area.width - DIAGRAM_MARGIN) / (double) picture->n_segments,
                   area.y + CARD_HEIGHT + SPACE_ROOMY + 1.5 * spare + NODE_SIZE / 2 };
  Quantity input = { .name = wire.input == EDIT_BIAS
                                 ? symbol_plain (_ ("bias"))
                                 : symbol_for_unit (picture->chain.network, wire.layer - 1, wire.input),
                     .value = passage_input (&picture->passage, wire.layer, wire.input) };

  for (size_t i = 1; i < picture->n_segments; i++)
    if (picture->segments[i].reaches.kind == QUANTITY_OUTPUT && picture->segments[i].formula != NULL)
      add_capsule (&self, i);
  scene_add_curve (builder, &(Curve){ .id = item_id (GROUP_LINK, 2, 0, 0),
                                      .depth = DEPTH_BACK,
                                      .from = node_place (&self, 0),
                                      .to = node_place (&self, (double) picture->n_segments),
                                      .straight = TRUE,
                                      .colour = self.theme->highlight,
                                      .line_width = 16 });
  add_node (&self, 0, input);
  for (size_t i = 0; i < picture->n_segments; i++)
    {
      add_node (&self, i + 1, picture->segments[i].reaches);
      add_segment (&self, i, area.y + spare / 2);
    }
  if (has_ghosts)
    add_ghosts (&self, self.y + NODE_SIZE / 2 + GHOST_HEIGHT / 2 + SPACE_TIGHT + spare / 2);
  add_loss (&self, (Point){ box_right (area), box_bottom (area) - CHIP_HEIGHT - 20 - SMALL_LINE / 2 - SPACE_TIGHT },
            has_ghosts && (spare > 6 || picture->chain.network->n_outputs == 1));
  add_factors (&self, box_cut_bottom (&area, CHIP_HEIGHT + 20));
}

void
chain_add_list (const ChainPicture *self, Box area)
{
  SceneBuilder *builder = self->passage.builder;
  double pitch = area.height / (double) self->n_segments, size = pitch >= 20 ? TEXT_NORMAL : TEXT_SMALL;

  for (size_t i = 0; i < self->n_segments; i++)
    {
      const Segment *segment = &self->segments[i];
      Box row = box_cut_top (&area, pitch), rail = box_cut_left (&row, 14);
      Label label = factor_label (self, i, (Point){ box_right (row), box_centre (row).y });
      const char *text = scene_printf (builder, "∂%s/∂%s", segment->reaches.name.text, segment->over);
      const char *whole = segment->formula != NULL ? scene_printf (builder, "%s = %s", text, segment->formula) : text;

      put_arrow (builder, 0, (Point){ rail.x + 4, rail.y + 1 }, (Point){ rail.x + 4, box_bottom (rail) },
                 segment->colour, STROKE_FOCUS);
      label.text = scene_printf (builder, i > 0 ? "× %s" : "%s", label.text);
      label.align = ALIGN_RIGHT;
      label.size = size;
      box_cut_right (&row, put_fitted (builder, label, row.width).width + SPACE_SNUG);
      put_fitted (builder,
                  (Label){ .text = text_width (whole, TEXT_SMALL, FALSE) <= row.width ? whole : text,
                           .at = { row.x, label.at.y },
                           .align = ALIGN_LEFT,
                           .size = size,
                           .colour = segment->colour },
                  row.width);
    }
}
