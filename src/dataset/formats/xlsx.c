/* Excel's workbooks (Office Open XML). */
#include "dataset/formats/workbook.h"
#include "dataset/formats/xlsx-values.h"
#include "dataset/sniff/date-text.h"
#include "dataset/table/data-limits.h"

#define DAYS_1904_TO_1970 24107
#define MAX_LISTED 65536 /* sheets and relations */

/* "<si/>" is the shortest that a shared string can be. */
#define SHORTEST_STRING_BYTES 5
#define MAX_GROWTH 3

typedef struct
{
  Workbook *workbook;
  GString *text;
  GHashTable *relations; /* an id → its member's path */
  const char *relating;  /* the member whose relations are being read */
  char *workbook_path, *strings_path, *styles_path;
  GPtrArray *sheet_paths;
  GByteArray *sheet_is_hidden;
  double epoch;
  GByteArray *styles;

  /* Programs that cannot compute save 0 for each formula, and ask the spreadsheet to compute them all on loading. */
  gboolean zeros_are_uncomputed, has_uncomputed_zero;

  char *strings; /* end to end */
  guint32 *string_ends;
  size_t n_strings, strings_room;

  size_t line, column, style;
  char type[16];
  gboolean has_formula, is_row_hidden;
} Xlsx;

static void
xlsx_clear (Xlsx *self)
{
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->relations);
  g_free (self->workbook_path);
  g_free (self->strings_path);
  g_free (self->styles_path);
  g_ptr_array_unref (self->sheet_paths);
  g_byte_array_unref (self->sheet_is_hidden);
  g_clear_pointer (&self->styles, g_byte_array_unref);
  g_free (self->strings);
  g_free (self->string_ends);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Xlsx, xlsx_clear)

static gboolean
read_part (Xlsx *self, const char *path, XmlHandler handler, GError **error)
{
  return xml_part_read (self->workbook->archive, path, &handler, self, self->workbook->source.reading, error);
}

static gboolean
start_relation (gpointer data, const char *element, const XmlAttributes *attributes)
{
  Xlsx *self = data;
  const char *id = xml_attribute (attributes, "Id"), *type = xml_attribute (attributes, "Type");
  const char *target = xml_attribute (attributes, "Target");

  if (id == NULL || type == NULL || target == NULL)
    return TRUE;

  g_autofree char *path = archive_resolve (self->relating, target);
  if (g_str_has_suffix (type, "/officeDocument") && self->workbook_path == NULL)
    self->workbook_path = g_steal_pointer (&path);
  else if (g_str_has_suffix (type, "/worksheet"))
    g_hash_table_insert (self->relations, g_strdup (id), g_steal_pointer (&path));
  else if (g_str_has_suffix (type, "/sharedStrings") && self->strings_path == NULL)
    self->strings_path = g_steal_pointer (&path);
  else if (g_str_has_suffix (type, "/styles") && self->styles_path == NULL)
    self->styles_path = g_steal_pointer (&path);
  return g_hash_table_size (self->relations) < MAX_LISTED;
}

/* Those of folder/name are in folder/_rels/name.rels, and the archive's own belong to the empty name. */
static gboolean
read_relations (Xlsx *self, const char *path, GError **error)
{
  const char *slash = strrchr (path, '/'), *name = slash != NULL ? slash + 1 : path;
  g_autofree char *relations = g_strdup_printf ("%.*s_rels/%s.rels", (int) (name - path), path, name);

  self->relating = path;
  return read_part (self, relations, (XmlHandler){ start_relation, .is_optional = path[0] == '\0' }, error);
}

static gboolean
start_in_workbook (gpointer data, const char *element, const XmlAttributes *attributes)
{
  Xlsx *self = data;
  const char *id = xml_attribute (attributes, "id"), *name = xml_attribute (attributes, "name");
  const char *path = id != NULL ? g_hash_table_lookup (self->relations, id) : NULL;

  if (xml_is_true (xml_attribute (attributes, "date1904")))
    self->epoch = DAYS_1904_TO_1970;
  self->zeros_are_uncomputed |= xml_is_true (xml_attribute (attributes, "fullCalcOnLoad"));
  if (g_str_equal (element, "sheet") && name != NULL && path != NULL)
    {
      const char *state = xml_attribute (attributes, "state");
      guint8 is_invisible = state != NULL && !g_str_equal (state, "visible");

      g_byte_array_append (self->sheet_is_hidden, &is_invisible, 1);
      g_ptr_array_add (self->workbook->sheet_names, g_strdup (name));
      g_ptr_array_add (self->sheet_paths, (gpointer) path);
    }
  return self->sheet_paths->len < MAX_LISTED;
}

