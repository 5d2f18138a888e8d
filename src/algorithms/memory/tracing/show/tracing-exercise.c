#include "algorithms/memory/show/memory-exercise.h"
#include "algorithms/memory/tracing/tracing.h"

/* Every reference has at least two neurons, and the last one reuses some. */
static gboolean
shows_reuse (const Snapshot *end)
{
  const Routes *routes = traced_routes (memory_moment (end->now).network);

  for (size_t i = 0; i < routes->n_routes; i++)
    if (routes->routes[i].n_neurons < 2)
      return FALSE;
  return memory_has_recalled (end) && routes->routes[routes->n_routes - 1].n_reused > 0;
}

const Recipe tracing_recipe = {
  N_ ("Trace the patterns into the network one by one. Then present the cue. Which output wins?"),
  N_ ("Strike out the inputs that are 0 in the pattern\n"
      "From h₁ on, reuse each neuron whose inputs are all 1 and not yet covered\n"
      "Give the remaining inputs, in order, to free neurons, three at most to each\n"
      "The pattern’s output y is the sum of these neurons, and the largest output wins"),
  WORDS ("cue-noise", "0.2"),
  invent_three_patterns,
  .max_rows = 3,
  .max_inputs = 6,
  .max_classes = 3,
  .n_trace_rows = 14,
  .has_cells = TRUE,
  .is_clear = shows_reuse,
  .describe_answer = describe_recall,
  .describe_givens = describe_cue,
};
