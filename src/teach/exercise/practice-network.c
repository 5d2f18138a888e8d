/* A step as a network. Each neuron is a block: its weights one under another, then its box, with its error below. */
#include "teach/exercise/posing.h"
#include "teach/exercise/practice-parts.h"

#define INPUT_SIZE 46.0
#define INPUT_NAME 24.0
#define LEAST_WIRE 34.0
#define ARROW 20.0
#define NEURON_WIDTH (SLOT_WIDTH + 2 * SPACE_SNUG)
#define CAPTION 17.0  /* a name above its slot */
#define OVERHANG 18.0 /* of the line under the last box */

static const QuantityKind inside[] = { QUANTITY_NET, QUANTITY_OUTPUT, QUANTITY_SCORE };
static const QuantityKind below[] = { QUANTITY_ANSWER, QUANTITY_ERROR, QUANTITY_DELTA };

/* The measures of one layer's blocks. */
typedef struct
{
  int layer, n_units, n_inputs, n_rows;
  double name_width, old_width, new_width;
  double box_height, height;
  double left; /* once it is placed */
} Tier;

static int
term_at (const Chalkboard *self, QuantityKind kind, int layer, int unit, int input)
{
  return problem_find (self->practice->problem, practice_question (self->practice)->step,
                       &(Quantity){ kind, layer, unit, input });
}

static const char *
name_of (const Chalkboard *self, int term)
{
  return problem_term (self->practice->problem, term)->quantity.name.text;
}

static int
count_present (const Chalkboard *self, const QuantityKind *kinds, size_t n_kinds, int layer)
{
  int count = 0;

  for (size_t i = 0; i < n_kinds; i++)
    count += term_at (self, kinds[i], layer, 0, 0) != NO_TERM;
  return count;
}

static Tier
measure_tier (const Chalkboard *self, int layer)
{
  Tier tier = { layer };

  for (guint i = 0; i < self->placings->len; i++)
    {
      const Placing *placing = &g_array_index (self->placings, Placing, i);

      if (placing->place.layer != layer)
        continue;
      tier.n_units = MAX (tier.n_units, placing->place.unit + 1);
      if (placing->place.kind == QUANTITY_NEW_WEIGHT)
        tier.new_width = ARROW + SLOT_WIDTH;
      if (placing->place.kind != QUANTITY_WEIGHT)
        continue;
      tier.n_inputs = MAX (tier.n_inputs, placing->place.input + 1);
      tier.n_rows += placing->place.unit == 0;
      tier.name_width = fmax (tier.name_width, text_width (name_of (self, placing->term), TEXT_NORMAL, FALSE) + ARROW);
      tier.old_width = fmax (tier.old_width, slot_width (self, placing->term));
    }
  tier.box_height = fmax (
      tier.n_rows * LINE_PITCH,
      count_present (self, inside, G_N_ELEMENTS (inside), layer) * (CAPTION + SLOT_HEIGHT + SPACE_HAIR) + SPACE_ROOMY);
  tier.height = tier.box_height + count_present (self, below, G_N_ELEMENTS (below), layer) * LINE_PITCH;
  if (layer < 0)
    tier.box_height = tier.height = INPUT_SIZE;
  return tier;
}

static double
weights_width (const Tier *tier)
{
  return tier->name_width + tier->old_width + tier->new_width + SPACE_ROOMY;
}

static double
tier_width (const Tier *tier)
{
  return tier->layer < 0 ? INPUT_NAME + INPUT_SIZE : weights_width (tier) + NEURON_WIDTH;
}

static int
count_layers (const Chalkboard *self)
{
  int count = 0;

  for (guint i = 0; i < self->placings->len; i++)
    count = MAX (count, g_array_index (self->placings, Placing, i).place.layer + 1);
  return count;
}

Point
practice_network_measure (const Chalkboard *self)
{
  Point size = { OVERHANG - LEAST_WIRE, 0 };

  for (int layer = -1; layer < count_layers (self); layer++)
    {
      Tier tier = measure_tier (self, layer);

      size.x += LEAST_WIRE + tier_width (&tier);
      size.y = fmax (size.y, tier.n_units * (tier.height + SPACE_WIDE));
    }
  return size;
}

/* The neuron's box, or the input's circle. */
static Box
unit_box (const Chalkboard *self, const Tier *tier, int unit)
{
  Box area = self->builder->area;
  double pitch = fmin (area.height / tier->n_units, tier->height + 3 * INPUT_SIZE);
  double width = tier->layer < 0 ? INPUT_SIZE : NEURON_WIDTH;
  double middle = box_centre (area).y + (unit - (tier->n_units - 1) / 2.0) * pitch;

  return (Box){ tier->left + tier_width (tier) - width, middle - tier->height / 2, width, tier->box_height };
}

static void
draw_text (const Chalkboard *self, const char *text, Point at, Align align, Colour colour)
{
  scene_add_label (self->builder, &(Label){ .text = text, .at = at, .align = align, .colour = colour });
}

static void
draw_input (const Chalkboard *self, const Tier *tier, int unit)
{
  const Theme *theme = self->builder->theme;
  int term = term_at (self, QUANTITY_OUTPUT, -1, unit, 0);
  Box box = unit_box (self, tier, unit);
  Colour fill = theme_signed (theme, 0.4 * CLAMP (practice_value (self->practice, term), -1, 1));

  scene_add_node (self->builder, &(Node){ .box = box, .fill = fill, .stroke = theme->ink });
  draw_text (self, name_of (self, term), (Point){ box.x - SPACE_TEXT, box_centre (box).y }, ALIGN_RIGHT, theme->ink);
  draw_slot (self, term, box_around (box_centre (box), slot_width (self, term), SLOT_HEIGHT - SPACE_TIGHT), theme->ink);
}

