#include "core/files.h"
#include "core/number-text.h"
#include "model/json.h"

#include <math.h>

#define INDENT 2
#define MAX_FIELDS_ON_A_LINE 7

cJSON *
json_add (cJSON *parent, const char *key, cJSON *item)
{
  if (key == NULL)
    cJSON_AddItemToArray (parent, item);
  else
    cJSON_AddItemToObject (parent, key, item);
  return item;
}

static NumberText
number_or_null (double value)
{
  return isfinite (value) ? number_exact (value) : (NumberText){ "null" };
}

cJSON *
json_add_number (cJSON *parent, const char *key, double value)
{
  return json_add (parent, key, cJSON_CreateRaw (number_or_null (value).text));
}

/* One item for the whole list: an item for each number would take five times the memory. */
cJSON *
json_add_numbers (cJSON *parent, const char *key, const double *values, size_t count)
{
  g_autoptr (GString) list = g_string_new ("[");

  for (size_t i = 0; i < count; i++)
    {
      if (i > 0)
        g_string_append (list, ", ");
      g_string_append (list, number_or_null (values[i]).text);
    }
  g_string_append_c (list, ']');
  return json_add (parent, key, cJSON_CreateRaw (list->str));
}

cJSON *
json_add_matrix (cJSON *parent, const char *key, const double *values, size_t n_rows, size_t n_columns)
{
  cJSON *rows = json_add (parent, key, cJSON_CreateArray ());

  for (size_t row = 0; row < n_rows; row++)
    json_add_numbers (rows, NULL, values + row * n_columns, n_columns);
  return rows;
}

cJSON *
json_add_text (cJSON *parent, const char *key, const char *text)
{
  if (text == NULL)
    return json_add (parent, key, cJSON_CreateNull ());

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  return json_add (parent, key, cJSON_CreateString (valid));
}

cJSON *
json_add_texts (cJSON *parent, const char *key, char *const *texts)
{
  cJSON *list = json_add (parent, key, texts != NULL ? cJSON_CreateArray () : cJSON_CreateNull ());

  for (; texts != NULL && *texts != NULL; texts++)
    json_add_text (list, NULL, *texts);
  return list;
}

static gboolean
is_container (const cJSON *item)
{
  return cJSON_IsArray (item) || cJSON_IsObject (item) || (cJSON_IsRaw (item) && item->valuestring[0] == '[');
}

static gboolean
fits_one_line (const cJSON *container)
{
  const cJSON *item;

  cJSON_ArrayForEach (item, container)
    if (is_container (item))
      return FALSE;
  return cJSON_IsArray (container) || cJSON_GetArraySize (container) <= MAX_FIELDS_ON_A_LINE;
}

static void
print_plain (GString *out, const cJSON *item)
{
  if (cJSON_IsRaw (item))
    g_string_append (out, item->valuestring);
  else if (cJSON_IsNumber (item))
    g_string_append (out, number_or_null (item->valuedouble).text);
  else
    {
      char *text = cJSON_PrintUnformatted (item);

      g_string_append (out, text);
      cJSON_free (text);
    }
}

static void
print_item (GString *out, const cJSON *item, int indent)
{
  gboolean is_object = cJSON_IsObject (item);
  const cJSON *child;

  if (!is_object && !cJSON_IsArray (item))
    {
      print_plain (out, item);
      return;
    }

  gboolean one_line = fits_one_line (item);
  g_string_append_c (out, is_object ? '{' : '[');
  cJSON_ArrayForEach (child, item)
    {
      if (child != item->child)
        g_string_append (out, one_line ? ", " : ",");
      if (!one_line)
        g_string_append_printf (out, "\n%*s", indent + INDENT, "");
      if (is_object)
        {
          print_plain (out, &(cJSON){ .type = cJSON_String, .valuestring = child->string });
          g_string_append (out, ": ");
        }
      print_item (out, child, indent + INDENT);
    }
  if (!one_line)
    g_string_append_printf (out, "\n%*s", indent, "");
  g_string_append_c (out, is_object ? '}' : ']');
}

GString *
json_print (const cJSON *json)
{
  GString *out = g_string_new (NULL);

  print_item (out, json, 0);
  return g_string_append_c (out, '\n');
}

gboolean
json_save (const cJSON *json, const char *path, GError **error)
{
  g_autoptr (GString) text = json_print (json);

  return file_replace (path, text->str, text->len, error);
}
