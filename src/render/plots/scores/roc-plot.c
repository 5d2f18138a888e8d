/* The ROC curve of two classes, and their outputs with a threshold to drag. */
#include "learn/roc.h"
#include "render/plots/axes.h"
#include "render/plots/plane.h"
#include "render/plots/scores/judged-rows.h"
#include "render/scene/handle.h"

#include <math.h>

#define LEAST_ROWS 100
#define MOST_ROWS 20000
#define MOST_CORNERS 1000
#define N_BINS 40
#define KEY_STEPS 50
#define KNOB 7.0
#define STRIP_HEIGHT 24.0

typedef struct
{
  SceneBuilder *builder;
  const Roc *roc;
  double own, threshold;
  size_t n_taken[2]; /* of each class's rows, those that are taken for the second */
} Chart;

/* The outputs along a box. */
typedef struct
{
  Box box;
  Axis range;
  double own, threshold;
} Slider;

static double
slider_place (const Slider *self, double value)
{
  return self->box.x + self->box.width * (value - self->range.low) / (self->range.high - self->range.low);
}

static void
slide (const void *data, Point from, Point to, View *view)
{
  const Slider *self = data;
  double moved = self->threshold + (to.x - from.x) / self->box.width * (self->range.high - self->range.low);

  view->threshold_shift = CLAMP (axis_snap (&self->range, moved), self->range.low, self->range.high) - self->own;
}

static Point
place_counts (const Chart *self, const Axes *axes, size_t n_false, size_t n_found)
{
  return axes_place (axes, (double) n_false / (double) self->roc->counts[0],
                     (double) n_found / (double) self->roc->counts[1]);
}

/* The threshold rises through the outputs. Equal ones are passed together, which makes a slope. */
static GArray *
trace_curve (const Chart *self, const Axes *axes)
{
  const Roc *roc = self->roc;
  GArray *points = g_array_new (FALSE, FALSE, sizeof (Point));
  size_t passed[2] = { 0, 0 };
  Point last = axes_place (axes, 1, 1);

  g_array_append_val (points, last);
  while (passed[0] < roc->counts[0] && passed[1] < roc->counts[1])
    {
      double lowest = fmin (roc->outputs[0][passed[0]], roc->outputs[1][passed[1]]);

      for (size_t i = 0; i < 2; i++)
        while (passed[i] < roc->counts[i] && roc->outputs[i][passed[i]] == lowest)
          passed[i]++;

      Point next = place_counts (self, axes, roc->counts[0] - passed[0], roc->counts[1] - passed[1]);
      if (hypot (next.x - last.x, next.y - last.y) > axes->box.width / MOST_CORNERS)
        g_array_append_val (points, next), last = next;
    }
  last = axes_place (axes, 0, 0);
  return g_array_append_val (points, last);
}

static void
add_curve (const Chart *self, Box area)
{
  SceneBuilder *builder = self->builder;
  /* Translators: the axes of an ROC curve, the false and the true positive rate. */
  Axes axes = axes_add (builder, area, (Axis){ _ ("false alarms"), -0.03, 1.03 }, (Axis){ _ ("found"), -0.05, 1.05 });
  g_autoptr (GArray) points = trace_curve (self, &axes);
  Point here = place_counts (self, &axes, self->n_taken[0], self->n_taken[1]);

  scene_add_curve (builder, &(Curve){ .from = axes_place (&axes, 0, 0),
                                      .to = axes_place (&axes, 1, 1),
                                      .straight = TRUE,
                                      .colour = builder->theme->muted,
                                      .dashed = TRUE });
  scene_add_path (builder, &(Path){ .points = &g_array_index (points, Point, 0),
                                    .n_points = points->len,
                                    .stroke = builder->theme->positive,
                                    .line_width = STROKE_SERIES });
  scene_add_node (builder, &(Node){ .box = box_around (here, 1.5 * KNOB, 1.5 * KNOB), .fill = builder->theme->ink });
  scene_add_label (builder,
                   &(Label){ .text = scene_printf (builder, "AUC %s", number_fixed (roc_area (self->roc), 3).text),
                             .at = { box_right (axes.box) - SPACE_USUAL, box_bottom (axes.box) - SMALL_LINE },
                             .align = ALIGN_RIGHT,
                             .size = TEXT_SMALL,
                             .bold = TRUE,
                             .optional = TRUE });
}

