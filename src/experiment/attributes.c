#include "experiment/attributes.h"

#include "core/errors.h"

#include <glib/gi18n.h>

static gboolean
has_form (const Settings *attributes, const char *form)
{
  g_auto (GStrv) names = g_strsplit (form, " ", -1);

  for (size_t i = 0; names[i] != NULL; i++)
    if (settings_get (attributes, names[i]) == NULL)
      return FALSE;
  return g_strv_length (names) == settings_count (attributes);
}

static gboolean
check_form (const Syntax *self, const Settings *attributes, GError **error)
{
  g_auto (GStrv) forms = g_strsplit (self->forms, "|", -1);
  g_autofree char *list = g_strjoinv ("; ", forms);

  for (size_t i = 0; forms[i] != NULL; i++)
    if (has_form (attributes, forms[i]))
      return TRUE;
  return fail (error, CHALKNET_ERROR_DATA, _ ("<%s> needs one of these sets of attributes: %s."), self->name, list);
}

gboolean
syntax_check (const Syntax *self, const Settings *attributes, GError **error)
{
  for (size_t i = 0; i < settings_count (attributes); i++)
    {
      const char *name = settings_name_at (attributes, i), *value = settings_get (attributes, name);
      const Parameter *attribute = self->attributes != NULL ? parameter_find (self->attributes, name) : NULL;

      if (attribute == NULL)
        return fail (error, CHALKNET_ERROR_DATA, _ ("<%s> has no attribute “%s”."), self->name, name);
      if (!parameter_check (attribute, value, NULL))
        {
          g_autofree char *range = parameter_describe_range (attribute);

          /* Translators: an attribute, its value, and a phrase such as "a whole number from 1 to 100". */
          return fail (error, CHALKNET_ERROR_DATA, _ ("%s=\"%s\" should be %s."), name, value, range);
        }
    }
  return self->forms == NULL || check_form (self, attributes, error);
}

int
attribute_get_index (const Settings *attributes, const char *name, int otherwise)
{
  return (int) settings_get_number (attributes, name, otherwise + 1) - 1;
}
