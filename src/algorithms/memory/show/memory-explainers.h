/* What the memories' explainers share. */
#pragma once

#include "algorithms/memory/memory-network.h"
#include "explain/explainer.h"
#include "explain/symbols.h"

typedef struct
{
  int indent;
  int phase;        /* that lights it; CODE_NEVER_LIT for a heading */
  const char *text; /* marked with N_() */
} MemoryCodeLine;

#define CODE_NEVER_LIT (-2)

void memory_write_code (Explanation *out, const Snapshot *snapshot, const MemoryCodeLine *lines, size_t count);

const char *memory_pattern_name (const Snapshot *snapshot, size_t pattern);

/* At MEMORY_ANSWER: the class's name, "spurious" or "tie". */
const char *memory_answer_text (const Snapshot *snapshot, const MemoryMoment *moment);

/* The selected unit of @layer if it is below @count, else @otherwise. */
size_t memory_selected_unit (Selection selection, int layer, size_t count, size_t otherwise);

/* The formulas of the start, of MEMORY_CUE and of MEMORY_ANSWER. */
/* For an Explainer's withhold(). While a pattern is stored, the weights stay as they were and NULL is returned; later,
 * the recall, for the caller to take its own results out of. */
Recall *memory_withhold (Snapshot *question);

/* Takes the last @count numbers off the plotted history. */
void memory_withhold_history (Snapshot *question, size_t count);

void memory_write_start (Formula *formula, const MemoryMoment *moment);
void memory_write_cue (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment);
void memory_write_answer (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment);

/* For the Explainer. The status covers storing, the cue and the answer. */
gboolean memory_has_recalled (const Snapshot *end); /* a memory always settles, but not always on a pattern */
char *memory_describe_stop (const Snapshot *snapshot);
extern const Adviser memory_adviser;
char *memory_describe_status (const Snapshot *snapshot);
char *memory_describe_next (const Snapshot *snapshot, Grain grain);

/* The first few @items with commas between, then an ellipsis. */
char *memory_join (const GPtrArray *items);
