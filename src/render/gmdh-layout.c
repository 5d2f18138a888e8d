#include "gmdh-layout.h"

#define HEADING 22.0
#define CUT_GAP 22.0
#define DOT_PITCH 11.0
#define COUNT_LINE 16.0
#define KEY_HEIGHT 20.0
#define CAPTION 24.0 /* the room for a name under a node */
#define LANE_PITCH 15.0

#define LEAST_PITCH 21.0 /* of rows that hold their names */
#define GOOD_PITCH 25.0
#define FINE_PITCH 31.0 /* more losers get rows only while all have this much */
#define WIDEST_PITCH 90.0
#define WIDEST_MODEL_PITCH 110.0
#define LARGEST_NODE 46.0
#define LARGEST_MAP 70.0
#define USUAL_LOSER_ROWS 3
#define MOST_LOSER_ROWS 6

#define LEAST_GAP 50.0 /* for wires, before scores give up their room */
#define WIDEST_GAP 210.0
#define END_GAP_SHARE 1.5 /* the first gap and the newest have the most to show */
#define WORDS_WIDTH 56.0

GmdhStory
gmdh_story_to_show (const SceneBuilder *builder)
{
  GmdhStory story = gmdh_story_read (builder->snapshot, builder->view->selection);
  Growth *growth = &story.growth;

  if (!builder->view->asks || growth->is_model)
    return story;
  if (growth->phase == GMDH_SELECT)
    growth->done = growth->ends_phase ? 0 : growth->done - 1;
  else if (growth->phase == GMDH_DECIDE)
    {
      growth->phase = GMDH_FREEZE;
      growth->done = growth->stack->layers[growth->stack->n_layers - 1]->n_survivors;
    }
  else if (growth->phase == GMDH_SCORE && growth->ends_phase)
    {
      growth->ends_phase = FALSE;
      story.focus = story.has_selection ? story.focus : growth_current (growth);
    }
  return story;
}

ItemId
gmdh_item (const GmdhStory *story, guint group, Signal signal, int part)
{
  const char *name = signal.layer >= 0 ? polynomial_stack_neuron (story->growth.stack, signal)->name : "";
  const guint named = 1 << 23;

  return item_id (group, signal.layer, name[0] != '\0' ? g_str_hash (name) | named : (guint) signal.unit,
                  (gint64) story->output * 4 + part);
}

const char *
gmdh_layout_figure (const GmdhLayout *self, Signal neuron)
{
  SceneBuilder *builder = self->builder;
  const GmdhStory *story = &self->story;
  Fate fate = gmdh_layout_spot (self, neuron)->fate;
  gboolean is_asked =
      builder->view->asks && story->growth.phase == GMDH_SCORE && fate == FATE_SCORED
      && (story->growth.done == self->columns[neuron.layer].layer->n_neurons || signal_equal (neuron, story->focus));
  NumberText figure = { "" };

  if (is_asked || (builder->snapshot->is_probe && builder->view->asks))
    figure = (NumberText){ "?" };
  else if (builder->snapshot->is_probe)
    figure = number_rounded (gmdh_story_value (story, neuron), 4);
  else if (fate >= FATE_SCORED && !self->is_pruned)
    figure = gmdh_story_score (story, neuron);
  return scene_printf (builder, "%s", figure.text);
}

const char *
gmdh_layout_output_name (const GmdhLayout *self)
{
  const Pipeline *pipeline = self->story.pipeline;

  return pipeline->n_classes == 2 ? pipeline->targets[0].name
                                  : pipeline_output_name (pipeline, (size_t) self->story.output);
}

static double
input_pitch (const GmdhLayout *self)
{
  return fmin (self->inputs.height / (double) self->story.pipeline->n_features, WIDEST_MODEL_PITCH);
}

double
gmdh_layout_input_size (const GmdhLayout *self)
{
  return CLAMP (input_pitch (self) * 0.86, 3, 32);
}

Point
gmdh_layout_exit (const GmdhLayout *self, Signal signal)
{
  if (signal.layer == POLYNOMIAL_INPUTS)
    {
      double from_middle = signal.unit - ((double) self->story.pipeline->n_features - 1) / 2;

      return (Point){ box_right (self->inputs), box_centre (self->inputs).y + from_middle * input_pitch (self) };
    }

  const GmdhColumn *column = &self->columns[signal.layer];
  const Spot *spot = &column->spots[signal.unit];
  if (spot->kind != SPOT_ROW)
    return spot->at;
  return (Point){ spot->at.x + column->node_width / 2 + column->figure_width, spot->at.y };
}

