/* How far each column alone moves the network's outputs. It needs no rows, so a saved model has it. */
#include "explain/symbols.h"
#include "render/plots/common-plots.h"
#include "render/plots/plane.h"
#include "render/plots/responses.h"

#include <math.h>

#define LEAST_ROW_HEIGHT 18.0
#define MOST_ROW_HEIGHT 36.0

static void
add_row (SceneBuilder *builder, Box row, const char *name, double effect, double largest)
{
  double middle = box_centre (row).y;
  Box heading = box_cut_left (&row, row.width * 0.4);

  box_cut_right (&row, text_width ("0.00888", TEXT_SMALL, FALSE) + 12);
  row.width *= largest > 0 ? effect / largest : 0;
  scene_add_label (builder, &(Label){ .text = name,
                                      .at = { box_right (heading) - SPACE_SNUG, middle },
                                      .align = ALIGN_RIGHT,
                                      .size = text_size_to_fit (name, TEXT_NORMAL, FALSE, heading.width - SPACE_SNUG),
                                      .max_width = heading.width - SPACE_SNUG });
  scene_add_node (builder, &(Node){ .shape = SHAPE_BOX,
                                    .box = box_around (box_centre (row), row.width, row.height * 0.7),
                                    .fill = builder->theme->positive });
  scene_add_label (builder, &(Label){ .text = symbol_for_number (effect, 3).text,
                                      .at = { box_right (row) + SPACE_TIGHT, middle },
                                      .align = ALIGN_LEFT,
                                      .size = TEXT_SMALL,
                                      .optional = TRUE });
}

/* The largest effects, as many as fit. */
static void
add_chart (SceneBuilder *builder, const Network *network)
{
  const Pipeline *pipeline = builder->pipeline;
  g_autofree double *effects = plane_measure_effects (builder);
  Box area = builder->area;
  double height = CLAMP (area.height / (double) pipeline->n_columns, LEAST_ROW_HEIGHT, MOST_ROW_HEIGHT), largest = 0;

  scene_describe (builder, _ ("How far the output moves as one input crosses its range and the others stay put."));
  for (size_t n_shown = 0; n_shown < pipeline->n_columns && area.height > height - 1; n_shown++)
    {
      size_t next = 0;

      for (size_t i = 1; i < pipeline->n_columns; i++)
        if (effects[i] > effects[next])
          next = i;
      largest = fmax (largest, effects[next]);
      add_row (builder, box_cut_top (&area, height), input_label (builder, pipeline->columns[next].name), effects[next],
               largest);
      effects[next] = -1;
    }
}

static void
build_effects (SceneBuilder *builder)
{
  plot_network (builder, add_chart);
}

static Suitability
effects_suit (const Snapshot *snapshot, const View *view)
{
  return plane_has_effects (snapshot) ? SUITS_WELL : SUITS_NOT;
}

const Plot effects_plot = { "effects", N_ ("Effect of each input"), PANEL_ERROR, effects_suit, build_effects };
