/* Tracing: the network beside its succession matrix; the references and the cue; the counts. */

#include "algorithms/memory/show/memory-explainers.h"
#include "algorithms/memory/tracing/show/tracing-marks.h"
#include "core/number-text.h"
#include "render/plots/axes.h"

#include <math.h>

#define MAX_LINKS 600
#define MAX_NAME_WIDTH 70.0
#define MIN_NEURON_PITCH 3.0
#define MAX_TABLE_COLUMNS 16

enum
{
  ITEM_NEURON = MEMORY_OWN_ITEMS + 1,
  ITEM_LINK,
};

typedef struct
{
  const TracingMarks *marks;
  Box box;               /* the inputs are on its left edge and the outputs on its right */
  double widest_between; /* of the names in the middle layer */
} TracingLayout;

/* −1 for the inputs, as in a Selection. */
static int
layer_of (const TracingMarks *marks, size_t neuron, size_t *unit, size_t *n_units)
{
  size_t starts[] = { 0, marks->first_between, marks->first_output, marks->count };
  int column = (neuron >= starts[1]) + (neuron >= starts[2]);

  *unit = neuron - starts[column];
  *n_units = starts[column + 1] - starts[column];
  return column - 1;
}

static Box
neuron_box (const TracingLayout *self, size_t neuron)
{
  size_t unit, n_units;
  int layer = layer_of (self->marks, neuron, &unit, &n_units);
  double pitch = self->box.height / (double) n_units, size = MIN (pitch * 0.84, 34);

  return box_around (
      (Point){ self->box.x + self->box.width * (layer + 1) / 2, self->box.y + pitch * ((double) unit + 0.5) }, size,
      size);
}

static void
add_link (SceneBuilder *builder, const TracingLayout *layout, const TracedLink *link)
{
  const Theme *theme = builder->theme;
  Box from = neuron_box (layout, link->from), to = neuron_box (layout, link->to);
  double boldness = CLAMP (MIN (from.height, to.height) / 24, 0.35, 1);
  gboolean rests = layout->marks->moment.phase == PHASE_NONE || layout->marks->moment.phase == MEMORY_CUE;

  scene_add_curve (builder, &(Curve){ .id = item_id (ITEM_LINK, 0, (gint64) link->to, (gint64) link->from),
                                      .from = { box_right (from), box_centre (from).y },
                                      .to = { to.x, box_centre (to).y },
                                      .colour = link->is_new      ? theme->good
                                                : link->is_active ? theme->positive
                                                : rests           ? theme->muted
                                                                  : theme->ghost,
                                      .line_width = (link->is_active ? 4 : 2) * boldness,
                                      .pulse = link->is_new ? theme->good : (Colour){ 0 } });
}

/* The active links go on top; of a crowd, only they are drawn. */
static void
add_links (SceneBuilder *builder, const TracingLayout *layout)
{
  const GArray *links = layout->marks->links;
  size_t n_drawn = 0;

  for (int active = links->len > MAX_LINKS; active <= 1; active++)
    for (guint i = 0; i < links->len && n_drawn < MAX_LINKS; i++)
      if (g_array_index (links, TracedLink, i).is_active == active)
        {
          add_link (builder, layout, &g_array_index (links, TracedLink, i));
          n_drawn++;
        }
}

static void
add_neuron_text (SceneBuilder *builder, const TracingLayout *layout, size_t neuron, int layer, Box box)
{
  const Theme *theme = builder->theme;
  const char *name = tracing_marks_name (layout->marks, builder, neuron);
  TraceMark mark = layout->marks->marks[neuron];
  double signal = layout->marks->signals[neuron];
  const char *inside = !isnan (signal) ? scene_printf (builder, "%.0f", signal) : layer == 0 ? name : NULL;
  double width = layer == 0 && isnan (signal) ? layout->widest_between + 2 : 0;
  gboolean holds_text = box.height > MAX (TEXT_SMALL * TEXT_LINE + 4, width);

  if (inside != NULL && holds_text)
    scene_add_label (
        builder,
        &(Label){ .text = inside,
                  .at = box_centre (box),
                  .size = isnan (signal) ? TEXT_SMALL : TEXT_NORMAL,
                  .bold = mark == TRACE_MARK_ACTIVE,
                  .colour = mark == TRACE_MARK_ACTIVE ? theme->paper
                            : mark == TRACE_MARK_IDLE ? theme->ink
                                                      : theme->muted,
                  .optional = TRUE,
                  .shows = { layer < 0 || isnan (signal) ? QUANTITY_NONE
                             : layer == 0                ? QUANTITY_OUTPUT
                                                         : QUANTITY_SCORE,
                             0,
                             (int) (neuron - (layer > 0 ? layout->marks->first_output : layout->marks->first_between)),
                             0, symbol_plain (name), signal } });
  if (layer != 0 || (holds_text ? !isnan (signal) : mark != TRACE_MARK_FREE && box.height > TEXT_SMALL))
    scene_add_label (
        builder, &(Label){ .text = name,
                           .at = { layer < 0 ? box.x - SPACE_TEXT : box_right (box) + SPACE_TEXT, box_centre (box).y },
                           .align = layer < 0 ? ALIGN_RIGHT : ALIGN_LEFT,
                           .size = box.height > 16 ? TEXT_NORMAL : TEXT_SMALL,
                           .bold = mark == TRACE_MARK_ACTIVE,
                           .plate = theme->paper,
                           .max_width = MAX_NAME_WIDTH,
                           .optional = TRUE });
}

