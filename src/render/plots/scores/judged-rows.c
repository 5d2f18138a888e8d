#include "render/plots/scores/judged-rows.h"

#include <math.h>

/* No frame follows the last one, so it can take longer. */
#define EFFORT_AT_END 16

gboolean
judges_test_rows (const SceneBuilder *builder)
{
  return builder->snapshot->setup->dataset->test->n_rows > 0;
}

Samples *
judged_rows (const SceneBuilder *builder)
{
  const Dataset *dataset = builder->snapshot->setup->dataset;

  return judges_test_rows (builder) ? dataset->test : dataset->train;
}

size_t
judged_passes (const SceneBuilder *builder, const Network *network)
{
  return rows_affordable (network, 1, G_MAXINT) * (snapshot_cursor (builder->snapshot)->finished ? EFFORT_AT_END : 1);
}

void
judged_set_title (SceneBuilder *builder, const char *subject, size_t n_used)
{
  gboolean is_test = judges_test_rows (builder);

  if (n_used < judged_rows (builder)->n_rows)
    /* Translators: in these four, the first %s is a plot's title. */
    scene_set_title (builder,
                     is_test ? _ ("%1$s · %2$zu of %3$zu test rows") : _ ("%1$s · %2$zu of %3$zu training rows"),
                     subject, n_used, judged_rows (builder)->n_rows);
  else
    scene_set_title (builder, is_test ? _ ("%s · test rows") : _ ("%s · training rows"), subject);
}

void
judged_add_line (SceneBuilder *builder, Box *area, const char *text, Colour colour)
{
  double size = text_size_to_fit (text, TEXT_NORMAL, FALSE, area->width);
  int n_lines = text_width (text, size, FALSE) > area->width ? 2 : 1;
  Box line = box_cut_top (area, n_lines * size * TEXT_LINE + SPACE_HAIR);
  const char *before = scene_description (builder->scene);

  scene_add_label (builder, &(Label){ .text = text,
                                      .at = { line.x, box_centre (line).y },
                                      .align = ALIGN_LEFT,
                                      .size = size,
                                      .colour = colour,
                                      .max_width = line.width,
                                      .max_lines = n_lines,
                                      .optional = TRUE });
  scene_describe (builder, "%s%s%s.", before, *before != '\0' ? " " : "", text);
}

const char *
judged_percentage (SceneBuilder *builder, double share)
{
  /* Translators: a percentage. */
  return scene_printf (builder, _ ("%s%%"), number_fixed (100 * share, 1).text);
}

static int
compare_by_value (gconstpointer one, gconstpointer other, gpointer values)
{
  double a = ((double *) values)[*(const size_t *) one], b = ((double *) values)[*(const size_t *) other];

  return (a > b) - (a < b);
}

size_t *
rank_rising (const double *values, size_t count)
{
  size_t *order = g_new (size_t, count);

  for (size_t i = 0; i < count; i++)
    order[i] = i;
  g_qsort_with_data (order, (int) count, sizeof (size_t), compare_by_value, (gpointer) values);
  return order;
}

Suitability
judged_suits (const Snapshot *snapshot, const View *view)
{
  const Samples *train = snapshot->setup->dataset->train;

  return train->n_rows > 0 && samples_task (train) != TASK_CLUSTER ? SUITS_ON_REQUEST : SUITS_NOT;
}
