/* The Hamming network: the cue, a neuron for each pattern and MAXNET's activities; the counts; the rounds. */

#include "algorithms/memory/hamming/hamming.h"
#include "algorithms/memory/show/memory-explainers.h"
#include "algorithms/memory/show/memory-parts.h"
#include "core/number-text.h"
#include "render/plots/axes.h"

#include <math.h>

#define MIN_TILE_WIDTH 130.0
#define MIN_TILE_HEIGHT 42.0
#define MAX_LINES 40
#define MIN_CROSSED_PITCH 6.0
#define ARC_POINTS 24

enum
{
  ITEM_WIRE = MEMORY_OWN_ITEMS,
  ITEM_ACTIVITY,
  ITEM_FOCUS,
};

/* What is shown of one pattern's neurons. NaN is not computed yet. */
typedef struct
{
  size_t pattern;
  gboolean stored, in_focus, wins;
  Quantity count, activity;
  double level; /* of its bar: the last activity that is known */
  const char *count_text, *activity_text;
} HammingNeuron;

static HammingNeuron
read_neuron (SceneBuilder *builder, const MemoryMoment *moment, size_t pattern)
{
  const MemoryNetwork *network = moment->network;
  gboolean matching = moment->phase == HAMMING_MATCH && pattern + 1 == moment->recall->turn;
  HammingNeuron self = {
    .pattern = pattern,
    .stored = pattern < network->n_stored,
    .wins = memory_pattern_wins (builder, moment, pattern),
    .count = { QUANTITY_SCORE, 0, (int) pattern, 0, symbol_indexed ("a", pattern + 1), NAN },
    .activity = { QUANTITY_OUTPUT, 0, (int) pattern, 0, symbol_indexed ("a", pattern + 1), NAN },
    .level = NAN,
    .count_text = "",
    .activity_text = "",
  };

  self.in_focus = matching || self.wins || (gssize) pattern == moment->pattern;
  if (moment->recall == NULL || (pattern >= moment->recall->n_scored && !matching))
    return self;
  if (pattern < moment->recall->n_scored)
    {
      self.count.value = recall_scores (moment->recall, network)[pattern];
      self.activity.value = hamming_activities (network, moment->recall)[pattern];
      self.level =
          (isnan (self.activity.value) ? hamming_previous : hamming_activities) (network, moment->recall)[pattern];
    }
  self.count_text = scene_answer (builder, self.count.value, number_rounded (self.count.value, 9).text);
  self.activity_text = scene_answer (builder, self.activity.value, number_rounded (self.activity.value, 4).text);
  return self;
}

static void
add_backing (SceneBuilder *builder, const HammingNeuron *neuron, Box box)
{
  const Theme *theme = builder->theme;

  scene_add_node (builder,
                  &(Node){ .id = item_id (ITEM_FOCUS, 0, (gint64) neuron->pattern, 0),
                           .depth = DEPTH_BACK,
                           .shape = SHAPE_BOX,
                           .box = box_inset (box, 1),
                           .corner = CORNER_TILE,
                           .fill = neuron->in_focus ? theme->highlight : theme->paper,
                           .stroke = memory_is_selected (builder, 0, neuron->pattern) ? theme->ink : (Colour){ 0 } });
  scene_add_target (builder, box,
                    memory_neuron_hit (0, neuron->pattern, memory_pattern_name (builder->snapshot, neuron->pattern)));
}

/* The weights are ±½, so they are a picture of the pattern. */
static Box
add_weights (SceneBuilder *builder, const MemoryMoment *moment, const HammingNeuron *neuron, Box room)
{
  const Theme *theme = builder->theme;
  CellGrid grid =
      cell_grid_fit (builder, box_around (box_centre (room), room.width, MIN (room.height, room.width * 0.9)), 22);

  cell_grid_add_pattern (builder, &grid, moment->network->patterns, neuron->pattern,
                         neuron->stored ? theme->positive : theme->ghost,
                         neuron->stored ? theme_signed (theme, -0.25) : theme->grid);
  return grid.box;
}

