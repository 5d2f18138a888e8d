/* The scores beside their baseline: those of each class, or a quantity's residuals. With room, which inputs matter. */
#include "render/plots/data-points.h"
#include "render/plots/plane.h"
#include "render/plots/scores/judged-rows.h"

#include <math.h>

#define LEAST_ROWS 100
#define TALLEST_ROW 26.0
#define TALLEST_WIDE_ROW 52.0
#define ROOM_FOR_INPUTS 90.0
#define N_MEASURES 3
#define NAME_SHARE 0.31

static void
add_cell (SceneBuilder *builder, Box cell, const char *text, Align align, Colour colour)
{
  scene_add_label (builder, &(Label){ .text = text,
                                      .at = { align == ALIGN_LEFT ? cell.x : box_centre (cell).x, box_centre (cell).y },
                                      .align = align,
                                      .size = cell.height > TALLEST_ROW ? TEXT_NORMAL : TEXT_SMALL,
                                      .colour = colour,
                                      .max_width = fmax (cell.width - SPACE_HAIR, TEXT_SMALL),
                                      .optional = TRUE });
}

static void
add_headings (SceneBuilder *builder, Box row)
{
  const char *const headings[N_MEASURES] = { _ ("Precision"), C_ ("score", "Recall"), "F1" };
  const char *const tips[N_MEASURES] = { _ ("Of the rows that were taken for a class, the share that belong to it"),
                                         _ ("Of the rows that belong to a class, the share that were found"),
                                         _ ("The harmonic mean of precision and recall") };

  add_cell (builder, box_cut_left (&row, NAME_SHARE * row.width), _ ("Class (rows)"), ALIGN_LEFT,
            builder->theme->muted);
  for (size_t i = 0; i < N_MEASURES; i++)
    {
      Box cell = box_cut_left (&row, row.width / (double) (N_MEASURES - i));

      add_cell (builder, cell, headings[i], ALIGN_CENTRE, builder->theme->muted);
      scene_add_target (builder, cell, (Hit){ .tip = tips[i] });
    }
}

static void
add_class (SceneBuilder *builder, Box row, size_t index, const ClassScore *score)
{
  const Theme *theme = builder->theme;
  const double shares[N_MEASURES] = { score->precision, score->recall, score->f1 };
  const char *name = scene_printf (builder, "%s (%zu)", class_name (builder, index), score->n_rows);
  /* Translators: a class, and three percentages. */
  const char *tip = scene_printf (builder, _ ("%1$s: precision %2$s, recall %3$s, F1 %4$s."), name,
                                  judged_percentage (builder, shares[0]), judged_percentage (builder, shares[1]),
                                  judged_percentage (builder, shares[2]));

  scene_add_target (builder, row, (Hit){ .tip = tip });
  scene_describe (builder, "%s %s", scene_description (builder->scene), tip);
  add_cell (builder, box_cut_left (&row, NAME_SHARE * row.width), name, ALIGN_LEFT, theme->ink);
  for (size_t i = 0; i < N_MEASURES; i++)
    {
      Box cell = box_inset (box_cut_left (&row, row.width / (double) (N_MEASURES - i)), 1), bar = cell;

      bar.width *= shares[i];
      scene_add_node (
          builder,
          &(Node){ .shape = SHAPE_BOX,
                   .box = bar,
                   .fill = colour_mix (theme->paper, theme_class (theme, index, builder->pipeline->n_classes), 0.35) });
      scene_add_node (builder,
                      &(Node){ .shape = SHAPE_BOX, .box = cell, .stroke = theme->ghost, .line_width = STROKE_FRAME });
      add_cell (builder, cell, score->n_rows > 0 ? judged_percentage (builder, shares[i]) : "—", ALIGN_CENTRE,
                theme->ink);
    }
}

/* Where not all fit, those with the lowest F1 are shown. Returns the room that is left. */
static Box
add_classes (SceneBuilder *builder, Box area, const ClassScores *classes)
{
  size_t n_classes = classes->n_classes, n_lines = (size_t) fmax (area.height / (SMALL_LINE + SPACE_TIGHT) - 1, 2);
  size_t n_shown = n_classes <= n_lines ? n_classes : n_lines - 1;
  double height = fmin (area.height / (double) (MIN (n_classes, n_lines) + 1),
                        builder->area.width >= WIDE_ENOUGH_FOR_TWO ? TALLEST_WIDE_ROW : TALLEST_ROW);
  g_autofree double *keys = g_new0 (double, n_classes);

  for (size_t i = 0; n_shown < n_classes && i < n_classes; i++)
    keys[i] = classes->each[i].n_rows > 0 ? classes->each[i].f1 : INFINITY;

  g_autofree size_t *order = rank_rising (keys, n_classes);
  add_headings (builder, box_cut_top (&area, height));
  for (size_t i = 0; i < n_shown; i++)
    add_class (builder, box_cut_top (&area, height), order[i], &classes->each[order[i]]);
  if (n_shown < n_classes)
    judged_add_line (builder, &area,
                     scene_printf (builder,
                                   ngettext ("and %zu class that does no worse", "and %zu classes that do no worse",
                                             n_classes - n_shown),
                                   n_classes - n_shown),
                     builder->theme->muted);
  return area;
}

