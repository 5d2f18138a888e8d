/* The error by epoch, with pinned runs. What lies ahead of the present step is faint. */
#include "core/number-text.h"
#include "explain/explainer.h"
#include "explain/symbols.h"
#include "render/plots/axes.h"
#include "render/plots/common-plots.h"
#include "render/plots/responses.h"

#include <math.h>

/* Errors under this share of the largest are drawn at the foot of a logarithmic axis. */
#define LOG_FLOOR 1e-12
#define CLICK_WIDTH 2.0
#define DOTTED_UP_TO 30
#define WIDELY 15

enum
{
  GROUP_NOW = 1,
};

typedef struct
{
  const GArray *curve;
  size_t member; /* the offset of its error in a CurvePoint */
  gboolean is_pinned;
  LegendEntry look;
} ErrorSeries;

static double
series_error (const ErrorSeries *self, guint index)
{
  return G_STRUCT_MEMBER (double, &g_array_index (self->curve, CurvePoint, index), self->member);
}

static void
add_series (GArray *all, ErrorSeries series)
{
  for (guint i = 0; i < series.curve->len; i++)
    if (isfinite (series_error (&series, i)))
      {
        g_array_append_val (all, series);
        return;
      }
}

/* Not "training": the training error is that of one network on all the rows, as the tables have it. */
static const char *
curve_label (const SceneBuilder *builder, int index)
{
  const char *own = explainer_for (builder->snapshot)->curve_labels[index];

  /* Translators: the error on the training rows, averaged as an epoch meets them and the weights move. */
  return own != NULL ? _ (own) : index == 0 ? _ ("running error") : _ ("validation");
}

/* The finished network's, in the units of the curve; else NaN. */
static double
final_error (const SceneBuilder *builder)
{
  const Pipeline *pipeline = builder->pipeline;
  const Snapshot *snapshot = builder->snapshot;

  if (!snapshot_cursor (snapshot)->finished || snapshot_cursor (snapshot)->stop == STOP_DIVERGED)
    return NAN;
  if (!errors_are_scaled (builder))
    return snapshot->train.mse;
  return pipeline->n_targets == 1 ? snapshot->train.mse / pow (pipeline->targets[0].scale, 2) : NAN;
}

static GArray *
gather_series (SceneBuilder *builder)
{
  const Theme *theme = builder->theme;
  const GArray *curve = builder->snapshot->curve;
  GArray *all = g_array_new (FALSE, FALSE, sizeof (ErrorSeries));

  add_series (all, (ErrorSeries){ curve,
                                  offsetof (CurvePoint, train),
                                  FALSE,
                                  { curve_label (builder, 0), theme->positive, KEY_LINE, SHAPE_CIRCLE } });
  add_series (all, (ErrorSeries){ curve,
                                  offsetof (CurvePoint, validation),
                                  FALSE,
                                  { curve_label (builder, 1), theme->good, KEY_FILLED, SHAPE_DIAMOND } });
  add_series (all,
              (ErrorSeries){
                  curve, offsetof (CurvePoint, test), FALSE, { _ ("test"), theme->negative, KEY_DASHES, SHAPE_BOX } });
  for (size_t i = 0; i < builder->view->n_pinned; i++)
    {
      const PinnedRun *run = builder->view->pinned[i];
      g_autofree char *name =
          pinned_run_tell_apart (builder->view->pinned, builder->view->n_pinned, i, builder->snapshot);

      add_series (
          all, (ErrorSeries){ run->curve,
                              offsetof (CurvePoint, train),
                              TRUE,
                              { scene_printf (builder, "%s", name), theme->classes[3 + i], KEY_HOLLOW, (Shape) i } });
    }
  return all;
}

/* Whether a run would be a mere smear beside the longest. */
static gboolean
lengths_differ_widely (const GArray *all)
{
  double shortest = INFINITY, longest = 0;

  for (guint i = 0; i < all->len; i++)
    {
      const ErrorSeries *series = &g_array_index (all, ErrorSeries, i);
      double length = (double) g_array_index (series->curve, CurvePoint, series->curve->len - 1).epoch;

      shortest = fmin (shortest, length);
      longest = fmax (longest, length);
    }
  return longest > WIDELY * fmax (shortest, 4);
}

static Axes
add_axes (SceneBuilder *builder, Box area, const GArray *all)
{
  gboolean is_stretched = lengths_differ_widely (all);
  Axis x = { _ ("epoch"), is_stretched, 4, .logarithmic = is_stretched, .whole = TRUE, .rounds_out = TRUE };

  /* The formulas and "run until" speak of the same error. */
  Axis y = { errors_are_scaled (builder) ? _ ("scaled units") : NULL, AXIS_EMPTY,
             .logarithmic = builder->view->log_error, .rounds_out = TRUE, .has_grid = TRUE };

  axis_include (&x, (double) snapshot_cursor (builder->snapshot)->epochs);
  axis_include (&y, 0);
  axis_include (&y, final_error (builder));
  for (guint s = 0; s < all->len; s++)
    {
      const ErrorSeries *series = &g_array_index (all, ErrorSeries, s);

      for (guint i = 0; i < series->curve->len; i++)
        {
          axis_include (&x, (double) g_array_index (series->curve, CurvePoint, i).epoch);
          axis_include (&y, series_error (series, i));
        }
    }
  if (y.logarithmic)
    y.low = fmax (y.low, y.high * LOG_FLOOR);
  else if (y.high == 0)
    y.high = 1;
  return axes_add (builder, area, x, y);
}

