#include "teach/lecture.h"

#include "core/files.h"
#include "experiment/former-defaults.h"
#include "experiment/table-json.h"

typedef struct
{
  GString *out;
  GHashTable *numbers; /* from a Table to the number of its <data> */
  GPtrArray *data;     /* the JSON of each <data> */
} LectureWriter;

static void
write_text (GString *out, const char *indent, const char *name, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  if (*text != '\0')
    g_string_append_printf (out, "%s<%s>%s</%s>\n", indent, name, escaped, name);
}

/* In JSON the sign that would end the section can stand only within a string, where it has an escape. */
static void
write_json (GString *out, const char *json)
{
  g_string_append (out, "<![CDATA[");
  for (const char *end; (end = strstr (json, "]]>")) != NULL; json = end + strlen ("]]>"))
    g_string_append (g_string_append_len (out, json, end - json), "]]\\u003e");
  g_string_append (g_string_append (out, json), "]]>");
}

/* Data that was opened several times is written once too. */
static guint
number_table (LectureWriter *self, Table *table)
{
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, table));

  if (index > 0)
    return index;

  g_autoptr (cJSON) json = table_to_json (table);
  g_autofree char *text = cJSON_PrintUnformatted (json);
  if (!g_ptr_array_find_with_equal_func (self->data, text, g_str_equal, &index))
    {
      index = self->data->len;
      g_ptr_array_add (self->data, g_steal_pointer (&text));
    }
  g_hash_table_insert (self->numbers, table, GUINT_TO_POINTER (index + 1));
  return index + 1;
}

static void
write_moment (LectureWriter *self, const Moment *moment)
{
  if (moment->table != NULL)
    g_string_append_printf (self->out, "    <moment data=\"%u\">", number_table (self, moment->table));
  else
    g_string_append (self->out, "    <moment>");
  write_json (self->out, moment->json);
  g_string_append (self->out, "</moment>\n");
}

static void
write_attribute (GString *out, const char *name, const char *value)
{
  g_autofree char *escaped = g_markup_escape_text (value, -1);

  g_string_append_printf (out, " %s=\"%s\"", name, escaped);
}

static void
write_element (GString *out, const char *indent, const char *name, const Settings *attributes, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (out, "%s<%s", indent, name);
  for (size_t i = 0; i < settings_count (attributes); i++)
    write_attribute (out, settings_name_at (attributes, i),
                     settings_get (attributes, settings_name_at (attributes, i)));
  if (*text == '\0')
    g_string_append (out, "/>\n");
  else
    g_string_append_printf (out, ">%s</%s>\n", escaped, name);
}

static void
write_step (GString *out, const Move *move)
{
  g_autoptr (Settings) attributes = settings_new ();
  const char *name = move_print (move, attributes);

  write_element (out, "      ", name, attributes, "");
}

static void
write_picture (GString *out, const Illustration *picture)
{
  g_autofree char *text = g_base64_encode (g_bytes_get_data (picture->png, NULL), g_bytes_get_size (picture->png));

  g_string_append (out, "    <picture");
  write_attribute (out, "description", picture->description);
  g_string_append_printf (out, ">%s</picture>\n", text);
}

static void
write_page (LectureWriter *self, const Page *page)
{
  GString *out = self->out;

  g_string_append (out, page->is_text_alone ? "  <page stage=\"off\">\n" : "  <page>\n");
  write_text (out, "    ", "title", page->title);
  for (guint i = 0; i < page->paragraphs->len; i++)
    {
      const Paragraph *paragraph = &g_array_index (page->paragraphs, Paragraph, i);

      write_text (out, "    ", paragraph_kind_name (paragraph->kind), paragraph->text);
    }
  for (guint i = 0; i < page->checks->len; i++)
    {
      const PageCheck *check = &g_array_index (page->checks, PageCheck, i);

      write_element (out, "    ", check_kind_name (check->kind), check->attributes, check->text);
    }
  if (page->picture != NULL)
    write_picture (out, page->picture);
  if (page->moment != NULL)
    write_moment (self, page->moment);
  if (page->steps->len > 0)
    {
      g_string_append (out, "    <then>\n");
      for (guint i = 0; i < page->steps->len; i++)
        write_step (out, g_array_index (page->steps, PageMove, i).move);
      g_string_append (out, "    </then>\n");
    }
  g_string_append (out, "  </page>\n");
}

GString *
lecture_print (const Lesson *self, Progress *progress, GError **error)
{
  g_autoptr (GString) out = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) data = g_ptr_array_new_with_free_func (g_free);

  if (self->n_pages == 0)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("The lecture has no pages yet. Choose Add This Moment first.")), NULL;
  g_string_append_printf (out, "<lesson version=\"%d\">\n", DEFAULTS_VERSION);
  write_text (out, "  ", "title", self->title);
  for (size_t i = 0; i < self->n_pages; i++)
    {
      if (!progress_report (progress, (double) i / (double) self->n_pages, error))
        return NULL;
      write_page (&(LectureWriter){ out, numbers, data }, &self->pages[i]);
    }
  for (guint i = 0; i < data->len; i++)
    {
      g_string_append_printf (out, "  <data name=\"%u\">", i + 1);
      write_json (out, data->pdata[i]);
      g_string_append (out, "</data>\n");
    }
  g_string_append (out, "</lesson>\n");
  if (out->len <= MAX_LESSON_BYTES)
    return g_steal_pointer (&out);
  fail (error, CHALKNET_ERROR_DATA, _ ("A lecture holds at most %d MiB. Delete the pages that have the most data."),
        MAX_LESSON_BYTES >> 20);
  return NULL;
}

gboolean
lecture_save (const Lesson *self, const char *path, Progress *progress, GError **error)
{
  g_autoptr (GString) text = lecture_print (self, progress, error);

  return text != NULL && file_replace (path, text->str, (gssize) text->len, error);
}
