#include "algorithms/memory/show/memory-parts.h"

#include "algorithms/memory/show/memory-explainers.h"
#include "core/number-text.h"
#include "explain/explanation.h"
#include "render/plots/axes.h"

#include <math.h>

#define MAX_CELLS_IN_A_LINE 12
#define MAX_SEPARATE_CELLS 256
#define MAX_BARS 32

CellGrid
cell_grid_fit (const SceneBuilder *builder, Box room, double max_pitch)
{
  size_t n = builder->pipeline->n_features, n_columns = builder->pipeline->grid_width;

  if (n_columns == 0)
    n_columns = n > MAX_CELLS_IN_A_LINE ? (size_t) ceil (sqrt ((double) n)) : room.width > room.height ? n : 1;

  double n_rows = ceil ((double) n / (double) n_columns);
  double pitch = CLAMP (MIN (room.width / (double) n_columns, room.height / n_rows), 0, max_pitch);
  return (CellGrid){ box_around (box_centre (room), pitch * (double) n_columns, pitch * n_rows), n, n_columns, pitch };
}

Box
cell_grid_cell (const CellGrid *self, size_t cell)
{
  size_t row = cell / self->n_columns;

  return (Box){ self->box.x + self->pitch * (double) (cell % self->n_columns), self->box.y + self->pitch * (double) row,
                self->pitch, self->pitch };
}

static void
add_as_image (SceneBuilder *builder, const CellGrid *self, const double *cells, Colour on, Colour off)
{
  size_t n_rows = (self->n_cells + self->n_columns - 1) / self->n_columns;
  g_autofree Colour *colours = g_new (Colour, n_rows * self->n_columns);

  for (size_t i = 0; i < n_rows * self->n_columns; i++)
    colours[i] = i >= self->n_cells || cells[i] == 0 ? builder->theme->paper : cells[i] > 0 ? on : off;
  scene_add_image (
      builder,
      &(Image){
          .depth = DEPTH_NODES, .box = self->box, .n_columns = self->n_columns, .n_rows = n_rows, .cells = colours });
}

static void
add_as_nodes (SceneBuilder *builder, const CellGrid *self, const double *cells, guint group, Colour on, Colour off)
{
  const Theme *theme = builder->theme;

  for (size_t cell = 0; cell < self->n_cells; cell++)
    scene_add_node (builder, &(Node){ .id = group != 0 ? item_id (group, 0, (gint64) cell, 0) : 0,
                                      .shape = SHAPE_BOX,
                                      .box = box_inset (cell_grid_cell (self, cell), self->pitch / 20),
                                      .corner = self->pitch / 8,
                                      .fill = cells[cell] > 0   ? on
                                              : cells[cell] < 0 ? off
                                                                : theme->paper,
                                      .stroke = cells[cell] == 0 ? theme->ghost : (Colour){ 0 },
                                      .line_width = STROKE_FRAME });
}

void
cell_grid_add (SceneBuilder *builder, const CellGrid *self, const double *cells, guint group)
{
  if (self->n_cells > MAX_SEPARATE_CELLS)
    add_as_image (builder, self, cells, builder->theme->ink, builder->theme->grid);
  else
    add_as_nodes (builder, self, cells, group, builder->theme->ink, builder->theme->grid);
}

void
cell_grid_add_pattern (SceneBuilder *builder, const CellGrid *self, const Patterns *patterns, size_t pattern, Colour on,
                       Colour off)
{
  g_autofree double *cells = patterns_copy_row (patterns, pattern);

  if (self->n_cells > MAX_CELLS_IN_A_LINE)
    add_as_image (builder, self, cells, on, off);
  else
    add_as_nodes (builder, self, cells, 0, on, off);
}

void
memory_set_title (SceneBuilder *builder, const MemoryMoment *moment, const LearnerType *type)
{

  const char *title = scene_printf (builder, _ ("%s · patterns stored: %zu of %zu"), _ (type->label),
                                    moment->network->n_stored, moment->network->patterns->n_patterns);

  scene_set_title (builder, "%s", title);
  scene_describe (builder, "%s. %s.", title, scene_status (builder));
}

