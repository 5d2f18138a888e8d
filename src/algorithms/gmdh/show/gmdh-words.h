/* GMDH's neurons as people read them, the same in formulas, tables and pictures.
 *
 * A candidate is called after its pair: x₁x₃, or BD. When it freezes it gets a letter for its rank and the number of
 * its layer: B₂. Polynomials and errors are in the file's units; for classes the target is ±1. */
#pragma once

#include "algorithms/gmdh/gmdh.h"
#include "core/number-text.h"
#include "experiment/snapshot.h"
#include "explain/quantity.h"
#include "explain/symbols.h"

/* The watched output's network at one step. It borrows from the Snapshot. */
typedef struct
{
  const Snapshot *snapshot;
  const Pipeline *pipeline;
  Growth growth;
  int output;
  gboolean has_selection;
  Signal focus; /* the selected neuron, else growth_current(); meaningless before the first layer */

  gboolean asks_all, asks_focus; /* whose fit or score, in the last layer, a question withholds */
} GmdhStory;

/* In a question (question.h), the step's outcome has not happened yet, and the numbers that it found are NaN. */
GmdhStory gmdh_story_read (const Snapshot *snapshot, Selection selection);
void gmdh_story_clear (GmdhStory *self);

Selection gmdh_story_select (const GmdhStory *self, Signal neuron);
Units gmdh_story_units (const GmdhStory *self, Signal signal);

/* In the file's units. */
PolynomialNeuron gmdh_story_neuron (const GmdhStory *self, Signal neuron);

/* Whether @neuron has been fitted, and the class is not asked for that fit. */
gboolean gmdh_story_shows_fit (const GmdhStory *self, Signal neuron);

/* What @signal is for the input being tried, in the file's units. */
double gmdh_story_value (const GmdhStory *self, Signal signal);

/* What an input or a neuron is called at this step. */
Symbol gmdh_story_name (const GmdhStory *self, Signal signal);
Symbol gmdh_story_pair (const GmdhStory *self, Signal neuron);

/* The name that a survivor has, or will have once it is frozen. */
Symbol gmdh_story_frozen_name (const GmdhStory *self, Signal signal);

/* "−74.87 + 1.96 B₁ + …". Free it. */
char *gmdh_story_polynomial (const GmdhStory *self, Signal neuron);

/* A sentence on what has become of @neuron. Free it. */
char *gmdh_story_fate (const GmdhStory *self, Signal neuron);

/* "error on the selection rows", or what else the criterion measures. */
const char *gmdh_story_criterion (const GmdhStory *self);

/* With enough digits to tell most neighbours in the ranking apart. */
NumberText gmdh_error_text (double error);
/* Its score, or its value for a tried input. */
Quantity gmdh_story_figure (const GmdhStory *self, Signal neuron);

NumberText gmdh_story_score (const GmdhStory *self, Signal neuron);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GmdhStory, gmdh_story_clear)