/* Appends @point; of those in one column of pixels only the first, and a new highest or lowest, are worth drawing. */
static void
append_thinly (GArray *points, Point point)
{
  if (points->len >= 3 && point.x - g_array_index (points, Point, points->len - 3).x < 1)
    {
      Point *last = &g_array_index (points, Point, points->len - 1);

      if ((point.y - last[0].y) * (last[0].y - last[-1].y) >= 0)
        *last = point;
    }
  else
    g_array_append_val (points, point);
}

/* Validation and pinned runs are solid lines like training, so they also carry their shape. */
static void
add_line_markers (SceneBuilder *builder, const ErrorSeries *series, const GArray *points, Colour colour)
{
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (Point));
  gboolean is_short = series->curve->len <= DOTTED_UP_TO;
  double next_x = -INFINITY;

  if (!is_short && series->look.key < KEY_FILLED)
    return;
  for (guint i = 0; i < points->len; i++)
    if (g_array_index (points, Point, i).x >= next_x)
      {
        g_array_append_val (places, g_array_index (points, Point, i));
        next_x = g_array_index (points, Point, i).x + (is_short ? 0 : 45);
      }
  scene_add_markers (builder, &(Markers){ .points = (Point *) places->data,
                                          .n_points = places->len,
                                          .shape = series->look.shape,
                                          .size = series->is_pinned ? 7 : 5,
                                          .fill = series->is_pinned ? builder->theme->paper : colour,
                                          .stroke = colour });
}

static void
add_line (SceneBuilder *builder, const ErrorSeries *series, const GArray *points, double opacity)
{
  Colour colour = colour_faded (series->look.colour, opacity);

  scene_add_path (builder, &(Path){ .depth = DEPTH_WIRES,
                                    .points = (Point *) points->data,
                                    .n_points = points->len,
                                    .stroke = colour,
                                    .line_width = series->is_pinned ? STROKE_USUAL : STROKE_SERIES,
                                    .dashed = series->look.key == KEY_DASHES });
  add_line_markers (builder, series, points, colour);
  scene_reserve_line (builder, (Point *) points->data, points->len);
}

static void
add_curve (SceneBuilder *builder, const Axes *axes, const ErrorSeries *series)
{
  Position now = series->is_pinned ? POSITION_END : snapshot_cursor (builder->snapshot)->position;
  g_autoptr (GArray) past = g_array_new (FALSE, FALSE, sizeof (Point));
  g_autoptr (GArray) ahead = g_array_new (FALSE, FALSE, sizeof (Point));

  for (guint i = 0; i < series->curve->len; i++)
    {
      const CurvePoint *point = &g_array_index (series->curve, CurvePoint, i);
      double error = series_error (series, i);

      if (!isfinite (error))
        continue;
      if (point->position > now && ahead->len == 0 && past->len > 0)
        g_array_append_val (ahead, g_array_index (past, Point, past->len - 1));
      append_thinly (point->position > now ? ahead : past,
                     axes_place (axes, fmax ((double) point->epoch, axes->x.low), fmax (error, axes->y.low)));
    }
  add_line (builder, series, ahead, 0.3);
  add_line (builder, series, past, 1);
}

static void
add_best_epoch (SceneBuilder *builder, const Axes *axes)
{
  const Cursor *cursor = snapshot_cursor (builder->snapshot);
  double x = axes_place (axes, (double) cursor->best_epoch, axes->y.low).x;

  if (cursor->best_epoch == 0 || cursor->stop == STOP_DIVERGED || cursor->stop == STOP_CONVERGED
      || cursor->best_epoch == cursor->epochs || (cursor->stop == STOP_NONE && isnan (cursor->validation_error)))
    return;
  scene_add_curve (builder, &(Curve){ .from = { x, axes->box.y },
                                      .to = { x, box_bottom (axes->box) },
                                      .straight = TRUE,
                                      .colour = builder->theme->muted,
                                      .line_width = STROKE_FRAME,
                                      .dashed = TRUE });
  scene_reserve_line (builder, (Point[]){ { x, axes->box.y }, { x, box_bottom (axes->box) } }, 2);
  scene_add_label_near (builder,
                        (Label){ .text = _ ("best epoch"), .size = TEXT_SMALL, .colour = builder->theme->muted },
                        (Point){ x, axes->box.y + 9 }, axes->box);
}

