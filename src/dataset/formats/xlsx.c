/* Excel's workbooks (Office Open XML). */
#include "dataset/formats/workbook.h"
#include "dataset/sniff/date-text.h"
#include "dataset/table/data-limits.h"

#define DAYS_1904_TO_1970 24107
#define MAX_LISTED 65536 /* sheets, relations and styles */

/* "<si/>" is the shortest that a shared string can be. */
#define SHORTEST_STRING_BYTES 5

typedef struct
{
  Workbook *workbook;
  GString *text;
  GHashTable *relations; /* an id → its member's path */
  char *strings_path, *styles_path;
  GPtrArray *sheet_paths;
  GByteArray *sheet_is_hidden;
  double epoch;

  GHashTable *date_formats; /* the ids of the file's own */
  GByteArray *style_is_date;

  char *strings; /* end to end */
  guint32 *string_ends;
  size_t n_strings, strings_room;

  size_t line, column, style;
  char type[16];
  gboolean has_formula;
} Xlsx;

static void
xlsx_clear (Xlsx *self)
{
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->relations);
  g_free (self->strings_path);
  g_free (self->styles_path);
  g_ptr_array_unref (self->sheet_paths);
  g_byte_array_unref (self->sheet_is_hidden);
  g_hash_table_unref (self->date_formats);
  g_byte_array_unref (self->style_is_date);
  g_free (self->strings);
  g_free (self->string_ends);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Xlsx, xlsx_clear)

static gboolean
read_part (Xlsx *self, const char *path, XmlHandler handler, GError **error)
{
  return xml_part_read (self->workbook->zip, path, &handler, self, self->workbook->source.reading, error);
}

static gboolean
start_relation (gpointer data, const char *element, const XmlAttributes *attributes)
{
  Xlsx *self = data;
  const char *id = xml_attribute (attributes, "Id"), *type = xml_attribute (attributes, "Type");
  const char *target = xml_attribute (attributes, "Target");

  if (id == NULL || type == NULL || target == NULL)
    return TRUE;

  g_autofree char *path = target[0] == '/' ? g_strdup (target + 1) : g_strconcat ("xl/", target, NULL);
  if (g_str_has_suffix (type, "/worksheet"))
    g_hash_table_insert (self->relations, g_strdup (id), g_steal_pointer (&path));
  else if (g_str_has_suffix (type, "/sharedStrings") && self->strings_path == NULL)
    self->strings_path = g_steal_pointer (&path);
  else if (g_str_has_suffix (type, "/styles") && self->styles_path == NULL)
    self->styles_path = g_steal_pointer (&path);
  return g_hash_table_size (self->relations) < MAX_LISTED;
}

static gboolean
start_in_workbook (gpointer data, const char *element, const XmlAttributes *attributes)
{
  Xlsx *self = data;
  const char *from_1904 = xml_attribute (attributes, "date1904");
  const char *id = xml_attribute (attributes, "id"), *name = xml_attribute (attributes, "name");
  const char *path = id != NULL ? g_hash_table_lookup (self->relations, id) : NULL;

  if (from_1904 != NULL && (from_1904[0] == '1' || from_1904[0] == 't'))
    self->epoch = DAYS_1904_TO_1970;
  if (g_str_equal (element, "sheet") && name != NULL && path != NULL)
    {
      const char *state = xml_attribute (attributes, "state");
      guint8 is_hidden = state != NULL && !g_str_equal (state, "visible");

      g_byte_array_append (self->sheet_is_hidden, &is_hidden, 1);
      g_ptr_array_add (self->workbook->sheet_names, g_strdup (name));
      g_ptr_array_add (self->sheet_paths, (gpointer) path);
    }
  return self->sheet_paths->len < MAX_LISTED;
}

