#include "teach/homework/marking.h"

#define MOST_ZEROS 0.8

static void
question_mark_clear (QuestionMark *self)
{
  g_free (self->id);
}

MarkedRow *
marked_row_new (char *file)
{
  MarkedRow *self = g_new (MarkedRow, 1);

  *self = (MarkedRow){ .file = file,
                       .note = g_string_new (NULL),
                       .marks = g_array_new (FALSE, FALSE, sizeof (QuestionMark)),
                       .feedback = g_string_new (NULL) };
  g_array_set_clear_func (self->marks, (GDestroyNotify) question_mark_clear);
  return self;
}

void
marked_row_free (MarkedRow *self)
{
  g_free (self->student);
  g_free (self->key);
  g_free (self->file);
  g_string_free (self->note, TRUE);
  g_array_unref (self->marks);
  g_string_free (self->feedback, TRUE);
  g_free (self);
}

void
marked_row_add_note (MarkedRow *self, const char *format, ...)
{
  va_list arguments;

  if (self->note->len > 0)
    g_string_append_c (self->note, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (self->note, format, arguments);
  va_end (arguments);
}

double
marked_row_get_points (const MarkedRow *self, const char *question)
{
  for (guint i = 0; i < self->marks->len; i++)
    if (g_str_equal (g_array_index (self->marks, QuestionMark, i).id, question))
      return g_array_index (self->marks, QuestionMark, i).points;
  return NAN;
}

static void
add_feedback (GString *text, const Problem *problem, const Term *question, const char *typed, const Verdict *verdict)
{
  g_autofree char *key = term_show_value (question, question->quantity.value);
  g_autofree char *shown = g_utf8_substring (typed, 0, MIN (g_utf8_strlen (typed, -1), MAX_ANSWER_LENGTH));

  g_string_append_printf (text, "\n%s, %s: ", problem_step (problem, question->step)->title, question->title);
  if (verdict->kind == VERDICT_BLANK)
    g_string_append_printf (text, _ ("There is no answer. The right one is %s."), key);
  else if (verdict->kind == VERDICT_UNREADABLE)
    g_string_append_printf (text, _ ("“%s” cannot be read. The right answer is %s."), shown, key);
  else if (verdict->kind == VERDICT_FOLLOWS)
    g_string_append_printf (
        text, _ ("%s follows from your earlier answers, so it gets its point. Without the earlier mistake it is %s."),
        shown, key);
  else
    g_string_append_printf (text, _ ("You wrote %s, and the right answer is %s."), shown, key);
  if (verdict->slip != NULL)
    g_string_append_printf (text, " %s %s", _ (verdict->slip->name), _ (verdict->slip->advice));
  else if (verdict->kind == VERDICT_WRONG && question->hint != NULL)
    g_string_append_printf (text, " %s", question->hint);
}

/* Zero follows from zero by most formulas, so a sheet that is filled with zeros would earn points for no work. */
static void
refuse_filling (const Problem *problem, const char *const *answers, Verdict *verdicts)
{
  guint n_numbers = 0, n_zeros = 0;
  double value;

  for (guint i = 0; i < problem->questions->len; i++)
    if (answers[i] != NULL && number_parse_typed (answers[i], &value))
      {
        n_numbers++;
        n_zeros += value == 0;
      }
  for (guint i = 0; i < problem->questions->len && n_zeros > MOST_ZEROS * n_numbers; i++)
    if (verdicts[i].kind == VERDICT_FOLLOWS)
      verdicts[i].kind = VERDICT_WRONG;
}

static void
judge (MarkedRow *self, const Problem *problem, const Settings *typed)
{
  guint count = problem->questions->len, n_known = 0, n_following = 0, n_unreadable = 0;
  g_autofree const char **answers = g_new (const char *, count);
  g_autofree Verdict *verdicts = g_new (Verdict, count);

  for (guint i = 0; i < count; i++)
    n_known += (answers[i] = settings_get (typed, problem_question (problem, i)->id)) != NULL;
  problem_judge (problem, answers, verdicts);
  refuse_filling (problem, answers, verdicts);
  for (guint i = 0; i < count; i++)
    {
      const Term *question = problem_question (problem, i);
      VerdictKind kind = verdicts[i].kind;
      QuestionMark mark = { g_strdup (question->id), kind == VERDICT_RIGHT || kind == VERDICT_FOLLOWS,
                            verdicts[i].slip };

      g_array_append_val (self->marks, mark);
      self->points += mark.points;
      n_following += kind == VERDICT_FOLLOWS;
      n_unreadable += kind == VERDICT_UNREADABLE;
      if (kind != VERDICT_RIGHT)
        add_feedback (self->feedback, problem, question, answers[i] ?: "", &verdicts[i]);
    }
  self->out_of = count;
  if (n_following > 0)
    marked_row_add_note (self, _ ("Points for steps done rightly from a wrong value: %u."), n_following);
  if (n_unreadable > 0)
    marked_row_add_note (self, _ ("Answers that cannot be read: %u."), n_unreadable);
  if (n_known < settings_count (typed))
    marked_row_add_note (self, _ ("Answers to questions that this variant does not have: %zu."),
                         settings_count (typed) - n_known);
}

void
marked_row_mark (MarkedRow *self, const Assignment *assignment, const HandIn *hand_in)
{
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (hand_in->assignment, assignment->id))
    {
      marked_row_add_note (self, _ ("This hand-in, by “%s”, is for another assignment."), hand_in->student);
      return;
    }

  g_autoptr (Problem) problem = assignment_get_problem (assignment, hand_in->student, &error);
  int place = assignment_find_student (assignment, hand_in->student);

  if (problem == NULL)
    {
      marked_row_add_note (self, "%s", error->message);
      return;
    }
  self->student = g_strdup (place >= 0 ? assignment->students[place] : hand_in->student);
  self->key = student_key (self->student);
  self->saved = hand_in->saved;
  if (!assignment_expects (assignment, self->student))
    marked_row_add_note (self, _ ("This name is not in the class list."));
  judge (self, problem, hand_in->answers);

  g_autofree char *points = g_strdup_printf (_ ("Points: %.0f of %.0f."), self->points, self->out_of);
  g_autofree char *head = g_strdup_printf ("%s\n%s. %s\n", assignment->title, self->student, points);

  g_string_append_c (g_string_prepend (self->feedback, head), '\n');
}
