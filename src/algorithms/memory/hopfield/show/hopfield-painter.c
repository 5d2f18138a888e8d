/* Hopfield's network: the cue, the units and the weight matrix; the stored patterns; the energy. */

#include "algorithms/memory/hopfield/hopfield.h"
#include "algorithms/memory/hopfield/show/hopfield-wires.h"
#include "algorithms/memory/show/memory-explainers.h"
#include "algorithms/memory/show/memory-parts.h"
#include "core/number-text.h"
#include "render/plots/axes.h"

#include <math.h>

#define MAX_UNITS_IN_A_RING 8
#define MAX_MATRIX_SIDE 256
#define MAX_CAPACITY_POINTS 64
#define GAP 32.0

enum
{
  ITEM_UNIT = MEMORY_OWN_ITEMS,
  ITEM_WIRE,
  ITEM_MATRIX,
  ITEM_FRAME,
  ITEM_DOT,
};

/* The unit whose turn it is, or −1. */
static gssize
working_unit (const MemoryMoment *moment)
{
  return moment->phase >= MEMORY_OWN_PHASES ? (gssize) hopfield_unit (moment->network, moment->recall) : -1;
}

/* The pattern being stored, or the state; 0 for what is not known. */
static double *
shown_cells (const MemoryMoment *moment)
{
  size_t n = moment->network->base.n_inputs;

  if (moment->recall == NULL)
    return moment->pattern >= 0 ? patterns_copy_row (moment->network->patterns, moment->pattern) : g_new0 (double, n);

  double *cells = g_memdup2 (hopfield_states (moment->network, moment->recall), n * sizeof (double));
  if (moment->phase == HOPFIELD_SET && isnan (cells[working_unit (moment)]))
    cells[working_unit (moment)] = 0;
  return cells;
}

static void
add_frame (SceneBuilder *builder, int part, Box box, Colour colour, gboolean dashed)
{
  scene_add_node (builder, &(Node){ .id = item_id (ITEM_FRAME, part, 0, 0),
                                    .depth = DEPTH_FRONT,
                                    .shape = SHAPE_BOX,
                                    .box = box,
                                    .corner = 2,
                                    .stroke = colour,
                                    .line_width = STROKE_FOCUS,
                                    .dashed = dashed });
}

/* On paper, the start is a form whose matrix is to be filled in. */
static gboolean
is_form (const SceneBuilder *builder, const MemoryMoment *moment)
{
  return moment->phase == PHASE_NONE && builder->view->device_scale == 0;
}

/* The weights stand on the wires, and the energy takes the matrix's place. */
static gboolean
is_wired (const SceneBuilder *builder, const MemoryMoment *moment)
{
  return moment->network->base.n_inputs <= MAX_WIRED_UNITS && builder->pipeline->grid_width == 0
         && !is_form (builder, moment);
}

static Box
ring_unit (Box ring, size_t unit, size_t n)
{
  double size = MIN (44, ring.width / 4.5), radius = (ring.width - size) / 2 - 4;
  double angle = 2 * G_PI * (double) unit / (double) n;

  return box_around ((Point){ box_centre (ring).x + radius * sin (angle), box_centre (ring).y - radius * cos (angle) },
                     size, size);
}