/* Whether a format such as d/m/yyyy shows a date; what is quoted, escaped or in brackets is only decoration. */
static gboolean
shows_date (const char *code)
{
  for (const char *c = code; c != NULL && *c != '\0'; c++)
    if (*c == '"' || *c == '[')
      {
        if ((c = strchr (c + 1, *c == '"' ? '"' : ']')) == NULL)
          return FALSE;
      }
    else if (strchr ("\\_*", *c) != NULL)
      c += c[1] != '\0';
    else if (strchr ("dmyhsDMYHS", *c) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
start_style (gpointer data, const char *element, const XmlAttributes *attributes)
{
  Xlsx *self = data;
  size_t id = xml_count (attributes, "numFmtId", 0);

  if (g_str_equal (element, "numFmt") && shows_date (xml_attribute (attributes, "formatCode")))
    g_hash_table_add (self->date_formats, GSIZE_TO_POINTER (id));
  else if (g_str_equal (element, "xf"))
    {
      guint8 is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47)
                       || (id >= 50 && id <= 58) || g_hash_table_contains (self->date_formats, GSIZE_TO_POINTER (id));

      g_byte_array_append (self->style_is_date, &is_date, 1);
    }
  return self->style_is_date->len < MAX_LISTED && g_hash_table_size (self->date_formats) < MAX_LISTED;
}

static gboolean
end_in_strings (gpointer data, const char *element)
{
  Xlsx *self = data;
  size_t start = self->string_ends[self->n_strings];

  if (!g_str_equal (element, "si"))
    return TRUE;
  if (start + self->text->len > self->strings_room)
    return FALSE;
  memcpy (self->strings + start, self->text->str, self->text->len);
  self->string_ends[++self->n_strings] = start + self->text->len;
  g_string_truncate (self->text, 0);
  return TRUE;
}

static guint64
member_size (const Xlsx *self, const char *path)
{
  g_autoptr (GsfInput) member = path != NULL ? zip_member (self->workbook->zip, path) : NULL;

  return member != NULL ? MIN ((guint64) gsf_input_size (member), MAX_FILE_BYTES + 1) : 0;
}

/* Some programs list styles or shared strings that they do not write. */
static gboolean
read_optional_part (Xlsx *self, const char *path, XmlHandler handler, GError **error)
{
  return member_size (self, path) == 0 || read_part (self, path, handler, error);
}

static gboolean
check_unpacked_size (const Xlsx *self, GError **error)
{
  guint64 size = member_size (self, self->strings_path) + member_size (self, self->styles_path);

  for (guint i = 0; i < self->sheet_paths->len; i++)
    size += member_size (self, self->sheet_paths->pdata[i]);
  return size <= MAX_FILE_BYTES || fail_unpacked_size (self->workbook->source.reading->name, error);
}

static const char *const pronunciations[] = { "rPh", NULL };

static gboolean
read_strings (Xlsx *self, GError **error)
{
  static const char *const holders[] = { "t", NULL };

  self->strings_room = member_size (self, self->strings_path);
  self->strings = g_try_malloc (self->strings_room + 1);
  self->string_ends = g_try_new0 (guint32, self->strings_room / SHORTEST_STRING_BYTES + 2);
  if (self->strings == NULL || self->string_ends == NULL)
    return fail_memory (self->workbook->source.reading->name, error);
  return read_optional_part (self, self->strings_path,
                             (XmlHandler){ NULL, end_in_strings, self->text, holders, pronunciations }, error);
}

/* "AB12" is in column 27. */
static size_t
column_of (const char *reference, size_t otherwise)
{
  size_t number = 0;

  for (const char *c = reference; c != NULL && g_ascii_isupper (*c) && number <= MAX_COLUMNS; c++)
    number = number * 26 + (*c - 'A' + 1);
  return number > 0 ? number - 1 : otherwise;
}

static size_t
line_of (const char *reference)
{
  return MIN (g_ascii_strtoull (reference + strcspn (reference, "0123456789"), NULL, 10), G_MAXINT32);
}

/* @range is like "B2:B5". */
static void
add_merge (Xlsx *self, const char *range)
{
  const char *colon = range != NULL ? strchr (range, ':') : NULL;

  if (colon != NULL)
    workbook_merge_down (self->workbook, column_of (range, 0), line_of (range), line_of (colon));
}

static gboolean
start_in_sheet (gpointer data, const char *element, const XmlAttributes *attributes)
{
  Xlsx *self = data;

  if (g_str_equal (element, "c"))
    {
      const char *type = xml_attribute (attributes, "t");

      self->column = column_of (xml_attribute (attributes, "r"), self->column);
      self->style = xml_count (attributes, "s", 0);
      self->has_formula = FALSE;
      g_strlcpy (self->type, type != NULL ? type : "n", sizeof self->type);
      g_string_truncate (self->text, 0);
    }
  else if (g_str_equal (element, "f"))
    self->has_formula = TRUE;
  else if (g_str_equal (element, "row"))
    {
      self->line = MAX (self->line + 1, xml_count (attributes, "r", 0));
      self->column = 0;
    }
  else if (g_str_equal (element, "mergeCell"))
    add_merge (self, xml_attribute (attributes, "ref"));
  return TRUE;
}

static Cell
word_cell (const char *word)
{
  return cell_from_text (word, strlen (word));
}

static Cell
numeric_cell (const Xlsx *self, Cell cell)
{
  double value;

  if (!cell_kind_is_number (cell_read (&cell, (Notation){ .decimal = '.' }, &value)))
    return cell;
  if (self->style >= self->style_is_date->len || !self->style_is_date->data[self->style])
    return cell_from_value (STORED_NUMBER, value);
  return cell_from_value (STORED_DATE, value < 1 ? value : value - self->epoch);
}

static gboolean
end_cell (Xlsx *self)
{
  Cell cell = cell_from_text (self->text->str, self->text->len);

  if (cell.length == 0)
    cell = self->has_formula && !g_str_equal (self->type, "str") ? word_cell (UNCOMPUTED_FORMULA) : cell;
  else if (g_str_equal (self->type, "n"))
    cell = numeric_cell (self, cell);
  else if (g_str_equal (self->type, "b"))
    cell = word_cell (cell.text[0] == '0' ? "FALSE" : "TRUE");
  else if (g_str_equal (self->type, "s"))
    {
      guint64 index = g_ascii_strtoull (cell.text, NULL, 10);

      if (index >= self->n_strings)
        return fail_damaged_workbook (self->workbook->source.reading, &self->workbook->error);
      cell = cell_from_text (self->strings + self->string_ends[index],
                             self->string_ends[index + 1] - self->string_ends[index]);
    }
  return workbook_put_cell (self->workbook, self->column++, 1, cell);
}

static gboolean
end_in_sheet (gpointer data, const char *element)
{
  Xlsx *self = data;

  if (g_str_equal (element, "c"))
    return end_cell (self);
  return !g_str_equal (element, "row") || workbook_end_row (self->workbook, self->line, 1);
}

static gboolean
walk (Workbook *workbook, GError **error)
{
  static const char *const holders[] = { "v", "t", NULL };
  static const char *const skipped[] = { "rPh", "extLst", "AlternateContent", NULL };
  Xlsx *self = workbook->format;

  self->line = self->column = 0;
  return read_part (self, self->sheet_paths->pdata[workbook->sheet],
                    (XmlHandler){ start_in_sheet, end_in_sheet, self->text, holders, skipped }, error);
}

static gboolean
measure_sheets (const Xlsx *self, GError **error)
{
  Workbook *workbook = self->workbook;

  if (workbook->sheet_names->len == 1 || settings_get (workbook->source.reading->settings, "sheet") != NULL)
    return TRUE;
  for (workbook->sheet = 0; workbook->sheet < workbook->sheet_names->len; workbook->sheet++)
    {
      workbook->size = (SheetSize){ 0 };
      if (!self->sheet_is_hidden->data[workbook->sheet]
          && !workbook->source.scan (&workbook->source, NULL, NULL, error))
        return FALSE;
      g_array_append_val (workbook->sheet_sizes, workbook->size);
    }
  return TRUE;
}

Table *
xlsx_read (Workbook *workbook, GError **error)
{
  static const char *const other_styles[] = { "cellStyleXfs", "dxfs", NULL };
  g_auto (Xlsx) self = {
    .workbook = workbook,
    .text = g_string_new (NULL),
    .relations = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .sheet_paths = g_ptr_array_new (),
    .sheet_is_hidden = g_byte_array_new (),
    .epoch = DAYS_1900_TO_1970,
    .date_formats = g_hash_table_new (NULL, NULL),
    .style_is_date = g_byte_array_new (),
  };

  workbook->walk = walk;
  workbook->format = &self;
  if (!read_part (&self, "xl/_rels/workbook.xml.rels", (XmlHandler){ start_relation }, error)
      || !read_part (&self, "xl/workbook.xml", (XmlHandler){ start_in_workbook }, error)
      || !check_unpacked_size (&self, error)
      || !read_optional_part (&self, self.styles_path, (XmlHandler){ start_style, .skipped = other_styles }, error)
      || !read_strings (&self, error) || !measure_sheets (&self, error))
    return NULL;
  return workbook_build (workbook, "xlsx", error);
}