/* The outline is the count, and the filling what MAXNET has left of it. */
static void
add_activity (SceneBuilder *builder, const HammingNeuron *neuron, Box track)
{
  double n = (double) builder->pipeline->n_features, values[] = { neuron->count.value, neuron->level };
  Colour colour = neuron->wins ? builder->theme->good : builder->theme->positive;

  for (int part = 0; part < 2; part++)
    scene_add_node (builder,
                    &(Node){ .id = item_id (ITEM_ACTIVITY, part, (gint64) neuron->pattern, 0),
                             .shape = SHAPE_BOX,
                             .box = { track.x, track.y, track.width * fmax (values[part], 0) / n, track.height },
                             .fill = part == 1 ? colour : (Colour){ 0 },
                             .stroke = part == 0 && neuron->count.value > 0 ? builder->theme->ghost : (Colour){ 0 } });
}

static void
add_text (SceneBuilder *builder, const HammingNeuron *neuron, const char *text, const Quantity *shows, Box room,
          Align align, double size)
{
  Point at = box_centre (room);

  at.x = align == ALIGN_LEFT ? room.x : align == ALIGN_RIGHT ? box_right (room) : at.x;
  size = text_size_to_fit (text, size, neuron->in_focus, room.width - SPACE_SNUG);
  if (*text != '\0')
    scene_add_label (builder,
                     &(Label){ .text = text,
                               .at = at,
                               .align = align,
                               .size = size,
                               .bold = neuron->in_focus,
                               .shows = shows != NULL ? *shows : (Quantity){ 0 },
                               .colour = !neuron->stored || neuron->level == 0 ? builder->theme->muted : (Colour){ 0 },
                               .max_width = room.width });
}

static void
add_tile (SceneBuilder *builder, const MemoryMoment *moment, const HammingNeuron *neuron, Box tile)
{
  Box room = box_inset (tile, SPACE_TIGHT);

  add_backing (builder, neuron, tile);
  add_weights (builder, moment, neuron, box_cut_left (&room, MIN (room.height, room.width / 3)));
  box_cut_left (&room, SPACE_TIGHT);
  box_cut_right (&room, MAX (6, room.width - 100));
  room = box_around (box_centre (room), room.width, 32);

  Box line = box_cut_top (&room, 20);
  add_text (builder, neuron, neuron->activity_text, &neuron->activity, box_cut_right (&line, line.width * 0.62),
            ALIGN_LEFT, TEXT_NORMAL);
  box_cut_right (&line, 3);
  add_text (builder, neuron, memory_pattern_name (builder->snapshot, neuron->pattern), NULL, line, ALIGN_LEFT,
            TEXT_NORMAL);
  add_activity (builder, neuron, room);
}

typedef struct
{
  Box weights, name, count, maxnet, value, bar;
} Columns;

static Columns
split_row (Box row)
{
  double width = row.width;
  Columns self = { .weights = box_cut_left (&row, width * 0.3) };

  self.name = box_cut_right (&self.weights, self.weights.width * 0.35);
  self.count = box_cut_left (&row, width * 0.16);
  self.maxnet = row;
  box_cut_left (&row, width * 0.1);
  self.value = box_cut_left (&row, fmax (width * 0.14, fmin (width * 0.22, 64)));
  box_cut_left (&row, SPACE_USUAL);
  self.bar = row;
  return self;
}

