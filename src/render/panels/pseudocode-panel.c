#include "explain/explanation.h"
#include "render/panels/text-panels.h"

#include <math.h>

#define LARGEST_TEXT 19.0
#define LOOSEST_LINE 1.6

enum
{
  GROUP_BAR = 1,
};

/* @line as a label on the middle line 0. A lit line is bold only where that does not make it wrap. */
static Label
code_label (const CodeLine *line, Box area, double size, int max_lines)
{
  double indent = line->indent * size * 0.9;

  return (Label){ .text = line->text,
                  .at = { area.x + indent, 0 },
                  .align = ALIGN_LEFT,
                  .size = size,
                  .bold = line->is_lit && text_width (line->text, size, TRUE) <= area.width - indent,
                  .max_width = fmax (area.width - indent, size),
                  .max_lines = max_lines };
}

static double
code_height (const GArray *code, Box area, double size, int max_lines)
{
  double height = 0;

  for (guint i = 0; i < code->len; i++)
    {
      Label label = code_label (&g_array_index (code, CodeLine, i), area, size, max_lines);

      height += label_measure (&label).height;
    }
  return height;
}

/* The largest size at which no line wraps. */
static double
fitting_size (const GArray *code, Box area, gboolean bold)
{
  double size = fmin (LARGEST_TEXT, area.height / (code->len * (TEXT_LINE + 0.1)));

  for (guint i = 0; i < code->len; i++)
    {
      const CodeLine *line = &g_array_index (code, CodeLine, i);

      size = fmin (size, area.width / (text_width (line->text, TEXT_SMALL, bold) / TEXT_SMALL + line->indent * 0.9));
    }
  return fmax (floor (size * 2) / 2, TEXT_SMALL);
}

/* Where not all lines fit, those around the lit one are kept. */
static void
drop_far_lines (GArray *code, Box area, int max_lines)
{
  while (code->len > 1 && code_height (code, area, TEXT_SMALL, max_lines) > area.height + SPACE_TIGHT)
    {
      guint lit = 0;

      for (guint i = 0; i < code->len; i++)
        if (g_array_index (code, CodeLine, i).is_lit)
          lit = i;
      g_array_remove_index (code, 2 * lit >= code->len ? 0 : code->len - 1);
    }
}

static void
add_lit_bar (SceneBuilder *builder, Box row, size_t index)
{
  scene_add_node (builder, &(Node){ .id = item_id (GROUP_BAR, 0, 0, (gint64) index),
                                    .shape = SHAPE_BOX,
                                    .box = { row.x - SPACE_SNUG, row.y, row.width + 2 * SPACE_SNUG, row.height },
                                    .corner = 5,
                                    .fill = builder->theme->highlight });
}

void
build_pseudocode (SceneBuilder *builder)
{
  g_autoptr (Explanation) explanation = scene_explain (builder);
  GArray *code = explanation->code;
  Box area = builder->area;
  int max_lines = area.height >= 2 * TEXT_SMALL * TEXT_LINE ? 2 : 1;
  double size, spare;
  size_t n_lit = 0;

  scene_set_title (builder, "%s", _ ("Algorithm"));
  scene_describe (builder, _ ("The algorithm in short. No line is being carried out."));
  if (code->len == 0)
    return;
  drop_far_lines (code, area, max_lines);
  size = fmax (fitting_size (code, area, TRUE), fmin (fitting_size (code, area, FALSE), 15));
  spare = (area.height - code_height (code, area, size, max_lines)) / code->len;
  spare = CLAMP (spare, 0, size * (LOOSEST_LINE - TEXT_LINE));
  for (guint i = 0; i < code->len; i++)
    {
      const CodeLine *line = &g_array_index (code, CodeLine, i);
      Label label = code_label (line, area, size, max_lines);
      Box row = box_cut_top (&area, label_measure (&label).height + spare);

      label.at.y = box_centre (row).y;
      label.colour = line->is_lit ? builder->theme->ink : builder->theme->muted;
      scene_add_label (builder, &label);
      if (line->is_lit)
        {
          add_lit_bar (builder, row, n_lit++);
          scene_describe (builder, _ ("The algorithm is at this line: %s"), line->text);
        }
    }
}
