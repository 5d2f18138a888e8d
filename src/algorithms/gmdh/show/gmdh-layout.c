#include "algorithms/gmdh/show/gmdh-layout.h"

#include "render/plots/plane.h"

#define HEADING 22.0
#define KEY_HEIGHT 22.0
#define LANE_PITCH 15.0
#define MOST_LANES 3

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
  gboolean is_probe = self->builder->snapshot->is_probe;

  if (!is_probe && (gmdh_layout_spot (self, neuron)->fate < FATE_SCORED || self->is_pruned))
    return "";

  double value = gmdh_story_figure (&self->story, neuron).value;

  return scene_answer (self->builder, value, (is_probe ? number_rounded (value, 4) : gmdh_error_text (value)).text);
}

const char *
gmdh_layout_output_name (const GmdhLayout *self)
{
  const Pipeline *pipeline = self->story.pipeline;

  return pipeline->n_classes == 2
             ? pipeline->targets[0].name
             : input_label (self->builder, pipeline_output_name (pipeline, (size_t) self->story.output));
}

Point
gmdh_layout_exit (const GmdhLayout *self, Signal signal)
{
  if (signal.layer == POLYNOMIAL_INPUTS)
    return (Point){ box_right (self->input_spots[signal.unit].node),
                    box_centre (self->input_spots[signal.unit].node).y };

  const GmdhColumn *column = &self->columns[signal.layer];
  const GmdhSpot *spot = &column->spots[signal.unit];
  if (spot->kind != SPOT_ROW)
    return spot->at;
  return (Point){ spot->at.x + column->node_width / 2 + column->figure_width, spot->at.y };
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

/* The lanes keep close above the neurons. */
static void
lower_lanes (GmdhLayout *self)
{
  double top = box_bottom (self->rows);

  for (const GmdhColumn *column = self->columns; column < self->columns + self->n_columns; column++)
    for (const GmdhSpot *spot = column->spots; spot < column->spots + column->layer->n_neurons; spot++)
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
      column->spots = g_new0 (GmdhSpot, column->layer->n_neurons);
      column->cut_y = NAN;
      column->dot_pitch = GMDH_DOT_PITCH;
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

/* Of the width, at most. A tried input's values stand beside the names, and need room of their own. */
static double
inputs_share (const GmdhLayout *self)
{
  return (self->n_columns > 6   ? 0.19
          : self->n_columns > 2 ? 0.25
                                : 0.3)
         + (self->builder->snapshot->is_probe ? 0.13 : 0);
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
    *graveyard = box_cut_bottom (&area, GMDH_COUNT_LINE + 2 + GMDH_DOT_PITCH * (area.height > 300 ? 2 : 1));
  if (pipeline->n_features <= 12)
    self->inputs = area;
  if (self->is_pruned && self->has_maps)
    box_cut_bottom (&area, GMDH_CAPTION / 2);
  self->inputs.width = fmin (gmdh_measure_inputs (self), area.width * inputs_share (self));
  box_cut_left (&area, self->inputs.width);
  if (pipeline->n_features <= MOST_LANES && needs_lanes (self))
    self->lanes = box_cut_top (&area, LANE_PITCH * (double) pipeline->n_features);
  self->rows = area;

  double name = text_width (gmdh_layout_output_name (self), TEXT_LARGE, TRUE);
  self->output = area;
  self->output.width = fmin (fmax (name + 18, 80), area.width / 5);
}

GmdhLayout
gmdh_layout_make (SceneBuilder *builder, Box area, gboolean has_maps)
{
  GmdhLayout self = { builder, gmdh_story_read (builder->snapshot, builder->view->selection), .has_maps = has_maps };
  const Growth *growth = &self.story.growth;
  Box graveyard = { 0 };

  self.n_columns = growth->stack->n_layers;
  self.is_ranked = growth->phase > GMDH_SCORE || (growth->phase == GMDH_SCORE && growth->ends_phase);
  self.is_pruned = growth->phase == GMDH_PRUNE;
  divide_area (&self, area, &graveyard);
  if (self.n_columns > 0)
    {
      read_fates (&self);
      for (size_t i = 0; i < self.n_columns; i++)
        gmdh_place_rows (&self, &self.columns[i], graveyard);
      gmdh_place_columns (&self);
      lower_lanes (&self);
    }
  else
    self.inputs.x += self.rows.width / 6;
  self.input_spots = gmdh_place_inputs (&self);
  return self;
}

void
gmdh_layout_clear (GmdhLayout *self)
{
  for (size_t i = 0; i < self->n_columns; i++)
    g_free (self->columns[i].spots);
  g_free (self->columns);
  g_free (self->input_spots);
  gmdh_story_clear (&self->story);
}
