/* Moving and turning a neuron's line by hand. */
#include "render/plots/neuron-line.h"
#include "render/scene/handle.h"

#include <math.h>

#define KNOB_SIZE 16.0
#define KEY_STEP 6.0

enum
{
  GROUP_HANDLE = 41,
};

typedef struct
{
  NeuronLine line;
  Point pivot;
} Grip;

/* To three digits of the weights' size, as a hand means no more. */
static void
append_edit (const NeuronLine *line, int input, double value, GArray *edits)
{
  double scale = pow (10, 2 - floor (log10 (hypot (line->weights.x, line->weights.y))));
  Edit edit = { EDIT_WEIGHT, 0, line->unit, input, round (value * scale) / scale + 0.0 };

  g_array_append_val (edits, edit);
}

static void
move_line (const void *data, Point from, Point to, GArray *edits)
{
  const NeuronLine *line = &((const Grip *) data)->line;
  Point shift = neuron_line_to_inputs (line, point_along (to, from, -1));

  append_edit (line, EDIT_BIAS, line->bias - line->weights.x * shift.x - line->weights.y * shift.y, edits);
}

static void
turn_line (const void *data, Point from, Point to, GArray *edits)
{
  const Grip *grip = data;
  const NeuronLine *line = &grip->line;
  Point old = neuron_line_to_inputs (line, point_along (from, grip->pivot, -1));
  Point new = neuron_line_to_inputs (line, point_along (to, grip->pivot, -1));
  Point pivot = neuron_line_to_inputs (line, point_along (grip->pivot, line->origin, -1));
  double angle = atan2 (new.y, new.x) - atan2 (old.y, old.x);
  Point weights = { line->weights.x * cos (angle) - line->weights.y * sin (angle),
                    line->weights.x * sin (angle) + line->weights.y * cos (angle) };

  append_edit (line, 0, weights.x, edits);
  append_edit (line, 1, weights.y, edits);
  append_edit (line, EDIT_BIAS, -weights.x * pivot.x - weights.y * pivot.y, edits);
}

static Point
direction_of (const NeuronLine *line)
{
  Point gradient = neuron_line_gradient (line);

  return point_direction ((Point){ 0, 0 }, (Point){ gradient.y, -gradient.x });
}

/* The part of the line that is in its box; FALSE if there is none. */
static gboolean
find_ends (const NeuronLine *line, Point ends[2])
{
  Point foot = neuron_line_foot (line, box_centre (line->box)), along = direction_of (line);
  double across[] = { (line->box.x - foot.x) / along.x, (box_right (line->box) - foot.x) / along.x };
  double down[] = { (line->box.y - foot.y) / along.y, (box_bottom (line->box) - foot.y) / along.y };
  double first = fmax (fmin (across[0], across[1]), fmin (down[0], down[1]));
  double last = fmin (fmax (across[0], across[1]), fmax (down[0], down[1]));

  ends[0] = point_along (foot, along, first);
  ends[1] = point_along (foot, along, last);
  return first < last && isfinite (last - first);
}

void
neuron_line_add_handles (const NeuronLine *self, const NeuronLine *grasped, SceneBuilder *builder, const char *name)
{
  Point ends[2], old_ends[2], knob;
  Grip grip = { *self };
  double length;

  if (!scene_takes_handles (builder) || builder->view->device_scale == 0 || !find_ends (self, ends)
      || !find_ends (grasped, old_ends))
    return;
  /* The pivot and the knob's arm stay as they were grasped, so that the knob stays by the pointer. */
  length = hypot (old_ends[1].x - old_ends[0].x, old_ends[1].y - old_ends[0].y);
  grip.pivot = neuron_line_foot (grasped, box_centre (self->box));
  if (!box_has_point (box_inset (self->box, self->box.height / 8), grip.pivot))
    grip.pivot = point_along (old_ends[0], direction_of (grasped), length / 2);
  grip.pivot = neuron_line_foot (self, grip.pivot);
  knob = point_along (grip.pivot, direction_of (self), 0.38 * fmin (length, fmin (self->box.width, self->box.height)));
  scene_add_handle (builder, &(Handle){ .id = item_id (GROUP_HANDLE, 0, self->unit, 0),
                                        /* Translators: %s is a neuron's name, such as h₁. */
                                        .name = scene_printf (builder, _ ("Drag to move the line of %s"), name),
                                        .at = grip.pivot,
                                        .ends = { ends[0], ends[1] },
                                        .key_step = { KEY_STEP, KEY_STEP },
                                        .drag = move_line,
                                        .data = &grip,
                                        .data_size = sizeof grip });
  if (!box_has_point (self->box, knob))
    return;
  scene_add_handle (builder, &(Handle){ .id = item_id (GROUP_HANDLE, 0, self->unit, 1),
                                        /* Translators: %s is a neuron's name, such as h₁. */
                                        .name = scene_printf (builder, _ ("Drag to turn the line of %s"), name),
                                        .at = knob,
                                        .radius = KNOB_SIZE / 2 + SPACE_HAIR,
                                        .key_step = { KEY_STEP, KEY_STEP },
                                        .drag = turn_line,
                                        .data = &grip,
                                        .data_size = sizeof grip });
  scene_add_node (builder, &(Node){ .id = item_id (GROUP_HANDLE, 1, self->unit, 0),
                                    .depth = DEPTH_FRONT,
                                    .box = box_around (knob, KNOB_SIZE, KNOB_SIZE),
                                    .fill = builder->theme->paper,
                                    .stroke = builder->theme->ink });
  scene_add_label (builder, &(Label){ .id = item_id (GROUP_HANDLE, 2, self->unit, 0),
                                      .text = "↻",
                                      .at = knob,
                                      .size = TEXT_SMALL,
                                      .optional = TRUE });
}