/* What each column would get, were the width shared out evenly. */
static double
width_share (const GmdhLayout *self)
{
  return self->rows.width / (double) (self->n_columns + 1);
}

static void
size_nodes (const GmdhLayout *self, GmdhColumn *column, double pitch)
{
  double largest = fmin (self->has_maps ? LARGEST_MAP : LARGEST_NODE, width_share (self) / 2);
  double largest_text = width_share (self) > 170 || (self->is_pruned && !self->has_maps) ? TEXT_LARGE : TEXT_NORMAL;

  column->pitch = pitch;
  column->node_width = column->node_height = fmax (fmin (fmax (pitch * 0.78, fmin (pitch * 0.86, 28)), largest), 3);
  column->text_size = round (CLAMP (column->node_height * 0.56, TEXT_SMALL, largest_text));
}

static double
crowd_height (const GmdhLayout *self, size_t count)
{
  return count == 0 ? 0 : COUNT_LINE + 2 + DOT_PITCH * (count > 10 && self->rows.height > 300 ? 2 : 1);
}

/* The focus always has a row: the last one, if its rank earns it none. */
static void
choose_rows (const GmdhLayout *self, GmdhColumn *column, size_t n_rows)
{
  Signal focus = self->story.focus;
  gboolean takes_last = column == &self->columns[focus.layer] && (size_t) focus.unit >= n_rows;

  for (size_t rank = 0; rank < n_rows; rank++)
    column->spots[takes_last && rank + 1 == n_rows ? (size_t) focus.unit : rank].kind = SPOT_ROW;
  column->n_crowd = column->layer->n_candidates - n_rows;
}

static void
place_by_birth (const GmdhLayout *self, GmdhColumn *column)
{
  const PolynomialLayer *layer = column->layer;
  Box area = self->rows;
  size_t place = 0;

  if ((double) (layer->n_candidates + 1) / 2 * LEAST_PITCH > area.height)
    column->crowd = box_cut_bottom (&area, crowd_height (self, layer->n_candidates));

  size_t n_rows = (size_t) CLAMP (2 * area.height / LEAST_PITCH - 1, 1, (double) layer->n_neurons);
  gboolean interlocks = (double) n_rows * GOOD_PITCH > area.height;
  double step = fmin (area.height / (double) (n_rows + interlocks), WIDEST_PITCH);

  size_nodes (self, column, interlocks ? 2 * step * 0.94 : step);
  choose_rows (self, column, n_rows);
  column->stagger = interlocks;
  for (size_t i = 0; i < layer->n_neurons; i++)
    {
      Spot *spot = &column->spots[layer->birth_order[i]];

      if (spot->kind == SPOT_ROW)
        {
          spot->at.y = box_centre (area).y + ((double) place - (double) (n_rows - 1) / 2) * step;
          spot->is_behind = interlocks && place % 2 == 1;
          place++;
        }
    }
}

static size_t
count_loser_rows (const GmdhLayout *self, const PolynomialLayer *layer)
{
  size_t n_losers = layer->n_candidates - layer->n_survivors;
  double room = self->rows.height - CUT_GAP, n_survivors = (double) layer->n_survivors;

  if (n_losers <= 2 || (double) layer->n_candidates * GOOD_PITCH <= room)
    return MIN (n_losers, layer->n_neurons - layer->n_survivors);
  room -= crowd_height (self, n_losers);

  double count = fmax (fmin (room / GOOD_PITCH - n_survivors, USUAL_LOSER_ROWS), room / FINE_PITCH - n_survivors);
  return (size_t) CLAMP (count, 1, (double) MIN (MOST_LOSER_ROWS, n_losers - 2));
}

static void
place_by_rank (const GmdhLayout *self, GmdhColumn *column)
{
  const PolynomialLayer *layer = column->layer;
  gboolean has_losers = layer->n_neurons > layer->n_survivors
                        && !(self->builder->view->hides_ghosts && column->spots[layer->n_survivors].fate == FATE_DEAD);
  size_t n_rows = layer->n_survivors + (has_losers ? count_loser_rows (self, layer) : 0);

  if (has_losers)
    choose_rows (self, column, n_rows);

  double below = has_losers ? CUT_GAP + crowd_height (self, column->n_crowd) : 0;
  double pitch = CLAMP ((self->rows.height - below) / (double) n_rows, 0, WIDEST_PITCH);
  double y = box_centre (self->rows).y - (pitch * (double) n_rows + below) / 2;

  size_nodes (self, column, pitch);
  for (size_t rank = 0; rank < layer->n_neurons; rank++)
    {
      if (rank == layer->n_survivors && has_losers)
        {
          column->cut_y = y + CUT_GAP - 3;
          y += CUT_GAP;
        }
      if (rank < layer->n_survivors || column->spots[rank].kind == SPOT_ROW)
        {
          column->spots[rank].kind = SPOT_ROW;
          column->spots[rank].at.y = y + pitch / 2;
          y += pitch;
        }
    }
  column->crowd = (Box){ .y = y, .height = crowd_height (self, column->n_crowd) };
}

