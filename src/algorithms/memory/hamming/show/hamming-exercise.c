#include "algorithms/memory/show/memory-exercise.h"

const Recipe hamming_recipe = {
  N_ ("Count the cells in which the cue matches each pattern. Then run MAXNET until one score is left. Round to "
      "four decimals."),
  N_ ("In round 0, a pattern’s score a is its number of matching cells\n"
      "In each round, all scores at once lose ε times the sum of the others, but stop at 0"),
  WORDS ("cue-noise", "0.2", "epsilon", "0.25"),
  invent_three_patterns,
  .max_rows = 3,
  .max_inputs = 6,
  .max_classes = 3,
  .n_trace_rows = 12,
  .has_cells = TRUE,
  .cell_off = -1,
  .is_clear = memory_has_recalled,
  .describe_answer = describe_recall,
  .describe_givens = describe_cue,
};
