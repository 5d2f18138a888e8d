/* The chain rule for one weight and one sample, as numbers. */
#pragma once

#include "algorithms/layered/trainer.h"
#include "experiment/snapshot.h"

#define MOST_ROUTES 4

/* One path from the weight to the error. */
typedef struct
{
  size_t units[MAX_LAYERS]; /* by layer, from the weight's own on */
  double product;           /* of its factors */
} Route;

typedef struct
{
  const Network *network;
  Observation *signals;
  const double *targets;
  gboolean is_cross_entropy;
  Selection wire;

  double gradient; /* ∂E/∂w: the sum over all paths */
  double n_paths;
  size_t n_routes;
  Route routes[MOST_ROUTES]; /* all paths if they are few, else strong ones; the strongest first */
} Chain;

/* Borrows @network and @targets. */
Chain chain_follow (Network *network, const double *inputs, const double *targets, gboolean is_cross_entropy,
                    Selection wire);
void chain_clear (Chain *self);

/* ∂output/∂net. It is 1 for an output under cross-entropy, where the two last slopes cancel to y − t. */
double chain_slope (const Chain *self, size_t layer, size_t unit);

/* y − t */
double chain_miss (const Chain *self, size_t output);

/* The sample's E, were the weight @change larger. */
double chain_loss (const Chain *self, double change);

/* f(net). Softmax is given as it is against rivals whose exponentials add up to 1. */
double layer_activate (const Layer *layer, double net);

/* f′(net), from the output; 0 for a step. */
double activation_slope (Activation activation, double output);

/* ln Σ exp(net) of all but @left_out, which may be past the end. */
double log_sum_exp (const double *nets, size_t count, size_t left_out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Chain, chain_clear)
