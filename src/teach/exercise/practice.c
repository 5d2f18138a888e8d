#include "teach/exercise/practice.h"

static guint
count_questions (const Practice *self)
{
  return self->problem->questions->len;
}

static void
practice_clear (Practice *self)
{
  for (guint i = 0; i < count_questions (self); i++)
    g_free (self->answers[i]);
  g_free (self->answers);
  g_free (self->standings);
  shared_unref (self->problem);
}

Practice *
practice_new (Problem *problem, gboolean is_homework)
{
  Practice *self = shared_new (Practice, practice_clear);

  self->problem = shared_ref (problem);
  self->is_homework = is_homework;
  self->answers = g_new0 (char *, problem->questions->len);
  self->standings = g_new0 (Standing, problem->questions->len);
  practice_open (self, 0);
  return self;
}

static double
read_answer (const Practice *self, guint question)
{
  double value;

  return term_read_answer (problem_question (self->problem, question), self->answers[question] ?: "", &value) ? value
                                                                                                              : NAN;
}

double
practice_value (const Practice *self, int term)
{
  const Term *known = problem_term (self->problem, term);

  if (known->number < 0)
    return known->quantity.value;
  return practice_is_settled (self, known->number) ? read_answer (self, known->number) : NAN;
}

guint
practice_chosen (const Practice *self, guint question)
{
  return problem_question (self->problem, question)->n_options > 0 ? (guint) fmax (read_answer (self, question), 0) : 0;
}

static void
store (Practice *self, guint question, char *text, Standing standing)
{
  g_free (self->answers[question]);
  self->answers[question] = text;
  self->standings[question] = standing;
}

void
practice_draft (Practice *self, guint question, const char *text)
{
  if (!self->is_homework && practice_is_settled (self, question))
    return;
  store (self, question, g_strdup (text), STANDING_OPEN);
  if (self->is_homework && !isnan (read_answer (self, question)))
    self->standings[question] = STANDING_ENTERED;
}

static gboolean
knows_all (const Practice *self, const char *formula)
{
  for (int term; (term = formula_next_term (&formula)) != NO_TERM;)
    if (isnan (practice_value (self, term)))
      return FALSE;
  return TRUE;
}

gboolean
practice_may_open (const Practice *self, guint question)
{
  const Term *term = problem_question (self->problem, question);

  return self->is_homework || practice_is_settled (self, question)
         || (knows_all (self, term->formula) && knows_all (self, term->condition));
}

void
practice_open (Practice *self, guint question)
{
  if (question >= count_questions (self) || !practice_may_open (self, question))
    return;
  self->current = question;
  self->verdict = (Verdict){ VERDICT_BLANK, NULL, NO_TERM };
  self->is_hinted = self->was_right = FALSE;
}

int
practice_find_next (const Practice *self)
{
  if (self->is_homework && self->current + 1 < count_questions (self))
    return (int) self->current + 1;
  for (guint i = 0; i < count_questions (self); i++)
    if (!practice_is_settled (self, i))
      return (int) i;
  return -1;
}

guint
practice_find_in_step (const Practice *self, guint step)
{
  guint found = 0;

  for (guint i = 0; i < count_questions (self); i++)
    if (problem_question (self->problem, i)->step == step)
      {
        found = i;
        if (!practice_is_settled (self, i))
          break;
      }
  return found;
}

/* Settles the weights of the neurons that turned out not to learn. */
static void
skip_needless (Practice *self)
{
  g_autofree Estimate *values = g_new0 (Estimate, self->problem->terms->len);

  for (guint i = 0; i < self->problem->terms->len; i++)
    {
      const Term *term = problem_term (self->problem, (int) i);

      if (term->is_skippable && !practice_is_settled (self, term->number) && practice_may_open (self, term->number)
          && calculate_by_hand (term->condition, values).value == 0)
        store (self, term->number, term_write_answer (term, values[term->otherwise].value), STANDING_SKIPPED);
      values[i].value = practice_value (self, (int) i);
    }
}

static void
judge (Practice *self)
{
  g_autofree Verdict *verdicts = g_new (Verdict, count_questions (self));

  problem_judge (self->problem, (const char *const *) self->answers, verdicts);
  self->verdict = verdicts[self->current];
  if (self->verdict.kind >= VERDICT_WRONG)
    self->standings[self->current] = self->verdict.kind == VERDICT_WRONG ? STANDING_MISSED : STANDING_RIGHT;
  skip_needless (self);
}

