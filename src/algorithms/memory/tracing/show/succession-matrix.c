#include "algorithms/memory/tracing/show/tracing-marks.h"

#define MAX_IMAGE_SIDE 400
#define MAX_NAME_WIDTH 56.0
#define MIN_LINED_PITCH 4.0
#define ITEM_STRIKE MEMORY_OWN_ITEMS

typedef struct
{
  const TracingMarks *marks;
  Box box;
  size_t n_rows, n_columns;
  double width, height; /* of a cell */
  gboolean turns_names; /* of the columns, which are too narrow for them */
} Matrix;

static Point
cell_centre (const Matrix *self, size_t to, size_t from)
{
  return (Point){ self->box.x + self->width * ((double) from + 0.5),
                  self->box.y + self->height * ((double) (to - self->marks->first_between) + 0.5) };
}

static Colour
link_colour (const Theme *theme, const TracedLink *link)
{
  return link->is_new ? theme->good : link->is_active ? theme->positive : theme->muted;
}

/* The place among @to things that matches @index among @from. */
static size_t
rescale (size_t index, size_t from, size_t to)
{
  return from > 0 ? index * to / from : 0;
}

static void
add_cells (SceneBuilder *builder, const Matrix *self, gboolean with_numbers)
{
  const TracingMarks *marks = self->marks;
  const Theme *theme = builder->theme;
  size_t n_rows = MIN (self->n_rows, MAX_IMAGE_SIDE), n_columns = MIN (self->n_columns, MAX_IMAGE_SIDE);
  g_autofree Colour *cells = g_new (Colour, n_rows * n_columns);

  /* Links go only from inputs to the layer between, and from there to outputs; the rest is shaded. */
  for (size_t row = 0; row < n_rows; row++)
    for (size_t column = 0; column < n_columns; column++)
      {
        gboolean to_output = marks->first_between + rescale (row, n_rows, self->n_rows) >= marks->first_output;
        gboolean from_between = rescale (column, n_columns, self->n_columns) >= marks->first_between;

        cells[row * n_columns + column] = to_output == from_between ? theme->paper : theme->grid;
      }

  for (guint i = 0; i < marks->links->len; i++)
    {
      const TracedLink *link = &g_array_index (marks->links, TracedLink, i);
      size_t row = rescale (link->to - marks->first_between, self->n_rows, n_rows);

      cells[row * n_columns + rescale (link->from, self->n_columns, n_columns)] = link_colour (theme, link);
      if (with_numbers)
        scene_add_label (builder, &(Label){ .text = "1",
                                            .at = cell_centre (self, link->to, link->from),
                                            .size = TEXT_SMALL,
                                            .bold = TRUE,
                                            .colour = theme->paper });
    }
  scene_add_image (builder, &(Image){ .box = self->box, .n_columns = n_columns, .n_rows = n_rows, .cells = cells });
}

static void
add_rule (SceneBuilder *builder, double pitch, Point from, Point to, ItemId id)
{
  scene_add_curve (builder, &(Curve){ .id = id,
                                      .depth = id != 0 ? DEPTH_FRONT : DEPTH_USUAL,
                                      .from = from,
                                      .to = to,
                                      .straight = TRUE,
                                      .colour = id != 0 ? builder->theme->bad : builder->theme->grid,
                                      .line_width = id != 0 ? MIN (pitch / 12, 1.5) : 1 });
}

static void
add_name (SceneBuilder *builder, const Matrix *self, size_t neuron, Point end, gboolean is_above)
{
  TraceMark mark = self->marks->marks[neuron];
  Label label = {
    .text = tracing_marks_name (self->marks, builder, neuron),
    .at = end,
    .align = is_above ? ALIGN_CENTRE : ALIGN_RIGHT,
    .size = TEXT_SMALL,
    .bold = mark == TRACE_MARK_ACTIVE,
    .colour = mark == TRACE_MARK_STRUCK   ? builder->theme->bad
              : mark == TRACE_MARK_ACTIVE ? builder->theme->ink
                                          : builder->theme->muted,
    .max_width = MAX_NAME_WIDTH,
    .upright = is_above && self->turns_names,
    .optional = TRUE,
  };

  if (is_above)
    label.at.y -= label_measure (&label).height / 2;
  scene_add_label (builder, &label);
}

static void
add_columns (SceneBuilder *builder, const Matrix *self)
{
  for (size_t from = 0; from < self->n_columns && self->width >= MIN_LINED_PITCH; from++)
    {
      double x = cell_centre (self, self->marks->first_between, from).x, edge = x + self->width / 2;

      add_rule (builder, self->width, (Point){ edge, self->box.y }, (Point){ edge, box_bottom (self->box) }, 0);
      add_name (builder, self, from, (Point){ x, self->box.y - SPACE_TIGHT }, TRUE);
      if (self->marks->marks[from] == TRACE_MARK_STRUCK)
        add_rule (builder, self->width, (Point){ x, self->box.y }, (Point){ x, box_bottom (self->box) },
                  item_id (ITEM_STRIKE, 0, (gint64) from, 0));
    }
}

static void
add_rows (SceneBuilder *builder, const Matrix *self)
{
  for (size_t to = self->marks->first_between; to < self->marks->count && self->height >= MIN_LINED_PITCH; to++)
    {
      double y = cell_centre (self, to, 0).y, edge = y + self->height / 2;

      add_rule (builder, self->height, (Point){ self->box.x, edge }, (Point){ box_right (self->box), edge }, 0);
      add_name (builder, self, to, (Point){ self->box.x - SPACE_TIGHT, y }, FALSE);
      if (self->marks->marks[to] == TRACE_MARK_STRUCK)
        add_rule (builder, self->height, (Point){ self->box.x, y }, (Point){ box_right (self->box), y },
                  item_id (ITEM_STRIKE, 1, (gint64) to, 0));
    }
}

void
succession_matrix_add (SceneBuilder *builder, const TracingMarks *marks, Box area)
{
  Matrix self = { marks, .n_rows = marks->count - marks->first_between, .n_columns = marks->first_output };
  double widest = tracing_marks_widest (marks, builder, 0, marks->first_output, TEXT_SMALL, MAX_NAME_WIDTH);

  box_cut_top (&area, CAPTION_HEIGHT);
  memory_add_caption (builder, area, area.width, _ ("Succession matrix"), builder->theme->ink);
  box_cut_left (
      &area, tracing_marks_widest (marks, builder, marks->first_between, marks->count, TEXT_SMALL, MAX_NAME_WIDTH) + 6);

  self.width = CLAMP (area.width / (double) self.n_columns, 0, 40);
  self.turns_names = widest + 2 > self.width;
  box_cut_top (&area, (self.turns_names ? widest : TEXT_SMALL * TEXT_LINE) + 6);
  self.height = CLAMP (area.height / (double) self.n_rows, 0, 40);
  self.box = (Box){ area.x, area.y, self.width * (double) self.n_columns, self.height * (double) self.n_rows };
  self.box.x += (area.width - self.box.width) / 2;

  add_cells (builder, &self, MIN (self.width, self.height) > TEXT_SMALL * TEXT_LINE && marks->links->len < 1000);
  add_columns (builder, &self);
  add_rows (builder, &self);
  scene_add_node (
      builder,
      &(Node){ .shape = SHAPE_BOX, .box = self.box, .stroke = builder->theme->ghost, .line_width = STROKE_FRAME });
}
