#include "cli/option-values.h"

gboolean
refuse_value (GError **error, const char *option, const char *value, const char *wanted)
{
  g_autofree char *shown = g_utf8_make_valid (value, -1);

  /* Translators: an option such as --theme, what was typed, and a list or a pattern of what it takes. */
  return fail (error, CHALKNET_ERROR_USAGE, _ ("--%1$s cannot be \"%2$s\". It takes: %3$s."), option, shown, wanted);
}

size_t
read_counts (const char *text, const char *separators, guint64 *counts, size_t limit)
{
  g_auto (GStrv) parts = g_strsplit_set (text, separators, -1);
  size_t n = g_strv_length (parts);

  for (size_t i = 0; i < n; i++)
    if (n > limit || !g_ascii_string_to_unsigned (parts[i], 10, 0, G_MAXINT, &counts[i], NULL))
      return 0;
  return n;
}

gboolean
read_selection (const char *text, Selection *selection, GError **error)
{
  guint64 counts[3] = { 0 };
  size_t n = text != NULL ? read_counts (text, ",", counts, 3) : 0;

  if (text == NULL)
    return TRUE;
  if (n < 2 || counts[0] == 0 || counts[1] == 0)
    return refuse_value (error, "select", text, "LAYER,NEURON[,INPUT]");
  *selection = (Selection){ n == 2 ? SELECTED_NEURON : SELECTED_EDGE, (int) counts[0] - 1, (int) counts[1] - 1,
                            (int) counts[2] - 1 };
  return TRUE;
}

gboolean
read_step (const char *option, const char *text, guint64 *step, GError **error)
{
  *step = POSITION_END;
  return text == NULL || strcmp (text, "end") == 0 || read_counts (text, ",", step, 1) == 1
         || refuse_value (error, option, text, "0, 1, 2, …, end");
}
