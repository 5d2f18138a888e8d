/* How many rows of each class were taken for each class. */
#include "core/number-text.h"
#include "render/plots/axes.h"
#include "render/plots/common-plots.h"
#include "render/plots/plane.h"
#include "render/plots/responses.h"

#include <math.h>

#define MOST_ROWS 20000

/* Past this, several classes share a row and a column. */
#define MOST_CELLS 200

typedef struct
{
  SceneBuilder *builder;
  size_t side;
  size_t *counts; /* a row for each actual class */
  size_t *totals; /* of the rows, with those that got no class */
  size_t n_right, n_rows;
  Box box;
} Matrix;

static void
count_answers (Matrix *self, const Responses *answers)
{
  size_t n_classes = self->builder->pipeline->n_classes;

  self->n_rows = answers->rows->n_rows;
  for (size_t row = 0; row < self->n_rows; row++)
    {
      size_t actual = answers->rows->classes[row];
      int predicted = answers->classes[row];

      self->totals[actual * self->side / n_classes]++;
      if (predicted >= 0)
        self->counts[actual * self->side / n_classes * self->side + predicted * self->side / n_classes]++;
      self->n_right += predicted == (int) actual;
    }
}

static Box
cell_box (const Matrix *self, size_t row, size_t column)
{
  double width = self->box.width / self->side, height = self->box.height / self->side;

  return (Box){ self->box.x + column * width, self->box.y + row * height, width, height };
}

static void
add_count (const Matrix *self, size_t row, size_t column)
{
  SceneBuilder *builder = self->builder;
  size_t count = self->counts[row * self->side + column];
  Box cell = cell_box (self, row, column);
  Label label = { .text = scene_printf (builder, "%zu", count),
                  .at = box_centre (cell),
                  .size = floor (CLAMP (fmin (cell.height * 0.4, cell.width * 0.28), TEXT_SMALL, TEXT_HUGE)),
                  .bold = row == column && cell.width > 30,
                  .colour = count > 0 ? builder->theme->ink : builder->theme->muted,
                  .optional = TRUE };
  /* Translators: a count of rows, their true class and the class that the network gave. */
  const char *tip = ngettext ("%1$zu row of %2$s taken for %3$s", "%1$zu rows of %2$s taken for %3$s", count);

  if ((count > 0 || self->side <= 5) && box_contains (cell, label_measure (&label)))
    scene_add_label (builder, &label);
  if (count > 0)
    scene_add_target (builder, cell,
                      (Hit){ .tip = scene_printf (builder, tip, count, builder->pipeline->classes[row],
                                                  builder->pipeline->classes[column]) });
}

static void
add_cells (const Matrix *self)
{
  const Theme *theme = self->builder->theme;
  g_autofree Colour *cells = g_new (Colour, self->side * self->side);

  for (size_t i = 0; i < self->side * self->side; i++)
    {
      double share = (double) self->counts[i] / MAX (self->totals[i / self->side], 1);

      cells[i] = colour_mix (theme->paper, i / self->side == i % self->side ? theme->positive : theme->negative,
                             share > 0 ? 0.14 + 0.4 * sqrt (share) : 0);
      if (self->side <= 40)
        add_count (self, i / self->side, i % self->side);
    }
  scene_add_image (self->builder,
                   &(Image){ .box = self->box, .n_columns = self->side, .n_rows = self->side, .cells = cells });
  for (size_t i = 0; i < (self->side <= 20 ? self->side : 0); i++)
    scene_add_node (self->builder, &(Node){ .shape = SHAPE_BOX,
                                            .box = cell_box (self, i, i),
                                            .stroke = theme->positive,
                                            .line_width = STROKE_FRAME });
  scene_add_node (self->builder,
                  &(Node){ .shape = SHAPE_BOX, .box = self->box, .stroke = theme->ghost, .line_width = STROKE_FRAME });
}

static void
add_name (const Matrix *self, Label label)
{
  label.size = TEXT_SMALL;
  label.optional = TRUE;
  label.max_width = fmax (label.max_width, TEXT_SMALL);
  scene_add_label (self->builder, &label);
}

/* How many bytes of whole words all the classes' names begin with, as "Iris-". */
static size_t
shared_prefix (const Pipeline *pipeline)
{
  const char *first = pipeline->classes[0];
  size_t length = 0;

  for (size_t at = 0; first[at] != '\0'; at++)
    {
      for (size_t i = 0; i < pipeline->n_classes; i++)
        if (pipeline->classes[i][at] != first[at] || pipeline->classes[i][at + 1] == '\0')
          return length;
      if (at > 0 && strchr ("-_ ", first[at]) != NULL)
        length = at + 1;
    }
  return length;
}

static double
widest_name (const Matrix *self, size_t skipped)
{
  double widest = 0;

  for (size_t i = 0; i < self->side; i++)
    widest = fmax (widest, text_width (class_name (self->builder, i) + skipped, TEXT_SMALL, FALSE));
  return widest;
}

/* Leaves self->box for the cells. Names that are too wide for a column lose what they all begin with, and then are
 * turned upright. */
