#include "algorithms/memory/show/memory-exercise.h"

static void
invent_two_patterns (Rows *rows, Random *random)
{
  invent_patterns (rows, random, 2, 5);
}

static gboolean
lowers_the_energy (const Snapshot *end)
{
  MemoryMoment moment = memory_moment (end->now);

  return memory_has_recalled (end) && moment.recall->energy < moment.history[0];
}

const Recipe hopfield_recipe = {
  N_ ("Write down the weights that store the patterns. Then start from the cue and update one unit at a time. "
      "Where does the network end?"),
  N_ ("wᵢⱼ = Σ xᵢ · xⱼ over the patterns, and wᵢᵢ = 0\nnetᵢ = Σ wᵢⱼ · yⱼ and E = −Σ yᵢ · netᵢ / 2\n"
      "yᵢ becomes 1 if netᵢ > 0 and −1 if netᵢ < 0; else it stays"),
  WORDS ("cue-noise", "0.2"),
  invent_two_patterns,
  .max_rows = 2,
  .max_inputs = 6,
  .max_classes = 2,
  .n_trace_rows = 12,
  .has_cells = TRUE,
  .cell_off = -1,
  .is_clear = lowers_the_energy,
  .describe_answer = describe_recall,
  .describe_givens = describe_cue,
};
