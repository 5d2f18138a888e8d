/* What a network answers, on few enough rows that a picture never waits. */
#pragma once

#include "render/scene/scene-builder.h"

/* The multiplications that one picture may spend. */
#define WORK_BUDGET 6e6

typedef struct
{
  Samples *rows;
  size_t width;    /* of a row of `outputs` */
  double *outputs; /* NaN without a network */
  int *classes;    /* NULL for a hidden layer's */
} Responses;

/* @network may be NULL. */
Responses *responses_new (const Network *network, Samples *rows);

/* The outputs of one layer, or with @as_nets its nets. */
Responses *responses_new_for_layer (const Network *network, size_t layer, gboolean as_nets, Samples *rows);
void responses_free (Responses *self);

static inline double
responses_output (const Responses *self, size_t row, size_t output)
{
  return self->outputs[row * self->width + output];
}

/* A copy of @network, which has layers, with @weights, in the order of network_list_weights(). Unref it. */
Network *network_with_weights (const Network *network, const double *weights);

/* Overwrites the weights of such a copy. */
void network_take_weights (Network *copy, const double *weights);

/* Whether @network, a classifier, gets this row wrong. As in training, a lone Perceptron that is undecided does. */
gboolean responses_is_mistake (const Responses *self, const Network *network, size_t row);

/* At most @limit of @all, from all over it and in its order; always the same ones. */
Samples *samples_pick (Samples *all, size_t limit);

/* How many rows the budget allows for @network, which may be NULL; from @least to @most. */
size_t rows_affordable (const Network *network, size_t least, size_t most);

/* The network whose behaviour the plots show. NULL while there is none, or once its weights are not finite. */
Network *plotted_network (const SceneBuilder *builder);

/* The network before this step's update, while the picture shows that update; else NULL. */
const Network *network_before_update (const SceneBuilder *builder);

/* Whether the network's errors are in other units than the user's. */
gboolean errors_are_scaled (const SceneBuilder *builder);

/* Says why plotted_network() is NULL. */
const char *why_no_network (const SceneBuilder *builder);

/* Calls @add_chart with plotted_network(), or says why there is none. */
void plot_network (SceneBuilder *builder, void (*add_chart) (SceneBuilder *builder, const Network *network));

/* The output that the user has selected, else the first. */
size_t plotted_output (const SceneBuilder *builder);

/* What @network answers to one row of its inputs. */
Responses *responses_new_for_row (const Network *network, const double *inputs);

/* Whether the class is to work out the network's answer to the row that is being learned or tried. A plot could get
 * it from the weights, and must not point it out. */
gboolean current_answer_is_asked (const SceneBuilder *builder);

/* One output for that row; NaN while it is asked. */
double current_output (const SceneBuilder *builder, size_t output);

/* The best linear network, if @builder's is linear itself; else NULL. Of very many rows it uses a part. */
Network *least_squares_for (const SceneBuilder *builder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Responses, responses_free)
