/* A layer's candidates as a table of all pairs of its signals, whose names stand on the diagonal. */
#include "algorithms/gmdh/show/gmdh-parts.h"

/* Up to this many signals, each pair is a node; beyond the second, several pairs share a cell. */
#define MOST_FOR_NODES 20
#define MOST_CELLS 200

#define LARGEST_CELL 56.0

typedef struct
{
  SceneBuilder *builder;
  const GmdhStory *story;
  const PolynomialLayer *layer; /* NULL before the first */
  int depth;
  size_t n_neurons; /* of the signals; the rest are inputs */
  size_t n_signals;
  Box box; /* the cells above the diagonal */
} Pairs;

static Signal
signal_at (const Pairs *self, size_t index)
{
  return index < self->n_neurons ? (Signal){ self->depth - 1, (int) index }
                                 : (Signal){ POLYNOMIAL_INPUTS, (int) (index - self->n_neurons) };
}

/* The row and the column of a candidate. */
static void
find_cell (const Pairs *self, size_t rank, size_t *row, size_t *column)
{
  size_t indices[2];

  for (size_t i = 0; i < 2; i++)
    {
      Signal signal = self->layer->neurons[rank].inputs[i].signal;

      indices[i] = (size_t) signal.unit + (signal.layer == POLYNOMIAL_INPUTS ? self->n_neurons : 0);
    }
  *row = MIN (indices[0], indices[1]);
  *column = MAX (indices[0], indices[1]);
}

static Box
cell_box (const Pairs *self, size_t row, size_t column)
{
  double pitch = self->box.width / (double) (self->n_signals - 1);

  return (Box){ self->box.x + ((double) column - 1) * pitch, self->box.y + (double) row * pitch, pitch, pitch };
}

static Fate
fate_of (const Pairs *self, size_t rank)
{
  return growth_fate (&self->story->growth, (Signal){ self->depth, (int) rank });
}

static gboolean
has_died (Fate fate)
{
  return fate == FATE_DIES || fate == FATE_DEAD;
}

static Colour
cell_colour (const Theme *theme, Fate fate)
{
  if (fate == FATE_UNBORN)
    return colour_mix (theme->paper, theme->grid, 0.5);
  return colour_mix (theme->paper, gmdh_fate_colour (theme, fate),
                     has_died (fate)        ? 0.14
                     : fate < FATE_SURVIVES ? 0.5
                                            : 0.85);
}

static void
add_candidate (const Pairs *self, size_t rank)
{
  SceneBuilder *builder = self->builder;
  Signal neuron = { self->depth, (int) rank };
  Fate fate = fate_of (self, rank);
  gboolean is_focus = signal_equal (neuron, self->story->focus);
  size_t row, column;

  find_cell (self, rank, &row, &column);

  Box cell = cell_box (self, row, column);
  Node node = { .id = gmdh_item (self->story, GMDH_BODY, neuron, 0),
                .delay = self->story->growth.ends_phase ? 0.6 * (double) row / (double) self->n_signals : 0,
                .box = box_around (box_centre (cell), fmax (cell.width * 0.8, 5), fmax (cell.width * 0.8, 5)),
                .fill = cell_colour (builder->theme, fate),
                .stroke = is_focus ? builder->theme->ink : (Colour){ 0 },
                .line_width = STROKE_GUIDE,
                .halo = is_focus ? builder->theme->highlight : (Colour){ 0 } };

  if (fate == FATE_UNBORN
      || (self->n_signals > MOST_FOR_NODES && !is_focus && (fate < FATE_SURVIVES || has_died (fate))))
    return;
  scene_add_node (builder, &node);
  if (has_died (fate))
    scene_add_node (builder, &(Node){ gmdh_item (self->story, GMDH_CROSS, neuron, 0), .delay = node.delay,
                                      .shape = SHAPE_CROSS, .box = box_inset (node.box, node.box.width * 0.3),
                                      .stroke = gmdh_fate_colour (builder->theme, fate) });
  if (!has_died (fate) && node.box.width > 34)
    scene_add_label (builder, &(Label){ .text = gmdh_story_pair (self->story, neuron).text,
                                        .at = box_centre (cell),
                                        .size = TEXT_FIGURE,
                                        .colour = fate < FATE_SURVIVES ? builder->theme->ink : builder->theme->paper,
                                        .optional = TRUE });
  scene_add_target (builder, cell, gmdh_hit (builder, self->story, neuron));
}

