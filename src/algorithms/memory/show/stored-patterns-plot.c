/* A memory's patterns, those still to be stored in grey. Where recall can change one, each is marked. */
#include "algorithms/memory/show/memory-explainers.h"
#include "algorithms/memory/show/memory-parts.h"

enum
{
  ITEM_BACKING = MEMORY_OWN_ITEMS,
};

static gboolean
can_be_unstable (const MemoryMoment *moment)
{
  return memory_rule (moment->network)->holds != NULL;
}

static void
add_pattern (SceneBuilder *builder, const MemoryMoment *moment, Box tile, size_t pattern)
{
  const Theme *theme = builder->theme;
  gboolean is_stored = pattern < moment->network->n_stored;
  Box room = box_inset (tile, MIN (MIN (tile.width, tile.height) / 12, 8));
  Label name = { .text = memory_pattern_name (builder->snapshot, pattern),
                 .size = tile.height > 90   ? TEXT_LARGE
                         : tile.height > 60 ? TEXT_NORMAL
                                            : TEXT_SMALL,
                 .bold = is_stored,
                 .colour = is_stored ? theme->ink : theme->muted,
                 .max_width = tile.width - SPACE_HAIR };

  if ((gssize) pattern == moment->pattern || memory_pattern_wins (builder, moment, pattern))
    scene_add_node (builder, &(Node){ .id = item_id (ITEM_BACKING, 0, 0, (gint64) pattern),
                                      .depth = DEPTH_BACK,
                                      .shape = SHAPE_BOX,
                                      .box = tile,
                                      .corner = CORNER_TILE,
                                      .fill = theme->highlight });
  if (is_stored && can_be_unstable (moment))
    {
      gboolean holds = memory_rule (moment->network)->holds (moment->network, pattern);

      name.text = scene_printf (builder, "%s %s", holds ? "✓" : "✗", name.text);
      name.colour = holds ? theme->good : theme->bad;
    }
  box_cut_bottom (&room, name.size * TEXT_LINE);

  CellGrid grid = cell_grid_fit (builder, room, 22);
  cell_grid_add_pattern (builder, &grid, moment->network->patterns, pattern, is_stored ? theme->ink : theme->ghost,
                         theme->grid);
  name.at = (Point){ box_centre (room).x, box_bottom (grid.box) + name.size * TEXT_LINE / 2 + 2 };
  scene_add_label (builder, &name);
}

void
memory_add_all_patterns (SceneBuilder *builder, Box area)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  CellGrid widest = cell_grid_fit (builder, (Box){ .width = area.width, .height = area.width / 2 }, 12);
  gboolean is_line = widest.n_columns == widest.n_cells;
  Tiles tiles = tiles_fit (builder, area, moment.network->patterns->n_patterns, memory_focus (&moment),
                           is_line ? MAX (widest.box.width, 50) : 40, is_line ? 34 : 52);

  for (size_t i = 0; i < tiles.count && !progress_is_cancelled (builder->progress); i++)
    add_pattern (builder, &moment, tiles_box (&tiles, tiles.first + i), tiles.first + i);
}

static void
build_patterns (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  Box area = builder->area, key = box_cut_bottom (&area, can_be_unstable (&moment) ? CAPTION_HEIGHT : 0);

  memory_add_all_patterns (builder, area);
  scene_describe (builder, _ ("The patterns to be remembered. Stored so far: %1$zu of %2$zu."),
                  moment.network->n_stored, moment.network->patterns->n_patterns);
  if (key.height > 0)
    scene_add_label (builder, &(Label){ .text = _ ("✓ stable    ✗ recall would change it"),
                                        .at = box_centre (key),
                                        .size = TEXT_SMALL,
                                        .colour = builder->theme->muted,
                                        .max_width = key.width });
}

const Plot stored_patterns_plot = { "patterns", N_ ("Stored patterns"), PANEL_PLOT, memory_plot_suits, build_patterns };
