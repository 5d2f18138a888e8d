/* The error of each training row under the present weights. It moves with every update, long before there is a curve.
 */
#include "explain/explainer.h"
#include "explain/symbols.h"
#include "render/plots/axes.h"
#include "render/plots/common-plots.h"
#include "render/plots/data-points.h"
#include "render/plots/responses.h"

#include <math.h>

#define MOST_BARS 120
#define MOST_NAMED_ROWS 8

enum
{
  GROUP_BAR = 1,
  GROUP_MEAN,
};

/* The formulas' E, so that a bar and a formula give one number; NaN if they have none. */
static double
row_loss (const SceneBuilder *builder, const double *outputs, const double *targets)
{
  const Explainer *explainer = explainer_for (builder->snapshot);

  return explainer->row_loss != NULL ? explainer->row_loss (builder->snapshot, outputs, targets) : NAN;
}

static gboolean
shows_loss (const SceneBuilder *builder)
{
  g_autofree double *zeros = g_new0 (double, builder->snapshot->now->network->n_outputs);

  return !isnan (row_loss (builder, zeros, zeros));
}

/* E, or else the mean of (t − y)². Samples mark "not this class" with −1, and the network may aim at 0 for it. */
static double
row_error (const SceneBuilder *builder, const Network *network, const Samples *rows, size_t row)
{
  g_autoptr (Responses) answer = responses_new_for_row (network, samples_inputs (rows, row));
  g_autofree double *targets = g_memdup2 (samples_targets (rows, row), answer->width * sizeof (double));
  double sum = 0;

  for (size_t i = 0; i < answer->width; i++)
    {
      targets[i] = network->n_classes > 0 && targets[i] < 1 ? network->low_target : targets[i];
      sum += pow (targets[i] - answer->outputs[i], 2);
    }
  return fmin (shows_loss (builder) ? row_loss (builder, answer->outputs, targets) : sum / (double) answer->width,
               1e100);
}

/* Of the row that is being learned; NaN without one, or without a @network. */
static double
current_error (const SceneBuilder *builder, const Network *network)
{
  const Snapshot *snapshot = builder->snapshot;

  if (network == NULL || snapshot->now->row < 0 || current_answer_is_asked (builder))
    return NAN;
  return row_error (builder, network, snapshot->setup->dataset->train, (size_t) snapshot->now->row);
}

/* A gate's rows are called by their inputs, such as "0 1". */
static gboolean
name_rows (SceneBuilder *builder, const Samples *rows, const char **names)
{
  if (rows->n_rows > MOST_NAMED_ROWS || rows->n_inputs > 3)
    return FALSE;
  for (size_t row = 0; row < rows->n_rows; row++)
    for (size_t i = 0; i < rows->n_inputs; i++)
      {
        double input = samples_inputs (rows, row)[i];

        if (input != round (input))
          return FALSE;
        names[row] =
            scene_printf (builder, "%s%s%s", i > 0 ? names[row] : "", i > 0 ? " " : "", number_rounded (input, 2).text);
      }
  return TRUE;
}

static Point
add_bar (SceneBuilder *builder, const Axes *axes, gint64 index, double x, double width, double error)
{
  Point top = axes_place (axes, x, isnan (error) ? 0 : fmin (error, axes->y.high));
  gboolean is_current = index < 0;

  scene_add_node (builder,
                  &(Node){ .id = item_id (GROUP_BAR, is_current, is_current ? (gint64) x : index, 0),
                           .depth = is_current ? DEPTH_NODES : DEPTH_WIRES,
                           .shape = SHAPE_BOX,
                           .box = { top.x - width / 2, top.y, width, box_bottom (axes->box) - top.y },
                           .fill = colour_mix (builder->theme->paper, builder->theme->delta, is_current ? 1 : 0.4),
                           .halo = is_current ? builder->theme->highlight : (Colour){ 0 } });
  return top;
}