static void
add_row (SceneBuilder *builder, const MemoryMoment *moment, const HammingNeuron *neuron, Box row, Point source)
{
  const Theme *theme = builder->theme;
  Columns columns = split_row (box_inset (row, SPACE_TIGHT));
  double size = MIN (46, columns.count.height), middle = box_centre (row).y;
  Box circle = box_around (box_centre (columns.count), size, size);
  Node unit = { .shape = SHAPE_BOX,
                .box = box_around (box_centre (columns.value), columns.value.width, size),
                .corner = size / 2,
                .fill = theme->paper };
  gboolean matching = neuron->in_focus && moment->phase == HAMMING_MATCH;

  add_backing (builder, neuron, row);
  add_text (builder, neuron, memory_pattern_name (builder->snapshot, neuron->pattern), NULL, columns.name, ALIGN_CENTRE,
            TEXT_LARGE);
  Box weights = add_weights (builder, moment, neuron, columns.weights);
  unit.dashed = !neuron->stored || neuron->level == 0;
  unit.stroke = unit.dashed ? theme->ghost : theme->ink;
  scene_add_node (builder, &unit);
  if (!neuron->stored)
    {
      scene_add_node (builder, &(Node){ .box = circle, .stroke = theme->ghost, .dashed = TRUE });
      return;
    }

  scene_add_curve (builder, &(Curve){ .id = item_id (ITEM_WIRE, 0, (gint64) neuron->pattern, 0),
                                      .from = source,
                                      .to = { weights.x - SPACE_TIGHT, middle },
                                      .colour = matching ? theme->ink : theme->ghost,
                                      .line_width = 3,
                                      .pulse = matching ? theme->ink : (Colour){ 0 } });
  scene_add_node (builder, &(Node){ .box = circle, .fill = theme->paper, .stroke = theme->ink });
  add_text (builder, neuron, neuron->count_text, &neuron->count, circle, ALIGN_CENTRE,
            size > 40 ? TEXT_LARGE : TEXT_NORMAL);
  scene_add_curve (builder, &(Curve){ .from = { box_right (circle), middle },
                                      .to = { columns.value.x, middle },
                                      .colour = theme->ghost,
                                      .line_width = STROKE_GUIDE });
  add_activity (builder, neuron, box_around (box_centre (columns.bar), columns.bar.width, MIN (26, size)));
  add_text (builder, neuron, neuron->activity_text, &neuron->activity, columns.value, ALIGN_CENTRE,
            size > 40 ? TEXT_LARGE : TEXT_NORMAL);
}

/* An arc between every two of MAXNET's neurons; it is live while both are. */
static void
add_inhibition (SceneBuilder *builder, const MemoryMoment *moment, Box rows, double height)
{
  Columns columns = split_row (box_inset (rows, SPACE_TIGHT));
  double reach = columns.value.x - columns.maxnet.x;

  for (size_t a = 0; a < moment->network->n_stored; a++)
    for (size_t b = 0; b < a; b++)
      {
        gboolean is_live = moment->phase == HAMMING_INHIBIT && hamming_previous (moment->network, moment->recall)[a] > 0
                           && hamming_previous (moment->network, moment->recall)[b] > 0;
        double span = (double) (a - b);
        Point arc[ARC_POINTS];

        for (size_t i = 0; i < ARC_POINTS; i++)
          {
            double angle = G_PI * (double) i / (ARC_POINTS - 1);

            arc[i] = (Point){ columns.value.x - reach * span / (span + 1) * sin (angle),
                              rows.y + height * ((double) b + 0.5 + span * (1 - cos (angle)) / 2) };
          }
        scene_add_path (builder, &(Path){ .depth = DEPTH_WIRES,
                                          .points = arc,
                                          .n_points = ARC_POINTS,
                                          .stroke = is_live ? builder->theme->negative : builder->theme->ghost,
                                          .line_width = is_live ? STROKE_FOCUS : STROKE_FRAME,
                                          .dashed = TRUE });
      }
}

