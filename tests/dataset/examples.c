#include "examples.h"

#include "dataset/table/notes.h"

typedef struct
{
  const Example *example;
  Packer pack;
} Case;

Settings *
parse_options (const char *options)
{
  Settings *settings = settings_new ();
  g_auto (GStrv) words = g_strsplit_set (options != NULL ? options : "", " =", -1);

  for (char **word = words; *word != NULL; word += 2)
    settings_set (settings, word[0], word[1]);
  return settings;
}

static Table *
read_packed (const char *text, Packer pack, const char *options, GError **error)
{
  g_autoptr (GBytes) bytes = pack != NULL ? pack (text, strlen (text)) : g_bytes_new (text, strlen (text));
  g_autoptr (Settings) settings = parse_options (options);

  return table_read_bytes (bytes, "file", settings, NULL, error);
}

Table *
table_of (const char *text, const char *options)
{
  g_autoptr (GError) error = NULL;
  Table *table = read_packed (text, NULL, options, &error);

  g_assert_no_error (error);
  return table;
}

Dataset *
dataset_of (const char *text, const char *options)
{
  g_autoptr (Table) table = table_of (text, options);
  g_autoptr (Settings) settings = parse_options (options);
  g_autoptr (GError) error = NULL;
  Dataset *dataset = dataset_new (table, settings, NULL, &error);

  g_assert_no_error (error);
  return dataset;
}

char *
repeat_text (const char *before, const char *repeated, size_t count)
{
  GString *text = g_string_new (before);

  for (size_t i = 1; i <= count; i++)
    for (const char *c = repeated; *c != '\0'; c++)
      if (*c == '@')
        g_string_append_printf (text, "%zu", i);
      else
        g_string_append_c (text, *c);
  return g_string_free (text, FALSE);
}

void
assert_contains (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("\"%s\" is not in \"%s\"", part, text);
}

void
assert_notes (const GPtrArray *notes, const char *part)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *text = note_with_options (notes_get (notes, i));

      g_string_append (all, text);
    }
  if (part != NULL)
    assert_contains (all->str, part);
  else
    g_assert_cmpstr (all->str, ==, "");
}

static char *
describe (const Table *table)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < table->n_columns; i++)
    {
      g_string_append_printf (text, "%s%s", i > 0 ? "," : "", table->columns[i].name);
      if (table->columns[i].type != COLUMN_NUMBER)
        g_string_append_printf (text, ":%s", column_type_name (table->columns[i].type));
    }
  for (size_t row = 0; row < table->n_rows; row++)
    for (size_t i = 0; i < table->n_columns; i++)
      {
        g_autofree char *cell = column_cell_text (&table->columns[i], row);

        g_string_append_printf (text, "%c%s", i > 0 ? ',' : '\n', cell);
      }
  return g_string_free (text, FALSE);
}

static void
check_example (gconstpointer data)
{
  const Example *example = ((const Case *) data)->example;
  g_autoptr (GError) error = NULL;
  g_autoptr (Table) table = read_packed (example->file, ((const Case *) data)->pack, example->options, &error);

  if (example->table == NULL)
    {
      g_assert_null (table);

      g_autofree char *worded = error_with_options (error);
      assert_contains (worded, example->message);
      return;
    }
  g_assert_no_error (error);

  g_autofree char *found = describe (table);
  g_autoptr (GPtrArray) said = notes_copy (table->notes);
  g_assert_cmpstr (found, ==, example->table);
  for (size_t i = 0; i < table->n_columns; i++)
    if (table->columns[i].problem != NULL)
      g_ptr_array_add (said, shared_ref (table->columns[i].problem));
  assert_notes (said, example->message);
}

void
examples_add (const char *path, const Example *examples, Packer pack)
{
  for (const Example *example = examples; example->name != NULL; example++)
    {
      g_autofree char *name = g_strconcat (path, "/", example->name, NULL);

      g_test_add_data_func_full (name, g_memdup2 (&(Case){ example, pack }, sizeof (Case)), check_example, g_free);
    }
}
