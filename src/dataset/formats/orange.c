#include "dataset/formats/orange.h"

#include "dataset/table/notes.h"

/* A type may also be a list of values with spaces between. In a name's prefix, it is the letter in upper case. */
static const struct
{
  const char *words[5];
  Expectation expectation;
  Declared declared;
} types[] = {
  { { "c", "continuous", "n", "numeric" }, EXPECT_NUMBERS },
  { { "d", "discrete", "categorical" }, EXPECT_LABELS },
  { { "s", "string", "text" }, EXPECT_LABELS, DECLARED_IGNORED },
  { { "t", "time" }, EXPECT_ANYTHING },
};

static const char *const target_flags[] = { "c", "class", NULL };
static const char *const ignoring_flags[] = { "m", "meta", "i", "ignore", "w", "weight", NULL };
static const char *const missing_marks[] = { "~", ".", "nan", NULL };

static gboolean
has_flag (const char *cell, const char *const *flags)
{
  g_auto (GStrv) words = g_strsplit (cell, " ", 16);

  for (char **word = words; *word != NULL; word++)
    if (g_strv_contains (flags, *word))
      return TRUE;
  return FALSE;
}

/* FALSE when @word is no type. */
static gboolean
take_type (Heading *heading, const char *word)
{
  for (size_t i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_strv_contains (types[i].words, word))
      {
        heading->expectation = types[i].expectation;
        heading->declared = types[i].declared;
        return TRUE;
      }
  if (strchr (word, ' ') != NULL)
    heading->expectation = EXPECT_LABELS;
  return word[0] == '\0' || strchr (word, ' ') != NULL;
}

/* FALSE when @words are no flags. */
static gboolean
take_flags (Heading *heading, const char *words)
{
  if (has_flag (words, ignoring_flags))
    heading->declared = DECLARED_IGNORED;
  else if (has_flag (words, target_flags))
    heading->declared = DECLARED_TARGET;
  else
    return words[0] == '\0' || strchr (words, '=') != NULL;
  return TRUE;
}

/* Two full rows of single letters are data, and so are rows of phrases. */
static gboolean
is_convincing (const Row *type_row, const Row *flag_row, size_t n_names)
{
  gboolean has_type_word = FALSE, has_whole_word = FALSE;

  for (size_t i = 0; i < n_names; i++)
    {
      const char *type = row_cell (type_row, i)->text;

      has_type_word |= type[0] != '\0' && strchr (type, ' ') == NULL;
      has_whole_word |=
          g_strv_contains ((const char *const[]){ "class", "meta", "ignore", NULL }, row_cell (flag_row, i)->text);
    }
  return has_whole_word || (has_type_word && row_count_filled (flag_row) < n_names);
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
  const Row *names = row_on_line (rows, 1), *type_row = row_on_line (rows, 2), *flag_row = row_on_line (rows, 3);
  size_t n_names = row_extent (names);

  if (n_names < 2 || MAX (row_extent (type_row), row_extent (flag_row)) > n_names
      || !is_convincing (type_row, flag_row, n_names))
    return NULL;

  g_autoptr (Layout) layout = layout_new_declared ("orange", TRUE);
  layout->first_line = 4;
  layout->missing = missing_marks;
  for (size_t i = 0; i < n_names; i++)
    {
      layout_add (layout, cell_dup_text (&names->cells[i]), DECLARED_NOTHING, EXPECT_ANYTHING);
      if (!take_type (layout_heading (layout, i), row_cell (type_row, i)->text)
          || !take_flags (layout_heading (layout, i), row_cell (flag_row, i)->text))
        return NULL;
    }
  return g_steal_pointer (&layout);
}

/* At most one type and one flag, in either order. Returns the length with the #, or 0. */
static size_t
take_prefix (Heading *heading)
{
  const char *name = heading->name;
  size_t length = strspn (name, "cmiwCNDST");
  char type[2] = "", flag[2] = "";

  if (length == 0 || length > 2 || name[length] != '#' || name[length + 1] == '\0' || name[length + 1] == ' '
      || (length == 2 && g_ascii_isupper (name[0]) == g_ascii_isupper (name[1])))
    return 0;
  for (size_t i = 0; i < length; i++)
    *(g_ascii_isupper (name[i]) ? type : flag) = g_ascii_tolower (name[i]);
  take_type (heading, type);
  take_flags (heading, flag);
  return length + 1;
}

void
orange_read_prefixes (Layout *layout, GPtrArray *notes)
{
  NameList prefixed = { 0 };

  for (guint i = 0; i < layout->headings->len; i++)
    {
      Heading *heading = layout_heading (layout, i);
      size_t length = take_prefix (heading);

      if (length > 0)
        {
          name_list_add (&prefixed, heading->name);
          memmove (heading->name, heading->name + length, strlen (heading->name + length) + 1);
          layout->missing = missing_marks;
        }
    }
  if (prefixed.count > 0)
    /* Translators: Orange is a program. %s is a list of names such as cD#species. */
    notes_add (notes, _ ("The letters before # are read as Orange’s roles and types in %s."), prefixed.text);
}
