/* What the memories' painters share. */
#pragma once

#include "algorithms/memory/memory-network.h"
#include "render/panels/painter.h"

extern const Plot stored_patterns_plot;

/* Groups for item_id(); a painter's own follow. */
enum
{
  MEMORY_ITEM_CUE = 1,
  MEMORY_ITEM_PATTERN,
  MEMORY_ITEM_BAR,
  MEMORY_OWN_ITEMS,
};

#define CAPTION_HEIGHT (TEXT_NORMAL * TEXT_LINE + 6)

/* Where a pattern's cells go: as the data's grid, or else in a line or a square. */
typedef struct
{
  Box box;
  size_t n_cells, n_columns;
  double pitch;
} CellGrid;

/* Centred in @room. */
CellGrid cell_grid_fit (const SceneBuilder *builder, Box room, double max_pitch);
Box cell_grid_cell (const CellGrid *self, size_t cell);

/* @cells are ±1, or 0 for one that is not known. */
void cell_grid_add (SceneBuilder *builder, const CellGrid *self, const double *cells, guint group);

/* A small picture of a pattern, in @on and @off. */
void cell_grid_add_pattern (SceneBuilder *builder, const CellGrid *self, const Patterns *patterns, size_t pattern,
                            Colour on, Colour off);

/* Titles and describes the network's panel. */
void memory_set_title (SceneBuilder *builder, const MemoryMoment *moment, const LearnerType *type);

/* A click on @box flips this cell of the cue. */
void memory_add_cue_target (SceneBuilder *builder, const MemoryMoment *moment, Box box, size_t cell);

/* Its cells alone, blank for a saved model, which has no cue. */
void memory_add_cue_cells (SceneBuilder *builder, const MemoryMoment *moment, const CellGrid *grid);

/* The cue with a caption and a hint, to be clicked. */
CellGrid memory_add_cue (SceneBuilder *builder, const MemoryMoment *moment, Box room);

/* One pattern under its name. */
void memory_add_pattern (SceneBuilder *builder, const CellGrid *grid, size_t pattern, double caption_width);

/* As many of the patterns as fit, small. */
void memory_add_all_patterns (SceneBuilder *builder, Box area);

/* Centred on @box's width, just above it; not wider than @max_width. */
void memory_add_caption (SceneBuilder *builder, Box box, double max_width, const char *text, Colour colour);

/* The answer is to be shown: recall is over, and the class is not being asked. */
gboolean memory_shows_answer (const SceneBuilder *builder, const MemoryMoment *moment);

/* Whether the answer is shown and @pattern gave it, alone or in a tie. */
gboolean memory_pattern_wins (const SceneBuilder *builder, const MemoryMoment *moment, size_t pattern);

gboolean memory_is_selected (const SceneBuilder *builder, int layer, size_t unit);
Hit memory_neuron_hit (int layer, size_t unit, const char *tip);

/* As many equal tiles as fit, for the patterns around one. */
typedef struct
{
  Box box;
  size_t first, count, n_rows, n_columns;
} Tiles;

/* Tiles are at least @min_width by @min_height, and as near that shape as can be. A note on those that are left out
 * takes a line of @area. */
Tiles tiles_fit (SceneBuilder *builder, Box area, size_t n_patterns, size_t focus, double min_width, double min_height);
Box tiles_box (const Tiles *self, size_t pattern);

/* The pattern that the step is about: the one being stored or matched, or the best. */
size_t memory_focus (const MemoryMoment *moment);

/* A bar for each pattern's count, during recall. */
void memory_build_counts (SceneBuilder *builder);

/* A bar for each of the first @count patterns, whose lower part is @parts, which may be NULL. */
void memory_add_bars (SceneBuilder *builder, Box area, const double *values, const double *parts, size_t count,
                      double top, const char *title);

Suitability memory_plot_suits (const Snapshot *snapshot, const View *view);
Suitability memory_suits_storing (const Snapshot *snapshot, const View *view);
Suitability memory_suits_recall (const Snapshot *snapshot, const View *view);
Suitability memory_suits_counts (const Snapshot *snapshot, const View *view);