static gboolean
shows_graveyard (const GmdhLayout *self)
{
  const PolynomialStack *stack = self->story.growth.stack;
  size_t n_born = 0;

  for (size_t layer = 0; layer < stack->n_layers; layer++)
    n_born += stack->layers[layer]->n_candidates;
  return self->is_pruned && !self->builder->view->hides_ghosts && n_born > self->story.growth.ancestry->len;
}

/* The model spreads out, and all else sinks to the foot of its column. */
static void
place_model (const GmdhLayout *self, GmdhColumn *column, Box graveyard)
{
  size_t n_rows = 0, place = 0;

  for (size_t rank = 0; rank < column->layer->n_neurons; rank++)
    n_rows += column->spots[rank].fate >= FATE_ANCESTOR;

  double pitch = fmin (self->rows.height / (double) MAX (n_rows, 1), WIDEST_MODEL_PITCH);
  double caption = self->has_maps && pitch >= CAPTION + 20 ? CAPTION : 0;

  size_nodes (self, column, fmin (pitch, (pitch - caption) / 0.78));
  column->pitch = pitch;
  for (size_t rank = 0; rank < column->layer->n_neurons; rank++)
    if (column->spots[rank].fate >= FATE_ANCESTOR)
      {
        column->spots[rank].kind = SPOT_ROW;
        column->spots[rank].at.y = box_centre (self->rows).y + ((double) place++ - (double) (n_rows - 1) / 2) * pitch;
      }
  column->crowd = graveyard;
  column->n_crowd = graveyard.height > 0 ? column->layer->n_candidates - n_rows : 0;
}

static gboolean
has_room_for_captions (const GmdhColumn *column)
{
  return column->pitch >= column->node_height + column->text_size * TEXT_LINE + 3;
}

static void
place_names (const GmdhLayout *self, GmdhColumn *column, double widest, gboolean has_figures)
{
  double line = column->text_size * TEXT_LINE;

  if (!self->has_maps && column->node_height >= 17 && widest + 10 <= 0.8 * width_share (self))
    {
      column->names = NAMES_INSIDE;
      column->node_width = fmax (column->node_height, widest + 10);
    }
  else if (!has_figures && has_room_for_captions (column) && widest < width_share (self))
    column->names = NAMES_UNDER_NODE;
  else
    column->names = has_figures && column->pitch >= 2 * line + 4 ? NAMES_OVER_FIGURE : NAMES_BEFORE_FIGURE;
}

/* Candidates that have no score yet keep room for it, so that nothing moves when it comes. */
static void
measure_text (const GmdhLayout *self, GmdhColumn *column, int layer)
{
  const size_t most_measured = 40;
  double names = 0, figures = 0;
  size_t n_measured = 0;

  for (Signal at = { layer, 0 }; at.unit < (int) column->layer->n_neurons && n_measured < most_measured; at.unit++)
    if (column->spots[at.unit].kind == SPOT_ROW)
      {
        NumberText score = gmdh_story_score (&self->story, at);

        if (column->spots[at.unit].fate != FATE_DEAD)
          names = fmax (names, text_width (gmdh_story_name (&self->story, at).text, column->text_size, TRUE));
        if (!self->is_pruned || self->builder->snapshot->is_probe)
          figures = fmax (figures, text_width (self->is_pruned ? gmdh_layout_figure (self, at) : score.text,
                                               column->text_size, TRUE));
        n_measured++;
      }
  place_names (self, column, names, figures > 0);
  if (column->names == NAMES_BEFORE_FIGURE)
    column->name_width = names + (figures > 0 ? 6 : 0);

  double text = column->name_width + fmax (figures, column->names == NAMES_OVER_FIGURE ? names : 0);
  column->figure_width = text > 0 ? text + 13 : 0;
  column->stagger *= column->node_width + column->figure_width + 4;
}

static double
gap_share (const GmdhLayout *self, size_t index)
{
  gboolean is_end = index == 0 || (index + 1 == self->n_columns && !self->is_pruned);

  return is_end ? fmax (END_GAP_SHARE, (double) self->n_columns / 4.5) : 1;
}