static void
add_residuals (SceneBuilder *builder, const Network *network, Box area, Samples *all)
{
  g_autoptr (Samples) rows = samples_pick (all, MAX_TRAINING_POINTS);
  g_autoptr (Responses) answers = responses_new (network, rows);
  g_autofree Point *points = g_new (Point, rows->n_rows);
  size_t output = plotted_output (builder);
  Axis x = { scene_printf (builder, _ ("predicted %s"), builder->pipeline->targets[output].name), AXIS_EMPTY };
  /* Translators: the actual value less the predicted one. */
  Axis y = { _ ("residual"), .has_grid = TRUE };

  for (size_t row = 0; row < rows->n_rows; row++)
    {
      double predicted =
          pipeline_answer (builder->pipeline, rows, row, output, responses_output (answers, row, output));
      double actual = pipeline_answer (builder->pipeline, rows, row, output, samples_targets (rows, row)[output]);

      points[row] = (Point){ predicted, actual - predicted };
      axis_include (&x, predicted);
      axis_include (&y, points[row].y);
      axis_include (&y, -points[row].y);
    }
  axis_pad (&x, 0.08);
  axis_pad (&y, 0.08);

  Axes axes = axes_add (builder, area, x, y);
  for (size_t row = 0; row < rows->n_rows; row++)
    points[row] = axes_place (&axes, points[row].x, points[row].y);
  scene_add_curve (builder, &(Curve){ .from = axes_place (&axes, axes.x.low, 0),
                                      .to = axes_place (&axes, axes.x.high, 0),
                                      .straight = TRUE,
                                      .colour = builder->theme->ink,
                                      .dashed = TRUE });
  data_points_add (builder, &axes, &(DataPoints){ rows, points, NULL, judges_test_rows (builder) });
}

static void
add_headlines (SceneBuilder *builder, Box *area, const Scores *scores)
{
  const Theme *theme = builder->theme;
  gboolean beats = scores_beat_baseline (scores), classifies = builder->pipeline->n_classes > 0;
  const char *const formats[2][2] = {
    { _ ("RMSE %1$s, no better than baseline %2$s"), _ ("RMSE %1$s, baseline %2$s") },
    { _ ("Accuracy %1$s, no better than baseline %2$s"), _ ("Accuracy %1$s, baseline %2$s") },
  };
  const char *first = classifies
                          ? scene_printf (builder, formats[1][beats], judged_percentage (builder, scores->accuracy),
                                          judged_percentage (builder, scores->baseline))
                          : scene_printf (builder, formats[0][beats], number_rounded (scores->rmse, 4).text,
                                          number_rounded (scores_rival_rmse (scores), 4).text);
  const char *second =
      classifies
          ? scene_printf (builder, _ ("Balanced accuracy %s"), judged_percentage (builder, scores->balanced_accuracy))
          /* Translators: the mean absolute error. */
          : scene_printf (builder, _ ("MAE %1$s, R² %2$s"), number_rounded (scores->mae, 4).text,
                          number_rounded (scores->r2, 3).text);

  if (!isnan (scores->auc))
    second = scene_printf (builder, "%s, AUC %s", second, number_fixed (scores->auc, 3).text);
  judged_add_line (builder, area, first, beats ? theme->ink : theme->bad);
  judged_add_line (builder, area, second, theme->ink);
  box_cut_top (area, SPACE_HAIR);
}

static void
add_chart (SceneBuilder *builder, const Network *network)
{
  const Snapshot *snapshot = builder->snapshot;
  gboolean is_test = judges_test_rows (builder);
  Scores scores = is_test ? snapshot->test : snapshot->train;
  g_autoptr (ClassScores) classes = shared_ref (is_test ? snapshot->test_classes : snapshot->train_classes);
  g_autoptr (Samples) rows = samples_pick (judged_rows (builder), MAX (judged_passes (builder, network), LEAST_ROWS));
  Box area = builder->area;

  if (classes == NULL && isnan (scores.baseline_rmse))
    scores =
        scores_judge (network, rows, snapshot->setup->dataset->train, builder->pipeline, &classes, builder->progress);
  if (scores.n_rows == 0)
    return;
  judged_set_title (builder, _ (scores_plot.label), scores.n_rows);

  Box beside = box_cut_right (&area, area.width >= WIDE_ENOUGH_FOR_TWO ? 0.47 * area.width : 0);
  add_headlines (builder, &area, &scores);
  if (classes != NULL)
    area = add_classes (builder, area, classes);
  else
    add_residuals (builder, network, area, rows);
  box_cut_left (&beside, 2 * SPACE_WIDE);
  if (beside.width > 0)
    importance_add (builder, network, beside);
  else if (classes != NULL && area.height >= ROOM_FOR_INPUTS)
    {
      box_cut_top (&area, SPACE_USUAL);
      importance_add (builder, network, area);
    }
}

static void
build_scores (SceneBuilder *builder)
{
  plot_network (builder, add_chart);
}

const Plot scores_plot = { "scores", N_ ("Scores"), PANEL_PLOT, judged_suits, build_scores };
