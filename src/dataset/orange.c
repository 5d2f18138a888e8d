/* Orange's .tab: tab-separated, under a line each of names, types and flags. */
#include "data-limits.h"
#include "delimited.h"
#include "formats.h"
#include "table-builder.h"

static const char *const number_types[] = { "c", "continuous", NULL };
static const char *const label_types[] = { "d", "discrete", "s", "string", "text", NULL };
static const char *const time_types[] = { "t", "time", NULL };
static const char *const target_flags[] = { "c", "class", NULL };
static const char *const ignoring_flags[] = { "m", "meta", "i", "ignore", "w", "weight", NULL };

typedef struct
{
  GStrv names, types, flags;
} Header;

static void
header_clear (Header *self)
{
  g_strfreev (self->names);
  g_strfreev (self->types);
  g_strfreev (self->flags);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Header, header_clear)

static GStrv
split_next_line (LineReader *lines)
{
  Line line;
  GStrv cells = g_strsplit (line_reader_next (lines, &line) ? line.text : "", "\t", MAX_COLUMNS + 1);

  for (char **cell = cells; *cell != NULL; cell++)
    g_strstrip (*cell);
  return cells;
}

static Header
read_header (LineReader *lines)
{
  Header header;

  line_reader_rewind (lines);
  header.names = split_next_line (lines);
  header.types = split_next_line (lines);
  header.flags = split_next_line (lines);
  return header;
}

static gboolean
has_flag (const char *cell, const char *const *flags)
{
  g_auto (GStrv) words = g_strsplit (cell, " ", 16);

  for (char **word = words; *word != NULL; word++)
    if (g_strv_contains (flags, *word))
      return TRUE;
  return FALSE;
}

gboolean
orange_recognise (LineReader *lines)
{
  g_auto (Header) header = read_header (lines);
  gboolean has_type_word = FALSE, has_class = FALSE;

  for (char **type = header.types; *type != NULL; type++)
    if (g_strv_contains (number_types, *type) || g_strv_contains (label_types, *type)
        || g_strv_contains (time_types, *type))
      has_type_word = TRUE;
    else if (**type != '\0' && strchr (*type, ' ') == NULL)
      return FALSE;
  for (char **flag = header.flags; *flag != NULL; flag++)
    if (**flag != '\0' && strchr (*flag, '=') == NULL && !has_flag (*flag, target_flags)
        && !has_flag (*flag, ignoring_flags))
      return FALSE;
    else
      has_class |= g_str_equal (*flag, "class");
  return (has_type_word || has_class) && g_strv_length (header.names) > 1;
}

Table *
orange_read (LineReader *lines, Reading *reading, GError **error)
{
  g_auto (Header) header = read_header (lines);
  g_autoptr (Layout) layout = layout_new_declared ("orange", TRUE);
  Delimited delimited = delimited_new (lines, reading, '\t');
  size_t n_types = g_strv_length (header.types), n_flags = g_strv_length (header.flags);

  layout->first_line = 4;
  for (size_t i = 0; header.names[i] != NULL; i++)
    {
      const char *type = i < n_types ? header.types[i] : "", *flags = i < n_flags ? header.flags[i] : "";
      Cell name = cell_from_text (header.names[i], strlen (header.names[i]));

      layout_add (layout, cell_dup_text (&name),
                  has_flag (flags, target_flags)     ? DECLARED_TARGET
                  : has_flag (flags, ignoring_flags) ? DECLARED_IGNORED
                                                     : DECLARED_NOTHING,
                  g_strv_contains (number_types, type)                    ? EXPECT_NUMBERS
                  : type[0] == '\0' || g_strv_contains (time_types, type) ? EXPECT_ANYTHING
                                                                          : EXPECT_LABELS);
    }
  return table_build (&delimited.source, layout, error);
}