static Colour
weight_colour (const Chalkboard *self, int term)
{
  const Theme *theme = self->builder->theme;
  double value = practice_value (self->practice, term);

  return value > 0 ? theme->positive : value < 0 ? theme->negative : theme->muted;
}

static void
draw_wire (const Chalkboard *self, int weight, Point from, Point to)
{
  double value = practice_value (self->practice, weight);
  Curve wire = { .from = from,
                 .to = to,
                 .colour = weight_colour (self, weight),
                 .dashed = value < 0,
                 .line_width = STROKE_FINE + 2 * fmin (fmax (fabs (value), 0), 1) };

  if (is_pointed_at (self->practice, weight))
    wire.halo = self->builder->theme->highlight;
  scene_add_curve (self->builder, &wire);
}

/* "w₁ = 0.5 → ?", with its wire. */
static void
draw_weight (const Chalkboard *self, const Tier *tier, const Tier *before, int unit, int row)
{
  const Theme *theme = self->builder->theme;
  int input = row < tier->n_inputs ? row : EDIT_BIAS;
  int old = term_at (self, QUANTITY_WEIGHT, tier->layer, unit, input);
  int fresh = term_at (self, QUANTITY_NEW_WEIGHT, tier->layer, unit, input);
  double y = box_centre (unit_box (self, tier, unit)).y + (row - (tier->n_rows - 1) / 2.0) * LINE_PITCH;
  Box line = { tier->left + tier->name_width, y - SLOT_HEIGHT / 2, tier->old_width + tier->new_width, SLOT_HEIGHT };

  if (old == NO_TERM)
    return;
  draw_text (self, scene_printf (self->builder, "%s =", name_of (self, old)), (Point){ line.x, y }, ALIGN_RIGHT,
             theme->ink);
  draw_slot (self, old, box_cut_left (&line, tier->old_width), weight_colour (self, old));
  if (fresh != NO_TERM)
    {
      draw_text (self, "→", box_centre (box_cut_left (&line, ARROW)), ALIGN_CENTRE, theme->muted);
      draw_slot (self, fresh, line, weight_colour (self, fresh));
    }
  if (input == EDIT_BIAS)
    return;

  Box source = unit_box (self, before, input);
  draw_wire (self, old, (Point){ box_right (source), box_centre (source).y }, (Point){ tier->left, y });
  draw_wire (self, old, (Point){ box_right (line) + SPACE_TIGHT, y }, (Point){ box_right (line) + SPACE_ROOMY, y });
}

static void
draw_neuron (const Chalkboard *self, const Tier *tier, int unit)
{
  const Theme *theme = self->builder->theme;
  Node node = { .shape = SHAPE_BOX,
                .box = unit_box (self, tier, unit),
                .corner = CORNER_TILE,
                .fill = theme_signed (theme, 0.1),
                .stroke = theme->ink };
  int n_inside = count_present (self, inside, G_N_ELEMENTS (inside), tier->layer);
  Box room = box_around (box_centre (node.box), SLOT_WIDTH, n_inside * (CAPTION + SLOT_HEIGHT + SPACE_HAIR));
  Point under = { box_centre (node.box).x - OVERHANG - SPACE_SNUG,
                  box_bottom (node.box) + SPACE_TIGHT - LINE_PITCH / 2 };

  for (size_t i = 0; i < G_N_ELEMENTS (inside); i++)
    {
      int term = term_at (self, inside[i], tier->layer, unit, 0);

      if (term == NO_TERM)
        continue;
      draw_text (self, name_of (self, term), box_centre (box_cut_top (&room, CAPTION)), ALIGN_CENTRE, theme->ink);
      box_cut_top (&room, SPACE_HAIR);
      draw_slot (self, term, box_cut_top (&room, SLOT_HEIGHT), theme->ink);
      offer_option (self, name_of (self, term), &node);
    }
  scene_add_node (self->builder, &node);
  for (size_t i = 0; i < G_N_ELEMENTS (below); i++)
    {
      int term = term_at (self, below[i], tier->layer, unit, 0);
      gboolean is_target = below[i] == QUANTITY_ANSWER;
      Colour colour = is_target ? theme->ink : theme->delta;

      if (term == NO_TERM)
        continue;
      under.y += LINE_PITCH;
      draw_text (self, scene_printf (self->builder, is_target ? _ ("target %s =") : "◀ %s =", name_of (self, term)),
                 (Point){ under.x - SPACE_TIGHT, under.y }, ALIGN_RIGHT, colour);
      draw_slot (self, term, (Box){ under.x, under.y - SLOT_HEIGHT / 2, slot_width (self, term), SLOT_HEIGHT }, colour);
    }
}

void
practice_network_draw (const Chalkboard *self)
{
  int n_layers = count_layers (self);
  double spare = self->builder->area.width - practice_network_measure (self).x;
  double stretch = fmin (spare / n_layers, 3 * INPUT_SIZE);
  Tier before = measure_tier (self, -1);

  before.left = self->builder->area.x + (spare - n_layers * stretch) / 2;
  for (int unit = 0; unit < before.n_units; unit++)
    draw_input (self, &before, unit);
  for (int layer = 0; layer < n_layers; layer++)
    {
      Tier tier = measure_tier (self, layer);

      tier.left = before.left + tier_width (&before) + LEAST_WIRE + stretch;
      for (int unit = 0; unit < tier.n_units; unit++)
        {
          for (int row = 0; row < tier.n_rows; row++)
            draw_weight (self, &tier, &before, unit, row);
          draw_neuron (self, &tier, unit);
        }
      before = tier;
    }
}