/* Returns the width of a gap of share 1, after the oldest columns have given up their figures as needed. */
static double
share_out_width (GmdhLayout *self, size_t n_columns, double width)
{
  double shares = self->is_pruned ? 0.5 : 0;

  for (size_t i = 0; i < n_columns; i++)
    {
      shares += gap_share (self, i);
      width -= self->columns[i].node_width + self->columns[i].figure_width;
    }
  for (size_t i = 0; i + 1 < n_columns && width < shares * LEAST_GAP; i++)
    {
      width += self->columns[i].figure_width;
      self->columns[i].figure_width = 0;
      if (self->columns[i].names != NAMES_INSIDE && has_room_for_captions (&self->columns[i]))
        self->columns[i].names = NAMES_UNDER_NODE;
    }

  double gap = CLAMP (width / shares, 0, WIDEST_GAP);
  self->inputs.x += fmax (width - gap * shares, 0) / 2;
  return gap;
}

static void
place_columns (GmdhLayout *self)
{
  size_t n_standing = self->is_pruned ? self->story.growth.stack->n_kept : self->n_columns;
  const GmdhColumn *last = &self->columns[n_standing - 1];
  double tail = self->is_pruned ? self->output.width : fmax (last->stagger, fmin (WORDS_WIDTH, self->rows.width / 10));
  double gap = share_out_width (self, n_standing, self->rows.width - tail - 2), x = box_right (self->inputs);

  for (size_t i = 0; i < n_standing; i++)
    {
      GmdhColumn *column = &self->columns[i];

      column->gap = gap * gap_share (self, i);
      x += column->gap;
      column->x = x + column->node_width / 2;
      column->room = gap + column->node_width + (i > 0 ? fmin (column->figure_width, column[-1].figure_width) : 0) - 8;
      x += column->node_width + column->figure_width;
    }
  self->output.x = x + gap / 2;

  /* A dropped layer lies under the output. */
  if (n_standing < self->n_columns)
    {
      self->columns[n_standing].room = fmin (self->output.width, last->room);
      self->columns[n_standing].x =
          fmax (box_centre (self->output).x, last->x + last->room / 2 + 8 + self->columns[n_standing].room / 2);
    }
  for (GmdhColumn *column = self->columns; column < self->columns + self->n_columns; column++)
    column->room = fmax (fmin (column->room, 2 * (box_right (self->rows) - column->x)), 0);
}

static void
place_crowd (const GmdhLayout *self, GmdhColumn *column)
{
  size_t across = (size_t) CLAMP (column->room / DOT_PITCH, 1, 10), place = 0;
  size_t n_lines = (size_t) fmax ((column->crowd.height - COUNT_LINE) / DOT_PITCH, 0);
  size_t n_dots = MIN (across * n_lines, column->n_crowd);

  column->crowd.width = column->room;
  column->crowd.x = column->x + column->stagger / 2 - column->room / 2;
  for (Spot *spot = column->spots; spot < column->spots + column->layer->n_neurons; spot++)
    if (spot->kind == SPOT_ROW)
      spot->at.x = column->x + (spot->is_behind ? column->stagger : 0);
    else if (place < n_dots)
      {
        size_t line = place / across;
        double from_middle = (double) (place % across) - (double) (MIN (across, n_dots) - 1) / 2;

        spot->kind = SPOT_DOT;
        spot->at = (Point){ box_centre (column->crowd).x + from_middle * DOT_PITCH,
                            column->crowd.y + 2 + ((double) line + 0.5) * DOT_PITCH };
        place++;
      }
    else
      spot->at = box_centre (column->crowd);
}

/* The lanes keep close above the neurons. */
static void
lower_lanes (GmdhLayout *self)
{
  double top = box_bottom (self->rows);

  for (const GmdhColumn *column = self->columns; column < self->columns + self->n_columns; column++)
    for (const Spot *spot = column->spots; spot < column->spots + column->layer->n_neurons; spot++)
      if (spot->kind == SPOT_ROW)
        top = fmin (top, spot->at.y - column->node_height / 2);
  self->lanes.y = fmax (self->lanes.y, top - self->lanes.height - LANE_PITCH);
}

static void
read_fates (GmdhLayout *self)
{
  const Growth *growth = &self->story.growth;

  self->columns = g_new0 (GmdhColumn, self->n_columns);
  for (Signal at = { 0 }; at.layer < (int) self->n_columns; at.layer++)
    {
      GmdhColumn *column = &self->columns[at.layer];

      column->layer = growth->stack->layers[at.layer];
      column->spots = g_new0 (Spot, column->layer->n_neurons);
      column->cut_y = NAN;
      for (at.unit = 0; at.unit < (int) column->layer->n_neurons; at.unit++)
        column->spots[at.unit].fate = growth_fate (growth, at);
    }

  g_autoptr (GArray) ancestry = polynomial_stack_ancestry (growth->stack, self->story.focus);
  for (guint i = 0; i < ancestry->len; i++)
    {
      Signal lit = g_array_index (ancestry, Signal, i);

      self->columns[lit.layer].spots[lit.unit].is_lit = TRUE;
    }
}