static void
add_ring (SceneBuilder *builder, const MemoryMoment *moment, Box ring, const double *cells)
{
  const Theme *theme = builder->theme;
  size_t n = moment->network->base.n_inputs;
  gssize working = working_unit (moment);

  for (size_t i = 0; i < n; i++)
    {
      scene_add_node (builder, &(Node){ .id = item_id (ITEM_UNIT, 0, (gint64) i, 0),
                                        .box = ring_unit (ring, i, n),
                                        .fill = cells[i] > 0 ? theme->ink : theme->paper,
                                        .stroke = cells[i] != 0 ? theme->ink : theme->ghost });
      scene_add_label (builder, &(Label){ .text = symbol_indexed ("y", i + 1).text,
                                          .at = box_centre (ring_unit (ring, i, n)),
                                          .colour = cells[i] > 0 ? theme->paper : theme->ink,
                                          .optional = TRUE });
      for (size_t j = 0; j < i; j++)
        {
          double weight = hopfield_weights (moment->network, i)[j];
          gboolean works = (gssize) i == working || (gssize) j == working;
          Curve wire = { .id = item_id (ITEM_WIRE, 0, (gint64) i, (gint64) j),
                         .from = box_centre (ring_unit (ring, j, n)),
                         .to = box_centre (ring_unit (ring, i, n)),
                         .straight = TRUE,
                         .colour = weight == 0  ? theme->grid
                                   : weight > 0 ? theme->positive
                                                : theme->negative,
                         .line_width = 1 + 3 * fabs (weight) / (double) MAX (moment->network->n_stored, 2),
                         .dashed = weight < 0,
                         .halo = works && weight != 0 ? theme->highlight : (Colour){ 0 } };

          scene_add_curve (builder, &wire);
          if (is_wired (builder, moment))
            hopfield_add_wire_weight (builder, moment, cells, j, i, &wire);
        }
    }
}

static void
add_units_caption (SceneBuilder *builder, const MemoryMoment *moment, Box box, double width)
{
  const char *text = _ ("State");
  Colour colour = builder->theme->ink;

  if (moment->pattern >= 0)
    text = scene_printf (builder, _ ("Pattern “%s”"), memory_pattern_name (builder->snapshot, moment->pattern));
  else if (memory_shows_answer (builder, moment))
    {
      text = scene_printf (builder, _ ("Answer: %s"), memory_answer_text (builder->snapshot, moment));
      colour = moment->answer >= 0 ? builder->theme->good : builder->theme->bad;
    }
  memory_add_caption (builder, box, width, text, colour);
}

static void
add_units_footing (SceneBuilder *builder, const MemoryMoment *moment, Box box, double width)
{
  gssize unit = working_unit (moment);

  if (unit < 0)
    return;

  gboolean sums = moment->phase == HOPFIELD_SUM;
  const double *values =
      sums ? hopfield_nets (moment->network, moment->recall) : hopfield_states (moment->network, moment->recall);
  Quantity shown = { sums ? QUANTITY_NET : QUANTITY_OUTPUT,         0,           (int) unit, 0,
                     symbol_indexed (sums ? "net" : "y", unit + 1), values[unit] };

  scene_add_label (builder, &(Label){ .text = scene_printf (
                                          builder, "%s = %s%s", shown.name.text,
                                          sums || !moment->recall->flipped ? ""
                                          : shown.value > 0                ? "−1 → "
                                                                           : "1 → ",
                                          scene_answer (builder, shown.value, number_rounded (shown.value, 9).text)),
                                      .shows = shown,
                                      .at = { box_centre (box).x, box_bottom (box) + CAPTION_HEIGHT / 2 + 2 },
                                      .bold = TRUE,
                                      .max_width = width });
}

static void
add_units (SceneBuilder *builder, const MemoryMoment *moment, Box room, gboolean as_ring)
{
  size_t n = moment->network->base.n_inputs;
  g_autofree double *cells = shown_cells (moment);

  box_cut_top (&room, CAPTION_HEIGHT);
  box_cut_bottom (&room, CAPTION_HEIGHT);

  CellGrid grid = cell_grid_fit (builder, room, 44);
  double side = MIN (room.width, room.height);
  Box box = as_ring ? box_around (box_centre (room), side, side) : grid.box;
  if (as_ring)
    add_ring (builder, moment, box, cells);
  else
    cell_grid_add (builder, &grid, cells, ITEM_UNIT);

  for (size_t unit = 0; unit < n; unit++)
    {
      Box place = as_ring ? ring_unit (box, unit, n) : cell_grid_cell (&grid, unit);
      gboolean flipped = moment->recall != NULL && moment->recall->flipped;

      scene_add_target (builder, place, memory_neuron_hit (0, unit, symbol_indexed ("y", unit + 1).text));
      if ((gssize) unit == working_unit (moment))
        add_frame (builder, 0, box_inset (place, -1), flipped ? builder->theme->good : builder->theme->delta, FALSE);
      else if (memory_is_selected (builder, 0, unit))
        add_frame (builder, 1, box_inset (place, -1), builder->theme->delta, TRUE);
    }
  add_units_caption (builder, moment, box, room.width);
  add_units_footing (builder, moment, box, room.width);
}

