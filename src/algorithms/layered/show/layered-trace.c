/* A trace row of a layered network: inputs, nets and outputs, targets, deltas, changes, new weights. */
#include "algorithms/layered/show/layered-words.h"

#include <math.h>

/* Past this the table follows one neuron, and of that at most MOST_INPUTS weights. */
#define MOST_WEIGHTS 40
#define MOST_INPUTS 16

typedef struct
{
  int first, end;
} Span;

/* The part of the network that the table shows. */
typedef struct
{
  TraceRow *row;
  const Observation *now, *before;
  const Network *network;
  gboolean is_whole;
  Selection focus;
  Span layers;
} Columns;

static Span
units_of (const Columns *self, int layer)
{
  return self->is_whole ? (Span){ 0, (int) self->network->layers[layer].n_units }
                        : (Span){ self->focus.unit, self->focus.unit + 1 };
}

static Span
inputs_of (const Columns *self, int layer)
{
  int count = (int) self->network->layers[layer].n_inputs;
  int first = self->focus.kind == SELECTED_EDGE ? MAX (self->focus.input, 0) / MOST_INPUTS * MOST_INPUTS : 0;

  return self->is_whole ? (Span){ 0, count } : (Span){ first, MIN (count, first + MOST_INPUTS) };
}

static void
add_place (const Columns *self, const LearnerType *type)
{
  const Cursor *cursor = &self->now->cursor;

  trace_row_add_number (self->row, TRACE_PLACE, _ ("Epoch"), (double) cursor_present_epoch (cursor));
  if (self->now->row >= 0 || cursor->phase == PHASE_NONE)
    trace_row_add_number (self->row, TRACE_PLACE, _ ("Sample"), cursor->sample);
  else
    trace_row_add_text (self->row, TRACE_PLACE, _ ("Sample"), _ (type->phases[cursor->phase].label));
}

static void
add_inputs (const Columns *self)
{
  int layer = self->layers.first;
  Span inputs = inputs_of (self, layer);

  for (int input = inputs.first; input < inputs.end; input++)
    trace_row_add_number (self->row, TRACE_GIVEN, symbol_for_unit (self->network, layer - 1, input).text,
                          observed_input (self->now, layer, input));
}

static void
add_signals (const Columns *self, int layer)
{
  Span units = units_of (self, layer);

  for (int unit = units.first; unit < units.end; unit++)
    {
      if (self->network->layers[layer].activation != ACTIVATION_LINEAR)
        trace_row_add_number (self->row, TRACE_WORKED, symbol_of_unit ("net", self->network, layer, unit).text,
                              observed (self->now, VALUE_NETS, layer, unit));
      trace_row_add_number (self->row, TRACE_WORKED, symbol_for_unit (self->network, layer, unit).text,
                            observed (self->now, VALUE_OUTPUTS, layer, unit));
    }
  for (int unit = units.first; unit < units.end && layer == (int) self->network->n_layers - 1; unit++)
    trace_row_add_number (self->row, TRACE_GIVEN, symbol_for_target (self->network, unit).text,
                          observed (self->now, VALUE_TARGETS, 0, unit));
}

static void
add_deltas (const Columns *self, int layer, const char *letter)
{
  Span units = units_of (self, layer);

  for (int unit = units.first; unit < units.end; unit++)
    trace_row_add_number (self->row, TRACE_WORKED, symbol_of_unit (letter, self->network, layer, unit).text,
                          observed (self->now, VALUE_DELTAS, layer, unit));
}

static void
add_weights (const Columns *self, int layer, gboolean as_changes)
{
  const Network *old = self->before != NULL ? self->before->network : NULL;
  Span units = units_of (self, layer), inputs = inputs_of (self, layer);

  for (int unit = units.first; unit < units.end && !self->network->layers[layer].is_fixed; unit++)
    for (int i = inputs.first; i <= inputs.end; i++)
      {
        int input = i < inputs.end ? i : EDIT_BIAS;
        g_autofree char *heading =
            g_strconcat (as_changes ? "Δ" : "", symbol_for_weight (self->network, layer, unit, input).text, NULL);
        double value = network_weight (self->network, layer, unit, input);

        if (as_changes)
          value -= old != NULL && self->now->row >= 0 ? network_weight (old, layer, unit, input) : NAN;
        trace_row_add_number (self->row, TRACE_WORKED, heading, value);
      }
}

gboolean
layered_write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection, const char *deltas)
{
  const Observation *now = snapshot->unedited != NULL ? snapshot->unedited : snapshot->now;
  Columns self = { row, now, snapshot->before, now->network };

  g_return_val_if_fail (self.network != NULL, FALSE);

  int n_layers = (int) self.network->n_layers;

  self.is_whole = network_cost (now->network) <= MOST_WEIGHTS;
  self.focus =
      network_has_selection (self.network, selection) ? selection : (Selection){ SELECTED_NEURON, n_layers - 1, 0 };
  if (self.network->layers[self.focus.layer].is_fixed)
    self.focus = (Selection){ SELECTED_NEURON, 0, 0 };
  self.layers = self.is_whole ? (Span){ 0, n_layers } : (Span){ self.focus.layer, self.focus.layer + 1 };

  add_place (&self, snapshot->setup->type);
  add_inputs (&self);
  for (int layer = self.layers.first; layer < self.layers.end; layer++)
    add_signals (&self, layer);
  row->group++;
  for (int layer = self.layers.end - 1; layer >= self.layers.first && deltas != NULL; layer--)
    add_deltas (&self, layer, deltas);
  row->group++;
  for (int layer = self.layers.first; layer < self.layers.end; layer++)
    add_weights (&self, layer, TRUE);
  row->group++;
  for (int layer = self.layers.first; layer < self.layers.end; layer++)
    add_weights (&self, layer, FALSE);
  return now->cursor.phase != PHASE_NONE;
}
