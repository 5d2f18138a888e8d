#include "teach/exercise/posing.h"

const Slip slip_no_bias = { "no-bias", N_ ("The bias is missing."),
                            N_ ("A neuron’s sum starts from its bias, and the weighted inputs are added to it.") };
const Slip slip_no_rate = { "no-rate", N_ ("The learning rate is missing."),
                            N_ ("Every change of a weight is multiplied by α.") };
const Slip slip_no_input = { "no-input", N_ ("The weight’s input is missing."),
                             N_ ("A weight’s change is multiplied by the signal that came along it.") };
const Slip slip_wrong_sign = { "wrong-sign", N_ ("A sign is the wrong way round."),
                               N_ ("Check what is subtracted from what, and mind the negative numbers.") };
const Slip slip_only_change = { "only-change", N_ ("That is the change, not the new weight."),
                                N_ ("Add the change to the weight as it was.") };
const Slip slip_zero_for_minus = { "zero-for-minus", N_ ("A −1 was taken as 0."),
                                   N_ ("This network works with −1 and 1, not with 0 and 1.") };
const Slip slip_stale_weights = { "stale-weights", N_ ("These are the weights from before the last update."),
                                  N_ ("Each sample meets the weights that the one before it left.") };
const Slip slip_net_for_output = { "net-for-output", N_ ("That is the neuron’s sum, not its output."),
                                   N_ ("The sum still has to pass through the activation.") };

const char *
pose_printf (Problem *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_string_chunk_insert (self->texts, text);
}

const char *
pose_join (Problem *self, const char *formula, const char *joint, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *more = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return pose_printf (self, "%s%s%s", formula ?: "", formula != NULL && *formula != '\0' ? joint : "", more);
}

void
pose_step (Problem *self, const char *title, const char *task)
{
  ProblemStep step = { title, task, g_array_new (FALSE, FALSE, sizeof (Placing)) };

  g_array_append_val (self->steps, step);
}

static int
add_term (Problem *self, Term term)
{
  g_ptr_array_add (self->terms, g_memdup2 (&term, sizeof term));
  return (int) self->terms->len - 1;
}

int
pose_given (Problem *self, Quantity quantity)
{
  return add_term (self, (Term){ quantity, .number = -1, .doubt = estimate_rounded (quantity.value).doubt });
}

int
pose_constant (Problem *self, const char *name, double value)
{
  self->constants = pose_join (self, self->constants, " · ", "%s = %s", name, number_rounded (value, 6).text);
  return pose_given (self, (Quantity){ .name = symbol_plain (name), value });
}

int
pose_question (Problem *self, const Term *question)
{
  Term term = *question;
  g_autofree char *plain = g_utf8_normalize (term.id ?: term.quantity.name.text, -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) id = g_string_new (plain);

  g_string_replace (id, "δ", "delta", 0);
  term.number = (int) self->questions->len;
  term.step = self->steps->len - 1;
  term.id = pose_printf (self, "%u.%s", self->steps->len, id->str);
  term.title = g_string_chunk_insert (self->texts, term.title ?: term.quantity.name.text);
  term.options = g_memdup2 (term.options, term.n_options * sizeof (char *));
  for (guint i = 0; i < term.n_options; i++)
    term.options[i] = g_string_chunk_insert (self->texts, term.options[i]);
  term.missteps = g_array_new (FALSE, FALSE, sizeof (Misstep));

  int index = add_term (self, term);
  g_ptr_array_add (self->questions, self->terms->pdata[index]);
  return index;
}

const char *
pose_choice (Problem *self, const char *const *conditions, size_t count)
{
  const char *formula = NULL;

  for (size_t i = 0; i < count; i++)
    formula = pose_join (self, formula, " + ", "%u · (%s)", 1U << i, conditions[i]);
  return formula;
}

const char *
pose_extreme (Problem *self, const int *terms, size_t count, const char *sign)
{
  const char *conditions[MAX_OPTIONS];

  for (size_t i = 0; i < count; i++)
    {
      conditions[i] = "1";
      for (size_t other = 0; other < count; other++)
        if (other != i)
          conditions[i] = pose_join (self, conditions[i], " · ", "({%d} %s {%d})", terms[i], sign, terms[other]);
    }
  return pose_choice (self, conditions, count);
}

static const Term *
latest_question (const Problem *self)
{
  return problem_question (self, self->questions->len - 1);
}

static void
add_misstep (Problem *self, const Slip *slip, const char *formula, int blamed)
{
  Misstep misstep = { slip, g_string_chunk_insert (self->texts, formula), blamed };

  g_array_append_val (latest_question (self)->missteps, misstep);
}

void
pose_slip (Problem *self, const Slip *slip, const char *formula)
{
  add_misstep (self, slip, formula, NO_TERM);
}

void
pose_swap_all (Problem *self, const Slip *slip, const int *terms, size_t count, const char *pattern)
{
  g_autoptr (GString) formula = g_string_new (latest_question (self)->formula);

  for (size_t i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("{%d}", terms[i]);
      g_autoptr (GString) changed = g_string_new (pattern);

      g_string_replace (changed, "#", name, 0);
      g_string_append_c (g_string_prepend_c (changed, '('), ')');
      g_string_replace (formula, name, changed->str, 0);
    }
  add_misstep (self, slip, formula->str, count == 1 ? terms[0] : NO_TERM);
}

void
pose_swap (Problem *self, const Slip *slip, int term, const char *pattern)
{
  pose_swap_all (self, slip, &term, 1, pattern);
}

static int
add_placing (Problem *self, Placing placing)
{
  g_array_append_val (problem_step (self, self->steps->len - 1)->placings, placing);
  return placing.term;
}

int
pose_in_network_as (Problem *self, int term, QuantityKind kind)
{
  Quantity place = problem_term (self, term)->quantity;

  place.kind = kind;
  place.value = NAN;
  return add_placing (self, (Placing){ term, .place = place });
}

int
pose_in_network (Problem *self, int term)
{
  return pose_in_network_as (self, term, problem_term (self, term)->quantity.kind);
}

int
pose_in_table (Problem *self, int term, size_t row, size_t column)
{
  return add_placing (self, (Placing){ term, .row = (int) row, .column = (int) column });
}

void
pose_heading (Problem *self, const char *text, size_t row, size_t column)
{
  add_placing (
      self, (Placing){ NO_TERM, g_string_chunk_insert (self->texts, text), .row = (int) row, .column = (int) column });
}

int
problem_find (const Problem *self, guint step, const Quantity *place)
{
  const GArray *placings = problem_step (self, step)->placings;

  for (guint i = 0; i < placings->len; i++)
    if (quantity_is_same (&g_array_index (placings, Placing, i).place, place))
      return g_array_index (placings, Placing, i).term;
  return NO_TERM;
}
