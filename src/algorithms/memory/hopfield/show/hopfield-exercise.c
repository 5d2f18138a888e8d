#include "algorithms/memory/hopfield/hopfield.h"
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

static const Slip slip_one_pattern = { "one-pattern", N_ ("That is the product for one pattern only."),
                                       N_ ("A weight is the sum of the products of all the patterns.") };
static const Slip slip_added_cells = { "added-cells", N_ ("The two cells were added."),
                                       N_ ("Multiply them: alike cells give 1, and unlike cells −1.") };
static const Slip slip_stale_states = { "stale-states", N_ ("That uses the cue, though a unit has changed since."),
                                        N_ ("The units take turns, and each sees the newest states.") };
static const Slip slip_zero_net = { "zero-net", N_ ("A net of 0 is a case of its own."),
                                    N_ ("It gives the unit no reason to change.") };
static const Slip slip_pairs_twice = { "pairs-twice", N_ ("Each pair of units was counted twice."),
                                       N_ ("Halve the sum, or take each pair only once.") };

typedef struct
{
  Problem *problem;
  size_t n_units;
  int weights[MAX_EXERCISE_INPUTS][MAX_EXERCISE_INPUTS];
  PosedCells cue, states;
} Recalling;

static void
ask_weight (Recalling *self, const MemoryNetwork *network, const PosedCells *patterns, size_t i, size_t j)
{
  Problem *problem = self->problem;
  const char *products = NULL, *sums = NULL, *both_on = NULL;

  for (const PosedCells *cells = patterns; cells < patterns + network->n_stored; cells++)
    {
      products = pose_join (problem, products, " + ", "{%d} · {%d}", cells->terms[i], cells->terms[j]);
      sums = pose_join (problem, sums, " + ", "{%d} + {%d}", cells->terms[i], cells->terms[j]);
      both_on = pose_join (problem, both_on, " + ", "({%d} + {%d} = 2)", cells->terms[i], cells->terms[j]);
    }
  self->weights[i][j] = self->weights[j][i] = pose_question (
      problem, &(Term){ { QUANTITY_NEW_WEIGHT, 0, (int) i, (int) j, symbol_indexed_twice ("w", i + 1, j + 1),
                          hopfield_weights (network, i)[j] },
                        .group = _ ("Weights"),
                        .formula = products,
                        .hint = _ ("In each pattern, multiply the two units’ cells. Then add the products.") });
  pose_slip (problem, &slip_zero_for_minus, both_on);
  pose_slip (problem, &slip_added_cells, sums);
  for (const PosedCells *cells = patterns; cells < patterns + network->n_stored; cells++)
    pose_slip (problem, &slip_one_pattern, pose_printf (problem, "{%d} · {%d}", cells->terms[i], cells->terms[j]));
}

/* A row for each unit, from @top on. */
static void
put_weights (const Recalling *self, size_t top, gboolean with_mirror)
{
  for (size_t i = 0; i < self->n_units; i++)
    {
      pose_heading (self->problem, symbol_indexed ("y", i + 1).text, top + i, 0);
      pose_heading (self->problem, "0", top + i, i + 1);
      for (size_t j = with_mirror ? 0 : i; j < self->n_units; j++)
        if (j != i)
          pose_in_table (self->problem, self->weights[i][j], top + i, j + 1);
    }
}

static void
ask_storing (Recalling *self, const MemoryNetwork *network)
{
  PosedCells patterns[2];

  pose_step (self->problem, _ ("Storing"), _ ("Find the weight between each pair of units."));
  pose_cell_headings (self->problem, "y", self->n_units, 0);
  for (size_t pattern = 0; pattern < network->n_stored; pattern++)
    patterns[pattern] = pose_pattern (self->problem, network, pattern, pattern + 1);
  for (size_t i = 0; i < self->n_units; i++)
    for (size_t j = i + 1; j < self->n_units; j++)
      ask_weight (self, network, patterns, i, j);
  put_weights (self, network->n_stored + 2, FALSE);
}

/* Over the units from @first on. */
static const char *
write_net (const Recalling *self, const PosedCells *states, size_t unit, size_t first)
{
  const char *sum = NULL;

  for (size_t j = first; j < self->n_units; j++)
    if (j != unit)
      sum = pose_join (self->problem, sum, " + ", "{%d} · {%d}", self->weights[unit][j], states->terms[j]);
  return sum ?: "0";
}

