/* The text around a layered network's neurons. */
#pragma once

#include "algorithms/layered/show/layered-picture.h"

/* What a label is to its neuron, for its id. */
typedef enum
{
  PART_NAME,
  PART_SIGNAL,
  PART_BIAS,
  PART_BIAS_CHANGE,
  PART_TARGET,
  PART_VERDICT,
  PART_NOTE,
  PART_NET,
  PART_INSIDE,
} Part;

/* One neuron. */
typedef struct
{
  const LayeredPicture *picture;
  SceneBuilder *builder;
  const NeuronColumn *column;
  size_t index, unit;
  Box box;
  int answer;          /* the class that the network gave; negative if there is none to show */
  int answer_after;    /* the same with this step's changes */
  double widest_delta; /* of the column's errors as text of size 1, so that all get one form */
} Spot;

/* Adds @label if there is room for it. */
Box spot_put (const Spot *self, Part part, Label label);

/* Those of the column that are in sight. */
void visit_neurons (const LayeredPicture *picture, size_t index, void (*visit) (const Spot *));