/* The second class stands on the middle line and the first hangs from it, each as tall as there is room. */
static void
add_histogram (const Chart *self, const Slider *slider, size_t class_index)
{
  SceneBuilder *builder = self->builder;
  Box box = slider->box;
  size_t bins[N_BINS] = { 0 }, most = 1;
  double middle = box_centre (box).y, side = class_index == 1 ? -1 : 1, width = box.width / N_BINS;
  double room = box.height / 2 - (box.height > STRIP_HEIGHT ? SMALL_LINE + SPACE_HAIR : 0);
  Colour colour = theme_class (builder->theme, class_index, 2);

  for (size_t i = 0; i < self->roc->counts[class_index]; i++)
    {
      double bin = (slider_place (slider, self->roc->outputs[class_index][i]) - box.x) / width;
      size_t count = ++bins[(size_t) fmin (fmax (bin, 0), N_BINS - 1)];

      most = MAX (most, count);
    }
  for (size_t i = 0; i < N_BINS; i++)
    {
      double height = fmax (room * (double) bins[i] / (double) most, SPACE_HAIR);

      if (bins[i] > 0)
        scene_add_node (builder, &(Node){ .shape = SHAPE_BOX,
                                          .box = box_around (
                                              (Point){ box.x + ((double) i + 0.5) * width, middle + side * height / 2 },
                                              0.9 * width, height),
                                          .fill = colour });
    }
  if (box.height > STRIP_HEIGHT)
    scene_add_label (builder,
                     &(Label){ .text = scene_printf (builder, _ ("rows of “%s”"), class_name (builder, class_index)),
                               .at = { class_index == 1 ? box_right (box) - SPACE_TEXT : box.x + SPACE_TEXT,
                                       middle + side * (room + SMALL_LINE / 2) },
                               .align = class_index == 1 ? ALIGN_RIGHT : ALIGN_LEFT,
                               .size = TEXT_SMALL,
                               .colour = colour,
                               .max_width = box.width / 2,
                               .optional = TRUE });
}

static void
add_slider (const Chart *self, Box box, Axis range, const char *name)
{
  SceneBuilder *builder = self->builder;
  const Theme *theme = builder->theme;
  Slider slider = { box, range, self->own, self->threshold };
  Point knob = { slider_place (&slider, self->threshold), box_centre (box).y };

  scene_add_curve (builder, &(Curve){ .from = { box.x, knob.y },
                                      .to = { box_right (box), knob.y },
                                      .straight = TRUE,
                                      .colour = theme->ghost });
  add_histogram (self, &slider, 0);
  add_histogram (self, &slider, 1);
  scene_add_curve (builder, &(Curve){ .depth = DEPTH_FRONT,
                                      .from = { knob.x, box.y },
                                      .to = { knob.x, box_bottom (box) },
                                      .straight = TRUE,
                                      .colour = theme->ink });
  scene_add_node (builder, &(Node){ .depth = DEPTH_FRONT,
                                    .box = box_around (knob, 2 * KNOB, 2 * KNOB),
                                    .fill = theme->paper,
                                    .stroke = theme->ink,
                                    .line_width = STROKE_FOCUS });
  scene_add_handle (builder, &(Handle){ .id = item_id (1, 0, 0, 0),
                                        .name = name,
                                        .at = knob,
                                        .radius = 2 * KNOB,
                                        .key_step = { box.width / KEY_STEPS, 0 },
                                        .look = slide,
                                        .data = &slider,
                                        .data_size = sizeof slider });
}

