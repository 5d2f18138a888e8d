/* Something that a step works out, under one identity wherever it appears: in a formula or on a picture. */
#pragma once

#include "explain/symbols.h"

#include <math.h>

/* Signals, then errors, then weights: formulas colour each sort as the network does. */
typedef enum
{
  QUANTITY_NONE,
  QUANTITY_NET,
  QUANTITY_OUTPUT, /* also a unit's state or activity */
  QUANTITY_SCORE,  /* of a candidate, or of a stored pattern */
  QUANTITY_ANSWER, /* the whole network's, in the user's terms */
  QUANTITY_ASIDE,  /* what a formula needs on the way; a formula has at most one */
  QUANTITY_ERROR,
  QUANTITY_DELTA,
  QUANTITY_LOSS,   /* E, which for Hopfield's network is the energy */
  QUANTITY_CHOICE, /* of the units that are to learn */
  QUANTITY_WEIGHT,
  QUANTITY_CHANGE, /* of a weight */
  QUANTITY_NEW_WEIGHT,
  QUANTITY_WIRING, /* all of a neuron's weights, as a polynomial or as its links */
} QuantityKind;

typedef struct
{
  QuantityKind kind;
  int layer, unit, input; /* as in a Selection; 0 where they do not apply */
  Symbol name;
  double value; /* NaN if it is no number, or if a question (question.h) withholds it */
} Quantity;

static inline gboolean
quantity_is_same (const Quantity *a, const Quantity *b)
{
  return a->kind == b->kind && a->layer == b->layer && a->unit == b->unit && a->input == b->input;
}
