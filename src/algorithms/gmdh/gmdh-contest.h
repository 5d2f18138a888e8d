/* Between GMDH's rule in gmdh.c and the grower, which prepares its columns and shares its work among threads. */
#pragma once

#include "algorithms/gmdh/gmdh-grower.h"
#include "algorithms/gmdh/gmdh-shortlist.h"

#define MAX_TILE_SIDE 8

/* One layer of one output's network. */
typedef struct
{
  const GrowthRules *rules;
  const Fitter *fitter;
  const FitColumn *sources; /* the signals that it may read */
  size_t n_sources;
  const FitColumn *target;
} Contest;

/* A part of the table of pairs, whose rows and columns are the sources. It ends before `bottom` and `right`. */
typedef struct
{
  size_t top, bottom, left, right;
} PairTile;

static inline size_t
n_remembered (const GrowthRules *rules)
{
  return rules->n_survivors + GMDH_REMEMBERED_LOSERS;
}

static inline guint32
pair_number (size_t first, size_t second, size_t n_sources)
{
  return first * n_sources - first * (first + 1) / 2 + second - first - 1;
}

void gmdh_try_pairs (const Contest *self, PairTile tile, Shortlist *best);
size_t gmdh_select (const Contest *self, Shortlist *best);
PolynomialLayer *gmdh_freeze (const Contest *self, size_t depth, const Shortlist *best, size_t n_survivors);
StopReason gmdh_decide (const GrowthRules *rules, PolynomialStack *stack, gboolean is_exact);
