/* What the questions on layered networks share. They follow the first few samples, each as a step. */
#pragma once

#include "teach/exercise/posing.h"

typedef struct
{
  Problem *problem;
  const Settings *settings;
  const Observation *now; /* at the sample's update */
  const Network *network; /* likewise */
  guint step;
  int rate, target; /* terms */
} PosedSample;

/* Begins a step for each sample, with its inputs, target and weights in place, and calls @ask with @data. */
void pose_samples (Problem *problem, const Snapshot *end, const char *task,
                   void (*ask) (const PosedSample *sample, gpointer data), gpointer data);

/* The term of this step. The outputs of layer −1 are the inputs. */
int sample_term (const PosedSample *self, QuantityKind kind, int layer, int unit, int input);

/* A unit's net, output, error or delta, with the engine's value. */
Quantity sample_quantity (const PosedSample *self, QuantityKind kind, int layer, int unit);

/* The formula b + w₁ · x₁ + …. */
const char *sample_sum (const PosedSample *self, int layer, int unit);

/* Asks for what @formula makes of a unit's sum, with the slips of summing. Returns the term. */
int sample_ask_sum (const PosedSample *self, Quantity quantity, const char *group, const char *formula);

/* Asks for each of a unit's new weights, which is the old one plus α · @factor · its input. @like has the group, the
 * hint and any condition. @add_slips, which may be NULL, is called after each. With a @momentum term, that share of the
 * last change is added. */
void sample_ask_weights (const PosedSample *self, int layer, int unit, const char *factor, int momentum,
                         const Term *like, void (*add_slips) (const PosedSample *self, int layer, int unit));