static void
add_rows (SceneBuilder *builder, const MemoryMoment *moment, Box area, Box cue, const char *maxnet)
{
  size_t count = moment->network->patterns->n_patterns;
  double height = MIN (area.height / (double) count, 110);
  Box rows = box_around (box_centre (area), area.width, height * (double) count);
  Columns columns = split_row (rows);
  Colour ink = builder->theme->ink;

  memory_add_caption (builder, columns.weights, columns.weights.width * 1.6, _ ("Weights ±½"), ink);
  memory_add_caption (builder, columns.count, columns.count.width * 1.4, _ ("Matches"), ink);
  memory_add_caption (builder, columns.maxnet, columns.maxnet.width, maxnet, ink);
  add_inhibition (builder, moment, rows, height);
  for (size_t pattern = 0; pattern < count; pattern++)
    {
      HammingNeuron neuron = read_neuron (builder, moment, pattern);

      add_row (builder, moment, &neuron, box_cut_top (&rows, height),
               (Point){ box_right (cue) + SPACE_TIGHT, box_centre (cue).y });
    }
}

static void
build_network (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  size_t n_patterns = moment.network->patterns->n_patterns;
  Box area = builder->area;
  CellGrid cue = memory_add_cue (builder, &moment, box_cut_left (&area, area.width * 0.2));
  const char *maxnet =
      scene_printf (builder, "MAXNET, ε = %s", number_rounded (hamming_epsilon (moment.network), 4).text);

  memory_set_title (builder, &moment, &hamming_learner);
  box_cut_top (&area, CAPTION_HEIGHT);
  if (area.height / (double) n_patterns >= MIN_TILE_HEIGHT)
    {
      box_cut_left (&area, area.width * 0.1);
      add_rows (builder, &moment, area, cue.box, maxnet);
      return;
    }

  box_cut_left (&area, SPACE_WIDE);
  memory_add_caption (builder, area, area.width, maxnet, builder->theme->ink);
  Tiles tiles = tiles_fit (builder, area, n_patterns, memory_focus (&moment), MIN_TILE_WIDTH, MIN_TILE_HEIGHT);
  for (size_t pattern = tiles.first; pattern < tiles.first + tiles.count; pattern++)
    {
      HammingNeuron neuron = read_neuron (builder, &moment, pattern);

      add_tile (builder, &moment, &neuron, tiles_box (&tiles, pattern));
    }
}

static void
add_line (SceneBuilder *builder, const Axes *axes, const MemoryMoment *moment, size_t n_points, size_t pattern,
          Colour colour)
{
  size_t width = moment->network->n_stored + 1;
  g_autofree Point *points = g_new (Point, n_points);

  for (size_t i = 0; i < n_points; i++)
    points[i] = axes_place (axes, moment->history[i * width], moment->history[i * width + 1 + pattern]);
  scene_add_path (builder,
                  &(Path){ .points = points, .n_points = n_points, .stroke = colour, .line_width = STROKE_GUIDE });
  scene_add_markers (builder, &(Markers){ .points = &points[n_points - 1], .n_points = 1, .size = 7, .fill = colour });
}

/* Equal counts share one line, and the highest are drawn. */
static void
add_lines (SceneBuilder *builder, const Axes *axes, const MemoryMoment *moment, size_t n_points)
{
  const double *scores = recall_scores (moment->recall, moment->network);
  double best = scores[moment->winner];
  gboolean drawn[MAX_LINES] = { FALSE };

  for (size_t pattern = 0; pattern < moment->network->n_stored; pattern++)
    {
      size_t behind = (size_t) (best - scores[pattern]);

      if (behind < MAX_LINES && !drawn[behind]++)
        add_line (builder, axes, moment, n_points, pattern, behind == 0 ? builder->theme->good : builder->theme->muted);
    }
}

