#include "core/parameter.h"

#include "core/errors.h"
#include "core/number-text.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

const Parameter seed_parameter = {
  .name = "seed",
  .label = N_ ("Seed"),
  .help = N_ ("Fixes the test rows, the first weights and the order of the samples."),
  .type = PARAMETER_INTEGER,
  .fallback = "1",
  .maximum = G_MAXUINT32,
};

static const ParameterChoice flag_choices[] = { { "on" }, { "off" }, { NULL } };

const Parameter *
parameter_find (ParameterList list, const char *name)
{
  for (; *list != NULL; list++)
    if (g_str_equal ((*list)->name, name))
      return *list;
  return NULL;
}

static const ParameterChoice *
allowed_words (const Parameter *self)
{
  return self->type == PARAMETER_FLAG ? flag_choices : self->choices;
}

static gboolean
is_in_range (const Parameter *self, const char *text)
{
  double value;

  return number_parse (text, &value) && value <= self->maximum
         && (self->excludes_minimum ? value > self->minimum : value >= self->minimum)
         && (self->type == PARAMETER_NUMBER || value == floor (value));
}

static gboolean
are_sizes (const Parameter *self, const char *text)
{
  g_auto (GStrv) sizes = g_strsplit (text, ",", -1);
  guint n_sizes = g_strv_length (sizes);

  for (guint i = 0; i < n_sizes; i++)
    if (!is_in_range (self, g_strstrip (sizes[i])))
      return FALSE;
  return n_sizes > 0 && n_sizes <= PARAMETER_MAX_SIZES;
}

static gboolean
is_allowed (const Parameter *self, const char *value)
{
  for (const ParameterChoice *word = allowed_words (self); word != NULL && word->value != NULL; word++)
    if (g_str_equal (word->value, value))
      return TRUE;

  if (self->type == PARAMETER_INTEGER || self->type == PARAMETER_NUMBER)
    return is_in_range (self, value);
  return self->type == PARAMETER_SIZES ? are_sizes (self, value) : self->type == PARAMETER_TEXT;
}

static char *
describe_numbers (const Parameter *self, NumberText low, NumberText high)
{
  if (self->type == PARAMETER_INTEGER)
    return g_strdup_printf (_ ("a whole number from %s to %s"), low.text, high.text);
  if (self->type == PARAMETER_SIZES)
    return g_strdup_printf (_ ("up to %d whole numbers from %s to %s, with commas between"), PARAMETER_MAX_SIZES,
                            low.text, high.text);
  if (self->type == PARAMETER_NUMBER)
    return g_strdup_printf (self->excludes_minimum ? _ ("a number above %s and up to %s")
                                                   : _ ("a number from %s to %s"),
                            low.text, high.text);
  return NULL;
}

static char *
describe_range (const Parameter *self, NumberText low, NumberText high)
{
  g_autofree char *numbers = describe_numbers (self, low, high);
  g_autoptr (GString) words = g_string_new (NULL);

  if (self->type == PARAMETER_TEXT)
    return NULL;
  for (const ParameterChoice *word = allowed_words (self); word != NULL && word->value != NULL; word++)
    g_string_append_printf (words, "%s%s", words->len > 0 ? ", " : "", word->value);

  if (words->len == 0)
    return g_steal_pointer (&numbers);
  if (numbers == NULL)
    return g_strdup_printf (_ ("one of: %s"), words->str);
  /* Translators: the range of a number, then a word that is allowed too. */
  return g_strdup_printf (_ ("%s, or %s"), numbers, words->str);
}

char *
parameter_describe_range (const Parameter *self)
{
  return describe_range (self, number_exact (self->minimum), number_exact (self->maximum));
}

char *
parameter_describe_range_on_screen (const Parameter *self)
{
  return describe_range (self, number_rounded (self->minimum, DBL_DIG), number_rounded (self->maximum, DBL_DIG));
}

gboolean
parameter_check (const Parameter *self, const char *value, GError **error)
{
  if (is_allowed (self, value))
    return TRUE;

  double typed;
  if (self->type == PARAMETER_NUMBER && strchr (value, ',') != NULL && number_parse_typed (value, &typed))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("%s cannot be “%s”. Options have a decimal point: %s."),
                 _ (self->label), value, number_exact (typed).text)
           || error_point_at (error, self->name);

  g_autofree char *range = parameter_describe_range (self);
  g_autofree char *shown = g_utf8_make_valid (value, -1);
  return fail (error, CHALKNET_ERROR_USAGE, _ ("%s cannot be “%s”. It must be %s."), _ (self->label), shown, range)
         || error_point_at (error, self->name);
}
