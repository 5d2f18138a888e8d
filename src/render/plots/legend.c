/* The legend that axes.h declares. */
#include "render/plots/axes.h"

#include <math.h>

#define LEADING 5.0
#define SHORTEST_TEXT 56.0
#define COUNT_WIDTH 36.0

static double
key_width (const LegendEntry *entry)
{
  return entry->key == KEY_LINE || entry->key == KEY_DASHES ? 20 : 9;
}

static double
entry_width (const SceneBuilder *builder, const LegendEntry *entry, double longest_text)
{
  return key_width (entry) + SPACE_TEXT + fmin (text_width (entry->text, builder->key_size, FALSE), longest_text);
}

/* Fills @places with each entry's left end and row, and returns the number of rows. */
static size_t
flow (const SceneBuilder *builder, const LegendEntry *entries, size_t n_entries, double width, double longest_text,
      Point *places)
{
  Point next = { 0, 0 };

  for (size_t i = 0; i < n_entries; i++)
    {
      double needed = entry_width (builder, &entries[i], longest_text);

      if (next.x > 0 && next.x + needed > width)
        next = (Point){ 0, next.y + 1 };
      places[i] = next;
      next.x += needed + SPACE_WIDE;
    }
  return (size_t) next.y + 1;
}

static void
add_entry (SceneBuilder *builder, const LegendEntry *entry, Point at, double longest_text)
{
  double width = key_width (entry);

  if (entry->key == KEY_LINE || entry->key == KEY_DASHES)
    scene_add_curve (builder, &(Curve){ .from = at,
                                        .to = { at.x + width, at.y },
                                        .straight = TRUE,
                                        .colour = entry->colour,
                                        .line_width = STROKE_GUIDE,
                                        .dashed = entry->key == KEY_DASHES });
  else
    scene_add_node (builder, &(Node){ .shape = entry->shape,
                                      .box = { at.x, at.y - width / 2, width, width },
                                      .fill = entry->key == KEY_FILLED ? entry->colour : builder->theme->paper,
                                      .stroke = entry->colour });
  scene_add_label (builder, &(Label){ .text = entry->text,
                                      .at = { at.x + width + SPACE_TEXT, at.y },
                                      .align = ALIGN_LEFT,
                                      .size = builder->key_size,
                                      .colour = builder->theme->muted,
                                      .max_width = longest_text,
                                      .optional = TRUE });
}

void
legend_add_whole (SceneBuilder *builder, Box *area, const LegendEntry *entries, size_t n_entries)
{
  g_autofree Point *places = g_new (Point, n_entries);

  while (n_entries > 1 && flow (builder, entries, n_entries, area->width, INFINITY, places) > 1)
    n_entries--;
  legend_add (builder, area, entries, n_entries, 1);
}

void
legend_add (SceneBuilder *builder, Box *area, const LegendEntry *entries, size_t n_entries, size_t max_rows)
{
  g_autofree Point *places = g_new (Point, n_entries);
  double longest = fmax (area->width - 28, TEXT_SMALL), row_height = builder->key_size + LEADING;
  size_t n_shown = n_entries, n_rows;
  Box box;

  if (n_entries == 0 || max_rows == 0)
    return;
  while ((n_rows = flow (builder, entries, n_entries, area->width, longest, places)) > max_rows
         && longest > SHORTEST_TEXT)
    longest = fmax (longest * 0.9, SHORTEST_TEXT);
  if (n_rows > max_rows)
    {
      n_rows = max_rows;
      while (n_shown > 1
             && (places[n_shown - 1].y >= n_rows
                 || (places[n_shown - 1].y == n_rows - 1
                     && places[n_shown - 1].x + entry_width (builder, &entries[n_shown - 1], longest) + COUNT_WIDTH
                            > area->width)))
        n_shown--;
    }
  box = box_cut_bottom (area, n_rows * row_height);
  box_cut_bottom (area, SPACE_HAIR);
  for (size_t i = 0; i < n_shown; i++)
    add_entry (builder, &entries[i], (Point){ box.x + places[i].x, box.y + (places[i].y + 0.5) * row_height }, longest);
  if (n_shown < n_entries)
    scene_add_label (builder, &(Label){ .text = scene_printf (builder, "+%zu", n_entries - n_shown),
                                        .at = { box_right (box), box_bottom (box) - row_height / 2 },
                                        .align = ALIGN_RIGHT,
                                        .size = builder->key_size,
                                        .colour = builder->theme->muted,
                                        .optional = TRUE });
}
