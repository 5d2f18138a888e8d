/* What the memories' recipes share. */
#pragma once

#include "algorithms/memory/show/memory-explainers.h"
#include "teach/exercise/recipe.h"

void invent_patterns (Rows *rows, Random *random, size_t n_patterns, size_t n_cells);
void invent_three_patterns (Rows *rows, Random *random);
void describe_cue (GString *text, const Snapshot *end);
char *describe_recall (const Snapshot *end);