static void
add_empty_places (const Pairs *self)
{
  for (size_t column = 1; column < self->n_signals; column++)
    for (size_t row = 0; row < column; row++)
      {
        Box cell = cell_box (self, row, column);

        scene_add_node (self->builder, &(Node){ .depth = DEPTH_BACK,
                                                .box = box_inset (cell, cell.width * 0.1),
                                                .fill = cell_colour (self->builder->theme, FATE_UNBORN) });
      }
}

/* The worst candidate's fate is that of all the crowd, the forgotten ones too. A chequer shows the cells. */
static void
add_crowd (const Pairs *self)
{
  const Theme *theme = self->builder->theme;
  size_t side = MIN (self->n_signals - 1, MOST_CELLS);
  gboolean is_even =
      self->layer != NULL && (self->story->growth.ends_phase || self->story->growth.phase > GMDH_POPULATE);
  Colour colour = cell_colour (theme, is_even ? fate_of (self, self->layer->n_neurons - 1) : FATE_UNBORN);
  g_autofree Colour *cells = g_new (Colour, side * side);

  for (size_t i = 0; i < side * side; i++)
    cells[i] = i % side < i / side ? theme->paper : colour_mix (colour, theme->paper, (i % side + i / side) % 2 * 0.35);
  scene_add_image (self->builder, &(Image){ item_id (GMDH_MAP, 0, 0, 0), .box = self->box, .n_columns = side,
                                            .n_rows = side, .cells = cells });
}

static void
add_names (const Pairs *self)
{
  for (size_t i = 0; i < self->n_signals; i++)
    {
      Box cell = cell_box (self, i, i);

      scene_add_label (self->builder, &(Label){ .text = gmdh_story_name (self->story, signal_at (self, i)).text,
                                                .at = { box_right (cell) - cell.width * 0.15 - 1, box_centre (cell).y },
                                                .align = ALIGN_RIGHT,
                                                .size = CLAMP (floor (cell.width * 0.55), TEXT_SMALL, TEXT_LARGE),
                                                .optional = TRUE });
    }
}

static Pairs
pairs_read (SceneBuilder *builder, const GmdhStory *story)
{
  const PolynomialStack *stack = story->growth.stack;
  Pairs self = { builder, story, .depth = stack->n_layers > 0 ? story->focus.layer : 0 };

  self.layer = stack->n_layers > 0 ? stack->layers[self.depth] : NULL;
  self.n_neurons = self.depth > 0 ? stack->layers[self.depth - 1]->n_survivors : 0;
  self.n_signals = self.n_neurons + (self.depth == 0 || story->growth.reuses_inputs ? story->pipeline->n_features : 0);
  return self;
}

static void
build_pairs (SceneBuilder *builder)
{
  g_auto (GmdhStory) story = gmdh_story_read (builder->snapshot, builder->view->selection);
  Pairs self = pairs_read (builder, &story);
  size_t n_pairs = self.n_signals * (self.n_signals - 1) / 2;
  Box area = builder->area;

  if (self.n_signals < 2)
    {
      scene_add_notice (builder, _ ("One signal makes no pair, so it feeds a neuron alone."));
      return;
    }
  if (self.layer != NULL && !builder->snapshot->is_question)
    scene_set_title (builder, _ ("Layer %1$lu · %2$s"), (unsigned long) self.depth + 1,
                     scene_printf (builder, ngettext ("%zu pair", "%zu pairs", n_pairs), n_pairs));
  scene_describe (builder, _ ("A table with a cell for every pair of signals. Each pair gets one candidate neuron."));
  box_cut_left (&area, 22);
  area = box_inset (area, TEXT_SMALL / 2);

  double n = (double) self.n_signals, pitch = fmin (fmin (area.width / (n - 0.7), area.height / n), LARGEST_CELL);
  self.box = box_around (box_centre (area), pitch * (n - 1), pitch * (n - 1));
  self.box.y -= pitch / 2;
  (self.n_signals <= MOST_FOR_NODES ? add_empty_places : add_crowd) (&self);
  for (size_t rank = 0; self.layer != NULL && rank < self.layer->n_neurons; rank++)
    add_candidate (&self, rank);
  add_names (&self);
}

static Suitability
pairs_suit (const Snapshot *snapshot, const View *view)
{
  g_auto (Growth) growth = growth_read (snapshot->now, view->selection.output);

  if (growth.is_model)
    return SUITS_NOT;
  return growth.phase < GMDH_FIT && snapshot->setup->dataset->pipeline->n_columns > 2 ? SUITS_THIS_STEP
                                                                                      : SUITS_ON_REQUEST;
}

const Plot gmdh_pairs_plot = { "pairs", N_ ("Table of pairs"), PANEL_PLOT, pairs_suit, build_pairs };
