/* The runs that a lesson's pages stand on. A fault names the line of the lesson that caused it. */
#pragma once

#include "teach/lesson.h"

/* Checks what can be checked without reading the data: the options of @run as changed by @compare, which may be NULL,
 * the data's existence and the first weights' form. Returns the algorithm. */
const LearnerType *lesson_check_run (const Lesson *self, const Element *run, const Element *compare, GError **error);

/* Makes one move or step of a page. */
gboolean lesson_apply (const Lesson *self, const PageMove *move, Experiment *experiment, Progress *progress,
                       GError **error);

/* The run of page @index, which is not text alone, after @n_steps of its steps. That of a moment may have yet to
 * rebuild its history; see experiment_rebuild(). */
Experiment *lesson_open_stop (const Lesson *self, size_t index, size_t n_steps, Progress *progress, GError **error);

/* The same before the steps, and rebuilt. */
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

/* The PinnedRuns that page @index shows: its moment's, or its Rivals. */
GPtrArray *lesson_play_pins (const Lesson *self, size_t index, Progress *progress, GError **error);