static void
add_neuron (SceneBuilder *builder, const TracingLayout *layout, size_t neuron)
{
  const Theme *theme = builder->theme;
  const MemoryMoment *moment = &layout->marks->moment;
  TraceMark mark = layout->marks->marks[neuron];
  Box box = neuron_box (layout, neuron);
  size_t unit, n_units;
  int layer = layer_of (layout->marks, neuron, &unit, &n_units);
  Colour lit = layer == 1 && moment->recall != NULL ? theme->good : theme->positive;

  if (box.height < MIN_NEURON_PITCH && unit % (size_t) ceil (MIN_NEURON_PITCH / MAX (box.height, 0.001)) != 0)
    return;

  scene_add_node (builder,
                  &(Node){ .id = item_id (ITEM_NEURON, 0, (gint64) neuron, 0),
                           .box = box,
                           .fill = mark == TRACE_MARK_ACTIVE ? lit : theme->paper,
                           .stroke = mark == TRACE_MARK_ACTIVE ? lit
                                     : mark == TRACE_MARK_IDLE ? theme->ink
                                                               : theme->ghost,
                           .dashed = mark == TRACE_MARK_FREE,
                           .halo = memory_is_selected (builder, layer, unit) ? theme->highlight : (Colour){ 0 } });
  if (mark == TRACE_MARK_STRUCK)
    scene_add_node (builder, &(Node){ .id = item_id (ITEM_NEURON, 1, (gint64) neuron, 0),
                                      .shape = SHAPE_CROSS,
                                      .box = box_inset (box, box.height / 8),
                                      .stroke = colour_faded (theme->bad, layer == 0 ? 0.4 : 1) });
  add_neuron_text (builder, layout, neuron, layer, box);

  if (layer >= 0)
    scene_add_target (builder, box,
                      memory_neuron_hit (layer, unit, tracing_marks_name (layout->marks, builder, neuron)));
  else if (moment->recall != NULL)
    memory_add_cue_target (builder, moment, box, unit);
}

static double
room_for_names (SceneBuilder *builder, const TracingMarks *marks, size_t first, size_t end)
{
  return tracing_marks_widest (marks, builder, first, end, TEXT_NORMAL, MAX_NAME_WIDTH) + 24;
}

static void
build_network (SceneBuilder *builder)
{
  g_auto (TracingMarks) marks = tracing_marks_read (builder);
  Box area = builder->area;
  TracingLayout layout = { &marks, box_cut_left (&area, area.width * 0.5) };

  memory_set_title (builder, &marks.moment, &tracing_learner);
  layout.widest_between =
      tracing_marks_widest (&marks, builder, marks.first_between, marks.first_output, TEXT_SMALL, MAX_NAME_WIDTH);
  box_cut_left (&layout.box, room_for_names (builder, &marks, 0, marks.first_between));
  box_cut_right (&layout.box, room_for_names (builder, &marks, marks.first_output, marks.count) + 10);
  add_links (builder, &layout);
  for (size_t neuron = 0; neuron < marks.count; neuron++)
    add_neuron (builder, &layout, neuron);
  succession_matrix_add (builder, &marks, area);
}

/* A name, and the place for its cells. */
static CellGrid
add_table_row (SceneBuilder *builder, Box row, const char *name, gboolean lit)
{
  size_t n = builder->pipeline->n_features;

  if (lit)
    scene_add_node (builder, &(Node){ .depth = DEPTH_BACK,
                                      .shape = SHAPE_BOX,
                                      .box = row,
                                      .corner = CORNER_PLATE,
                                      .fill = builder->theme->highlight });

  Box heading = box_cut_left (&row, MAX_NAME_WIDTH);
  double pitch = MAX (0, MIN (row.height - SPACE_TIGHT, (row.width - SPACE_TIGHT) / (double) n));
  scene_add_label (builder,
                   &(Label){ .text = name, .at = box_centre (heading), .bold = lit, .max_width = heading.width });
  return (CellGrid){ { row.x, box_centre (row).y - pitch / 2, pitch * (double) n, pitch }, n, n, pitch };
}

