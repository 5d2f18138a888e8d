#include "explain/formula.h"

#include "explain/arithmetic.h"

#include <glib/gi18n.h>
#include <math.h>

static void
line_clear (FormulaLine *line)
{
  g_free (line->name);
  g_free (line->symbols);
  g_free (line->numbers);
  g_free (line->result);
  g_free (line->remark);
}

Formula *
formula_new (void)
{
  Formula *self = g_new0 (Formula, 1);

  self->lines = g_array_new (FALSE, FALSE, sizeof (FormulaLine));
  g_array_set_clear_func (self->lines, (GDestroyNotify) line_clear);
  return self;
}

void
formula_free (Formula *self)
{
  g_free (self->title);
  g_array_unref (self->lines);
  g_free (self);
}

void
formula_set_title (Formula *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_free (self->title);
  self->title = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

static char *
describe_hidden_terms (size_t count)
{
  if (count == 0)
    return NULL;
  return g_strdup_printf (ngettext ("[ ] is the sum of %zu more term.", "[ ] is the sum of %zu more terms.", count),
                          count);
}

void
formula_add_equation (Formula *self, Quantity result, Arithmetic *numbers, const char *symbols_format, ...)
{
  FormulaLine line = { .name = g_strdup (result.name.text), .shows = result };
  NumberText shown = arithmetic_round_result (result.value, self->decimals);
  va_list arguments;

  va_start (arguments, symbols_format);
  line.symbols = symbols_format != NULL ? g_strdup_vprintf (symbols_format, arguments) : NULL;
  va_end (arguments);

  if (numbers != NULL)
    {
      line.numbers = arithmetic_write (numbers, result.value, self->decimals, &shown);
      line.remark = line.numbers != NULL ? describe_hidden_terms (arithmetic_count_hidden_terms (numbers)) : NULL;
      arithmetic_free (numbers);
    }
  if (!isfinite (result.value) && line.remark == NULL && self->lines->len == 0)
    line.remark = g_strdup (_ ("The numbers have grown too large to compute."));
  line.result = g_strdup (shown.text);
  g_array_append_val (self->lines, line);
}

FormulaLine *
formula_last_line (Formula *self)
{
  return &g_array_index (self->lines, FormulaLine, self->lines->len - 1);
}

void
formula_add_line (Formula *self, const FormulaLine *line)
{
  FormulaLine copy = {
    g_strdup (line->name), g_strdup (line->symbols), g_strdup (line->numbers), g_strdup (line->result),
    line->shows,           g_strdup (line->remark),  line->builds_on_results,  line->is_given,
  };

  g_array_append_val (self->lines, copy);
}

void
formula_add_values (Formula *self, const char *list)
{
  g_autoptr (GString) tied = g_string_new (list);

  g_string_replace (tied, " = ", "\u00a0=\u00a0", 0);
  formula_add_line (self, &(FormulaLine){ .symbols = tied->str });
}

void
formula_add_remark (Formula *self, const char *format, ...)
{
  FormulaLine line = { 0 };
  va_list arguments;

  va_start (arguments, format);
  line.remark = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_array_append_val (self->lines, line);
}

static gboolean
builds_on_earlier_line (const Formula *self, guint index)
{
  const char *symbols = g_array_index (self->lines, FormulaLine, index).symbols;

  for (guint i = 0; i < index && symbols != NULL; i++)
    {
      const char *name = g_array_index (self->lines, FormulaLine, i).name;

      if (name != NULL && strstr (symbols, name) != NULL)
        return TRUE;
    }
  return symbols == NULL && index > 0;
}

void
formula_hide_results (Formula *self)
{
  guint first = 0;

  while (first < self->lines->len && g_array_index (self->lines, FormulaLine, first).result == NULL)
    first++;
  for (guint i = self->lines->len; i-- > first;)
    {
      FormulaLine *line = &g_array_index (self->lines, FormulaLine, i);

      if (line->result == NULL)
        {
          g_array_remove_index (self->lines, i);
          continue;
        }
      if (line->is_given)
        {
          g_free (line->remark);
          line->remark = g_strdup ("→ ?");
          continue;
        }
      if (line->builds_on_results || builds_on_earlier_line (self, i))
        g_clear_pointer (&line->numbers, g_free);
      if (line->numbers == NULL || strchr (line->numbers, '[') == NULL)
        g_clear_pointer (&line->remark, g_free);
      g_free (line->result);
      line->result = g_strdup ("?");
      line->shows.value = NAN;
    }
}

char *
formula_to_text (const Formula *self)
{
  GString *text = g_string_new (self->title);

  for (guint i = 0; i < self->lines->len; i++)
    {
      const FormulaLine *line = &g_array_index (self->lines, FormulaLine, i);
      const char *parts[] = { line->name, line->symbols, line->numbers, line->result };
      gboolean is_empty = TRUE;

      g_string_append_c (text, '\n');
      for (size_t part = 0; part < G_N_ELEMENTS (parts); part++)
        if (parts[part] != NULL)
          {
            g_string_append_printf (text, is_empty ? "%s" : " = %s", parts[part]);
            is_empty = FALSE;
          }
      if (line->remark != NULL)
        g_string_append_printf (text, is_empty ? "%s" : "  %s", line->remark);
    }
  return g_string_free (text, FALSE);
}
