/* What a learner supplies to be explained. */
#pragma once

#include "explain/advice.h"
#include "explain/explanation.h"
#include "explain/trace.h"

struct Explainer
{
  /* Adds the pseudocode with explanation_add_code(): at most 7 short lines. */
  void (*write_code) (Explanation *out, const Snapshot *snapshot);

  /* Fills out->formula for the step just done, the start (PHASE_NONE) included. out->subject comes in as the user's
   * selection, which may be nothing or out of range; set it to what the formula is about. */
  void (*write_step) (Explanation *out, const Snapshot *snapshot);

  /* The same for a tried input (snapshot->is_probe). */
  void (*write_probe) (Explanation *out, const Snapshot *snapshot);

  /* Takes the step's results out of @question (question.h), whose `now` is a copy. May be NULL. */
  void (*withhold) (Snapshot *question);

  /* What @question's formula is about, where the step's usual subject would give the answer away. May be NULL. */
  Selection (*choose_asked) (const Snapshot *question, Selection selection);

  /* Why a finished run stopped, and what to try next. The first may be NULL or return NULL, for the common
   * sentences on divergence, the epoch limit and no gain. */
  char *(*describe_stop) (const Snapshot *snapshot);
  const Adviser *adviser;
  gboolean (*has_succeeded) (const Snapshot *snapshot); /* NULL where to converge is to succeed */

  /* These may be NULL or return NULL, for "Epoch 3 · sample 2 of 4 · update", and for the next phase's `action`,
   * "Next sample" or "Next epoch". Neither is called for a tried input or a saved model. */
  char *(*describe_status) (const Snapshot *snapshot);
  char *(*describe_next) (const Snapshot *snapshot, Grain grain);

  /* What the two learning curves of a CurvePoint are, marked with N_(). NULL for a running and a validation error. */
  const char *curve_labels[2];

  /* The E that the formulas give a row with these outputs and targets. May be NULL, or NaN, where they give none. */
  double (*row_loss) (const Snapshot *snapshot, const double *outputs, const double *targets);

  /* For explain_comparison(). May be NULL. */
  char *(*describe_comparison) (const Snapshot *snapshot);

  /* Adds a trace row's cells: the same columns at every step of a run, the start included, with NaN or NULL for what
   * is not known. Returns whether this step, which ends a GRAIN_SAMPLE, deserves a row. */
  gboolean (*write_trace) (TraceRow *row, const Snapshot *snapshot, Selection selection);
  /* For a learner whose snapshots hold their own history: fills row @index of the recent trace, with its position,
   * in place of a replay of the latest steps. FALSE past the last row. May be NULL. */
  gboolean (*recall_trace) (TraceRow *row, const Snapshot *snapshot, Selection selection, size_t index);
};

static inline const Explainer *
explainer_for (const Snapshot *snapshot)
{
  return snapshot->setup->algorithm->explainer;
}

/* Copies @text, which is translated already. */
void explanation_add_code (Explanation *self, int indent, gboolean is_lit, const char *text);

/* Whether the step just done is the learner's phase of this name. */
gboolean snapshot_phase_is (const Snapshot *snapshot, const char *name);

/* The epoch that the step just done belongs to, from 1; 0 at the start. */
guint64 cursor_present_epoch (const Cursor *cursor);
