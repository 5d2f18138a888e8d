/* An exercise as a student answers it: givens and questions, each question with the engine's answer, the formula by
 * which it follows from earlier terms, and the typical slips. Shared (shared.h), immutable, and safe on any thread.
 * posing.h tells how an algorithm describes one. */
#pragma once

#include "explain/calculator.h"
#include "explain/quantity.h"
#include "teach/exercise/exercise.h"

#define NO_TERM (-1)
#define MAX_OPTIONS 24

/* A kind of mistake. Each is a constant, so they can be counted by their addresses. */
typedef struct
{
  const char *id;
  const char *name, *advice; /* marked with N_(): "The bias is missing.", and a sentence on what to do */
} Slip;

/* What a question's formula becomes with a slip. */
typedef struct
{
  const Slip *slip;
  const char *formula;
  int blamed; /* the term that was mishandled, or NO_TERM */
} Misstep;

/* A given or a question. Its words are translated. Formulas are the calculator's, where {7} is term 7. */
typedef struct
{
  Quantity quantity; /* its value is the engine's. That of a choice has a bit for each option that is chosen */
  int number;        /* among the questions; −1 for a given, which has nothing of what follows */
  guint step;

  const char *id;    /* "2.net1": the same in every variant, language and version */
  const char *title; /* short: "new w₁" */
  const char *group; /* the heading that it shares with its neighbours */
  const char *formula;
  const char *rule; /* words in place of the formula, or of its condition if it has one; may be NULL */
  const char *hint; /* for a choice, `rule` is the question, and this is the rule */

  const char *condition; /* may be NULL. Where it comes to 0, the answer is the term `otherwise` */
  int otherwise;
  gboolean is_skippable; /* and practice then does not ask for it */

  guint n_options;        /* 0 for a number */
  const char **options;   /* "h₁": the names of neurons or headings on the picture, in no language */
  gboolean takes_several; /* or none */

  GArray *missteps; /* Misstep */
  double doubt;     /* how far from the key four decimals, carried from the start, can lead */
} Term;

/* Something on a step's picture. */
typedef struct
{
  int term;         /* NO_TERM for a heading */
  const char *text; /* of a heading */
  Quantity place;   /* in the network; if its kind is QUANTITY_NONE, the next two tell the place in the table */
  int row, column;
} Placing;

/* One sample, or one stage: what is worked on one picture. */
typedef struct
{
  const char *title, *task;
  GArray *placings; /* Placing */
} ProblemStep;

struct Problem
{
  const char *algorithm; /* its label */
  const char *constants; /* "α = 0.5"; may be empty */
  GPtrArray *terms;      /* Term, each after those that it follows from */
  GPtrArray *questions;  /* those of them that are asked */
  GArray *steps;         /* ProblemStep */
  GStringChunk *texts;
};

/* Variant @variant (from 1) of @order, whose n_variants plays no part. The same order and number always give the same
 * problem, without making those before it. @remark is that of exercises_make(). */
Problem *problem_make (const ExerciseOrder *order, size_t variant, char **remark, GError **error);

/* A problem on @run's algorithm. If it @follows_run it has the run's rows and network as far as they allow, and
 * @differs tells whether they did not; else it is the usual one. */
Problem *problem_make_for_run (const Snapshot *run, gboolean follows_run, size_t variant, gboolean *differs,
                               GError **error);

/* Fails if the exercise's settings have changed the rule from what the formulas say. */
Problem *problem_new (const Exercise *exercise, GError **error);

static inline const Term *
problem_term (const Problem *self, int term)
{
  return self->terms->pdata[term];
}

static inline const Term *
problem_question (const Problem *self, guint number)
{
  return self->questions->pdata[number];
}

static inline const ProblemStep *
problem_step (const Problem *self, guint step)
{
  return &g_array_index (self->steps, ProblemStep, step);
}

/* The next term that *@formula names, which is moved past it; NO_TERM at the end, and for a NULL formula. */
int formula_next_term (const char **formula);

/* ---- Answers (verdict.c). They are text: a number with either mark, or options as in "h1 h2", or "none". ---- */

typedef enum
{
  VERDICT_BLANK,
  VERDICT_UNREADABLE,
  VERDICT_WRONG,
  VERDICT_FOLLOWS, /* rightly worked from an earlier answer that was wrong */
  VERDICT_RIGHT,
} VerdictKind;

typedef struct
{
  VerdictKind kind;
  const Slip *slip; /* of a wrong answer, if this slip and no other explains it; else NULL */
  int blamed;       /* as in its Misstep */
} Verdict;

/* @answers, where NULL is blank, and @verdicts have an item for each question. */
void problem_judge (const Problem *self, const char *const *answers, Verdict *verdicts);

gboolean answer_matches (double answer, Estimate wanted);
gboolean term_read_answer (const Term *self, const char *text, double *value);

/* @value as an answer, in any locale: four decimals at most, with a point. The key is that of quantity.value. */
char *term_write_answer (const Term *self, double value);

/* The same for the screen. */
char *term_show_value (const Term *self, double value);

/* What @self comes to from these @values of the earlier terms. */
Estimate term_work_out (const Term *self, const Estimate *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Problem, shared_unref)
