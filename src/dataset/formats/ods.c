/* LibreOffice's workbooks (OpenDocument). All the sheets are in one file, and equal cells and rows are run together. */
#include "dataset/formats/workbook.h"
#include "dataset/sniff/time-text.h"

#include <math.h>

#define MAX_SHEETS 65536

typedef struct
{
  Workbook *workbook;
  GString *text;
  GHashTable *hiding_styles; /* the names of those that hide a sheet */
  GString *style;            /* the name of the one being read */
  size_t n_sheets;           /* begun so far */
  size_t line, row_repeat, column, cell_repeat;
  gboolean is_sheet_hidden, is_row_hidden, awaits_result;
  Cell value; /* what the attributes hold; without a length when the text is the value */
} Ods;

static gboolean
is_listing (const Ods *self)
{
  return self->workbook->handler == NULL;
}

static gboolean
is_in_wanted_sheet (const Ods *self)
{
  return is_listing (self) || self->n_sheets == self->workbook->sheet + 1;
}

static gboolean
is_cell (const char *element)
{
  return g_str_equal (element, "table-cell") || g_str_equal (element, "covered-table-cell");
}

static Cell
stored_value (const XmlAttributes *attributes)
{
  const char *type = xml_attribute (attributes, "value-type");
  const char *date = xml_attribute (attributes, "date-value"), *truth = xml_attribute (attributes, "boolean-value");
  const char *text = date != NULL ? date : xml_attribute (attributes, "value");
  const char *time = xml_attribute (attributes, "time-value");
  double value;

  if (time != NULL && time_read (time, strlen (time), &value) != CELL_WORD)
    return cell_from_value (STORED_TIME, value / HOURS_A_DAY);
  if (truth != NULL)
    return xml_is_true (truth) ? cell_from_text ("TRUE", 4) : cell_from_text ("FALSE", 5);
  if (text == NULL || g_strcmp0 (type, "string") == 0 || !g_str_is_ascii (text))
    return (Cell){ "" };

  Cell cell = cell_from_text (text, strlen (text));
  cell_read (&cell, (Notation){ .decimal = '.' }, &value);
  return isnan (value) ? (Cell){ "" } : cell_from_value (date != NULL ? STORED_DATE : STORED_NUMBER, value);
}

static gboolean
start_sheet (Ods *self, const XmlAttributes *attributes)
{
  const char *name = xml_attribute (attributes, "name"), *style = xml_attribute (attributes, "style-name");

  self->is_sheet_hidden = style != NULL && g_hash_table_contains (self->hiding_styles, style);
  self->column = 0;
  self->line = 1;
  self->workbook->size = (SheetSize){ 0 };
  if (is_listing (self))
    g_ptr_array_add (self->workbook->sheet_names, g_strdup (name != NULL ? name : ""));
  return ++self->n_sheets < MAX_SHEETS;
}

static gboolean
is_hidden (const XmlAttributes *attributes)
{
  const char *visibility = xml_attribute (attributes, "visibility");

  return visibility != NULL && !g_str_equal (visibility, "visible");
}

static void
start_columns (Ods *self, const XmlAttributes *attributes)
{
  size_t count = xml_count (attributes, "number-columns-repeated", 1);

  if (is_in_wanted_sheet (self) && is_hidden (attributes))
    workbook_hide_columns (self->workbook, self->column, count);
  self->column += count;
}

