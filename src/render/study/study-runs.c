/* The runs of one cell as stacked dots, with those that failed apart. */
#include "render/plots/axes.h"
#include "render/study/study-scenes.h"

#include <math.h>

#define MOST_DOTS 1000
#define MOST_STACKS 400
#define DOT_PITCH 19.0
#define FAILURES_WIDTH 130.0

typedef struct
{
  size_t run;
  double value; /* NaN for a failure */
} Dot;

gboolean
study_scores_in_percent (const StudyResults *results)
{
  return results->judgement != JUDGE_BY_CONVERGENCE && results->headline->tasks == TASK_CLASSIFY;
}

static double
value_of (const StudyResults *results, const StudyRun *run)
{
  if (results->judgement == JUDGE_BY_CONVERGENCE)
    return run->stop == STOP_CONVERGED ? (double) run->epochs : NAN;
  return study_results_rate_run (results, run) * (study_scores_in_percent (results) ? 100 : 1);
}

static void
add_dot (SceneBuilder *builder, const StudyPicture *picture, const Dot *dot, Point at, double size)
{
  const Theme *theme = builder->theme;
  Node node = { .box = box_around (at, size, size) };
  const char *tip = scene_take_text (builder, study_describe_run (picture->results, dot->run));

  if (isfinite (dot->value))
    node.fill = study_colour_of (builder, picture->results->study, picture->cell);
  else
    {
      node.stroke = theme->bad;
      scene_add_node (builder,
                      &(Node){ .shape = SHAPE_CROSS, .box = box_inset (node.box, size / 3.5), .stroke = theme->bad });
    }
  scene_add_node (builder, &node);
  if (dot->run == picture->run)
    {
      scene_add_node (builder, &(Node){ .depth = DEPTH_FRONT,
                                        .box = box_inset (node.box, -SPACE_TIGHT),
                                        .stroke = theme->ink,
                                        .line_width = STROKE_GUIDE });
      scene_describe (builder, "%s", tip);
    }
  scene_add_target (builder, box_inset (node.box, -1), (Hit){ HIT_POSITION, .position = dot->run, .tip = tip });
}

/* Dots that would touch are stacked, and a stack too tall for the chart is squeezed. */
static void
add_stacks (SceneBuilder *builder, const StudyPicture *picture, const GArray *dots, const Axes *axes, double pitch)
{
  size_t totals[MOST_STACKS] = { 0 }, placed[MOST_STACKS] = { 0 };

  for (int pass = 0; pass < 2; pass++)
    for (guint i = 0; i < dots->len; i++)
      {
        const Dot *dot = &g_array_index (dots, Dot, i);
        double x = axes_place (axes, dot->value, 0).x;
        size_t stack = (size_t) CLAMP ((x - axes->box.x) / pitch, 0, MOST_STACKS - 1);
        /* A neighbouring stack may hold a dot that is closer than one pitch, so each stack has one place. */
        Point at = { axes->box.x + ((double) stack + 0.5) * pitch, box_bottom (axes->box) - pitch * 0.7 };

        if (pass == 0)
          totals[stack]++;
        else
          {
            at.y -= (double) placed[stack]++ * fmin (pitch, (axes->box.height - pitch) / (double) totals[stack]);
            add_dot (builder, picture, dot, at, pitch * 0.82);
          }
      }
}

static void
add_failures (SceneBuilder *builder, const StudyPicture *picture, const GArray *dots, Box box, double pitch)
{
  const char *format =
      picture->results->judgement == JUDGE_BY_CONVERGENCE ? _ ("Not converged: %u") : _ ("No score: %u");
  size_t across =
      MIN ((size_t) ceil (dots->len * pitch / fmax (box.height - 2 * SMALL_LINE, pitch)), (size_t) (box.width / pitch));
  size_t down = (dots->len + across - 1) / across;
  Box caption = box_cut_bottom (&box, 2 * SMALL_LINE + SPACE_SNUG);

  scene_add_label (builder, &(Label){ .text = scene_printf (builder, format, dots->len),
                                      .at = box_centre (caption),
                                      .size = TEXT_SMALL,
                                      .colour = builder->theme->bad,
                                      .max_width = caption.width,
                                      .max_lines = 2 });
  for (guint i = 0; i < dots->len; i++)
    {
      size_t row = i / across;
      Point at = { box_centre (box).x + ((double) (i % across) - (double) (across - 1) / 2) * pitch,
                   box_bottom (box) - pitch * 0.7 - (double) row * fmin (pitch, (box.height - pitch) / (double) down) };

      add_dot (builder, picture, &g_array_index (dots, Dot, i), at, pitch * 0.82);
    }
}