static void
ask_turn (Recalling *self, const MemoryMoment *moment, size_t top)
{
  Problem *problem = self->problem;
  size_t unit = hopfield_unit (moment->network, moment->recall);
  Symbol name = symbol_indexed ("y", unit + 1);
  int net =
      pose_question (problem, &(Term){ { QUANTITY_NET, 0, (int) unit, 0, symbol_indexed ("net", unit + 1),
                                         hopfield_nets (moment->network, moment->recall)[unit] },
                                       .group = _ ("One sweep"),
                                       .formula = write_net (self, &self->states, unit, 0),
                                       .hint = _ ("Multiply each weight in this row by its unit’s newest state.") });

  pose_slip (problem, &slip_stale_states, write_net (self, &self->cue, unit, 0));
  pose_swap_all (problem, &slip_zero_for_minus, self->states.terms, self->n_units, "max(#; 0)");
  self->states.terms[unit] = pose_question (
      problem,
      &(Term){ { QUANTITY_OUTPUT, 0, (int) unit, 0, name, hopfield_states (moment->network, moment->recall)[unit] },
               .title = pose_printf (problem, "%s", symbol_after_step (name).text),
               .group = _ ("One sweep"),
               .formula = pose_printf (problem, "sign({%d}) + ({%d} = 0) · {%d}", net, net, self->cue.terms[unit]),
               .rule = _ ("A unit becomes 1 if its net > 0 and −1 if its net < 0; else it stays"),
               .hint = _ ("Only the sign of the net matters.") });
  pose_slip (problem, &slip_zero_net, pose_printf (problem, "2 · ({%d} ≥ 0) − 1", net));
  pose_slip (problem, &slip_zero_for_minus,
             pose_printf (problem, "max(0; %s)", problem_term (problem, self->states.terms[unit])->formula));
  pose_slip (problem, &slip_net_for_output, pose_printf (problem, "{%d}", net));
  pose_in_table (problem, net, top + unit, self->n_units + 1);
  pose_in_table (problem, self->states.terms[unit], top + unit, self->n_units + 2);
}

static void
ask_energy (const Recalling *self, double energy, size_t row)
{
  Problem *problem = self->problem;
  const char *sum = "0";

  for (size_t i = 0; i < self->n_units; i++)
    sum = pose_join (problem, sum, " + ", "{%d} · (%s)", self->states.terms[i], write_net (self, &self->states, i, i));
  pose_heading (problem, "E", row, self->n_units + 1);
  pose_in_table (
      problem,
      pose_question (problem, &(Term){ { QUANTITY_LOSS, .name = { "E" }, energy },
                                       .group = _ ("Energy"),
                                       .formula = pose_printf (problem, "−(%s)", sum),
                                       .rule = _ ("E = −Σ wᵢⱼ · yᵢ · yⱼ over the pairs i < j, with the new states"),
                                       .hint = _ ("Only the weights that are not 0 add anything.") }),
      row, self->n_units + 2);
  pose_slip (problem, &slip_wrong_sign, sum);
  pose_slip (problem, &slip_pairs_twice, pose_printf (problem, "−2 · (%s)", sum));
}

static void
pose (Problem *problem, const Snapshot *end)
{
  g_autoptr (Experiment) replay = experiment_new_like (end, HISTORY_NONE);
  MemoryMoment last = memory_moment (end->now);
  Recalling self = { problem, last.network->base.n_inputs };
  const size_t top = 3;

  ask_storing (&self, last.network);
  pose_step (problem, _ ("Recall"), _ ("Start from the cue, and update one unit at a time."));
  pose_cell_headings (problem, "y", self.n_units, 0);
  self.states = self.cue = pose_cue (problem, &last, "y", 1);
  put_weights (&self, top, TRUE);
  pose_heading (problem, "net", top - 1, self.n_units + 1);
  pose_heading (problem, symbol_after_step ((Symbol){ "y" }).text, top - 1, self.n_units + 2);
  for (size_t turn = 1; turn <= self.n_units; turn++)
    {
      g_autoptr (Snapshot) step = replay_to_phase (replay, HOPFIELD_SET);
      MemoryMoment moment = memory_moment (step->now);

      ask_turn (&self, &moment, top);
      if (turn == self.n_units)
        ask_energy (&self, moment.recall->energy, top + self.n_units);
    }
}

const Recipe hopfield_recipe = {
  N_ ("Write down the weights that store the patterns. Then start from the cue and update one unit at a time. "
      "Where does the network end?"),
  N_ ("wᵢⱼ = Σ xᵢ · xⱼ over the patterns, and wᵢᵢ = 0\nnetᵢ = Σ wᵢⱼ · yⱼ and E = −Σ yᵢ · netᵢ / 2\n"
      "yᵢ becomes 1 if netᵢ > 0 and −1 if netᵢ < 0; else it stays"),
  WORDS ("cue-noise", "0.2"),
  invent_two_patterns,
  pose,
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
