#include "dataset/table/notes.h"

#include "core/errors.h"

#include <glib/gi18n.h>

#define EXCERPT_CHARACTERS 40
#define NAMES_LISTED 4

static void
note_clear (Note *self)
{
  g_free (self->text);
  g_ptr_array_unref (self->remedies);
}

static Note *
note_new_taking (char *text)
{
  Note *self = shared_new (Note, note_clear);

  self->text = text;
  self->remedies = g_ptr_array_new_with_free_func (SHARED_UNREF);
  return self;
}

Note *
note_new (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  Note *self = note_new_taking (g_strdup_vprintf (format, arguments));
  va_end (arguments);
  return self;
}

void
note_offer (Note *self, const char *label, const char *name, ...)
{
  va_list arguments;

  va_start (arguments, name);
  g_ptr_array_add (self->remedies, remedy_new_valist (label, name, arguments));
  va_end (arguments);
}

void
note_offer_item (Note *self, const char *label, const Settings *given, const char *name, const char *item)
{
  const char *old = settings_get (given, name);
  g_autofree char *list = old != NULL && old[0] != '\0' ? g_strjoin (",", old, item, NULL) : g_strdup (item);

  note_offer (self, label, name, list, NULL);
}

char *
note_with_options (const Note *self)
{
  GString *text = g_string_new (self->text);

  for (guint i = 0; i < self->remedies->len; i++)
    remedy_append_with_options (self->remedies->pdata[i], text);
  return g_string_free (text, FALSE);
}

gboolean
note_fail (const Note *self, GError **error)
{
  fail (error, CHALKNET_ERROR_DATA, "%s", self->text);
  for (guint i = 0; i < self->remedies->len; i++)
    error_offer (error, shared_acquire (self->remedies->pdata[i]));
  return FALSE;
}

GPtrArray *
notes_new (void)
{
  return g_ptr_array_new_with_free_func (SHARED_UNREF);
}

GPtrArray *
notes_copy (const GPtrArray *notes)
{
  GPtrArray *copy = notes_new ();

  for (guint i = 0; i < notes->len; i++)
    g_ptr_array_add (copy, shared_acquire (notes->pdata[i]));
  return copy;
}

Note *
notes_add (GPtrArray *notes, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  Note *note = note_new_taking (g_strdup_vprintf (format, arguments));
  va_end (arguments);
  g_ptr_array_add (notes, note);
  return note;
}

gboolean
notes_have_question (const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    if (notes_get (notes, i)->is_question)
      return TRUE;
  return FALSE;
}

char *
excerpt (const char *text, gssize length)
{
  size_t n_bytes = length < 0 ? strlen (text) : (size_t) length;
  g_autofree char *valid = g_utf8_make_valid (n_bytes > 0 ? text : "", MIN (n_bytes, 8 * EXCERPT_CHARACTERS));
  GString *result = g_string_new (NULL);
  const char *c = valid;

  for (size_t i = 0; *c != '\0' && i < EXCERPT_CHARACTERS; i++, c = g_utf8_next_char (c))
    g_string_append_unichar (result, g_unichar_iscntrl (g_utf8_get_char (c)) ? ' ' : g_utf8_get_char (c));
  if (*c != '\0')
    g_string_append (result, "…");
  return g_string_free (result, FALSE);
}

void
name_list_add (NameList *self, const char *name)
{
  if (self->count++ > NAMES_LISTED)
    return;

  g_autofree char *shown = excerpt (name, -1);
  /* Translators: the quotation marks around a name. */
  g_autofree char *item = self->count > NAMES_LISTED ? g_strdup ("…") : g_strdup_printf (_ ("“%s”"), shown);

  if (strlen (self->text) + strlen (item) + strlen (", ") >= sizeof self->text)
    return;
  if (self->count > 1)
    g_strlcat (self->text, ", ", sizeof self->text);
  g_strlcat (self->text, item, sizeof self->text);
}

void
notes_add_missing (GPtrArray *notes, const NameList *numbers, const NameList *categories)
{
  if (numbers->count > 0)
    notes_add (notes, _ ("Missing numbers in %s are replaced by the training mean."), numbers->text);
  if (categories->count > 0)
    notes_add (notes, _ ("Missing or unseen categories in %s count as no category."), categories->text);
}
