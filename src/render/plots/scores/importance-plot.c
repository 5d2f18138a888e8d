/* Which inputs matter: a bar for what shuffling each one costs. */
#include "learn/importance.h"
#include "render/plots/scores/judged-rows.h"

#include <math.h>

#define LEAST_ROWS 30
#define MOST_SHUFFLES 10
#define TALLEST_ROW 36.0

static const char *
write_loss (SceneBuilder *builder, double loss)
{
  return builder->pipeline->n_classes > 0 ? judged_percentage (builder, loss)
                                          : scene_printf (builder, "%s", number_rounded (loss, 3).text);
}

static void
add_bar (SceneBuilder *builder, Box row, double name_width, const char *name, double loss, double largest)
{
  Box names = box_cut_left (&row, name_width);
  double y = box_centre (row).y, room = row.width - text_width ("−0.00000", TEXT_SMALL, FALSE) - SPACE_TEXT;
  double length = loss > 0 && isfinite (largest) ? fmax (room, 0) * loss / largest : 0;

  scene_add_label (builder, &(Label){ .text = name,
                                      .at = { box_right (names) - SPACE_TEXT, y },
                                      .align = ALIGN_RIGHT,
                                      .size = TEXT_SMALL,
                                      .max_width = fmax (name_width - SPACE_TEXT, TEXT_SMALL),
                                      .optional = TRUE });
  scene_add_node (builder, &(Node){ .shape = SHAPE_BOX,
                                    .box = { row.x, y - 0.35 * row.height, fmax (length, 1), 0.7 * row.height },
                                    .fill = builder->theme->positive });
  scene_add_label (builder, &(Label){ .text = write_loss (builder, loss),
                                      .at = { row.x + length + SPACE_TEXT, y },
                                      .align = ALIGN_LEFT,
                                      .size = TEXT_SMALL,
                                      .colour = builder->theme->muted,
                                      .optional = TRUE });
}

static void
add_bars (SceneBuilder *builder, Box area, const double *losses)
{
  const PipelineColumn *columns = builder->pipeline->columns;
  size_t n_columns = builder->pipeline->n_columns,
         n_lines = (size_t) fmax (area.height / (SMALL_LINE + SPACE_TIGHT), 2);
  size_t n_shown = n_columns <= n_lines ? n_columns : n_lines - 1;
  g_autofree size_t *order = rank_rising (losses, n_columns);
  const size_t *best = order + n_columns - 1;
  double height = fmin (area.height / (double) MIN (n_columns, n_lines), TALLEST_ROW), widest = 0;

  for (size_t i = 0; i < n_shown; i++)
    widest = fmax (widest, text_width (columns[*(best - i)].name, TEXT_SMALL, FALSE));
  for (size_t i = 0; i < n_shown; i++)
    {
      const char *name = columns[*(best - i)].name;

      add_bar (builder, box_cut_top (&area, height), fmin (widest + 2 * SPACE_TEXT, 0.4 * area.width), name,
               losses[*(best - i)], losses[*best]);
      scene_describe (builder, "%s %s: %s.", scene_description (builder->scene), name,
                      write_loss (builder, losses[*(best - i)]));
    }
  if (n_shown < n_columns)
    judged_add_line (builder, &area,
                     scene_printf (builder, ngettext ("and %zu more input", "and %zu more inputs", n_columns - n_shown),
                                   n_columns - n_shown),
                     builder->theme->muted);
}

size_t
importance_add (SceneBuilder *builder, const Network *network, Box area)
{
  size_t for_a_column = judged_passes (builder, network) / builder->pipeline->n_columns;
  g_autoptr (Samples) rows = samples_pick (judged_rows (builder), MAX (for_a_column, LEAST_ROWS));
  g_autofree double *losses = importance_measure (
      network, rows, builder->pipeline, CLAMP (for_a_column / rows->n_rows, 1, MOST_SHUFFLES), builder->progress);

  judged_add_line (builder, &area,
                   rows->n_classes > 0 ? _ ("Balanced accuracy lost by shuffling an input")
                                       : _ ("RMSE added by shuffling an input"),
                   builder->theme->ink);
  box_cut_top (&area, SPACE_TIGHT);
  if (losses != NULL)
    add_bars (builder, area, losses);
  return rows->n_rows;
}

static void
add_chart (SceneBuilder *builder, const Network *network)
{
  judged_set_title (builder, _ (importance_plot.label), importance_add (builder, network, builder->area));
}

static void
build_importance (SceneBuilder *builder)
{
  plot_network (builder, add_chart);
}

const Plot importance_plot = { "importance", N_ ("Which inputs matter"), PANEL_PLOT, judged_suits, build_importance };