void
practice_submit (Practice *self)
{
  const Term *question = practice_question (self);
  int next;

  if (!practice_is_asking (self))
    return;
  if (question->takes_several && self->answers[self->current] == NULL)
    store (self, self->current, term_write_answer (question, 0), self->is_homework ? STANDING_ENTERED : STANDING_OPEN);
  self->was_right = FALSE;
  if (!self->is_homework)
    judge (self);
  else if (!practice_is_settled (self, self->current) && *(self->answers[self->current] ?: "") != '\0')
    self->verdict.kind = VERDICT_UNREADABLE;
  else
    practice_open (self, practice_find_next (self));

  next = practice_find_next (self);
  if (practice_is_asking (self) || next < 0 || problem_question (self->problem, next)->step != question->step)
    return;
  practice_open (self, next);
  self->was_right = TRUE;
}

void
practice_choose (Practice *self, guint option)
{
  const Term *question = practice_question (self);

  if (option >= question->n_options || !practice_is_asking (self))
    return;

  guint others = question->takes_several ? practice_chosen (self, self->current) : 0;
  g_autofree char *text = term_write_answer (question, others ^ 1U << option);

  practice_draft (self, self->current, text);
  if (!question->takes_several)
    practice_submit (self);
}

void
practice_hint (Practice *self)
{
  self->is_hinted = !self->is_homework;
}

void
practice_show_answer (Practice *self)
{
  const Term *question = practice_question (self);

  if (self->is_homework || practice_is_settled (self, self->current))
    return;
  store (self, self->current, term_write_answer (question, question->quantity.value), STANDING_SHOWN);
  practice_open (self, self->current);
  skip_needless (self);
}

static char *
describe_score (const Practice *self)
{
  guint n_right = 0, n_asked = 0;

  for (guint i = 0; i < count_questions (self); i++)
    {
      n_right += self->standings[i] == STANDING_RIGHT;
      n_asked += self->standings[i] != STANDING_SKIPPED;
    }
  return g_strdup_printf (_ ("The problem is done. You found %1$u of %2$u yourself."), n_right, n_asked);
}

static void
describe_settled (const Practice *self, char **headline, char **detail)
{
  const Term *question = practice_question (self);
  g_autofree char *value = term_show_value (question, read_answer (self, self->current));
  gboolean is_right = self->standings[self->current] == STANDING_RIGHT;
  int next = practice_find_next (self);

  *headline = g_strdup_printf (is_right ? _ ("Right: %s.") : _ ("The answer is %s."), value);
  if (next < 0)
    *detail = describe_score (self);
  else if (is_right && problem_question (self->problem, next)->step > question->step)
    *detail = g_strdup (_ ("This part is done."));
  else
    *detail = g_strdup (question->hint);
}

static const char *
describe_how (const Practice *self)
{
  const Term *question = practice_question (self);

  if (self->is_homework && practice_find_next (self) < 0)
    return _ ("Every question has an answer.");
  if (question->n_options == 0)
    return _ ("Type it in its place, to four decimals at most, and press Enter.");
  return question->takes_several ? _ ("Click all that apply.") : _ ("Click it on the picture.");
}

void
practice_describe (const Practice *self, char **headline, char **detail)
{
  const Term *question = practice_question (self);
  const Slip *slip = self->verdict.slip;

  if (!practice_is_asking (self))
    describe_settled (self, headline, detail);
  else if (self->verdict.kind == VERDICT_UNREADABLE)
    {
      *headline = g_strdup (_ ("That is not a number."));
      *detail = g_strdup (_ ("Type only the result, with a point or a comma for the decimals."));
    }
  else if (self->verdict.kind == VERDICT_WRONG)
    {
      *headline = g_strdup (slip != NULL ? _ (slip->name) : _ ("Not yet."));
      *detail = g_strdup (slip != NULL ? _ (slip->advice) : question->hint);
    }
  else
    {
      /* Translators: %s names a value, such as "h₁" or "new w₂". */
      g_autofree char *task =
          question->n_options > 0 ? g_strdup (question->rule) : g_strdup_printf (_ ("Find %s."), question->title);

      *headline = self->was_right ? g_strconcat (_ ("Right!"), " ", task, NULL) : g_steal_pointer (&task);
      *detail = g_strdup (self->is_hinted ? question->hint : describe_how (self));
    }
}
