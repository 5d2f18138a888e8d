#include "algorithms/memory/hamming/hamming.h"
#include "algorithms/memory/show/memory-exercise.h"

#define N_PATTERNS 3
#define ASKED_ROUNDS 2
#define FIRST_PATTERN_ROW 3

static const Slip slip_distance = { "distance", N_ ("That counts the cells that differ."),
                                    N_ ("A pattern’s score is the number of cells that match.") };
static const Slip slip_only_on = { "only-on", N_ ("That counts only the cells that are on."),
                                   N_ ("Two cells that are both −1 match as well.") };
static const Slip slip_below_zero = { "below-zero", N_ ("A score cannot fall below 0."),
                                      N_ ("A neuron whose sum is negative falls silent.") };
static const Slip slip_inhibits_itself = { "inhibits-itself", N_ ("The neuron’s own score is in the sum."),
                                           N_ ("Only the other neurons inhibit it.") };
static const Slip slip_in_turn = { "in-turn", N_ ("That uses scores from this round."),
                                   N_ ("All neurons change at once, each from the scores of the round before.") };

static int
ask_count (Problem *problem, const MemoryMoment *end, const PosedCells *cue, size_t pattern)
{
  size_t n_cells = end->network->base.n_inputs;
  PosedCells cells = pose_pattern (problem, end->network, pattern, FIRST_PATTERN_ROW + pattern);
  const char *same = NULL, *both_on = NULL;

  for (size_t i = 0; i < n_cells; i++)
    {
      same = pose_join (problem, same, " + ", "({%d} = {%d})", cue->terms[i], cells.terms[i]);
      both_on = pose_join (problem, both_on, " + ", "({%d} + {%d} = 2)", cue->terms[i], cells.terms[i]);
    }

  int term =
      pose_question (problem, &(Term){ { QUANTITY_SCORE, 0, (int) pattern, 0, symbol_indexed ("a", pattern + 1),
                                         recall_scores (end->recall, end->network)[pattern] },
                                       .group = _ ("Matches"),
                                       .formula = same,
                                       .rule = _ ("The number of cells in which the pattern and the cue agree"),
                                       .hint = _ ("Go along the two rows, and count the columns that are alike.") });
  pose_slip (problem, &slip_distance, pose_printf (problem, "%zu − (%s)", n_cells, same));
  pose_slip (problem, &slip_only_on, both_on);
  pose_slip (problem, &slip_no_bias, pose_printf (problem, "%s − %zu / 2", same, n_cells));
  return pose_in_table (problem, term, FIRST_PATTERN_ROW + pattern, n_cells + 1);
}

/* Replaces @scores with those of the round at @moment. */
static void
ask_round (Problem *problem, const MemoryMoment *moment, int epsilon, int *scores)
{
  size_t count = moment->network->n_stored, column = moment->network->base.n_inputs + 1 + moment->recall->round;
  const char *group = pose_printf (problem, _ ("Round %u"), moment->recall->round);
  int fresh[N_PATTERNS] = { 0 };

  pose_heading (problem, group, FIRST_PATTERN_ROW - 1, column);
  for (size_t i = 0; i < count; i++)
    {
      const char *others = NULL, *newest = NULL;
      Symbol name = symbol_indexed ("a", i + 1);

      for (size_t other = 0; other < count; other++)
        if (other != i)
          {
            others = pose_join (problem, others, " + ", "{%d}", scores[other]);
            newest = pose_join (problem, newest, " + ", "{%d}", other < i ? fresh[other] : scores[other]);
          }

      const char *start = pose_printf (problem, "{%d} − {%d} ·", scores[i], epsilon);
      fresh[i] = pose_question (
          problem,
          &(Term){ { QUANTITY_OUTPUT, 0, (int) i, 0, name, hamming_activities (moment->network, moment->recall)[i] },
                   .id = pose_printf (problem, "round%u.%s", moment->recall->round, name.text),
                   .title = pose_printf (problem, "%s", symbol_after_step (name).text),
                   .group = group,
                   .formula = pose_printf (problem, "max(0; %s (%s))", start, others),
                   .hint = _ ("Take away ε times the sum of the others’ scores in the column before.") });
      pose_in_table (problem, fresh[i], FIRST_PATTERN_ROW + i, column);
      pose_slip (problem, &slip_below_zero, pose_printf (problem, "%s (%s)", start, others));
      pose_slip (problem, &slip_inhibits_itself,
                 pose_printf (problem, "max(0; %s (%s + {%d}))", start, others, scores[i]));
      pose_slip (problem, &slip_in_turn, pose_printf (problem, "max(0; %s (%s))", start, newest));
      pose_swap (problem, &slip_wrong_sign, epsilon, "−#");
    }
  memcpy (scores, fresh, count * sizeof (int));
}

static void
pose (Problem *problem, const Snapshot *end)
{
  g_autoptr (Experiment) replay = experiment_new_like (end, HISTORY_NONE);
  MemoryMoment last = memory_moment (end->now);
  int epsilon = pose_constant (problem, "ε", hamming_epsilon (last.network)), scores[N_PATTERNS] = { 0 };

  pose_step (problem, _ ("Recall"), _ ("Count each pattern’s matches, then let the scores inhibit each other."));
  pose_cell_headings (problem, "x", last.network->base.n_inputs, 0);
  pose_heading (problem, _ ("Matches"), FIRST_PATTERN_ROW - 1, last.network->base.n_inputs + 1);

  PosedCells cue = pose_cue (problem, &last, "x", 1);
  for (size_t pattern = 0; pattern < last.network->n_stored; pattern++)
    scores[pattern] = ask_count (problem, &last, &cue, pattern);
  for (guint round = 0; round < MIN (last.recall->round, ASKED_ROUNDS); round++)
    {
      g_autoptr (Snapshot) step = replay_to_phase (replay, HAMMING_INHIBIT);
      MemoryMoment moment = memory_moment (step->now);

      ask_round (problem, &moment, epsilon, scores);
    }
  pose_winner (problem, &last, scores);
}

const Recipe hamming_recipe = {
  N_ ("Count the cells in which the cue matches each pattern. Then run MAXNET until one score is left. Round to "
      "four decimals."),
  N_ ("In round 0, a pattern’s score a is its number of matching cells\n"
      "In each round, all scores at once lose ε times the sum of the others, but stop at 0"),
  WORDS ("cue-noise", "0.2", "epsilon", "0.25"),
  invent_three_patterns,
  pose,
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
