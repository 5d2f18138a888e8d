/* The run that the memories share: store every row, present a cue, recall, answer.
 * Storing is the one epoch. An EDIT_CUE during or after recall starts the recall again from the changed cue. */
#pragma once

#include "algorithms/memory/memory-network.h"
#include "learn/learner.h"

extern const Parameter cue_row_parameter, cue_noise_parameter, cue_parameter;
extern const char *const memory_data_settings[];

/* Refuses data that is no set of patterns, a cue that does not fit it, and first weights. */
gboolean memory_learner_prepare (Settings *settings, const Samples *train, const Network *first, GError **error);

/* Takes over @whole, the memory with every pattern stored. */
Learner *memory_learner_new (const LearnerType *type, const Settings *settings, MemoryNetwork *whole);

void memory_learner_destroy (Learner *learner);
gboolean memory_learner_advance (Learner *learner, const Goal *goal);
Observation *memory_learner_observe (Learner *learner);
Network *memory_learner_result (Learner *learner);
gboolean memory_learner_edit (Learner *learner, const Edit *edit);

/* The members of a LearnerType that all memories share. */
#define MEMORY_LEARNER_MEMBERS                                                                                         \
  .epoch_key = "epochs", .tasks = TASK_CLASSIFY, .stores_patterns = TRUE, .edits = EDIT_CUE,                           \
  .data_settings = memory_data_settings, .destroy = memory_learner_destroy, .advance = memory_learner_advance,         \
  .observe = memory_learner_observe, .result = memory_learner_result, .edit = memory_learner_edit
