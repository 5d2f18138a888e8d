/* The runs that a lesson's pages stand on. A fault names the line of the lesson that caused it. */
#pragma once

#include "teach/lesson.h"

/* Checks what can be checked without reading the data: the options of @run as changed by @compare, which may be NULL,
 * the data's existence and the first weights' form. Returns the algorithm. */
const LearnerType *lesson_check_run (const Lesson *self, const Element *run, const Element *compare, GError **error);

/* The run of page @index, moved to where the page stands. */
Experiment *lesson_play (const Lesson *self, size_t index, Progress *progress, GError **error);

/* A <compare> of a page, trained to its end. */
typedef struct
{
  char *name; /* what sets it apart: "Adaline", "Learning rate 0.01" */
  Snapshot *snapshot;
  const Element *element;
} Rival;

/* The Rivals of page @index, in their order; often none. */
GArray *lesson_play_rivals (const Lesson *self, size_t index, Progress *progress, GError **error);
