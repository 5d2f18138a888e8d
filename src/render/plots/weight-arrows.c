/* A neuron's two weights as an arrow, which points to where its net grows. */
#include "core/number-text.h"
#include "explain/symbols.h"
#include "render/plots/neuron-line.h"

#include <math.h>

#define HEAD_LENGTH 13.0
#define HEAD_SPREAD 0.4 /* to each side, as a share of its length */
#define SHAFT_WIDTH 3.0
#define CORNER_SIDE 9.0
#define ROOM_FOR_NAMES 140.0

enum
{
  GROUP_ARROW = 40,
};

typedef struct
{
  Point from, to;
  Colour colour;
  const char *name;
} Arrow;

static double
distance (Point a, Point b)
{
  return hypot (b.x - a.x, b.y - a.y);
}

static Point
turned (Point direction)
{
  return (Point){ -direction.y, direction.x };
}

static void
add_arrow (SceneBuilder *builder, const Arrow *arrow, int part)
{
  double head = fmin (HEAD_LENGTH, 0.6 * distance (arrow->from, arrow->to));
  Point along = point_direction (arrow->from, arrow->to), neck = point_along (arrow->to, along, -head);
  Point shaft[] = { arrow->from, neck };
  Point tip[] = { arrow->to, point_along (neck, turned (along), HEAD_SPREAD * head),
                  point_along (neck, turned (along), -HEAD_SPREAD * head), arrow->to };

  if (!(head > 0))
    return;
  scene_add_path (builder, &(Path){ item_id (GROUP_ARROW, 0, part, 0), DEPTH_FRONT, shaft, G_N_ELEMENTS (shaft),
                                    arrow->colour, .line_width = SHAFT_WIDTH });
  scene_add_path (builder, &(Path){ item_id (GROUP_ARROW, 0, part, 1), DEPTH_FRONT, tip, G_N_ELEMENTS (tip),
                                    .fill = arrow->colour });
}

static Point
place_on (const Arrow *arrow, double share)
{
  return point_along (arrow->from, (Point){ arrow->to.x - arrow->from.x, arrow->to.y - arrow->from.y }, share);
}

static gboolean
covers_line (const NeuronLine *line, Box box)
{
  return box_has_point (box_inset (box, -CORNER_SIDE), neuron_line_foot (line, box_centre (box)));
}

/* Beside its middle, on the side away from @centre; further along if it would cover @line there. */
static void
add_name (const NeuronLine *line, SceneBuilder *builder, const Arrow *arrow, Point centre)
{
  static const double shares[] = { 0.5, 0.2, 0.8 };
  Point middle = place_on (arrow, 0.5);
  Point side = turned (point_direction (arrow->from, arrow->to));
  Label label = {
    .text = arrow->name, .bold = TRUE, .colour = arrow->colour, .plate = builder->theme->paper, .optional = TRUE
  };
  Box size = label_measure (&label);
  double gap = (fabs (side.x) * size.width + fabs (side.y) * size.height) / 2 + SPACE_TIGHT;

  if (!isfinite (gap))
    return;
  if (side.x * (centre.x - middle.x) + side.y * (centre.y - middle.y) > 1e-6)
    gap = -gap;
  for (size_t attempt = 0; attempt < 2 * G_N_ELEMENTS (shares); attempt++)
    {
      label.at = point_along (place_on (arrow, shares[attempt / 2]), side, attempt % 2 == 0 ? gap : -gap);
      size = label_measure (&label);
      if (box_contains (line->box, size) && !covers_line (line, size) && scene_add_label (builder, &label).width > 0)
        return;
    }
  scene_add_label_near (builder, label, middle, line->box);
}

/* The arrow's own line, on to where it meets the neuron's. */
static void
add_right_angle (const NeuronLine *self, SceneBuilder *builder, const Arrow *arrow)
{
  Point foot = neuron_line_foot (self, arrow->from), along = point_direction (arrow->from, arrow->to);
  Point out = point_along (foot, along, CORNER_SIDE);
  Point corner[] = { out, point_along (out, turned (along), CORNER_SIDE),
                     point_along (foot, turned (along), CORNER_SIDE) };
  Point guide[] = { foot, arrow->from };
  Path path = { 0, DEPTH_WIRES, corner, G_N_ELEMENTS (corner), builder->theme->ink, .line_width = STROKE_FRAME };

  if (!box_has_point (box_inset (self->box, 2 * CORNER_SIDE), foot))
    return;
  scene_add_path (builder, &path);
  path.points = guide;
  path.n_points = G_N_ELEMENTS (guide);
  scene_add_path (builder, &path);
}

static Point
tip_of (const NeuronLine *line, Point tail, double factor)
{
  return point_along (point_along (tail, line->basis[0], factor * line->weights.x), line->basis[1],
                      factor * line->weights.y);
}

/* The arrows keep the axes' scale where they can, so that a correction α · t · x is seen to reach its sample. Else they
 * are halved or doubled until they fit. */
static double
find_factor (const NeuronLine *self, const NeuronLine *before, Point tail)
{
  Box box = box_inset (self->box, SPACE_SNUG);
  double room =
      fmin (fmin (tail.x - box.x, box_right (box) - tail.x), fmin (tail.y - box.y, box_bottom (box) - tail.y));
  double longest = fmax (distance (tail, tip_of (self, tail, 1)), distance (tail, tip_of (before, tail, 1)));

  if (longest > room / 2 && box_has_point (box, tip_of (self, tail, 1))
      && box_has_point (box, tip_of (before, tail, 1)))
    return 1;
  return exp2 (floor (log2 (room / longest)));
}

void
neuron_line_add_arrows (const NeuronLine *self, const NeuronLine *before, SceneBuilder *builder)
{
  const Theme *theme = builder->theme;
  gboolean is_central =
      box_has_point (box_inset (self->box, fmin (self->box.width, self->box.height) / 4), self->origin);
  Point tail = is_central ? self->origin : box_centre (self->box);
  double factor = find_factor (self, before != NULL ? before : self, tail);
  Point now = tip_of (self, tail, factor), old = tip_of (before != NULL ? before : self, tail, factor);
  Point centre = { (tail.x + old.x + now.x) / 3, (tail.y + old.y + now.y) / 3 };
  Symbol after = symbol_after_step (symbol_plain ("w"));
  const Arrow arrows[] = { { tail, now, theme->ink, before != NULL ? after.text : "w" },
                           { tail, old, theme->muted, "w" },
                           { old, now, theme->delta, "Δw" } };
  int count = before != NULL ? (int) G_N_ELEMENTS (arrows) : 1;

  if (!isnormal (factor))
    return;
  add_right_angle (self, builder, &arrows[0]);
  for (int i = 0; i < count; i++)
    add_arrow (builder, &arrows[i], i);
  for (int i = count - 1; i >= 0 && fmin (self->box.width, self->box.height) >= ROOM_FOR_NAMES; i--)
    add_name (self, builder, &arrows[i], centre);
  if (factor != 1)
    scene_add_label (builder,
                     &(Label){ /* Translators: %s is how much the arrows are enlarged or reduced. */
                               .text = scene_printf (builder, _ ("arrows × %s"), number_rounded (factor, 3).text),
                               .at = { box_right (self->box) - SPACE_SNUG, self->box.y + SMALL_LINE },
                               .align = ALIGN_RIGHT,
                               .size = TEXT_SMALL,
                               .optional = TRUE });
}