static void
add_matrix_image (SceneBuilder *builder, const MemoryNetwork *network, Box box, double strength)
{
  size_t n = network->base.n_inputs, side = MIN (n, MAX_MATRIX_SIDE);
  double largest = (double) MAX (network->n_stored, 2);
  g_autofree Colour *cells = g_new (Colour, side * side);

  for (size_t row = 0; row < side; row++)
    for (size_t column = 0; column < side; column++)
      {
        int weight = hopfield_weights (network, row * n / side)[column * n / side];

        cells[row * side + column] = theme_signed (builder->theme, strength * weight / largest);
      }
  scene_add_image (
      builder,
      &(Image){ .id = item_id (ITEM_MATRIX, 0, 0, 0), .box = box, .n_columns = side, .n_rows = side, .cells = cells });
  scene_add_node (
      builder, &(Node){ .shape = SHAPE_BOX, .box = box, .stroke = builder->theme->ghost, .line_width = STROKE_FRAME });
}

static void
add_matrix_numbers (SceneBuilder *builder, const MemoryMoment *moment, const CellGrid *grid)
{
  size_t n = grid->n_columns;
  gboolean is_awaited = moment->pattern == (gssize) moment->network->n_stored; /* the class is to add it */

  for (size_t cell = 0; cell < n * n; cell++)
    {
      Box box = cell_grid_cell (grid, cell);
      Quantity weight = { moment->phase == MEMORY_STORE ? QUANTITY_NEW_WEIGHT : QUANTITY_WEIGHT,
                          0,
                          (int) (cell / n),
                          (int) (cell % n),
                          symbol_indexed_twice ("w", cell / n + 1, cell % n + 1),
                          is_awaited ? NAN : (double) hopfield_weights (moment->network, 0)[cell] };

      if (!box_overlaps (box, builder->visible))
        continue;
      scene_add_node (
          builder,
          &(Node){ .shape = SHAPE_BOX, .box = box, .stroke = builder->theme->grid, .line_width = STROKE_FRAME });
      if (!is_form (builder, moment) || cell / n == cell % n)
        scene_add_label (builder,
                         &(Label){ .text = scene_answer (builder, weight.value, number_rounded (weight.value, 9).text),
                                   .shows = weight,
                                   .at = box_centre (box),
                                   .size = grid->pitch > 70   ? TEXT_HUGE
                                           : grid->pitch > 44 ? TEXT_LARGE
                                                              : TEXT_NORMAL,
                                   .colour = cell / n == cell % n ? builder->theme->muted : builder->theme->ink });
    }
}