static gboolean
read_workbook (Xlsx *self, GError **error)
{
  if (!read_relations (self, "", error))
    return FALSE;
  if (self->workbook_path == NULL)
    self->workbook_path = g_strdup ("xl/workbook.xml");
  return read_relations (self, self->workbook_path, error)
         && read_part (self, self->workbook_path, (XmlHandler){ start_in_workbook }, error);
}

static gboolean
end_in_strings (gpointer data, const char *element)
{
  Xlsx *self = data;
  size_t start = self->string_ends[self->n_strings];

  if (!g_str_equal (element, "si"))
    return TRUE;
  xlsx_unescape (self->text);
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
  g_autoptr (GsfInput) member = archive_open (self->workbook->archive, archive_find (self->workbook->archive, path));

  return member != NULL ? MIN ((guint64) gsf_input_size (member), MAX_FILE_BYTES + 1) : 0;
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

  size_t size = member_size (self, self->strings_path);

  /* Text in another encoding may grow as UTF-8. Pages that stay unused cost nothing. */
  self->strings_room = MAX_GROWTH * size;
  self->strings = g_try_malloc (self->strings_room + 1);
  self->string_ends = g_try_new0 (guint32, size / SHORTEST_STRING_BYTES + 2);
  if (self->strings == NULL || self->string_ends == NULL)
    return fail_memory (self->workbook->source.reading->name, error);
  /* Some programs list shared strings that they do not write. */
  return read_part (self, self->strings_path,
                    (XmlHandler){ NULL, end_in_strings, self->text, holders, pronunciations, .is_optional = TRUE },
                    error);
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
is_hidden (const XmlAttributes *attributes, const char *size)
{
  return xml_is_true (xml_attribute (attributes, "hidden")) || g_strcmp0 (xml_attribute (attributes, size), "0") == 0;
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
  else if (g_str_equal (element, "is"))
    {
      /* A <v> before it only repeats it. */
      g_strlcpy (self->type, "inlineStr", sizeof self->type);
      g_string_truncate (self->text, 0);
    }
  else if (g_str_equal (element, "row"))
    {
      self->is_row_hidden = is_hidden (attributes, "ht");
      self->line = MAX (self->line + 1, xml_count (attributes, "r", 0));
      self->column = 0;
    }
  else if (g_str_equal (element, "col") && is_hidden (attributes, "width"))
    {
      size_t first = MAX (xml_count (attributes, "min", 1), 1);

      workbook_hide_columns (self->workbook, first - 1, MAX (xml_count (attributes, "max", 0), first) - first + 1);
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
  return xlsx_number_cell (value, self->style < self->styles->len ? self->styles->data[self->style] : STORED_NUMBER,
                           self->epoch);
}

static gboolean
lacks_result (Xlsx *self)
{
  if (self->text->len == 0)
    return !g_str_equal (self->type, "str");
  if (self->zeros_are_uncomputed && g_str_equal (self->text->str, "0"))
    return self->has_uncomputed_zero = TRUE;

  /* One real result shows that the zeros are results too. */
  self->workbook->is_read_too_soon |= self->zeros_are_uncomputed && self->has_uncomputed_zero;
  return self->zeros_are_uncomputed = FALSE;
}

static gboolean
end_cell (Xlsx *self)
{
  if (g_str_equal (self->type, "str") || g_str_equal (self->type, "inlineStr"))
    xlsx_unescape (self->text);

  Cell cell = cell_from_text (self->text->str, self->text->len);

  if (self->has_formula && lacks_result (self))
    cell = word_cell (UNCOMPUTED_FORMULA);
  else if (cell.length == 0)
    cell = word_cell ("");
  else if (g_str_equal (self->type, "n"))
    cell = numeric_cell (self, cell);
  else if (g_str_equal (self->type, "b"))
    cell = word_cell (xml_is_true (cell.text) ? "TRUE" : "FALSE");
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
  return !g_str_equal (element, "row") || workbook_end_row (self->workbook, self->line, 1, self->is_row_hidden);
}

static gboolean
walk (Workbook *workbook, GError **error)
{
  static const char *const holders[] = { "v", "t", NULL };
  static const char *const skipped[] = { "rPh", "extLst", "AlternateContent", "customSheetViews", NULL };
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
  g_auto (Xlsx) self = {
    .workbook = workbook,
    .text = g_string_new (NULL),
    .relations = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .sheet_paths = g_ptr_array_new (),
    .sheet_is_hidden = g_byte_array_new (),
    .epoch = DAYS_1900_TO_1970,
  };

  workbook->walk = walk;
  workbook->format = &self;
  if (!read_workbook (&self, error) || !check_unpacked_size (&self, error))
    return NULL;
  self.styles = xlsx_read_styles (workbook->archive, self.styles_path, workbook->source.reading, error);
  if (self.styles == NULL || !read_strings (&self, error) || !measure_sheets (&self, error))
    return NULL;
  return workbook_build (workbook, "xlsx", error);
}
