#include "teach/homework/student.h"

#include "core/errors.h"

#include <glib/gi18n.h>

#define DOTLESS_I 0x131
#define DOT_ABOVE 0x307
#define MAX_FILE_NAME 40 /* characters, of up to four bytes */

static gboolean
is_invisible (gunichar character)
{
  return g_unichar_isspace (character) || g_unichar_type (character) == G_UNICODE_FORMAT;
}

/* Turkish capitals are I and İ where other languages have one, and phones curl apostrophes. */
static gunichar
plain_form (gunichar character)
{
  if (character == DOTLESS_I)
    return 'i';
  if (g_unichar_type (character) == G_UNICODE_DASH_PUNCTUATION)
    return '-';
  return g_utf8_strchr ("‘’ʼ`", -1, character) != NULL ? '\'' : character;
}

/* Unicode promises that normal forms and case folding stay as they are for every character that it has assigned. */
char *
student_key (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1), *apart = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKD);
  g_autofree char *folded = g_utf8_casefold (apart, -1), *normal = g_utf8_normalize (folded, -1, G_NORMALIZE_NFKD);
  GString *key = g_string_new (NULL);

  for (const char *c = normal; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if (!is_invisible (character) && !(character == DOT_ABOVE && g_str_has_suffix (key->str, "i")))
        g_string_append_unichar (key, plain_form (character));
    }
  if (key->len > 0 && strspn (key->str, "0123456789") == key->len)
    g_string_erase (key, 0, (gssize) MIN (strspn (key->str, "0"), key->len - 1));
  return g_string_free (key, FALSE);
}

static gboolean
is_one_line (const char *name)
{
  for (const char *c = name; *c != '\0'; c = g_utf8_next_char (c))
    if (*c != '\t' && g_unichar_iscntrl (g_utf8_get_char (c)))
      return FALSE;
  return TRUE;
}

gboolean
student_check (const char *name, GError **error)
{
  if (!g_utf8_validate (name, -1, NULL) || !is_one_line (name) || g_utf8_strlen (name, -1) > MAX_STUDENT_NAME)
    return fail (error, CHALKNET_ERROR_DATA, _ ("A student’s name is one line of UTF-8 text, of up to %d characters."),
                 MAX_STUDENT_NAME);

  g_autofree char *key = student_key (name);
  return key[0] != '\0' || fail (error, CHALKNET_ERROR_DATA, _ ("The student’s name or number is missing."));
}

gboolean
students_check (const char *const *names, GError **error)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const char *const *name = names; *name != NULL; name++)
    {
      if (name - names == MAX_STUDENTS)
        return fail (error, CHALKNET_ERROR_DATA, _ ("A class list has at most %d students."), MAX_STUDENTS);
      if (!student_check (*name, error))
        return FALSE;
      if (!g_hash_table_add (keys, student_key (*name)))
        return fail (error, CHALKNET_ERROR_DATA,
                     _ ("“%s” is in the class list twice. Add something that tells the two apart."), *name);
    }
  return TRUE;
}

GStrv
students_parse (const char *text, GError **error)
{
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *key = student_key (*line);

      if (key[0] != '\0')
        g_strv_builder_add (builder, g_strstrip (g_strdelimit (*line, "\t", ' ')));
    }

  g_auto (GStrv) names = g_strv_builder_end (builder);
  return students_check ((const char *const *) names, error) ? g_steal_pointer (&names) : NULL;
}

char *
student_file_name (const char *name)
{
  g_autofree char *whole = g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
  GString *safe = g_string_new (NULL);
  size_t length = 0;

  for (const char *c = whole; *c != '\0' && length++ < MAX_FILE_NAME; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      g_string_append_unichar (safe, g_unichar_isalnum (character) || g_unichar_ismark (character) ? character : '_');
    }
  return g_string_free (safe, FALSE);
}