static void
build_rounds (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  size_t n_points = moment.n_history / (moment.network->n_stored + 1);
  LegendEntry legend[] = { { _ ("best match"), builder->theme->good }, { _ ("the others"), builder->theme->muted } };
  Box area = builder->area;

  if (n_points == 0)
    {
      scene_add_notice (builder, _ ("MAXNET starts from the counts, and lowers them until one is left."));
      return;
    }
  legend_add (builder, &area, legend, G_N_ELEMENTS (legend), 1);
  Axes axes =
      axes_add (builder, area, (Axis){ .title = _ ("round"), .high = MAX (moment.recall->round, 5), .whole = TRUE },
                (Axis){ .high = (double) moment.network->base.n_inputs, .whole = TRUE, .has_grid = TRUE });

  scene_describe (builder, _ ("The activity of each of MAXNET’s neurons, round by round. All but the best fall to 0."));

  add_lines (builder, &axes, &moment, n_points);
}

static void
cross_out_differences (SceneBuilder *builder, const MemoryMoment *moment, const CellGrid *grid, size_t pattern)
{
  for (size_t cell = 0; cell < grid->n_cells; cell++)
    if (moment->cue[cell] * patterns_row (moment->network->patterns, pattern)[cell] < 0)
      scene_add_node (builder, &(Node){ .depth = DEPTH_FRONT,
                                        .shape = SHAPE_CROSS,
                                        .box = box_inset (cell_grid_cell (grid, cell), grid->pitch / 5),
                                        .stroke = moment->cue[cell] > 0 ? builder->theme->paper : builder->theme->ink,
                                        .line_width = STROKE_FOCUS });
}

static void
build_comparison (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);

  size_t pattern = moment.phase == HAMMING_MATCH ? moment.recall->turn - 1 : memory_focus (&moment);
  gboolean is_counted = moment.recall != NULL && pattern < moment.recall->n_scored;
  LegendEntry key = { _ ("cells differ"), builder->theme->ink, KEY_HOLLOW, SHAPE_CROSS };
  Box area = builder->area, line = box_cut_bottom (&area, CAPTION_HEIGHT);
  CellGrid whole = cell_grid_fit (builder, area, 44);
  Box first =
      whole.n_columns == whole.n_cells ? box_cut_top (&area, area.height / 2) : box_cut_left (&area, area.width / 2);

  box_cut_top (&first, CAPTION_HEIGHT);
  box_cut_top (&area, CAPTION_HEIGHT);

  CellGrid cue = cell_grid_fit (builder, box_inset (first, SPACE_HAIR), 44),
           stored = cell_grid_fit (builder, box_inset (area, SPACE_HAIR), 44);
  scene_describe (builder, _ ("The cue beside pattern “%s”."), memory_pattern_name (builder->snapshot, pattern));
  memory_add_cue_cells (builder, &moment, &cue);
  memory_add_caption (builder, cue.box, first.width, _ ("Cue"), builder->theme->ink);
  memory_add_pattern (builder, &stored, pattern, area.width);
  if (is_counted && cue.pitch >= MIN_CROSSED_PITCH)
    {
      cross_out_differences (builder, &moment, &cue, pattern);
      legend_add (builder, &line, &key, 1, 1);
    }
}

static Suitability
rounds_suit (const Snapshot *snapshot, const View *view)
{
  MemoryMoment moment = memory_moment (snapshot->now);

  return moment.phase == HAMMING_INHIBIT || (moment.n_history > 0 && moment.phase != HAMMING_MATCH) ? SUITS_THIS_STEP
                                                                                                    : SUITS_ON_REQUEST;
}

static const Plot counts_plot = { "counts", N_ ("Counts"), PANEL_PLOT, memory_suits_counts, memory_build_counts };
static const Plot rounds_plot = { "rounds", N_ ("MAXNET’s activities"), PANEL_ERROR, rounds_suit, build_rounds };
static const Plot comparison_plot = { "comparison", N_ ("The cue and a pattern"), PANEL_ERROR, memory_plot_suits,
                                      build_comparison };

const NetworkPainter hamming_painter = {
  .build = build_network,
  .plots = (const Plot *const[]){ &counts_plot, &stored_patterns_plot, &comparison_plot, &rounds_plot, NULL },
  .only_own_plots = TRUE,
};