static void
add_mean (SceneBuilder *builder, const StudyPicture *picture, const Axes *axes)
{
  const StudyResults *results = picture->results;
  double mean = results->judgement == JUDGE_BY_CONVERGENCE
                    ? results->cells[picture->cell].epochs.mean
                    : study_results_rate_cell (results, picture->cell) * (study_scores_in_percent (results) ? 100 : 1);
  Point top = { axes_place (axes, mean, 0).x, axes->box.y + SMALL_LINE };

  scene_add_path (builder, &(Path){ .depth = DEPTH_WIRES,
                                    (Point[]){ top, { top.x, box_bottom (axes->box) } },
                                    2,
                                    builder->theme->muted,
                                    .line_width = STROKE_FRAME,
                                    .dashed = TRUE });
  scene_add_label (builder, &(Label){ .text = _ ("mean"),
                                      .at = { top.x, top.y - SMALL_LINE / 2 },
                                      .size = TEXT_SMALL,
                                      .colour = builder->theme->muted,
                                      .optional = TRUE });
}

void
study_paint_runs (SceneBuilder *builder, const StudyPicture *picture)
{
  const StudyResults *results = picture->results;
  const Study *study = results->study;
  g_autoptr (GArray) dots = g_array_new (FALSE, FALSE, sizeof (Dot)),
                     failures = g_array_new (FALSE, FALSE, sizeof (Dot));
  g_autofree char *name = study_name_cell (study, picture->cell);
  gboolean by_epochs = results->judgement == JUDGE_BY_CONVERGENCE;
  Axis x = { by_epochs ? _ ("Epochs to converge") : scene_take_text (builder, study_name_rating (results)), AXIS_EMPTY,
             .whole = by_epochs };
  Box area = builder->area;

  for (size_t i = 0; i < MIN (study->n_repeats, MOST_DOTS); i++)
    {
      Dot dot = { picture->cell * study->n_repeats + i };

      if (results->runs[dot.run] == NULL)
        continue;
      dot.value = value_of (results, results->runs[dot.run]);
      g_array_append_val (isfinite (dot.value) ? dots : failures, dot);
      axis_include (&x, dot.value);
    }

  guint count = dots->len + failures->len;
  double pitch = CLAMP (DOT_PITCH * sqrt (40.0 / MAX (count, 1)), 6, DOT_PITCH);
  /* Translators: a count, and some settings. */
  const char *title = scene_printf (builder, ngettext ("%1$u run of %2$s", "%1$u runs of %2$s", count), count, name);

  scene_set_title (builder, "%s", title);
  scene_describe (builder, "%s", title);
  if (failures->len > 0)
    add_failures (builder, picture, failures, box_cut_right (&area, dots->len > 0 ? FAILURES_WIDTH : area.width),
                  pitch);
  if (dots->len == 0)
    return;
  if (study_scores_in_percent (results))
    x.title = scene_printf (builder, "%s (%%)", x.title);
  box_cut_right (&area, failures->len > 0 ? SPACE_WIDE : 0);
  if (by_epochs)
    axis_include (&x, 0);
  if (x.low == x.high)
    x.low -= fabs (x.high) / 10;
  axis_pad (&x, 0.06);
  x.low = by_epochs ? 0 : x.low;

  Axes axes = axes_add (builder, area, x, (Axis){ .high = 1, .names = (const char *[]){ NULL } });
  if (dots->len > 1)
    add_mean (builder, picture, &axes);
  add_stacks (builder, picture, dots, &axes, pitch);
}
