/* Ask the class: a step without its results.
 *
 * Painters are given the question in place of the step, so none can give an answer away in a number, a bar, a colour or
 * a tooltip. A value that the step computed is NaN, and whatever else it changed is as it was before. */
#pragma once

#include "experiment/snapshot.h"

/* @step should have SNAPSHOT_BEFORE. The question has no scores, and nothing of what lies ahead. */
Snapshot *question_new (const Snapshot *step);

/* For Explainers, on the Observation that they are given to change. Does nothing if the value is absent. */
void question_replace (Observation *now, const char *name, size_t index, double number);