static void
add_matrix (SceneBuilder *builder, const MemoryMoment *moment, Box room)
{
  const Theme *theme = builder->theme;
  size_t n = moment->network->base.n_inputs;
  Selection selection = builder->view->selection;
  LegendEntry legend[] = { { _ ("cells agree"), theme->positive, KEY_FILLED, SHAPE_BOX },
                           { _ ("cells differ"), theme->negative, KEY_FILLED, SHAPE_BOX } };

  legend_add (builder, &room, legend, G_N_ELEMENTS (legend), 1);
  box_cut_top (&room, CAPTION_HEIGHT);

  double side = MAX (1, MIN (room.width, room.height));
  CellGrid grid = { box_around (box_centre (room), side, side), n * n, n, side / (double) n };
  NumberText widest = number_rounded (-(double) moment->network->patterns->n_patterns, 9);
  gboolean has_numbers = grid.pitch > text_width (widest.text, TEXT_NORMAL, FALSE) + 4;

  memory_add_caption (builder, grid.box, room.width, scene_printf (builder, _ ("Weights, %zu × %zu"), n, n),
                      theme->ink);

  add_matrix_image (builder, moment->network, grid.box, has_numbers ? 0.45 : 1);
  if (has_numbers)
    add_matrix_numbers (builder, moment, &grid);
  else if (moment->phase == PHASE_NONE)
    scene_add_label (builder, &(Label){ .text = _ ("All weights are 0."),
                                        .at = box_centre (grid.box),
                                        .colour = theme->muted,
                                        .max_width = side,
                                        .max_lines = 2,
                                        .optional = TRUE });
  scene_add_matrix_target (builder, grid.box, 0, n, n);

  if (working_unit (moment) >= 0)
    add_frame (builder, 2, (Box){ grid.box.x, cell_grid_cell (&grid, working_unit (moment) * n).y, side, grid.pitch },
               theme->ink, FALSE);
  if (selection.kind == SELECTED_EDGE && (size_t) selection.unit < n && (size_t) selection.input < n)
    add_frame (builder, 3, cell_grid_cell (&grid, selection.unit * n + selection.input), theme->ink, FALSE);
}

static void
build_network (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  const MemoryNetwork *network = moment.network;
  gboolean as_ring = network->base.n_inputs <= MAX_UNITS_IN_A_RING && builder->pipeline->grid_width == 0;
  Box area = builder->area,
      matrix =
          box_cut_right (&area, is_wired (builder, &moment) ? area.width * 0.38 : MIN (area.width * 0.45, area.height));
  g_autofree double *cells = shown_cells (&moment);

  memory_set_title (builder, &moment, &hopfield_learner);
  box_cut_right (&area, GAP);
  memory_add_cue (builder, &moment,
                  box_cut_left (&area, (area.width - GAP)
                                           * (is_wired (builder, &moment) ? 0.2
                                              : as_ring                   ? 0.28
                                                                          : 0.5)));
  box_cut_left (&area, GAP);
  add_units (builder, &moment, area, as_ring);
  if (is_wired (builder, &moment))
    hopfield_add_landscape (builder, &moment, cells, matrix);
  else
    add_matrix (builder, &moment, matrix);
}

/* Level from each value to the next, as nothing lies between two steps. */
static void
add_stairs (SceneBuilder *builder, const Axes *axes, const double *values, size_t count, Colour colour)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (Point));

  for (size_t i = 0; i < count; i++)
    if (i == 0 || i == count - 1 || values[i] != values[i - 1])
      {
        Point corners[] = { axes_place (axes, (double) i, values[i - (i > 0)]),
                            axes_place (axes, (double) i, values[i]) };

        g_array_append_vals (points, corners, 2);
      }
  scene_add_path (builder, &(Path){ .points = &g_array_index (points, Point, 0),
                                    .n_points = points->len,
                                    .stroke = colour,
                                    .line_width = STROKE_FOCUS });
  scene_add_node (builder, &(Node){ .id = item_id (ITEM_DOT, 0, 0, 0),
                                    .box = box_around (g_array_index (points, Point, points->len - 1), 9, 9),
                                    .fill = colour });
}

/* The pattern that @cells resemble most, as it is or as its negative, which has the same energy. */
static size_t
find_valley (const Patterns *patterns, const double *cells, gboolean *is_negative)
{
  size_t n = patterns->n_cells, nearest = patterns_find_nearest (patterns, cells);
  size_t most = patterns_count_matches (patterns, nearest, cells);

  *is_negative = FALSE;
  for (size_t pattern = 0; pattern < patterns->n_patterns; pattern++)
    {
      size_t opposed = n - patterns_count_matches (patterns, pattern, cells);

      if (opposed > most)
        most = opposed, nearest = pattern, *is_negative = TRUE;
    }
  return nearest;
}

