/* What the memories' recipes share. */
#pragma once

#include "algorithms/memory/show/memory-explainers.h"
#include "experiment/experiment.h"
#include "teach/exercise/posing.h"

void invent_patterns (Rows *rows, Random *random, size_t n_patterns, size_t n_cells);
void invent_three_patterns (Rows *rows, Random *random);
void describe_cue (GString *text, const Snapshot *end);
char *describe_recall (const Snapshot *end);

/* The terms of a pattern's or the cue's cells. */
typedef struct
{
  int terms[MAX_EXERCISE_INPUTS];
} PosedCells;

/* "A", "B", "C". */
const char *pattern_letter (size_t pattern);

/* Heads columns 1 to @count with x₁, x₂…, or with another @letter. */
void pose_cell_headings (Problem *problem, const char *letter, size_t count, size_t row);

/* These give the cells, and put them in a @row of the table under a heading. */
PosedCells pose_pattern (Problem *problem, const MemoryNetwork *network, size_t pattern, size_t row);
PosedCells pose_cue (Problem *problem, const MemoryMoment *moment, const char *letter, size_t row);

/* Asks which of the patterns, with these @scores, wins at the @end. */
void pose_winner (Problem *problem, const MemoryMoment *end, const int *scores);

/* Moves @replay on past its next step of this @phase. NULL if the run ends first. */
Snapshot *replay_to_phase (Experiment *replay, int phase);
