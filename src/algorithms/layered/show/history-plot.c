/* How one neuron's weights have moved since the start. */
#include "algorithms/layered/show/layered-picture.h"
#include "explain/symbols.h"

#include <math.h>

#define MOST_NAMED 6
#define MOST_FAINT 32

/* The index in a history row of the selected weight, or −1. */
static gssize
selected_weight (const UnitHistory *history, Selection selection)
{
  if (selection.kind != SELECTED_EDGE || (size_t) selection.layer != history->layer
      || (size_t) selection.unit != history->unit)
    return -1;
  return selection.input == EDIT_BIAS ? (gssize) history->width - 1 : selection.input;
}

/* The selected weight and the bias always get a name, then the first weights. */
static gboolean
is_named (const UnitHistory *history, size_t index, gssize selected)
{
  return history->width <= MOST_NAMED || (gssize) index == selected || index + 1 == history->width
         || (index < MOST_NAMED - 2 && selected < 0);
}

static Point
add_line (SceneBuilder *builder, const Axes *axes, size_t index, size_t n_points, Path look)
{
  const UnitHistory *history = &builder->snapshot->history;
  g_autofree Point *points = g_new (Point, n_points);

  for (size_t i = 0; i < n_points; i++)
    points[i] = axes_place (axes, history->epochs[i], history->weights[i * history->width + index]);
  look.depth = DEPTH_WIRES;
  look.points = points;
  look.n_points = n_points;
  scene_clip (builder, &(Box){ axes->box.x - SPACE_HAIR, axes->box.y - SPACE_HAIR, axes->box.width + 2 * SPACE_HAIR,
                               axes->box.height + 2 * SPACE_HAIR });
  scene_add_path (builder, &look);
  scene_clip (builder, NULL);
  return points[n_points - 1];
}

static Axes
add_axes (SceneBuilder *builder, Box area, size_t n_points, gssize selected)
{
  const UnitHistory *history = &builder->snapshot->history;
  Axis x = { _ ("epoch"), 0, fmax (history->epochs[n_points - 1], 1), .whole = TRUE, .rounds_out = TRUE };
  Axis y = { NULL, 0, 0, .rounds_out = TRUE, .has_grid = TRUE };

  for (size_t index = 0; index < history->width; index++)
    for (size_t i = 0; (index < MOST_FAINT || is_named (history, index, selected)) && i < n_points; i++)
      axis_include (&y, history->weights[i * history->width + index]);
  return axes_add (builder, area, x, y);
}

static void
add_chart (SceneBuilder *builder, const Network *network)
{
  const UnitHistory *history = &builder->snapshot->history;
  gssize selected = selected_weight (history, builder->view->selection);
  size_t n_points = history->n_points, n_named = 0;
  size_t named[MOST_NAMED];
  LegendEntry entries[MOST_NAMED];
  Box area = builder->area;
  Axes axes;

  for (size_t i = 0; i < history->width; i++)
    if (is_named (history, i, selected))
      {
        Symbol name = symbol_for_weight (network, (int) history->layer, history->unit,
                                         i + 1 < history->width ? (int) i : EDIT_BIAS);

        entries[n_named] = (LegendEntry){ scene_printf (builder, "%s", name.text), builder->theme->classes[n_named + 1],
                                          KEY_FILLED, (Shape) n_named };
        named[n_named++] = i;
      }
  legend_add (builder, &area, entries, n_named, area.height > 200 ? 2 : 1);
  axes = add_axes (builder, area, n_points, selected);
  for (size_t i = 0; i < MIN (history->width, MOST_FAINT); i++)
    if (!is_named (history, i, selected))
      add_line (builder, &axes, i, n_points, (Path){ .stroke = builder->theme->ghost, .line_width = 0.8 });
  for (size_t i = 0; i < n_named; i++)
    {
      Point end = add_line (
          builder, &axes, named[i], n_points,
          (Path){ .stroke = entries[i].colour, .line_width = (gssize) named[i] == selected ? 3.6 : STROKE_FIRM });

      if (box_has_point (box_inset (axes.box, -1), end))
        scene_add_node (builder, &(Node){ .id = item_id (GROUP_WEIGHT, 0, 0, (gint64) i),
                                          .shape = entries[i].shape,
                                          .box = box_around (end, 10, 10),
                                          .fill = entries[i].colour,
                                          .stroke = builder->theme->paper,
                                          .line_width = STROKE_FRAME });
    }
}

static void
build_history (SceneBuilder *builder)
{
  const UnitHistory *history = &builder->snapshot->history;
  const Network *network = builder->snapshot->now->network;

  if (history->n_points == 0)
    {
      scene_add_notice (builder, _ ("The weights' history appears after the next step."));
      return;
    }
  /* Translators: %s is a neuron's name, such as h₁. */
  scene_set_title (builder, _ ("Weights of %s"), symbol_for_unit (network, (int) history->layer, history->unit).text);
  scene_describe (builder, _ ("The weights and the bias of neuron %s, from the start of training to this step."),
                  symbol_for_unit (network, (int) history->layer, history->unit).text);
  add_chart (builder, network);
}

static Suitability
history_suits (const Snapshot *snapshot, const View *view)
{
  if (snapshot_is_still (snapshot))
    return SUITS_NOT;
  return view->selection.kind != SELECTED_NOTHING ? SUITS_BEST : SUITS_ON_REQUEST;
}

const Plot history_plot = { "weights",     N_ ("Weights over time"), PANEL_ERROR, history_suits,
                            build_history, SNAPSHOT_HISTORY };