void
memory_add_cue_cells (SceneBuilder *builder, const MemoryMoment *moment, const CellGrid *grid)
{
  g_autofree double *blank = g_new0 (double, grid->n_cells);

  cell_grid_add (builder, grid, moment->cue != NULL ? moment->cue : blank, MEMORY_ITEM_CUE);
  for (size_t cell = 0; cell < grid->n_cells; cell++)
    memory_add_cue_target (builder, moment, cell_grid_cell (grid, cell), cell);
}

void
memory_add_cue_target (SceneBuilder *builder, const MemoryMoment *moment, Box box, size_t cell)
{
  if (moment->cue != NULL && !builder->snapshot->is_probe && !snapshot_is_still (builder->snapshot))
    scene_add_target (builder, box,
                      (Hit){ .kind = HIT_EDIT,
                             .edit = { .kind = EDIT_CUE, .input = (int) cell, .value = -moment->cue[cell] },
                             .tip = builder->pipeline->features[cell].name });
}

void
memory_add_pattern (SceneBuilder *builder, const CellGrid *grid, size_t pattern, double caption_width)
{
  g_autofree double *cells = patterns_copy_row (memory_moment (builder->snapshot->now).network->patterns, pattern);

  cell_grid_add (builder, grid, cells, MEMORY_ITEM_PATTERN);
  memory_add_caption (builder, grid->box, caption_width,
                      scene_printf (builder, _ ("Pattern “%s”"), memory_pattern_name (builder->snapshot, pattern)),
                      builder->theme->ink);
}

void
memory_add_caption (SceneBuilder *builder, Box box, double max_width, const char *text, Colour colour)
{
  scene_add_label (builder, &(Label){ .text = text,
                                      .at = { box_centre (box).x, box.y - CAPTION_HEIGHT / 2 },
                                      .size = text_size_to_fit (text, TEXT_NORMAL, TRUE, max_width),
                                      .bold = TRUE,
                                      .colour = colour,
                                      .max_width = max_width,
                                      .optional = TRUE });
}

static void
add_cell_name (SceneBuilder *builder, Box box, size_t cell, gboolean is_on)
{
  if (builder->pipeline->grid_width == 0 && box.width > 2 * TEXT_SMALL)
    scene_add_label (builder, &(Label){ .text = builder->pipeline->features[cell].name,
                                        .at = box_centre (box),
                                        .size = TEXT_SMALL,
                                        .colour = is_on ? builder->theme->paper : builder->theme->ink,
                                        .max_width = box.width * 0.85 });
}

CellGrid
memory_add_cue (SceneBuilder *builder, const MemoryMoment *moment, Box room)
{
  box_cut_top (&room, CAPTION_HEIGHT);
  box_cut_bottom (&room, CAPTION_HEIGHT);

  CellGrid grid = cell_grid_fit (builder, room, 44);
  memory_add_cue_cells (builder, moment, &grid);
  memory_add_caption (builder, grid.box, room.width, _ ("Cue"), builder->theme->ink);
  for (size_t cell = 0; cell < grid.n_cells; cell++)
    add_cell_name (builder, cell_grid_cell (&grid, cell), cell, moment->cue != NULL && moment->cue[cell] > 0);

  /* A picture in a file cannot be clicked. */
  if (builder->view->device_scale > 0 && !builder->snapshot->is_probe && !snapshot_is_still (builder->snapshot))
    scene_add_label (builder, &(Label){ .text = _ ("Click to draw"),
                                        .at = { box_centre (room).x, box_bottom (grid.box) + CAPTION_HEIGHT / 2 },
                                        .size = TEXT_SMALL,
                                        .colour = builder->theme->muted,
                                        .max_width = room.width });
  return grid;
}

gboolean
memory_shows_answer (const SceneBuilder *builder, const MemoryMoment *moment)
{
  return moment->phase == MEMORY_ANSWER && !builder->snapshot->is_question;
}