static gboolean
start (gpointer data, const char *element, const XmlAttributes *attributes)
{
  Ods *self = data;

  if (g_str_equal (element, "table"))
    return start_sheet (self, attributes);
  if (g_str_equal (element, "table-row"))
    {
      self->row_repeat = xml_count (attributes, "number-rows-repeated", 1);
      self->is_row_hidden = is_hidden (attributes);
      self->column = 0;
    }
  else if (is_cell (element))
    {
      self->cell_repeat = xml_count (attributes, "number-columns-repeated", 1);
      self->value = stored_value (attributes);
      self->awaits_result =
          xml_attribute (attributes, "formula") != NULL && xml_attribute (attributes, "value-type") == NULL;
      if (is_in_wanted_sheet (self))
        workbook_merge_down (self->workbook, self->column, self->line,
                             self->line + MAX (xml_count (attributes, "number-rows-spanned", 1), 1) - 1);
      g_string_truncate (self->text, 0);
    }
  else if (g_str_equal (element, "table-column"))
    start_columns (self, attributes);
  else if (g_str_equal (element, "style"))
    g_string_assign (self->style, xml_attribute (attributes, "name") ?: "");
  else if (g_str_equal (element, "table-properties") && g_strcmp0 (xml_attribute (attributes, "display"), "false") == 0)
    g_hash_table_add (self->hiding_styles, g_strdup (self->style->str));
  else if (g_str_equal (element, "p") && self->text->len == 0)
    self->awaits_result = FALSE;
  else if (self->text->len > 0 && !g_ascii_isspace (self->text->str[self->text->len - 1])
           && g_strv_contains ((const char *const[]){ "p", "s", "tab", "line-break", NULL }, element))
    g_string_append_c (self->text, ' ');
  return g_hash_table_size (self->hiding_styles) < MAX_SHEETS;
}

/* Excel saves the value 0 with the text #DIV/0!, #NAME? or #N/A. */
static gboolean
shows_error (const char *text)
{
  return (text[0] == '#' && text[1] != '#' && text[1] != '\0' && !g_ascii_isdigit (text[1]))
         || g_str_has_prefix (text, "Err:");
}

static Cell
finished_cell (const Ods *self)
{
  if (self->value.length > 0 && !shows_error (self->text->str))
    return self->value;
  return self->awaits_result ? cell_from_text (UNCOMPUTED_FORMULA, strlen (UNCOMPUTED_FORMULA))
                             : cell_from_text (self->text->str, self->text->len);
}

static gboolean
end (gpointer data, const char *element)
{
  Ods *self = data;

  if (!is_in_wanted_sheet (self))
    return TRUE;
  if (is_cell (element))
    {
      self->column += self->cell_repeat;
      return workbook_put_cell (self->workbook, self->column - self->cell_repeat, self->cell_repeat,
                                finished_cell (self));
    }
  if (g_str_equal (element, "table-row"))
    {
      self->line += self->row_repeat;
      return workbook_end_row (self->workbook, self->line - self->row_repeat, self->row_repeat, self->is_row_hidden);
    }
  if (g_str_equal (element, "table") && is_listing (self))
    g_array_append_vals (self->workbook->sheet_sizes, self->is_sheet_hidden ? &(SheetSize){ 0 } : &self->workbook->size,
                         1);
  return is_listing (self) || !g_str_equal (element, "table");
}

static gboolean
walk (Workbook *workbook, GError **error)
{
  static const char *const holders[] = { "p", "h", NULL };
  /* Remarks, and every kind of drawing that can be anchored in a cell. */
  static const char *const skipped[] = { "annotation",
                                         "tracked-changes",
                                         "dde-links",
                                         "content-validations",
                                         "shapes",
                                         "frame",
                                         "custom-shape",
                                         "g",
                                         "rect",
                                         "line",
                                         "polyline",
                                         "polygon",
                                         "regular-polygon",
                                         "path",
                                         "circle",
                                         "ellipse",
                                         "connector",
                                         "caption",
                                         "measure",
                                         "control",
                                         "scene",
                                         "page-thumbnail",
                                         NULL };
  g_autoptr (GString) text = g_string_new (NULL), style = g_string_new (NULL);
  g_autoptr (GHashTable) hiding_styles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Ods self = { workbook, text, hiding_styles, style };
  XmlHandler handler = { start, end, text, holders, skipped };

  return xml_part_read (workbook->archive, "content.xml", &handler, &self, workbook->source.reading, error);
}

Table *
ods_read (Workbook *workbook, GError **error)
{
  workbook->walk = walk;
  return workbook->source.scan (&workbook->source, NULL, NULL, error) ? workbook_build (workbook, "ods", error) : NULL;
}
