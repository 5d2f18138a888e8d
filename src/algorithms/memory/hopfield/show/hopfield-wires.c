#include "algorithms/memory/hopfield/show/hopfield-wires.h"

#include "algorithms/memory/hopfield/hopfield.h"
#include "algorithms/memory/show/memory-explainers.h"
#include "core/number-text.h"
#include "render/plots/axes.h"

#include <math.h>

#define BALL_SIZE 20.0
#define DOT_SIZE 8.0

enum
{
  ITEM_BALL = MEMORY_OWN_ITEMS + 10,
};

/* Whether recall is under way, and the class is asked for neither a state nor the energy. */
static gboolean
knows_energy (const MemoryMoment *moment)
{
  return moment->n_history > 0
         && (moment->phase != HOPFIELD_SET
             || !isnan (
                 hopfield_states (moment->network, moment->recall)[hopfield_unit (moment->network, moment->recall)]));
}

void
hopfield_add_wire_weight (SceneBuilder *builder, const MemoryMoment *moment, const double *cells, size_t unit,
                          size_t other, const Curve *wire)
{
  gboolean is_awaited = moment->pattern == (gssize) moment->network->n_stored; /* the class is to add it */
  Quantity weight = { moment->phase == MEMORY_STORE ? QUANTITY_NEW_WEIGHT : QUANTITY_WEIGHT,
                      0,
                      (int) unit,
                      (int) other,
                      symbol_indexed_twice ("w", unit + 1, other + 1),
                      is_awaited ? NAN : (double) hopfield_weights (moment->network, unit)[other] };
  gboolean is_strained = knows_energy (moment) && weight.value * cells[unit] * cells[other] < 0;
  gboolean crosses = 2 * (other - unit) == moment->network->base.n_inputs;
  const char *text = scene_answer (builder, weight.value, number_rounded (weight.value, 9).text);

  scene_add_label (builder, &(Label){ .text = is_strained ? scene_printf (builder, "%s ✗", text) : text,
                                      .shows = weight,
                                      .at = curve_point (wire, crosses ? 0.33 : 0.5),
                                      .bold = TRUE,
                                      .colour = is_strained ? builder->theme->bad : builder->theme->ink,
                                      .plate = builder->theme->paper,
                                      .optional = TRUE });
  scene_add_curve_target (
      builder, wire, (Hit){ HIT_SELECTION, { SELECTED_EDGE, 0, (int) unit, (int) other }, .tip = weight.name.text });
}

/* A state has a bit for each unit that differs from the first pattern. Returns how many those are, and its energy. */
static Point
measure_state (const MemoryNetwork *network, guint state)
{
  const gint8 *first = patterns_row (network->patterns, 0);
  Point point = { 0, 0 };

  for (size_t i = 0; i < network->base.n_inputs; i++)
    {
      point.x += state >> i & 1;
      for (size_t j = 0; j < i; j++)
        point.y -= hopfield_weights (network, i)[j] * first[i] * first[j] * ((state >> i ^ state >> j) & 1 ? -1 : 1);
    }
  return point;
}

static Point
place_state (const MemoryNetwork *network, const Axes *axes, guint state)
{
  Point point = measure_state (network, state);

  return axes_place (axes, point.x, point.y);
}

static void
add_states (SceneBuilder *builder, const MemoryNetwork *network, const Axes *axes)
{
  for (guint state = 0; state < 1u << network->base.n_inputs; state++)
    {
      Point place = place_state (network, axes, state);

      for (size_t unit = 0; unit < network->base.n_inputs; unit++)
        if (state >> unit & 1)
          scene_add_curve (builder, &(Curve){ .from = place,
                                              .to = place_state (network, axes, state ^ 1u << unit),
                                              .straight = TRUE,
                                              .colour = builder->theme->ghost,
                                              .line_width = STROKE_GUIDE });
      scene_add_node (builder, &(Node){ .box = box_around (place, DOT_SIZE, DOT_SIZE), .fill = builder->theme->muted });
    }
}

static void
add_ball (SceneBuilder *builder, const MemoryMoment *moment, const Axes *axes, const double *cells)
{
  const gint8 *first = patterns_row (moment->network->patterns, 0);
  const char *energy = scene_printf (builder, "E = %s", number_rounded (moment->recall->energy, 9).text);
  guint state = 0;
  Point place;

  for (size_t i = 0; i < moment->network->base.n_inputs; i++)
    state |= (guint) (cells[i] != first[i]) << i;
  place = place_state (moment->network, axes, state);
  scene_add_node (builder, &(Node){ .id = item_id (ITEM_BALL, 0, 0, 0),
                                    .box = box_around (place, BALL_SIZE, BALL_SIZE),
                                    .fill = builder->theme->delta,
                                    .halo = builder->theme->highlight });
  scene_reserve (builder, box_around (place, BALL_SIZE + SPACE_SNUG, BALL_SIZE + SPACE_SNUG));
  scene_add_label_near (
      builder, (Label){ .text = energy, .bold = TRUE, .colour = builder->theme->delta, .plate = builder->theme->paper },
      place, axes->box);
}

void
hopfield_add_landscape (SceneBuilder *builder, const MemoryMoment *moment, const double *cells, Box room)
{
  const MemoryNetwork *network = moment->network;
  size_t n = network->base.n_inputs;
  const LegendEntry keys[] = { { _ ("a state"), builder->theme->muted, KEY_FILLED, SHAPE_CIRCLE },
                               { _ ("one flip"), builder->theme->ghost, KEY_LINE },
                               { _ ("strained wire"), builder->theme->bad, KEY_HOLLOW, SHAPE_CROSS } };
  Axis distance = { scene_printf (builder, _ ("cells unlike “%s”"), memory_pattern_name (builder->snapshot, 0)), -0.4,
                    (double) n + 0.4, .whole = TRUE };
  Axis energy = { "E", -1, 1, .whole = TRUE, .has_grid = TRUE };
  Axes axes;

  legend_add (builder, &room, keys, G_N_ELEMENTS (keys), 2);
  box_cut_top (&room, CAPTION_HEIGHT);
  memory_add_caption (builder, room, room.width, _ ("Energy of every state"), builder->theme->ink);
  for (guint state = 0; state < 1u << n; state++)
    axis_include (&energy, measure_state (network, state).y);
  axis_pad (&energy, 0.12);
  axes = axes_add (builder, room, distance, energy);
  add_states (builder, network, &axes);
  if (knows_energy (moment))
    add_ball (builder, moment, &axes, cells);
}
