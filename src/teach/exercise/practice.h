/* A student's work on a Problem: what is answered, and what is being asked. Shared (shared.h), but it changes, so it
 * belongs to one thread. What is shown of a question comes from here, and never from the key. */
#pragma once

#include "teach/exercise/problem.h"

typedef enum
{
  STANDING_OPEN,
  STANDING_MISSED,
  STANDING_ENTERED, /* homework: there is an answer that can be read. From here on a question is settled */
  STANDING_RIGHT,
  STANDING_SHOWN,
  STANDING_SKIPPED, /* a right choice has left nothing to work out */
} Standing;

/* Read its members freely, and change them through the functions. */
typedef struct
{
  Problem *problem;
  gboolean is_homework; /* nothing is judged or hinted, and every question is open at all times */
  char **answers;       /* for each question, as problem_judge() takes them */
  Standing *standings;
  guint current;
  Verdict verdict; /* on the last try at the current question; VERDICT_BLANK before one */
  gboolean is_hinted;
  gboolean was_right; /* the answer that led to the current question */
} Practice;

Practice *practice_new (Problem *problem, gboolean is_homework);

/* Keeps what is typed or chosen so far, without judging it. For homework, this is also how saved answers come back. */
void practice_draft (Practice *self, guint question, const char *text);

/* Chooses an option of the current question, or takes it back. Where only one can be chosen, that is the answer. */
void practice_choose (Practice *self, guint option);

/* Takes the current question's draft as the answer, and moves on within the step if it will do. */
void practice_submit (Practice *self);

void practice_hint (Practice *self);
void practice_show_answer (Practice *self);

/* In practice, a question opens once all that it follows from is settled. */
gboolean practice_may_open (const Practice *self, guint question);
void practice_open (Practice *self, guint question);

/* The question to go on with; −1 if all are settled. */
int practice_find_next (const Practice *self);

/* The first question of @step that is not settled, or else its last. */
guint practice_find_in_step (const Practice *self, guint step);

/* A given's value, or the student's for a settled question; else NaN. */
double practice_value (const Practice *self, int term);

/* The options that are chosen so far, as bits. */
guint practice_chosen (const Practice *self, guint question);

/* What to tell the student now, in two sentences. Free them. */
void practice_describe (const Practice *self, char **headline, char **detail);

static inline const Term *
practice_question (const Practice *self)
{
  return problem_question (self->problem, self->current);
}

static inline gboolean
practice_is_settled (const Practice *self, guint question)
{
  return self->standings[question] >= STANDING_ENTERED;
}

/* Whether the current question takes an answer. */
static inline gboolean
practice_is_asking (const Practice *self)
{
  return self->is_homework || !practice_is_settled (self, self->current);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Practice, shared_unref)