/* Where the curve stands; once the run is finished, the training error, which is what the tables give. */
static void
add_present_point (SceneBuilder *builder, const Axes *axes)
{
  const Cursor *cursor = snapshot_cursor (builder->snapshot);
  gboolean is_final = isfinite (final_error (builder));
  double error = is_final ? final_error (builder) : cursor->error;
  const char *name = !is_final                     ? curve_label (builder, 0)
                     : errors_are_scaled (builder) ? _ ("scaled training error")
                                                   : _ ("training error");
  Colour colour = is_final ? builder->theme->ink : builder->theme->positive;
  Point at = axes_place (axes, fmax ((double) cursor->epochs, axes->x.low), CLAMP (error, axes->y.low, axes->y.high));
  Label value = { .text = scene_printf (builder, "%s %s", name, symbol_for_number (error, 3).text),
                  .size = TEXT_SMALL,
                  .bold = TRUE,
                  .colour = colour,
                  .plate = colour_faded (builder->theme->paper, PLATE_OPACITY) };

  if (!isfinite (error))
    {
      scene_describe (builder, "%s", why_no_network (builder));
      return;
    }
  scene_add_node (builder, &(Node){ .id = item_id (GROUP_NOW, 0, 0, 0),
                                    .box = box_around (at, 11, 11),
                                    .fill = colour,
                                    .stroke = builder->theme->paper });
  if (label_measure (&value).width > axes->box.width * 0.7)
    {
      value.max_width = axes->box.width * 0.7;
      value.max_lines = 3;
    }
  scene_add_label_near (builder, value, at, axes->box);
  /* Translators: the second is a name and a number, such as "running error 0.25". */
  scene_describe (builder, _ ("The mean squared error by epoch. After epoch %1$s: %2$s."),
                  number_fixed ((double) cursor->epochs, 0).text, value.text);
}

static const char *
describe_point (SceneBuilder *builder, const GArray *all, guint index)
{
  g_autoptr (GString) tip = g_string_new (NULL);
  const CurvePoint *point = &g_array_index (builder->snapshot->curve, CurvePoint, index);

  g_string_printf (tip, _ ("Epoch %s"), number_fixed ((double) point->epoch, 0).text);
  for (guint s = 0; s < all->len; s++)
    {
      const ErrorSeries *series = &g_array_index (all, ErrorSeries, s);

      if (!series->is_pinned && isfinite (series_error (series, index)))
        g_string_append_printf (tip, "\n%s: %s", series->look.text,
                                number_rounded (series_error (series, index), 4).text);
    }
  return scene_printf (builder, "%s", tip->str);
}

/* Each target reaches to the right edge, and the next one covers all but its own strip. */
static void
add_seek_targets (SceneBuilder *builder, const Axes *axes, const GArray *all)
{
  const GArray *curve = builder->snapshot->curve;
  double previous = axes->box.x;

  scene_add_target (builder, axes->box, (Hit){ HIT_POSITION, .position = 0 });
  for (guint i = 0; i < curve->len; i++)
    {
      const CurvePoint *point = &g_array_index (curve, CurvePoint, i);
      double x = axes_place (axes, (double) point->epoch, axes->y.low).x;
      Box strip = axes->box;

      if (x - previous < CLICK_WIDTH && i + 1 < curve->len)
        continue;
      box_cut_left (&strip, (previous + x) / 2 - strip.x);
      scene_add_target (builder, strip,
                        (Hit){ HIT_POSITION, .position = point->position, .tip = describe_point (builder, all, i) });
      previous = x;
    }
}

static void
build_error (SceneBuilder *builder)
{
  g_autoptr (GArray) all = gather_series (builder);
  g_autofree LegendEntry *entries = g_new (LegendEntry, all->len);
  Box area = builder->area;
  Axes axes;

  for (guint i = 0; i < all->len; i++)
    entries[i] = g_array_index (all, ErrorSeries, i).look;
  legend_add (builder, &area, entries, all->len, (size_t) (area.height / 70));
  axes = add_axes (builder, area, all);
  for (guint i = all->len; i-- > 0;)
    add_curve (builder, &axes, &g_array_index (all, ErrorSeries, i));
  add_present_point (builder, &axes);
  add_best_epoch (builder, &axes);
  add_seek_targets (builder, &axes, all);
  if (all->len == 0)
    {
      builder->visible = axes.box;
      scene_add_notice (builder, plotted_network (builder) == NULL ? why_no_network (builder)
                                                                   : _ ("The curve begins after the first epoch."));
    }
}

static Suitability
error_suits (const Snapshot *snapshot, const View *view)
{
  return snapshot->setup->only_shows ? SUITS_NOT : SUITS_WELL;
}

const Plot error_plot = { "error", N_ ("Mean squared error"), PANEL_ERROR, error_suits, build_error, .uses_log = TRUE };
