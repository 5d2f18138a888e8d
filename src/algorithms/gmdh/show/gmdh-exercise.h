/* What a GMDH exercise adds to the trace: the selection rows, and each candidate's output on them. */
#pragma once

#include "explain/trace.h"

#define GMDH_EXERCISE_SELECT_EVERY 4

void gmdh_exercise_describe_selection (GString *text, const Snapshot *end);
void gmdh_exercise_add_outputs (Trace *trace, const Snapshot *end);
gboolean gmdh_exercise_has_clear_loser (const Snapshot *end);
char *gmdh_exercise_describe_loser (const Snapshot *end);