static void
add_level (SceneBuilder *builder, const Axes *axes, double energy, size_t pattern, gboolean is_negative)
{
  Point from = axes_place (axes, 0, energy), to = { box_right (axes->box), from.y };
  double side = from.y < box_centre (axes->box).y ? 1 : -1;

  scene_add_curve (builder, &(Curve){ .from = from, .to = to, .colour = builder->theme->muted, .dashed = TRUE });
  scene_add_label (builder,
                   &(Label){ .text = scene_printf (builder, is_negative ? _ ("Negative of “%s”") : _ ("Pattern “%s”"),
                                                   memory_pattern_name (builder->snapshot, pattern)),
                             .at = { to.x - SPACE_TIGHT, to.y + side * TEXT_SMALL },
                             .align = ALIGN_RIGHT,
                             .size = TEXT_SMALL,
                             .colour = builder->theme->muted,
                             .max_width = axes->box.width / 2,
                             .optional = TRUE });
}

static void
build_energy (SceneBuilder *builder)
{
  MemoryMoment moment = memory_moment (builder->snapshot->now);
  size_t count = moment.n_history;

  if (count == 0)
    {
      scene_add_notice (builder, "E = ?");
      return;
    }

  double first = moment.history[0], last = moment.history[count - 1];
  const double *cells =
      memory_shows_answer (builder, &moment) ? hopfield_states (moment.network, moment.recall) : moment.cue;
  gboolean is_negative;
  size_t nearest = find_valley (moment.network->patterns, cells, &is_negative);
  double level = hopfield_pattern_energy (moment.network, nearest), low = MIN (last, level), high = MAX (first, level);
  double sweeps = MAX (moment.recall->round, 1), margin = MAX (1, (high - low) / 50);
  Axes axes = axes_add (
      builder, builder->area,
      (Axis){ .title = _ ("unit updates"), .high = sweeps * (double) moment.network->base.n_inputs, .whole = TRUE },
      (Axis){ .low = low - margin, .high = high + margin, .whole = TRUE, .rounds_out = TRUE, .has_grid = TRUE });

  scene_set_title (builder, _ ("Energy E = %s"), number_rounded (last, 9).text);
  scene_describe (builder, _ ("The energy was %1$s at the cue, and is now %2$s."), number_rounded (first, 9).text,
                  number_rounded (last, 9).text);
  add_level (builder, &axes, level, nearest, is_negative);
  add_stairs (builder, &axes, moment.history, count, builder->theme->delta);
}

static void
build_capacity (SceneBuilder *builder)
{
  const MemoryNetwork *network = memory_moment (builder->snapshot->now).network;
  size_t count = MIN (network->n_stored, MAX_CAPACITY_POINTS);
  double top = (double) MIN (network->patterns->n_patterns, MAX_CAPACITY_POINTS), held[MAX_CAPACITY_POINTS + 1] = { 0 };
  double most = MIN (top, 4);

  hopfield_count_held (network->patterns, count, held + 1);
  for (size_t i = 1; i <= count; i++)
    most = MAX (most, held[i]);

  Axes axes = axes_add (builder, builder->area, (Axis){ .title = _ ("patterns stored"), .high = top, .whole = TRUE },
                        (Axis){ .high = most + 0.5, .whole = TRUE, .has_grid = TRUE });
  scene_describe (builder, _ ("Patterns stored: %1$zu. Of those, stable: %2$zu."), count, (size_t) held[count]);
  add_stairs (builder, &axes, held, count + 1, builder->theme->good);
}

static const Plot energy_plot = { "energy", N_ ("Energy"), PANEL_ERROR, memory_suits_recall, build_energy };
static const Plot capacity_plot = { "capacity", N_ ("Stable patterns"), PANEL_ERROR, memory_suits_storing,
                                    build_capacity };

const NetworkPainter hopfield_painter = {
  .build = build_network,
  .plots = (const Plot *const[]){ &stored_patterns_plot, &energy_plot, &capacity_plot, NULL },
  .only_own_plots = TRUE,
};
