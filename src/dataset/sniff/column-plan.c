#include "dataset/sniff/column-plan.h"

#include "dataset/sniff/column-names.h"
#include "dataset/table/marks.h"

#define NO_CODES "none"

static char **
name_columns (const Layout *layout)
{
  size_t n_columns = layout->headings->len;
  char **names = g_new0 (char *, n_columns + 1);
  g_autoptr (GHashTable) typed = g_hash_table_new (g_str_hash, g_str_equal);

  for (size_t i = 0; i < n_columns; i++)
    g_hash_table_add (typed, layout_heading (layout, i)->name);
  for (size_t i = 0; i < n_columns; i++)
    {
      const char *name = layout_heading (layout, i)->name;

      names[i] = name[0] != '\0' ? g_strdup (name) : column_name_for_position (i);
      /* An unnamed first column must not take its name from a real x1. */
      if (name[0] == '\0' && g_hash_table_contains (typed, names[i]))
        {
          g_free (names[i]);
          names[i] = g_strdup_printf ("#%zu", i + 1);
        }
    }
  column_names_make_unique (names, n_columns);
  return names;
}

gboolean
column_plan_is_strict (const Reading *reading)
{
  if (settings_get (reading->settings, "notation") == NULL && reading->pipeline != NULL)
    return reading->pipeline->has_strict_notation;
  return settings_is (reading->settings, "notation", "strict");
}

gboolean
column_plan_seeks_codes (const Reading *reading)
{
  return reading->pipeline == NULL && !reading_lists (reading, "missing", NO_CODES);
}

/* As the "numbers" or "categories" setting asks. */
static gboolean
expect_listed (Layout *layout, char **names, const Reading *reading, const char *setting, Expectation expectation,
               GError **error)
{
  const char *list = settings_get (reading->settings, setting);
  g_autoptr (GArray) columns =
      column_names_find_list (names, layout->headings->len, list, reading->name, setting, error);

  for (guint i = 0; columns != NULL && i < columns->len; i++)
    {
      Heading *heading = layout_heading (layout, g_array_index (columns, size_t, i));

      heading->expectation = expectation;
      if (expectation == EXPECT_NUMBERS)
        marks_add (&heading->missing, MARK_ANY_WORD);
    }
  return columns != NULL;
}

/* @item is MARK, or COLUMN=MARK. */
static void
add_given_mark (Layout *layout, char **names, const char *item)
{
  const char *equals = strrchr (item, '=');
  g_autofree char *name = equals != NULL ? g_strndup (item, equals - item) : NULL;
  size_t only = name != NULL ? column_names_find (names, layout->headings->len, name) : NO_COLUMN;

  for (size_t i = 0; i < layout->headings->len; i++)
    if (only == NO_COLUMN || i == only)
      marks_add (&layout_heading (layout, i)->missing, only != NO_COLUMN ? equals + 1 : item);
}

static void
add_marks (Layout *layout, char **names, const Reading *reading)
{
  g_autofree char *list = g_utf8_make_valid (settings_get (reading->settings, "missing") ?: "", -1);
  g_auto (GStrv) items = g_strsplit (list, ",", -1);

  for (char **item = items; *item != NULL; item++)
    if (g_strstrip (*item)[0] != '\0' && !g_str_equal (*item, NO_CODES))
      add_given_mark (layout, names, *item);
  for (const char *const *mark = layout->missing; mark != NULL && *mark != NULL && !column_plan_is_strict (reading);
       mark++)
    add_given_mark (layout, names, *mark);
}

static void
expect_what_pipeline_has (Layout *layout, char **names, const Reading *reading)
{
  const Pipeline *pipeline = reading->pipeline;
  g_autofree size_t *places = pipeline_locate (pipeline, names, layout->headings->len, layout->has_header);
  gboolean takes_marks = !reading_lists (reading, "missing", NO_CODES);

  for (size_t i = 0; i < pipeline->n_columns + pipeline->n_targets; i++)
    if (places[i] != NO_COLUMN)
      {
        gboolean is_input = i < pipeline->n_columns;
        Heading *heading = layout_heading (layout, places[i]);
        char **labels = is_input ? pipeline->columns[i].categories : pipeline->classes;
        char **mark = is_input ? pipeline->columns[i].missing : pipeline->targets[i - pipeline->n_columns].missing;

        heading->expectation = labels != NULL ? EXPECT_LABELS : EXPECT_NUMBERS;
        for (; takes_marks && mark != NULL && *mark != NULL; mark++)
          marks_add (&heading->missing, *mark);
      }
}

char **
column_plan_make (Layout *layout, const Reading *reading, GError **error)
{
  g_auto (GStrv) names = name_columns (layout);

  if (!expect_listed (layout, names, reading, "numbers", EXPECT_NUMBERS, error)
      || !expect_listed (layout, names, reading, "categories", EXPECT_LABELS, error))
    return NULL;
  add_marks (layout, names, reading);
  if (reading->pipeline != NULL)
    expect_what_pipeline_has (layout, names, reading);
  return g_steal_pointer (&names);
}
