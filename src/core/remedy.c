#include "core/remedy.h"

static void
remedy_clear (Remedy *self)
{
  g_free (self->label);
  settings_free (self->changes);
}

static Remedy *
remedy_start (const char *label)
{
  Remedy *self = shared_new (Remedy, remedy_clear);

  self->label = g_strdup (label);
  self->changes = settings_new ();
  return self;
}

Remedy *
remedy_new_valist (const char *label, const char *name, va_list arguments)
{
  Remedy *self = remedy_start (label);

  for (; name != NULL; name = va_arg (arguments, const char *))
    settings_set (self->changes, name, va_arg (arguments, const char *));
  return self;
}

Remedy *
remedy_new (const char *label, const char *name, ...)
{
  va_list arguments;

  va_start (arguments, name);
  Remedy *self = remedy_new_valist (label, name, arguments);
  va_end (arguments);
  return self;
}

Remedy *
remedy_new_between (const char *label, const Settings *before, const Settings *after)
{
  Remedy *self = remedy_start (label);

  for (size_t i = 0; i < settings_count (after); i++)
    {
      const char *name = settings_name_at (after, i);

      if (!settings_is (before, name, settings_get (after, name)))
        settings_set (self->changes, name, settings_get (after, name));
    }
  for (size_t i = 0; i < settings_count (before); i++)
    if (settings_get (after, settings_name_at (before, i)) == NULL)
      settings_set (self->changes, settings_name_at (before, i), "");
  return self;
}

void
remedy_apply (const Remedy *self, Settings *settings)
{
  for (size_t i = 0; i < settings_count (self->changes); i++)
    {
      const char *name = settings_name_at (self->changes, i), *value = settings_get (self->changes, name);

      settings_set (settings, name, value[0] != '\0' ? value : NULL);
    }
}

static gboolean
needs_quotes (const char *value)
{
  for (const char *c = value; *c != '\0'; c++)
    if ((guchar) *c < 0x80 && !g_ascii_isalnum (*c) && strchr ("-+_.,:/", *c) == NULL)
      return TRUE;
  return value[0] == '\0';
}

char *
remedy_as_options (const Remedy *self)
{
  GString *options = g_string_new (NULL);

  for (size_t i = 0; i < settings_count (self->changes); i++)
    {
      const char *name = settings_name_at (self->changes, i), *value = settings_get (self->changes, name);
      g_autofree char *word = needs_quotes (value) ? g_shell_quote (value) : g_strdup (value);

      g_string_append_printf (options, "%s--%s %s", i > 0 ? " " : "", name, word);
    }
  return g_string_free (options, FALSE);
}

void
remedy_append_with_options (const Remedy *self, GString *text)
{
  g_autofree char *options = remedy_as_options (self);

  g_string_append_printf (text, " [%s: %s]", self->label, options);
}
