#include "explain/symbols.h"

#include <glib/gi18n.h>

#define MOST_LISTED_WEIGHTS 4

static void
append (Symbol *self, const char *text)
{
  g_strlcat (self->text, text, sizeof self->text);
}

static void
append_subscript (Symbol *self, size_t number)
{
  static const char *const digits[] = { "₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉" };

  if (number >= 10)
    append_subscript (self, number / 10);
  append (self, digits[number % 10]);
}

Symbol
symbol_plain (const char *text)
{
  Symbol symbol = { "" };
  const char *end;

  g_utf8_validate (text, (gssize) MIN (strlen (text), sizeof symbol.text - 1), &end);
  memcpy (symbol.text, text, end - text);
  return symbol;
}

Symbol
symbol_indexed (const char *letter, size_t number)
{
  Symbol symbol = symbol_plain (letter);

  append_subscript (&symbol, number);
  return symbol;
}

Symbol
symbol_indexed_twice (const char *letter, size_t first, size_t second)
{
  Symbol symbol = symbol_indexed (letter, first);

  if (first >= 10 || second >= 10)
    append (&symbol, ",");
  append_subscript (&symbol, second);
  return symbol;
}

static gboolean
is_output (const Network *network, int layer)
{
  return layer == (int) network->n_layers - 1;
}

static gboolean
is_lone_output (const Network *network, int layer)
{
  return is_output (network, layer) && network->layers[layer].n_units == 1;
}

static size_t
unit_number (const Network *network, int layer, size_t unit)
{
  size_t number = unit + 1;

  for (int earlier = 0; earlier < layer && !is_output (network, layer); earlier++)
    number += network->layers[earlier].n_units;
  return number;
}

Symbol
symbol_for_unit (const Network *network, int layer, size_t unit)
{
  const char *letter = layer < 0 ? "x" : is_output (network, layer) ? "y" : "h";

  return is_lone_output (network, layer) ? symbol_plain (letter)
                                         : symbol_indexed (letter, unit_number (network, layer, unit));
}

Symbol
symbol_of_unit (const char *letter, const Network *network, int layer, size_t unit)
{
  Symbol symbol = symbol_plain (letter);

  if (is_lone_output (network, layer))
    return symbol;
  if (network->n_layers == 1 || network->n_outputs == 1)
    return symbol_indexed (letter, unit_number (network, layer, unit));

  append (&symbol, "(");
  append (&symbol, symbol_for_unit (network, layer, unit).text);
  append (&symbol, ")");
  return symbol;
}

Symbol
symbol_for_weight (const Network *network, int layer, size_t unit, int input)
{
  const char *letter = is_output (network, layer) && layer > 0 ? "v" : "w";
  size_t source;

  if (input < 0)
    return symbol_of_unit ("b", network, layer, unit);

  source = unit_number (network, layer - 1, input);
  return is_lone_output (network, layer) ? symbol_indexed (letter, source)
                                         : symbol_indexed_twice (letter, unit_number (network, layer, unit), source);
}

Symbol
symbol_after_step (Symbol symbol)
{
  /* Translators: a value after this step, as in "new w₁ = w₁ + Δw₁". */
  g_autofree char *text = g_strdup_printf (_ ("new %s"), symbol.text);

  return symbol_plain (text);
}

NumberText
symbol_for_number (double value, int digits)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  NumberText plain = number_rounded (value, digits), number = plain;
  char *mark = strchr (number.text, 'e');

  if (mark == NULL)
    return plain;

  const char *exponent = plain.text + (mark - number.text) + 1;
  const char *figures = exponent + strcspn (exponent, "0123456789");

  *mark = '\0';
  g_strlcat (number.text, figures > exponent ? "×10⁻" : "×10", sizeof number.text);
  for (; *figures != '\0'; figures++)
    g_strlcat (number.text, raised[*figures - '0'], sizeof number.text);
  return number;
}

Symbol
symbol_for_target (const Network *network, size_t output)
{
  return network->n_outputs == 1 ? symbol_plain ("t") : symbol_indexed ("t", output + 1);
}

char *
symbols_list_weights (const Network *network, int layer, size_t unit)
{
  GString *text = g_string_new (NULL);
  int count = (int) network->layers[layer].n_inputs;

  for (int i = 0; i <= count; i++)
    {
      int input = i < count ? i : EDIT_BIAS;

      if (i < MOST_LISTED_WEIGHTS || input == EDIT_BIAS)
        g_string_append_printf (text, "%s%s = %s", i > 0 ? ";  " : "",
                                symbol_for_weight (network, layer, unit, input).text,
                                symbol_for_number (network_weight (network, layer, unit, input), 4).text);
      else if (i == MOST_LISTED_WEIGHTS)
        g_string_append (text, ";  …");
    }
  return g_string_free (text, FALSE);
}
