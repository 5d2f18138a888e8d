#include "dataset/formats/xlsx-values.h"

#include "dataset/sniff/date-text.h"

#define MAX_STYLES 65536

/* Excel counts a 29 February 1900, which never was. */
#define PHANTOM_DAY 60

/* A time's format on more days than this only hides the date. */
#define LONGEST_DURATION_DAYS 10000

#define ESCAPE_BYTES 7

typedef struct
{
  GHashTable *formats; /* the id of one of the file's own → its Stored */
  GByteArray *styles;
} Styles;

/* What a format such as d/m/yyyy or [h]:mm shows. What is quoted or escaped, and a colour in brackets, is decoration.
 */
static Stored
read_format (const char *code)
{
  gboolean has_time = FALSE, has_month_or_minute = FALSE;

  for (const char *c = code; *c != '\0'; c++)
    if (*c == '"' || *c == '[')
      {
        has_time |= *c == '[' && c[1] != ']' && c[1 + strspn (c + 1, "hmsHMS")] == ']';
        if ((c = strchr (c + 1, *c == '"' ? '"' : ']')) == NULL)
          break;
      }
    else if (strchr ("\\_*", *c) != NULL)
      c += c[1] != '\0';
    else if (strchr ("dyDY", *c) != NULL)
      return STORED_DATE;
    else
      {
        has_time |= strchr ("hsHS", *c) != NULL;
        has_month_or_minute |= *c == 'm' || *c == 'M';
      }
  return has_time ? STORED_TIME : has_month_or_minute ? STORED_DATE : STORED_NUMBER;
}

static Stored
built_in_format (size_t id)
{
  static const struct
  {
    size_t first, last;
    Stored stored;
  } ranges[] = {
    { 14, 17, STORED_DATE }, { 18, 21, STORED_TIME }, { 22, 22, STORED_DATE }, { 27, 31, STORED_DATE },
    { 32, 33, STORED_TIME }, { 34, 36, STORED_DATE }, { 45, 47, STORED_TIME }, { 50, 58, STORED_DATE },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (id >= ranges[i].first && id <= ranges[i].last)
      return ranges[i].stored;
  return STORED_NUMBER;
}

static gboolean
start_style (gpointer data, const char *element, const XmlAttributes *attributes)
{
  Styles *self = data;
  size_t id = xml_count (attributes, "numFmtId", 0);
  const char *code = xml_attribute (attributes, "formatCode");
  gpointer own;

  if (g_str_equal (element, "numFmt") && code != NULL)
    g_hash_table_insert (self->formats, GSIZE_TO_POINTER (id), GUINT_TO_POINTER (read_format (code)));
  else if (g_str_equal (element, "xf"))
    {
      guint8 stored = g_hash_table_lookup_extended (self->formats, GSIZE_TO_POINTER (id), NULL, &own)
                          ? GPOINTER_TO_UINT (own)
                          : built_in_format (id);

      g_byte_array_append (self->styles, &stored, 1);
    }
  return self->styles->len < MAX_STYLES && g_hash_table_size (self->formats) < MAX_STYLES;
}

GByteArray *
xlsx_read_styles (const Archive *archive, const char *path, Reading *reading, GError **error)
{
  static const char *const other_styles[] = { "cellStyleXfs", "dxfs", NULL };
  g_autoptr (GHashTable) formats = g_hash_table_new (NULL, NULL);
  g_autoptr (GByteArray) styles = g_byte_array_new ();
  XmlHandler handler = { start_style, .skipped = other_styles, .is_optional = TRUE };

  return xml_part_read (archive, path, &handler, &(Styles){ formats, styles }, reading, error)
             ? g_steal_pointer (&styles)
             : NULL;
}

Cell
xlsx_number_cell (double value, Stored shown_as, double epoch)
{
  if (shown_as == STORED_NUMBER)
    return cell_from_value (STORED_NUMBER, value);
  if (value < (shown_as == STORED_TIME ? LONGEST_DURATION_DAYS : 1))
    return cell_from_value (STORED_TIME, value);
  return cell_from_value (STORED_DATE, value - epoch + (epoch == DAYS_1900_TO_1970 && value < PHANTOM_DAY));
}

/* The UTF-16 unit of the escape at @c, or −1. */
static int
read_escape (const char *c)
{
  if (c[0] != '_' || c[1] != 'x' || strspn (c + 2, "0123456789abcdefABCDEF") != 4 || c[ESCAPE_BYTES - 1] != '_')
    return -1;
  return (int) g_ascii_strtoull (c + 2, NULL, 16);
}

void
xlsx_unescape (GString *text)
{
  if (strstr (text->str, "_x") == NULL)
    return;

  g_autofree char *escaped = g_strdup (text->str);
  g_string_truncate (text, 0);
  for (const char *c = escaped; *c != '\0';)
    {
      gunichar2 units[2];
      size_t n_units = 0;

      /* A character beyond the basic plane takes two. */
      for (int unit;
           (n_units == 0 || (n_units == 1 && units[0] >> 10 == 0xd800 >> 10)) && (unit = read_escape (c)) >= 0;
           c += ESCAPE_BYTES)
        units[n_units++] = unit;

      g_autofree char *character = n_units > 0 ? g_utf16_to_utf8 (units, n_units, NULL, NULL, NULL) : NULL;
      if (n_units == 0)
        g_string_append_c (text, *c++);
      else if (character != NULL)
        g_string_append (text, character);
    }
  g_string_replace (text, "\r\n", "\n", 0);
  g_strdelimit (text->str, "\r", '\n');
}
