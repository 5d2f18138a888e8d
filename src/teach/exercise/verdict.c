/* Reads answers, and judges them against the key, the student's own earlier answers, and each slip. */
#include "teach/exercise/problem.h"

#define NO_OPTION "none"
#define OPTION_SEPARATORS " ,;+"

static const Slip slip_few_decimals = { "few-decimals", N_ ("That is rounded too far."), N_ ("Give four decimals.") };
static const Slip slip_needless_update = { "needless-update", N_ ("This weight should not have changed."),
                                           N_ ("Check first whether its neuron learns from this sample.") };
static const Slip slip_no_update = { "no-update", N_ ("That is the weight as it was."),
                                     N_ ("Its neuron learns from this sample, so the weight changes.") };

/* "H₁" and "h1" are the same option. */
static char *
plain_option (const char *text)
{
  g_autofree char *plain = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);

  return g_ascii_strdown (plain ?: "?", -1);
}

static int
find_option (const Term *self, const char *word)
{
  for (guint i = 0; i < self->n_options; i++)
    {
      g_autofree char *option = plain_option (self->options[i]);

      if (g_str_equal (option, word))
        return (int) i;
    }
  return -1;
}

gboolean
term_read_answer (const Term *self, const char *text, double *value)
{
  if (self->n_options == 0)
    return number_parse_typed (text, value);

  g_autofree char *plain = plain_option (text);
  g_auto (GStrv) words = g_strsplit_set (g_strstrip (plain), OPTION_SEPARATORS, -1);
  guint chosen = 0;

  for (char **word = words; *word != NULL; word++)
    {
      int option = find_option (self, *word);

      if (option >= 0)
        chosen |= 1U << option;
      else if (**word != '\0' && !g_str_equal (*word, NO_OPTION))
        return FALSE;
    }
  *value = chosen;
  return chosen != 0 || g_str_equal (plain, NO_OPTION);
}

static char *
list_options (const Term *self, guint chosen, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_options; i++)
    if (chosen >> i & 1)
      g_string_append_printf (text, "%s%s", text->len > 0 ? separator : "", self->options[i]);
  return g_string_free (text, FALSE);
}

/* Rounding to ten decimals first makes an exact half go the same way, whatever a machine's last bits are. */
static double
to_four_decimals (double value)
{
  return round (round (value * 1e10) / 1e6) / 1e4 + 0.0; /* adding 0 drops the sign of a zero */
}

char *
term_write_answer (const Term *self, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (self->n_options == 0)
    return g_strdup (g_ascii_formatd (number, sizeof number, "%.15g", to_four_decimals (value)));

  g_autofree char *list = list_options (self, (guint) value, " ");
  return value == 0 ? g_strdup (NO_OPTION) : g_utf8_normalize (list, -1, G_NORMALIZE_NFKC);
}

char *
term_show_value (const Term *self, double value)
{
  if (self->n_options > 0)
    /* Translators: the answer that no neuron, or no input, is chosen. */
    return value == 0 ? g_strdup (_ ("none")) : list_options (self, (guint) value, ", ");
  if (fabs (value) < 1e4 && estimate_rounded (value).doubt > 0)
    return g_strdup (number_fixed (to_four_decimals (value), 4).text);
  return g_strdup (symbol_for_number (to_four_decimals (value), fabs (value) < 1e7 ? 11 : 4).text);
}

static gboolean
applies (const Term *self, const Estimate *values)
{
  return self->condition == NULL || calculate_by_hand (self->condition, values).value != 0;
}

Estimate
term_work_out (const Term *self, const Estimate *values)
{
  return applies (self, values) ? calculate_by_hand (self->formula, values) : values[self->otherwise];
}

/* Where there is any rounding, the last decimal may be cut off as well as rounded. */
gboolean
answer_matches (double answer, Estimate wanted)
{
  return isfinite (wanted.doubt)
         && fabs (answer - wanted.value) <= (wanted.doubt > 0 ? fmax (wanted.doubt, 2 * HAND_ROUNDING) : 0) + 1e-7;
}

static gboolean
is_rounded_further (double answer, double value)
{
  return answer != 0
         && (fabs (answer - round (value * 100) / 100) < 1e-9 || fabs (answer - round (value * 1000) / 1000) < 1e-9);
}

static void
suspect (Verdict *verdict, guint *n_suspects, const Slip *slip, int blamed)
{
  *n_suspects += verdict->slip != slip;
  verdict->slip = slip;
  verdict->blamed = blamed;
}

static Verdict
diagnose (const Term *term, double answer, const Estimate *values)
{
  Verdict verdict = { VERDICT_WRONG, NULL, NO_TERM };
  gboolean learns = applies (term, values);
  guint n_suspects = 0;

  for (guint i = 0; i < term->missteps->len && learns; i++)
    {
      const Misstep *misstep = &g_array_index (term->missteps, Misstep, i);

      if (answer_matches (answer, calculate_by_hand (misstep->formula, values)))
        suspect (&verdict, &n_suspects, misstep->slip, misstep->blamed);
    }
  if (term->condition != NULL
      && answer_matches (answer, learns ? values[term->otherwise] : calculate_by_hand (term->formula, values)))
    suspect (&verdict, &n_suspects, learns ? &slip_no_update : &slip_needless_update, NO_TERM);
  if (is_rounded_further (answer, term_work_out (term, values).value))
    suspect (&verdict, &n_suspects, &slip_few_decimals, NO_TERM);
  return n_suspects == 1 ? verdict : (Verdict){ VERDICT_WRONG, NULL, NO_TERM };
}

static gboolean
names_any (const char *formula, const gboolean *terms)
{
  for (int term; (term = formula_next_term (&formula)) != NO_TERM;)
    if (terms[term])
      return TRUE;
  return FALSE;
}

void
problem_judge (const Problem *self, const char *const *answers, Verdict *verdicts)
{
  g_autofree Estimate *own = g_new0 (Estimate, self->terms->len);
  g_autofree gboolean *is_astray = g_new0 (gboolean, self->terms->len);

  for (guint i = 0; i < self->terms->len; i++)
    {
      const Term *term = self->terms->pdata[i];
      Estimate key = { term->quantity.value, term->doubt };

      own[i] = term->number < 0 ? key : term_work_out (term, own);
      if (term->number < 0)
        continue;

      const char *text = answers[term->number] ?: "";
      Verdict *verdict = &verdicts[term->number];
      double answer;

      *verdict = (Verdict){ text[strspn (text, " \t\n")] == '\0' ? VERDICT_BLANK : VERDICT_UNREADABLE, NULL, NO_TERM };
      is_astray[i] = names_any (term->formula, is_astray) || names_any (term->condition, is_astray);
      if (!term_read_answer (term, text, &answer))
        continue;
      if (answer_matches (answer, key))
        verdict->kind = VERDICT_RIGHT;
      else if (answer_matches (answer, own[i]))
        verdict->kind = is_astray[i] ? VERDICT_FOLLOWS : VERDICT_RIGHT;
      else
        *verdict = diagnose (term, answer, own);

      /* The calculator may have kept more decimals than were written down. */
      gboolean is_rounded = own[i].doubt > 0 || (verdict->kind == VERDICT_WRONG && answer != round (answer));

      own[i] = (Estimate){ answer, is_rounded ? HAND_ROUNDING : 0 };
      is_astray[i] = verdict->kind != VERDICT_RIGHT;
    }
}