gboolean
memory_pattern_wins (const SceneBuilder *builder, const MemoryMoment *moment, size_t pattern)
{
  if (!memory_shows_answer (builder, moment) || moment->answer == CLASS_SPURIOUS)
    return FALSE;

  const double *scores = recall_scores (moment->recall, moment->network);
  return scores[pattern] == scores[moment->winner];
}

gboolean
memory_is_selected (const SceneBuilder *builder, int layer, size_t unit)
{
  Selection selection = builder->view->selection;

  return selection.kind != SELECTED_NOTHING && selection.layer == layer && selection.unit == (int) unit;
}

Hit
memory_neuron_hit (int layer, size_t unit, const char *tip)
{
  return (Hit){ .kind = HIT_SELECTION, .selection = { SELECTED_NEURON, layer, (int) unit }, .tip = tip };
}

static size_t
first_of_page (size_t n_patterns, size_t count, size_t focus)
{
  return MIN (focus / count * count, n_patterns - count);
}

static void
note_range (SceneBuilder *builder, Box line, size_t first, size_t count, size_t n_patterns)
{
  scene_add_label (builder, &(Label){ .text = scene_printf (builder, _ ("Patterns %zu to %zu of %zu"), first + 1,
                                                            first + count, n_patterns),
                                      .at = box_centre (line),
                                      .size = TEXT_SMALL,
                                      .colour = builder->theme->muted,
                                      .max_width = line.width });
}

static size_t
count_fitting (double length, double least)
{
  return (size_t) MAX (1, floor (length / least));
}

Tiles
tiles_fit (SceneBuilder *builder, Box area, size_t n_patterns, size_t focus, double min_width, double min_height)
{
  Tiles self = { area, 0, n_patterns, count_fitting (area.height, min_height), count_fitting (area.width, min_width) };
  double best = 0;

  if (self.n_rows * self.n_columns < n_patterns)
    {
      Box line = box_cut_bottom (&self.box, CAPTION_HEIGHT);

      self.n_rows = count_fitting (self.box.height, min_height);
      self.count = self.n_rows * self.n_columns;
      self.first = first_of_page (n_patterns, self.count, focus);
      note_range (builder, line, self.first, self.count, n_patterns);
      return self;
    }

  for (size_t n_columns = 1; n_columns <= n_patterns; n_columns++)
    {
      size_t n_rows = (n_patterns + n_columns - 1) / n_columns;
      double scale = MIN (area.width / (double) n_columns / min_width, area.height / (double) n_rows / min_height);

      if (scale > best)
        {
          best = scale;
          self.n_rows = n_rows;
          self.n_columns = n_columns;
        }
    }
  return self;
}

Box
tiles_box (const Tiles *self, size_t pattern)
{
  size_t row = (pattern - self->first) / self->n_columns, column = (pattern - self->first) % self->n_columns;
  double width = self->box.width / (double) self->n_columns, height = self->box.height / (double) self->n_rows;

  return (Box){ self->box.x + width * (double) column, self->box.y + height * (double) row, width, height };
}

size_t
memory_focus (const MemoryMoment *moment)
{
  if (moment->recall == NULL)
    return (size_t) MAX (moment->pattern, 0);
  if (moment->recall->n_scored == moment->network->n_stored)
    return moment->winner;
  return MAX (moment->recall->n_scored, 1) - 1;
}

static void
add_bar (SceneBuilder *builder, const Axes *axes, size_t place, size_t pattern, int part, double value, Colour fill)
{
  Point top = axes_place (axes, (double) place - 0.36, value), foot = axes_place (axes, (double) place + 0.36, 0);

  scene_add_node (builder, &(Node){ .id = item_id (MEMORY_ITEM_BAR, part, (gint64) pattern, 0),
                                    .shape = SHAPE_BOX,
                                    .box = { top.x, top.y, foot.x - top.x, foot.y - top.y },
                                    .fill = fill });
}