static void
add_table (SceneBuilder *builder, const MemoryMoment *moment, Box area)
{
  const Patterns *patterns = moment->network->patterns;
  double height = MIN (40, area.height / ((double) patterns->n_patterns + 2.3));
  Box header = box_cut_top (&area, height);

  for (size_t pattern = 0; pattern < patterns->n_patterns; pattern++)
    {
      g_autofree double *cells = patterns_copy_row (patterns, pattern);
      CellGrid row =
          add_table_row (builder, box_cut_top (&area, height), memory_pattern_name (builder->snapshot, pattern),
                         (gssize) pattern == moment->pattern || memory_pattern_wins (builder, moment, pattern));

      cell_grid_add (builder, &row, cells, ITEM_LINK + 1 + pattern);
    }

  box_cut_top (&area, height * 0.3);
  CellGrid cue = add_table_row (builder, box_cut_top (&area, height), _ ("Cue"), moment->phase == MEMORY_CUE);
  memory_add_cue_cells (builder, moment, &cue);
  for (size_t cell = 0; cell < cue.n_cells; cell++)
    {
      Box box = cell_grid_cell (&cue, cell);
      gboolean is_narrow = box.width < 20;

      scene_add_label (builder,
                       &(Label){ .text = builder->pipeline->features[cell].name,
                                 .at = { box_centre (box).x,
                                         is_narrow ? box_centre (header).y : box_bottom (header) - TEXT_SMALL * 0.7 },
                                 .size = TEXT_SMALL,
                                 .max_width = is_narrow ? header.height : box.width,
                                 .upright = is_narrow,
                                 .optional = TRUE });
    }
}

static void
build_references (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  const Patterns *patterns = moment.network->patterns;
  Box area = builder->area;

  scene_describe (builder, _ ("The inputs that the reference patterns and the cue excite."));
  if (builder->pipeline->grid_width == 0 && patterns->n_cells <= MAX_TABLE_COLUMNS
      && area.height / ((double) patterns->n_patterns + 2.3) > CAPTION_HEIGHT)
    {
      add_table (builder, &moment, area);
      return;
    }

  memory_add_cue (builder, &moment, box_inset (box_cut_left (&area, area.width / 2), 6));
  if (moment.pattern < 0 && !memory_shows_answer (builder, &moment))
    {
      memory_add_all_patterns (builder, area);
      return;
    }

  area = box_inset (area, SPACE_SNUG);
  box_cut_top (&area, CAPTION_HEIGHT);
  box_cut_bottom (&area, CAPTION_HEIGHT);

  CellGrid grid = cell_grid_fit (builder, area, 44);
  memory_add_pattern (builder, &grid, memory_focus (&moment), area.width);
}

static void
build_reuse (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  const Routes *routes = traced_routes (moment.network);
  gboolean is_growing = moment.recall == NULL && moment.phase == TRACING_CLAIM;
  g_autofree double *used = g_new (double, routes->n_routes);
  g_autofree double *reused = g_new (double, routes->n_routes);
  LegendEntry legend[] = { { _ ("Claimed"), builder->theme->positive, KEY_FILLED, SHAPE_BOX },
                           { _ ("Reused"), builder->theme->ghost, KEY_FILLED, SHAPE_BOX } };
  Box area = builder->area;
  double top = 0;

  if (moment.network->n_stored + is_growing == 0)
    {
      scene_add_notice (
          builder, _ ("Each reference will get a bar here, for the neurons that it claims and those that it reuses."));
      return;
    }
  for (size_t pattern = 0; pattern < routes->n_routes; pattern++)
    {
      used[pattern] = routes->routes[pattern].n_neurons;
      reused[pattern] = routes->routes[pattern].n_reused;
      top = MAX (top, used[pattern]);
    }
  if (is_growing)
    {
      const Route *route = &routes->routes[moment.pattern];

      used[moment.pattern] = 0;
      for (size_t i = 0; i < route->n_neurons; i++)
        used[moment.pattern] += route->neurons[i] < tracing_n_traced (&moment);
    }
  legend_add (builder, &area, legend, G_N_ELEMENTS (legend), 1);
  memory_add_bars (builder, area, used, reused, moment.network->n_stored + is_growing, top, NULL);
}

static const Plot references_plot = { "patterns", N_ ("References and the cue"), PANEL_PLOT, memory_plot_suits,
                                      build_references };
static const Plot counts_plot = { "counts", N_ ("Counts"), PANEL_ERROR, memory_suits_counts, memory_build_counts };
static const Plot reuse_plot = { "reuse", N_ ("Neurons of each reference"), PANEL_ERROR, memory_plot_suits,
                                 build_reuse };

const NetworkPainter tracing_painter = {
  .build = build_network,
  .plots = (const Plot *const[]){ &references_plot, &counts_plot, &reuse_plot, NULL },
  .only_own_plots = TRUE,
};
