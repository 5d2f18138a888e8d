#include "algorithms/memory/show/memory-exercise.h"

void
invent_patterns (Rows *rows, Random *random, size_t n_patterns, size_t n_cells)
{
  static const char *const names[] = { "A", "B", "C" };

  *rows = (Rows){ n_patterns, n_cells };
  for (size_t row = 0; row < n_patterns; row++)
    {
      for (size_t cell = 0; cell < n_cells; cell++)
        rows->inputs[row][cell] = random_below (random, 2);
      rows->labels[row] = names[row];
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