static void
describe_bars (SceneBuilder *builder, const char *const *names, const double *values, size_t count)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (size_t i = 0; i < count; i++)
    g_string_append_printf (list, "%s%s: %s", i > 0 ? "; " : "", names[i], number_rounded (values[i], 6).text);
  /* Translators: %s is a list of names and numbers, such as "A: 30; B: 16". */
  scene_describe (builder, _ ("A bar for each pattern. %s."), list->str);
}

void
memory_add_bars (SceneBuilder *builder, Box area, const double *values, const double *parts, size_t count, double top,
                 const char *title)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  const Theme *theme = builder->theme;
  size_t n_patterns = moment.network->patterns->n_patterns, n_bars = MIN (n_patterns, MAX_BARS);
  size_t first = first_of_page (n_patterns, n_bars, memory_focus (&moment));
  const char *names[MAX_BARS + 1] = { NULL };

  if (n_bars < n_patterns)
    note_range (builder, box_cut_bottom (&area, CAPTION_HEIGHT), first, n_bars, n_patterns);
  for (size_t i = 0; i < n_bars; i++)
    names[i] = memory_pattern_name (builder->snapshot, first + i);

  box_cut_top (&area, TEXT_NORMAL);
  Axes axes = axes_add (builder, area, (Axis){ .low = -0.5, .high = (double) n_bars - 0.5, .names = names },
                        (Axis){ .title = title, .high = MAX (top, 1), .whole = TRUE, .has_grid = TRUE });

  if (count > first)
    describe_bars (builder, names, values + first, MIN (count - first, n_bars));
  else
    {
      builder->visible = axes.box;
      scene_add_notice (builder, _ ("Each pattern gets a bar in its turn."));
    }
  for (size_t pattern = first; pattern < first + n_bars; pattern++)
    {
      double value = pattern < count ? values[pattern] : 0;
      Point at = axes_place (&axes, (double) (pattern - first), value);
      gboolean wins = parts == NULL && memory_pattern_wins (builder, &moment, pattern);

      add_bar (builder, &axes, pattern - first, pattern, 0, value, wins ? theme->good : theme->positive);
      if (parts != NULL && pattern < count)
        add_bar (builder, &axes, pattern - first, pattern, 1, parts[pattern], theme->ghost);
      if (pattern < count && (wins || axes.box.width / (double) n_bars > 2 * TEXT_SMALL))
        scene_add_label (builder, &(Label){ .text = number_rounded (value, 6).text,
                                            .at = { at.x, at.y - TEXT_NORMAL * 0.7 },
                                            .bold = wins,
                                            .optional = TRUE,
                                            .shows = { parts == NULL ? QUANTITY_SCORE : QUANTITY_NONE, 0, (int) pattern,
                                                       0, symbol_plain (names[pattern - first]), value } });
    }
}

void
memory_build_counts (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  const MemoryNetwork *network = moment.network;
  size_t count = moment.recall->n_scored;
  double top = 0;

  for (size_t cell = 0; cell < network->base.n_inputs; cell++)
    top += !network->scores_count_active || moment.cue[cell] > 0;

  memory_add_bars (builder, builder->area, recall_scores (moment.recall, network), NULL, count, top,
                   network->scores_count_active ? _ ("active inputs") : _ ("matching cells"));
}

Suitability
memory_plot_suits (const Snapshot *snapshot, const View *view)
{
  return SUITS_BEST;
}

Suitability
memory_suits_storing (const Snapshot *snapshot, const View *view)
{
  return memory_moment (snapshot->now).recall == NULL ? SUITS_THIS_STEP : SUITS_ON_REQUEST;
}

Suitability
memory_suits_recall (const Snapshot *snapshot, const View *view)
{
  return memory_moment (snapshot->now).recall != NULL ? SUITS_THIS_STEP : SUITS_NOT;
}

Suitability
memory_suits_counts (const Snapshot *snapshot, const View *view)
{
  const Recall *recall = memory_moment (snapshot->now).recall;

  return recall == NULL ? SUITS_NOT : recall->phase != MEMORY_CUE ? SUITS_THIS_STEP : SUITS_ON_REQUEST;
}
