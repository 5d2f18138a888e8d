#include "core/errors.h"
#include "model/json.h"

#include <glib/gi18n.h>
#include <math.h>

gboolean
json_reader_finish (const JsonReader *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

void
json_reader_clear (JsonReader *self)
{
  g_clear_error (&self->error);
}

/* Searches for @goal, so that readers need not carry a path while all is well. */
static gboolean
find_path (const cJSON *item, const cJSON *goal, GString *path)
{
  const cJSON *child;
  size_t index = 0;

  if (item == goal)
    return TRUE;
  cJSON_ArrayForEach (child, item)
    {
      if (find_path (child, goal, path))
        {
          g_autofree char *step =
              cJSON_IsArray (item) ? g_strdup_printf ("[%zu]", index) : g_strconcat (".", child->string, NULL);

          g_string_prepend (path, step);
          return TRUE;
        }
      index++;
    }
  return FALSE;
}

gboolean
json_refuse (JsonReader *self, const cJSON *item, const char *key, const char *format, ...)
{
  va_list arguments;

  if (json_reader_failed (self))
    return FALSE;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autoptr (GString) path = g_string_new (NULL);
  find_path (self->root, item, path);
  if (key != NULL)
    g_string_append_printf (path, ".%s", key);
  if (path->len == 0)
    return fail (&self->error, CHALKNET_ERROR_DATA, "%s: %s", self->name, cause);
  /* Translators: a file, the path of a field in it, and a sentence on what is wrong there. */
  return fail (&self->error, CHALKNET_ERROR_DATA, _ ("%s, field %s: %s"), self->name, path->str + (path->str[0] == '.'),
               cause);
}

gboolean
json_has (const cJSON *item, const char *key)
{
  const cJSON *field = cJSON_IsObject (item) ? cJSON_GetObjectItemCaseSensitive (item, key) : NULL;

  return field != NULL && !cJSON_IsNull (field);
}

static const cJSON *
get_field (JsonReader *self, const cJSON *item, const char *key)
{
  const cJSON *child, *field = NULL;

  if (key != NULL && json_get_object (self, item, NULL) != NULL)
    {
      cJSON_ArrayForEach (child, item)
        if (g_str_equal (child->string, key))
          {
            if (field != NULL)
              json_refuse (self, item, key, _ ("It is given twice."));
            field = child;
          }
      if (field == NULL)
        json_refuse (self, item, key, _ ("It is missing."));
    }
  return json_reader_failed (self) ? NULL : key != NULL ? field : item;
}

static const cJSON *
get_typed (JsonReader *self, const cJSON *item, const char *key, cJSON_bool (*is_right) (const cJSON *),
           const char *complaint)
{
  const cJSON *field = get_field (self, item, key);

  if (is_right (field))
    return field;
  json_refuse (self, item, key, "%s", _ (complaint));
  return NULL;
}

const cJSON *
json_get_object (JsonReader *self, const cJSON *item, const char *key)
{
  return get_typed (self, item, key, cJSON_IsObject, N_ ("An object in braces is expected here."));
}

const cJSON *
json_get_list (JsonReader *self, const cJSON *item, const char *key, size_t min, size_t max, size_t *count)
{
  const cJSON *list = get_typed (self, item, key, cJSON_IsArray, N_ ("A list in brackets is expected here."));
  size_t length = cJSON_GetArraySize (list);

  if (min == max && length != min)
    json_refuse (self, item, key, _ ("Its length is %zu and must be %zu."), length, min);
  else if (length < min || length > max)
    json_refuse (self, item, key, _ ("Its length is %zu and must be from %zu to %zu."), length, min, max);
  if (count != NULL)
    *count = json_reader_failed (self) ? 0 : length;
  return json_reader_failed (self) ? NULL : list;
}

static cJSON_bool
is_finite_number (const cJSON *item)
{
  return cJSON_IsNumber (item) && isfinite (item->valuedouble);
}

double
json_get_number (JsonReader *self, const cJSON *item, const char *key)
{
  const cJSON *field = get_typed (self, item, key, is_finite_number, N_ ("A finite number is expected here."));

  return field != NULL ? field->valuedouble : 0;
}

double
json_get_number_or (JsonReader *self, const cJSON *item, const char *key, double otherwise)
{
  return json_has (item, key) ? json_get_number (self, item, key) : otherwise;
}

size_t
json_get_size (JsonReader *self, const cJSON *item, const char *key, size_t min, size_t max)
{
  double value = json_get_number (self, item, key);

  if (value != floor (value) || value < (double) min || value > (double) max || value >= 0x1p63)
    json_refuse (self, item, key, _ ("A whole number from %zu to %zu is expected here."), min, max);
  return json_reader_failed (self) ? 0 : (size_t) value;
}

gboolean
json_get_boolean (JsonReader *self, const cJSON *item, const char *key)
{
  return cJSON_IsTrue (get_typed (self, item, key, cJSON_IsBool, N_ ("“true” or “false” is expected here.")));
}

const char *
json_get_text (JsonReader *self, const cJSON *item, const char *key)
{
  return cJSON_GetStringValue (get_typed (self, item, key, cJSON_IsString, N_ ("A text in quotes is expected here.")));
}

size_t
json_get_choice (JsonReader *self, const cJSON *item, const char *key, const char *const *choices)
{
  const char *text = json_get_text (self, item, key);

  if (text == NULL)
    return 0;
  for (size_t i = 0; choices[i] != NULL; i++)
    if (g_str_equal (choices[i], text))
      return i;

  g_autofree char *allowed = g_strjoinv (", ", (char **) choices);
  json_refuse (self, item, key, _ ("It is “%s” and must be one of: %s."), text, allowed);
  return 0;
}

char **
json_get_texts (JsonReader *self, const cJSON *item, const char *key, size_t min, size_t max, size_t *count)
{
  size_t length, index = 0;
  const cJSON *list = json_get_list (self, item, key, min, max, &length), *child;
  g_auto (GStrv) texts = g_new0 (char *, length + 1);

  cJSON_ArrayForEach (child, list)
    texts[index++] = g_strdup (json_get_text (self, child, NULL));
  if (count != NULL)
    *count = json_reader_failed (self) ? 0 : length;
  return json_reader_failed (self) ? NULL : g_steal_pointer (&texts);
}

gboolean
json_get_numbers (JsonReader *self, const cJSON *item, const char *key, double *values, size_t count)
{
  const cJSON *list = json_get_list (self, item, key, count, count, NULL), *child;

  cJSON_ArrayForEach (child, list)
    *values++ = json_get_number (self, child, NULL);
  return !json_reader_failed (self);
}

gboolean
json_get_matrix (JsonReader *self, const cJSON *item, const char *key, double *values, size_t n_rows, size_t n_columns)
{
  const cJSON *rows = json_get_list (self, item, key, n_rows, n_rows, NULL), *row;

  cJSON_ArrayForEach (row, rows)
    {
      json_get_numbers (self, row, NULL, values, n_columns);
      values += n_columns;
    }
  return !json_reader_failed (self);
}

size_t
json_check_format (JsonReader *self, const cJSON *item, const char *format, size_t newest)
{
  if (!json_has (item, "format") || g_strcmp0 (json_get_text (self, item, "format"), format) != 0)
    json_refuse (self, item, "format", _ ("It must be “%s”. This is another kind of file."), format);
  if (json_get_number (self, item, "version") > (double) newest)
    json_refuse (self, item, "version", _ ("The file comes from a newer Chalknet. This one reads up to version %zu."),
                 newest);
  return json_get_size (self, item, "version", 1, newest);
}