static void
add_names (Matrix *self, Box area)
{
  const Pipeline *pipeline = self->builder->pipeline;
  Colour muted = self->builder->theme->muted;
  Box y_title = box_cut_left (&area, SMALL_LINE + 2), x_title = box_cut_bottom (&area, SMALL_LINE), left, below;
  size_t skipped =
      (widest_name (self, 0) + SPACE_TEXT) * (double) (self->side + 1) > area.width ? shared_prefix (pipeline) : 0;
  double widest = widest_name (self, skipped);
  gboolean upright;

  left = box_cut_left (&area, fmin (widest, area.width * 0.3) + 5);
  upright = area.width / self->side < fmin (widest, 44) + 3;
  below = box_cut_bottom (&area, (upright ? fmin (widest, area.height * 0.25) : SMALL_LINE) + 5);
  self->box = area;
  add_name (self, (Label){ .text = _ ("actual"),
                           .at = { y_title.x + SMALL_LINE / 2, box_centre (area).y },
                           .max_width = area.height,
                           .upright = TRUE });
  add_name (self, (Label){ .text = _ ("predicted"),
                           .at = { box_centre (area).x, box_centre (x_title).y },
                           .max_width = area.width });
  for (size_t i = 0; i < self->side; i++)
    {
      Point centre = box_centre (cell_box (self, i, i));
      const char *name = class_name (self->builder, i * pipeline->n_classes / self->side) + skipped;

      add_name (self, (Label){ .text = name,
                               .at = { box_right (left) - SPACE_TEXT, centre.y },
                               .align = ALIGN_RIGHT,
                               .colour = muted,
                               .max_width = left.width - SPACE_TEXT });
      add_name (self, (Label){ .text = name,
                               .at = { centre.x, box_centre (below).y },
                               .colour = muted,
                               .max_width = upright ? below.height - SPACE_TEXT : area.width / self->side - 3,
                               .upright = upright });
    }
}

static void
add_summary (const Matrix *self, Box strip, size_t n_all, gboolean is_test)
{
  SceneBuilder *builder = self->builder;
  /* Translators: the rows that were classified correctly, all rows, and the percentage. */
  const char *format =
      is_test ? _ ("Test rows: %1$zu of %2$zu right (%3$s%%)") : _ ("Training rows: %1$zu of %2$zu right (%3$s%%)");
  Label label = { .text = scene_printf (
                      builder, format, self->n_right, self->n_rows,
                      number_rounded (
                          fmin (100.0 * self->n_right / self->n_rows, self->n_right < self->n_rows ? 99.9 : 100), 3)
                          .text),
                  .at = box_centre (strip),
                  .max_width = strip.width,
                  .optional = TRUE };

  if (self->n_rows < n_all)
    scene_set_title (builder, _ ("Confusion matrix · %1$zu of %2$zu rows"), self->n_rows, n_all);
  else
    scene_set_title (builder, "%s", _ ("Confusion matrix"));
  label.size = text_size_to_fit (label.text, TEXT_NORMAL, FALSE, strip.width);
  scene_add_label (builder, &label);
  scene_describe (builder, "%s", label.text);
}

static void
add_matrix (SceneBuilder *builder, Samples *all, gboolean is_test)
{
  const Network *network = plotted_network (builder);
  size_t side = MIN (builder->pipeline->n_classes, MOST_CELLS);
  /* No frame follows the last one, so it can take longer. */
  size_t effort = snapshot_cursor (builder->snapshot)->finished ? 16 : 2;
  g_autofree size_t *counts = g_new0 (size_t, side * (side + 1));
  g_autoptr (Samples) rows = samples_pick (all, MIN (effort * rows_affordable (network, 1, MOST_ROWS), MOST_ROWS));
  g_autoptr (Responses) answers = responses_new (network, rows);
  Matrix matrix = { builder, side, counts, counts + side * side };
  Box area = builder->area;

  if (network == NULL)
    {
      scene_add_notice (builder, why_no_network (builder));
      return;
    }
  count_answers (&matrix, answers);
  add_summary (&matrix, box_cut_bottom (&area, 22), all->n_rows, is_test);
  add_names (&matrix, area);
  add_cells (&matrix);
}

static void
build_confusion (SceneBuilder *builder)
{
  const Dataset *dataset = builder->snapshot->setup->dataset;

  add_matrix (builder, dataset->test->n_rows > 0 ? dataset->test : dataset->train, dataset->test->n_rows > 0);
}

static void
build_training_confusion (SceneBuilder *builder)
{
  add_matrix (builder, builder->snapshot->setup->dataset->train, FALSE);
}

static Suitability
confusion_suits (const Snapshot *snapshot, const View *view)
{
  const Dataset *dataset = snapshot->setup->dataset;

  return dataset->pipeline->n_classes > 0 && dataset->train->n_rows > 0 ? SUITS_WELL : SUITS_NOT;
}

static Suitability
training_confusion_suits (const Snapshot *snapshot, const View *view)
{
  return snapshot->setup->dataset->test->n_rows > 0 ? MIN (confusion_suits (snapshot, view), SUITS_ON_REQUEST)
                                                    : SUITS_NOT;
}

const Plot confusion_plot = { "confusion", N_ ("Confusion matrix"), PANEL_PLOT, confusion_suits, build_confusion };
const Plot training_confusion_plot = { "training-confusion", N_ ("Confusion matrix of the training rows"), PANEL_PLOT,
                                       training_confusion_suits, build_training_confusion };
