/* What the Explainers of layered networks share. */
#pragma once

#include "algorithms/layered/weighted-learners.h"
#include "explain/explainer.h"
#include "explain/symbols.h"

/* The neuron that a formula is about. */
typedef struct
{
  Explanation *out;
  Formula *formula;
  const Snapshot *snapshot;
  const Observation *now;
  const Network *network;
  int layer, unit;
} Neuron;

/* The selected neuron if it exists, else this one. It becomes out->subject. */
Neuron neuron_choose (Explanation *out, const Snapshot *snapshot, int layer, size_t unit);

/* Another neuron of the same step, for lines that follow on from the subject's. */
Neuron neuron_beside (const Neuron *self, int layer, size_t unit);

/* The same, but it becomes out->subject. */
Neuron neuron_turn_to (const Neuron *self, int layer, size_t unit);

gboolean neuron_is_output (const Neuron *self);
Symbol neuron_name (const Neuron *self);
Symbol neuron_symbol (const Neuron *self, const char *letter);

/* Its element of a value that has one for each unit of a layer, or for each output. NaN when absent. */
double neuron_value (const Neuron *self, const char *name);
double neuron_output_value (const Neuron *self, const char *name);

Quantity neuron_quantity (const Neuron *self, QuantityKind kind, double value);

/* A weight before this step; NaN without SNAPSHOT_BEFORE. */
double neuron_old_weight (const Neuron *self, int input);

/* net = b + Σ w · x. */
void neuron_write_net (const Neuron *self);

/* y = f(net), for every activation. */
void neuron_write_activation (const Neuron *self);

/* The title, the net and the activation. */
void neuron_write_response (const Neuron *self);

/* e = t − y, for an output. */
void neuron_write_error (const Neuron *self);

/* Whether an output was right, in words. */
void neuron_write_verdict (const Neuron *self);

/* α is always the rate of the settings. This appends the rate in force and a dot, and returns it in symbols: α, or
 * α / 10 while training settles, or α′ after a change by hand. */
const char *neuron_append_rate (const Neuron *self, Arithmetic *numbers);

/* That symbol alone. */
const char *rate_symbol (const Snapshot *snapshot);

/* Says why the rate in force is not α, if it is not. */
void neuron_write_rate (const Neuron *self);

/* A rule of the form Δw = α · factor · x. */
typedef struct
{
  const char *factor;  /* in symbols: "(t − y)" */
  const char *pattern; /* for an Arithmetic, with a # for each of `values` that it needs */
  double values[3];
} UpdateRule;

/* The title, and the new weights: all of them if they are few, else the selected or the most changed one. */
void neuron_write_update (const Neuron *self, const UpdateRule *rule);

void neuron_write_weights (const Neuron *self);

/* The title, and the weights as they stay. */
void neuron_write_no_update (const Neuron *self);

/* For rules of other forms: the selected input, else that of the most changed weight. It becomes out->subject. */
int neuron_choose_input (const Neuron *self);

/* Adds "Δw = @symbols = @numbers" and the new weight, and frees @numbers. */
void neuron_write_change (const Neuron *self, int input, Arithmetic *numbers, const char *symbols);

/* Writes the start, and the steps outside a sample (keep-best, restart, settle). FALSE for any other step. */
gboolean layered_write_interlude (Explanation *out, const Snapshot *snapshot);

/* These serve as members of an Explainer. */
void layered_write_probe (Explanation *out, const Snapshot *snapshot);
void layered_withhold (Snapshot *question);

/* Whether this very step computed @layer's value of this name. */
gboolean layered_step_computed (const Snapshot *snapshot, const char *name, size_t layer);

/* With its usual name. Only weights and their changes have an @input. */
Quantity layered_quantity (const Network *network, QuantityKind kind, int layer, int unit, int input, double value);

/* @deltas is the heading of each learning unit's VALUE_DELTAS, or NULL to leave them out. */
gboolean layered_write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection, const char *deltas);

/* The sentences on the epoch limit and on no gain, naming the epoch that was kept. NULL for other stops. */
char *layered_describe_stop (const Snapshot *snapshot);

extern const Adviser layered_adviser;

/* NULL if it would take too long. */
Network *layered_least_squares (const Samples *train);

char *layered_describe_faultless_epoch (const Snapshot *snapshot);

/* Adds a lit line of pseudocode for keep-best, restart or settle, if that is the step just done. */
void layered_add_closing_code (Explanation *out, const Snapshot *snapshot);

/* What came into @layer on this input; 1 for the bias. */
double observed_input (const Observation *observation, int layer, int input);

/* The element of a value that is furthest from 0; the first when it is absent. */
size_t observed_largest (const Observation *observation, const char *name, size_t index);
