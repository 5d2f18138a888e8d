#include "algorithms/memory/show/memory-exercise.h"

static const char *letters[] = { "A", "B", "C" };

static const Slip slip_lowest_wins = { "lowest-wins", N_ ("That pattern has the lowest score."),
                                       N_ ("A score counts agreement with the cue, so the highest wins.") };

const char *
pattern_letter (size_t pattern)
{
  return letters[pattern];
}

void
invent_patterns (Rows *rows, Random *random, size_t n_patterns, size_t n_cells)
{
  *rows = (Rows){ n_patterns, n_cells };
  for (size_t row = 0; row < n_patterns; row++)
    {
      for (size_t cell = 0; cell < n_cells; cell++)
        rows->inputs[row][cell] = random_below (random, 2);
      rows->labels[row] = letters[row];
    }
}

void
invent_three_patterns (Rows *rows, Random *random)
{
  invent_patterns (rows, random, 3, 6);
}

void
describe_cue (GString *text, const Snapshot *end)
{
  MemoryMoment moment = memory_moment (end->now);
  const char *off = moment.network->scores_count_active ? "0" : "−1";

  g_string_append_printf (text, "\n%s", _ ("Cue:"));
  for (size_t cell = 0; cell < moment.network->base.n_inputs; cell++)
    g_string_append_printf (text, "  %s", moment.cue[cell] > 0 ? "1" : off);
}

char *
describe_recall (const Snapshot *end)
{
  return explain_stop (end, NULL);
}

void
pose_cell_headings (Problem *problem, const char *letter, size_t count, size_t row)
{
  for (size_t cell = 0; cell < count; cell++)
    pose_heading (problem, symbol_indexed (letter, cell + 1).text, row, cell + 1);
}

static int
pose_cell (Problem *problem, const MemoryNetwork *network, const char *letter, size_t cell, gboolean is_on, size_t row)
{
  double off = network->scores_count_active ? 0 : -1;
  Quantity quantity = { QUANTITY_OUTPUT, -1, (int) cell, 0, symbol_indexed (letter, cell + 1), is_on ? 1 : off };

  return pose_in_table (problem, pose_given (problem, quantity), row, cell + 1);
}

PosedCells
pose_pattern (Problem *problem, const MemoryNetwork *network, size_t pattern, size_t row)
{
  PosedCells cells = { 0 };

  pose_heading (problem, letters[pattern], row, 0);
  for (size_t i = 0; i < network->base.n_inputs; i++)
    cells.terms[i] =
        pose_cell (problem, network, letters[pattern], i, patterns_row (network->patterns, pattern)[i] > 0, row);
  return cells;
}

PosedCells
pose_cue (Problem *problem, const MemoryMoment *moment, const char *letter, size_t row)
{
  PosedCells cells = { 0 };

  pose_heading (problem, _ ("Cue"), row, 0);
  for (size_t i = 0; i < moment->network->base.n_inputs; i++)
    cells.terms[i] = pose_cell (problem, moment->network, letter, i, moment->cue[i] > 0, row);
  return cells;
}

void
pose_winner (Problem *problem, const MemoryMoment *end, const int *scores)
{
  size_t count = end->network->n_stored;

  pose_question (problem, &(Term){ { QUANTITY_CHOICE, .value = 1 << end->winner },
                                   .id = "winner",
                                   .title = _ ("Who wins?"),
                                   .group = _ ("Answer"),
                                   .formula = pose_extreme (problem, scores, count, ">"),
                                   .rule = _ ("Which pattern wins?"),
                                   .hint = _ ("Compare the patterns’ scores."),
                                   .n_options = count,
                                   .options = letters });
  pose_slip (problem, &slip_lowest_wins, pose_extreme (problem, scores, count, "<"));
}

Snapshot *
replay_to_phase (Experiment *replay, int phase)
{
  while (!experiment_cursor (replay)->finished)
    {
      experiment_step (replay, GRAIN_PHASE, NULL);
      if (experiment_cursor (replay)->phase == phase)
        return experiment_snapshot (replay, 0, NULL);
    }
  return NULL;
}
