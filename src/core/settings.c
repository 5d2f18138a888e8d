#include "core/settings.h"

#include "core/number-text.h"

typedef struct
{
  char *name;
  char *value;
} Entry;

struct Settings
{
  GArray *entries;
};

static void
entry_clear (gpointer data)
{
  Entry *entry = data;

  g_free (entry->name);
  g_free (entry->value);
}

static Entry *
entry_at (const Settings *self, size_t index)
{
  return &g_array_index (self->entries, Entry, index);
}

static Entry *
find (const Settings *self, const char *name)
{
  for (size_t i = 0; i < settings_count (self); i++)
    if (g_str_equal (entry_at (self, i)->name, name))
      return entry_at (self, i);
  return NULL;
}

Settings *
settings_new (void)
{
  Settings *self = g_new (Settings, 1);

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, entry_clear);
  return self;
}

Settings *
settings_new_with (const char *name, ...)
{
  Settings *self = settings_new ();
  va_list arguments;

  va_start (arguments, name);
  for (; name != NULL; name = va_arg (arguments, const char *))
    settings_set (self, name, va_arg (arguments, const char *));
  va_end (arguments);
  return self;
}

Settings *
settings_copy (const Settings *self)
{
  Settings *copy = settings_new ();

  settings_suggest_all (copy, self);
  return copy;
}

void
settings_free (Settings *self)
{
  if (self != NULL)
    g_array_unref (self->entries);
  g_free (self);
}

void
settings_set (Settings *self, const char *name, const char *value)
{
  Entry *entry = find (self, name);

  if (entry != NULL && value != NULL)
    {
      /* @value may be the old text. */
      char *copy = g_strdup (value);

      g_free (entry->value);
      entry->value = copy;
    }
  else if (entry != NULL)
    g_array_remove_index (self->entries, entry - entry_at (self, 0));
  else if (value != NULL)
    g_array_append_vals (self->entries, &(Entry){ g_strdup (name), g_strdup (value) }, 1);
}

void
settings_set_number (Settings *self, const char *name, double value)
{
  settings_set (self, name, number_exact (value).text);
}

void
settings_suggest (Settings *self, const char *name, const char *value)
{
  if (find (self, name) == NULL)
    settings_set (self, name, value);
}

void
settings_suggest_number (Settings *self, const char *name, double value)
{
  settings_suggest (self, name, number_exact (value).text);
}

void
settings_suggest_all (Settings *self, const Settings *suggestions)
{
  for (size_t i = 0; i < settings_count (suggestions); i++)
    settings_suggest (self, entry_at (suggestions, i)->name, entry_at (suggestions, i)->value);
}

void
settings_suggest_fallbacks (Settings *self, ParameterList list)
{
  for (; *list != NULL; list++)
    settings_suggest (self, (*list)->name, (*list)->fallback);
}

const char *
settings_get (const Settings *self, const char *name)
{
  const Entry *entry = find (self, name);

  return entry != NULL ? entry->value : NULL;
}

gboolean
settings_is (const Settings *self, const char *name, const char *value)
{
  return g_strcmp0 (settings_get (self, name), value) == 0;
}

double
settings_get_number (const Settings *self, const char *name, double otherwise)
{
  const char *text = settings_get (self, name);
  double value;

  return text != NULL && number_parse (text, &value) ? value : otherwise;
}

size_t
settings_get_sizes (const Settings *self, const char *name, size_t sizes[PARAMETER_MAX_SIZES])
{
  const char *text = settings_get (self, name);
  g_auto (GStrv) parts = g_strsplit (text != NULL ? text : "", ",", PARAMETER_MAX_SIZES);
  size_t count = 0;

  for (; parts[count] != NULL; count++)
    sizes[count] = (size_t) g_ascii_strtod (parts[count], NULL);
  return count;
}

size_t
settings_count (const Settings *self)
{
  return self != NULL ? self->entries->len : 0;
}

const char *
settings_name_at (const Settings *self, size_t index)
{
  return entry_at (self, index)->name;
}

gboolean
settings_check (const Settings *self, ParameterList list, GError **error)
{
  for (; *list != NULL; list++)
    {
      const char *value = settings_get (self, (*list)->name);

      if (value != NULL && !parameter_check (*list, value, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
settings_make_relevant (const Settings *self, const Parameter *parameter)
{
  if (parameter->only_when.name == NULL)
    return TRUE;

  g_auto (GStrv) values = g_strsplit (parameter->only_when.values, ",", -1);
  const char *value = settings_get (self, parameter->only_when.name);
  return value != NULL && g_strv_contains ((const char *const *) values, value);
}
