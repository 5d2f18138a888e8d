#include "dataset/formats/orange.h"

#include "dataset/table/notes.h"

static const char *const number_types[] = { "c", "continuous", NULL };
static const char *const label_types[] = { "d", "discrete", "s", "string", "text", NULL };
static const char *const time_types[] = { "t", "time", NULL };
static const char *const target_flags[] = { "c", "class", NULL };
static const char *const ignoring_flags[] = { "m", "meta", "i", "ignore", "w", "weight", NULL };

static gboolean
has_flag (const char *cell, const char *const *flags)
{
  g_auto (GStrv) words = g_strsplit (cell, " ", 16);

  for (char **word = words; *word != NULL; word++)
    if (g_strv_contains (flags, *word))
      return TRUE;
  return FALSE;
}

static gboolean
are_types_and_flags (const Row *types, const Row *flags, size_t n_names)
{
  gboolean has_type_word = FALSE, has_class = FALSE;

  for (size_t i = 0; i < MAX (types->n_cells, flags->n_cells); i++)
    {
      const char *type = row_cell (types, i)->text, *flag = row_cell (flags, i)->text;

      if (g_strv_contains (number_types, type) || g_strv_contains (label_types, type)
          || g_strv_contains (time_types, type))
        has_type_word = TRUE;
      else if (type[0] != '\0' && strchr (type, ' ') == NULL)
        return FALSE;
      if (flag[0] != '\0' && strchr (flag, '=') == NULL && !has_flag (flag, target_flags)
          && !has_flag (flag, ignoring_flags))
        return FALSE;
      has_class |= g_str_equal (flag, "class");
    }
  /* Two full rows of single letters are data. */
  return has_class || (has_type_word && row_count_filled (flags) < n_names);
}

/* Empty lines are not among @rows. */
static const Row *
row_on_line (const GPtrArray *rows, size_t line)
{
  static const Row empty = { 0 };

  for (guint i = 0; i < MIN (rows->len, 3); i++)
    if (((const Row *) rows->pdata[i])->line == line)
      return rows->pdata[i];
  return &empty;
}

Layout *
orange_read_header (const GPtrArray *rows)
{
  const Row *names = row_on_line (rows, 1), *types = row_on_line (rows, 2), *flags = row_on_line (rows, 3);
  size_t n_names = row_extent (names);

  if (n_names < 2 || !are_types_and_flags (types, flags, n_names))
    return NULL;

  Layout *layout = layout_new_declared ("orange", TRUE);
  layout->first_line = 4;
  for (size_t i = 0; i < n_names; i++)
    {
      const char *type = row_cell (types, i)->text, *flag = row_cell (flags, i)->text;

      layout_add (layout, cell_dup_text (&names->cells[i]),
                  has_flag (flag, target_flags)     ? DECLARED_TARGET
                  : has_flag (flag, ignoring_flags) ? DECLARED_IGNORED
                                                    : DECLARED_NOTHING,
                  g_strv_contains (number_types, type)                    ? EXPECT_NUMBERS
                  : type[0] == '\0' || g_strv_contains (time_types, type) ? EXPECT_ANYTHING
                                                                          : EXPECT_LABELS);
    }
  return layout;
}

void
orange_read_prefixes (Layout *layout, GPtrArray *notes)
{
  NameList prefixed = { 0 };

  for (guint i = 0; i < layout->headings->len; i++)
    {
      Heading *heading = layout_heading (layout, i);
      char *name = heading->name;
      size_t n_flags = MIN (strspn (name, "cmi"), 1), length = n_flags + MIN (strspn (name + n_flags, "CDST"), 1);

      if (length == 0 || name[length] != '#' || name[length + 1] == '\0' || name[length + 1] == ' ')
        continue;
      name_list_add (&prefixed, name);
      if (n_flags > 0)
        heading->declared = name[0] == 'c' ? DECLARED_TARGET : DECLARED_IGNORED;
      if (length > n_flags && name[n_flags] != 'T')
        heading->expectation = name[n_flags] == 'C' ? EXPECT_NUMBERS : EXPECT_LABELS;
      heading->name = g_strdup (name + length + 1);
      g_free (name);
    }
  if (prefixed.count > 0)
    /* Translators: Orange is a program. %s is a list of names such as cD#species. */
    notes_add (notes, _ ("The letters before # are read as Orange’s roles and types in %s."), prefixed.text);
}