/* In an update, an outline keeps the bar's height from before. */
static void
add_current_bar (SceneBuilder *builder, const Axes *axes, const Network *network, double width)
{
  gssize row = builder->snapshot->now->row;

  if (current_inputs (builder) == NULL || row < 0 || builder->snapshot->is_probe)
    return;

  double error = current_error (builder, network), before = current_error (builder, network_before_update (builder));
  double x = (double) row + axes->x.low + 0.5;
  Point top = add_bar (builder, axes, -1, x, fmax (width, 3), error), was = axes_place (axes, x, before);
  Label label = { .text = scene_answer (builder, error, symbol_for_number (error, 4).text),
                  .size = TEXT_FIGURE,
                  .bold = TRUE,
                  .colour = builder->theme->delta,
                  .plate = colour_faded (builder->theme->paper, PLATE_OPACITY) };

  if (!isnan (before))
    {
      scene_add_node (builder, &(Node){ .shape = SHAPE_BOX,
                                        .box = { top.x - width / 2, was.y, width, box_bottom (axes->box) - was.y },
                                        .stroke = builder->theme->ink,
                                        .line_width = STROKE_FRAME,
                                        .dashed = TRUE });
      label.text = scene_printf (builder, "%s → %s", symbol_for_number (before, 4).text, label.text);
      top.y = fmin (top.y, was.y);
    }
  if (shows_loss (builder))
    {
      label.text = scene_printf (builder, "E = %s", label.text);
      label.shows = (Quantity){ QUANTITY_LOSS, .name = { "E" }, error };
    }
  scene_add_label_near (builder, label, (Point){ top.x, top.y + SPACE_TEXT }, axes->box);
}

static void
add_chart (SceneBuilder *builder, const Network *network)
{
  Samples *train = builder->snapshot->setup->dataset->train;
  g_autoptr (Samples) rows = samples_pick (train, rows_affordable (network, 4, MOST_BARS));

  gssize current = builder->snapshot->now->row;
  const char *names[MOST_NAMED_ROWS + 1] = { NULL };
  double errors[MOST_BARS], mean = 0, n_rows = (double) train->n_rows, stretch = n_rows / (double) rows->n_rows;
  Axis x = { _ ("training row"), 0.5, n_rows + 0.5, .whole = TRUE };
  Axis y = { errors_are_scaled (builder) ? _ ("scaled units") : NULL, 0, 0, .rounds_out = TRUE, .has_grid = TRUE };

  if (rows == train && name_rows (builder, rows, names))
    x = (Axis){ _ ("inputs"), -0.5, n_rows - 0.5, .names = names };
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      gboolean is_asked =
          current_answer_is_asked (builder) && current >= 0 && rows->table_rows[row] == train->table_rows[current];

      errors[row] = is_asked ? NAN : row_error (builder, network, rows, row);
      mean += errors[row] / (double) rows->n_rows;
      axis_include (&y, 1.3 * errors[row]);
    }
  axis_include (&y, 1.3 * current_error (builder, network_before_update (builder)));
  y.high = y.high > 0 ? y.high : 1;

  const char *mean_text = scene_answer (builder, mean, symbol_for_number (mean, 3).text);
  /* Translators: the legend of a line at the average error. */
  LegendEntry key = { scene_printf (builder, rows == train ? _ ("mean %s") : _ ("mean about %s"), mean_text),
                      builder->theme->ink, KEY_DASHES };
  Box area = builder->area;

  legend_add (builder, &area, &key, 1, 1);

  Axes axes = axes_add (builder, area, x, y);
  double width = 0.7 * axes.box.width / (double) rows->n_rows;

  for (size_t row = 0; row < rows->n_rows; row++)
    add_bar (builder, &axes, (gint64) row, x.low + ((double) row + 0.5) * stretch, width, errors[row]);
  /* The halo of a low bar would cover the row's name. */
  scene_clip (builder, &(Box){ area.x, area.y, area.width, box_bottom (axes.box) - area.y });
  add_current_bar (builder, &axes, network, width);
  scene_clip (builder, NULL);
  if (!isnan (mean))
    scene_add_curve (builder, &(Curve){ item_id (GROUP_MEAN, 0, 0, 0), DEPTH_FRONT,
                                        .from = axes_place (&axes, x.low, mean), .to = axes_place (&axes, x.high, mean),
                                        .straight = TRUE, .colour = key.colour, .dashed = TRUE });
  scene_describe (builder,
                  shows_loss (builder) ? _ ("A bar for the loss E of each training row. Their mean is %s.")
                                       : _ ("A bar for the squared error of each training row. Their mean is %s."),
                  mean_text);
}

static void
build_row_errors (SceneBuilder *builder)
{
  scene_set_title (builder, "%s", shows_loss (builder) ? _ ("Loss E of each row") : _ ("Squared error of each row"));
  plot_network (builder, add_chart);
}

static Suitability
row_errors_suit (const Snapshot *snapshot, const View *view)
{
  gboolean has_curve = snapshot->curve->len > 0 || view->n_pinned > 0;

  if (snapshot_is_still (snapshot) || network_with_layers (snapshot->now->network) == NULL)
    return SUITS_NOT;
  return has_curve || view->selection.kind != SELECTED_NOTHING ? SUITS_ON_REQUEST : SUITS_THIS_STEP;
}

const Plot row_errors_plot = { "row-errors", N_ ("Error of each row"), PANEL_ERROR, row_errors_suit, build_row_errors };