static gboolean
needs_lanes (const GmdhLayout *self)
{
  const Growth *growth = &self->story.growth;

  for (guint i = 0; self->is_pruned && i < growth->ancestry->len; i++)
    {
      Signal at = g_array_index (growth->ancestry, Signal, i);
      const PolynomialInput *inputs = polynomial_stack_neuron (growth->stack, at)->inputs;

      if (at.layer > 0 && MIN (inputs[0].signal.layer, inputs[1].signal.layer) == POLYNOMIAL_INPUTS)
        return TRUE;
    }
  return !self->is_pruned && growth->reuses_inputs && self->n_columns > 1;
}

static double
measure_inputs (const GmdhLayout *self, double most)
{
  const size_t most_measured = 64;
  const Pipeline *pipeline = self->story.pipeline;
  double size = gmdh_layout_input_size (self), widest = 0;

  for (size_t i = 0; i < pipeline->n_features; i += pipeline->n_features / most_measured + 1)
    widest = fmax (widest, text_width (pipeline->features[i].name, size > 28 ? 15 : TEXT_NORMAL, TRUE));
  widest += self->builder->snapshot->is_probe ? 64 : 0;
  return fmin (widest + (size < 22 ? 56 : 8 + size), most);
}

static void
divide_area (GmdhLayout *self, Box area, Box *graveyard)
{
  const Pipeline *pipeline = self->story.pipeline;

  self->heading_y = box_cut_top (&area, HEADING).y + HEADING / 2 - 3;
  if (shows_graveyard (self))
    self->key = box_cut_bottom (&area, KEY_HEIGHT);
  self->inputs = area;
  if (shows_graveyard (self))
    *graveyard = box_cut_bottom (&area, COUNT_LINE + 2
                                            + DOT_PITCH
                                                  * (area.height > 370   ? 3
                                                     : area.height > 260 ? 2
                                                                         : 1));
  if (pipeline->n_features <= 12)
    self->inputs = area;
  if (self->is_pruned && self->has_maps)
    box_cut_bottom (&area, CAPTION / 2);
  self->inputs.width = measure_inputs (self, area.width
                                                 * (self->n_columns > 6   ? 0.19
                                                    : self->n_columns > 2 ? 0.25
                                                                          : 0.3));
  box_cut_left (&area, self->inputs.width);
  if (needs_lanes (self))
    self->lanes = box_cut_top (&area, LANE_PITCH * (double) MIN (pipeline->n_features, 2));
  self->rows = area;

  double name = text_width (gmdh_layout_output_name (self), TEXT_LARGE, TRUE);
  self->output = area;
  self->output.width = fmin (fmax (name + 18, 80), area.width / 5);
}

GmdhLayout
gmdh_layout_make (SceneBuilder *builder, Box area, gboolean has_maps)
{
  GmdhLayout self = { builder, gmdh_story_to_show (builder), .has_maps = has_maps };
  const Growth *growth = &self.story.growth;
  Box graveyard = { 0 };

  self.n_columns = growth->stack->n_layers;
  self.is_ranked = growth->phase > GMDH_SCORE || (growth->phase == GMDH_SCORE && growth->ends_phase);
  self.is_pruned = growth->phase == GMDH_PRUNE;
  divide_area (&self, area, &graveyard);
  if (self.n_columns == 0)
    {
      self.inputs.x += self.rows.width / 6;
      return self;
    }

  read_fates (&self);
  for (size_t i = 0; i < self.n_columns; i++)
    {
      gboolean is_ranked = self.is_ranked || i + 1 < self.n_columns;

      if (self.is_pruned)
        place_model (&self, &self.columns[i], graveyard);
      else
        (is_ranked ? place_by_rank : place_by_birth) (&self, &self.columns[i]);
      measure_text (&self, &self.columns[i], (int) i);
    }
  place_columns (&self);
  lower_lanes (&self);
  for (size_t i = 0; i < self.n_columns; i++)
    place_crowd (&self, &self.columns[i]);
  return self;
}

void
gmdh_layout_clear (GmdhLayout *self)
{
  for (size_t i = 0; i < self->n_columns; i++)
    g_free (self->columns[i].spots);
  g_free (self->columns);
  gmdh_story_clear (&self->story);
}