static void
add_counts (const Chart *self, Box *area)
{
  SceneBuilder *builder = self->builder;

  /* Translators: a class, then counts of rows. */
  judged_add_line (builder, area,
                   scene_printf (builder, _ ("“%1$s” found: %2$zu of %3$zu, false alarms: %4$zu of %5$zu"),
                                 class_name (builder, 1), self->n_taken[1], self->roc->counts[1], self->n_taken[0],
                                 self->roc->counts[0]),
                   builder->theme->ink);
}

static void
lay_out (const Chart *self, Axis range)
{
  SceneBuilder *builder = self->builder;
  const char *name = scene_printf (builder, _ ("Threshold %s"), number_rounded (self->threshold, 3).text);
  Box area = builder->area;

  if (area.width >= WIDE_ENOUGH_FOR_TWO)
    {
      add_curve (self, box_cut_left (&area, fmin (0.45 * area.width, 1.2 * area.height)));
      box_cut_left (&area, 2 * SPACE_WIDE);
      add_counts (self, &area);
      judged_add_line (builder, &area, name, builder->theme->ink);

      Axes axes =
          axes_add (builder, area, range, (Axis){ NULL, -0.4, 0.4, .names = (const char *const[]){ "", NULL } });
      add_slider (self, axes.box, axes.x, name);
      return;
    }

  Box strip = box_cut_bottom (&area, STRIP_HEIGHT);
  Box label = box_cut_left (&strip, text_width (scene_printf (builder, _ ("Threshold %s"), "−0.000"), TEXT_SMALL, FALSE)
                                        + KNOB);

  box_cut_right (&strip, KNOB);
  box_cut_bottom (&area, SPACE_TIGHT);
  add_counts (self, &area);
  add_curve (self, area);
  scene_add_label (builder, &(Label){ .text = name,
                                      .at = { label.x, box_centre (label).y },
                                      .align = ALIGN_LEFT,
                                      .size = TEXT_SMALL,
                                      .optional = TRUE });
  add_slider (self, strip, range, name);
}

static void
add_chart (SceneBuilder *builder, const Network *network)
{
  size_t affordable = judged_passes (builder, network);
  g_autoptr (Samples) rows = samples_pick (judged_rows (builder), CLAMP (affordable, LEAST_ROWS, MOST_ROWS));
  g_autoptr (Responses) answers = responses_new (network, rows);
  g_autoptr (Roc) roc = roc_new (answers->outputs, rows->classes, rows->n_rows);
  Chart chart = { builder, roc, (network->low_target + 1) / 2 };
  Axis range = { _ ("output"), network->low_target, 1 };

  judged_set_title (builder, _ (roc_plot.label), rows->n_rows);
  if (roc == NULL)
    {
      scene_add_notice (builder, _ ("An ROC curve needs rows of both classes."));
      return;
    }
  for (size_t row = 0; row < rows->n_rows; row++)
    axis_include (&range, answers->outputs[row]);
  axis_pad (&range, 0.04);
  chart.threshold = CLAMP (chart.own + builder->view->threshold_shift, range.low, range.high);
  /* Unmoved, the network's own rule decides a row that lies just on the threshold. */
  for (size_t row = 0; row < rows->n_rows; row++)
    chart.n_taken[rows->classes[row]] +=
        chart.threshold == chart.own ? answers->classes[row] == 1 : answers->outputs[row] >= chart.threshold;
  lay_out (&chart, range);
}

static void
build_roc (SceneBuilder *builder)
{
  plot_network (builder, add_chart);
}

static Suitability
roc_suits (const Snapshot *snapshot, const View *view)
{
  return snapshot->setup->dataset->pipeline->n_classes == 2 ? judged_suits (snapshot, view) : SUITS_NOT;
}

const Plot roc_plot = { "roc", N_ ("ROC curve"), PANEL_PLOT, roc_suits, build_roc };
