/* LibreOffice's workbooks (OpenDocument). All the sheets are in one file, and equal cells and rows are run together. */
#include "dataset/formats/workbook.h"

#include <math.h>

#define MAX_SHEETS 65536

typedef struct
{
  Workbook *workbook;
  GString *text;
  size_t n_sheets; /* begun so far */
  size_t line, row_repeat, column, cell_repeat;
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
  double value;

  if (truth != NULL)
    return truth[0] == 't' ? cell_from_text ("TRUE", 4) : cell_from_text ("FALSE", 5);
  if (text == NULL || g_strcmp0 (type, "string") == 0 || !g_str_is_ascii (text))
    return (Cell){ "" };

  Cell cell = cell_from_text (text, strlen (text));
  cell_read (&cell, (Notation){ .decimal = '.' }, &value);
  return isnan (value) ? (Cell){ "" } : cell_from_value (date != NULL ? STORED_DATE : STORED_NUMBER, value);
}

static gboolean
start_sheet (Ods *self, const XmlAttributes *attributes)
{
  const char *name = xml_attribute (attributes, "name");

  self->line = 1;
  self->workbook->size = (SheetSize){ 0 };
  if (is_listing (self))
    g_ptr_array_add (self->workbook->sheet_names, g_strdup (name != NULL ? name : ""));
  return ++self->n_sheets < MAX_SHEETS;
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
      self->column = 0;
    }
  else if (is_cell (element))
    {
      self->cell_repeat = xml_count (attributes, "number-columns-repeated", 1);
      self->value = stored_value (attributes);
      if (is_in_wanted_sheet (self))
        workbook_merge_down (self->workbook, self->column, self->line,
                             self->line + MAX (xml_count (attributes, "number-rows-spanned", 1), 1) - 1);
      g_string_truncate (self->text, 0);
    }
  else if (self->text->len > 0 && !g_ascii_isspace (self->text->str[self->text->len - 1])
           && g_strv_contains ((const char *const[]){ "p", "s", "tab", "line-break", NULL }, element))
    g_string_append_c (self->text, ' ');
  return TRUE;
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
                                self->value.length > 0 ? self->value
                                                       : cell_from_text (self->text->str, self->text->len));
    }
  if (g_str_equal (element, "table-row"))
    {
      self->line += self->row_repeat;
      return workbook_end_row (self->workbook, self->line - self->row_repeat, self->row_repeat);
    }
  if (g_str_equal (element, "table") && is_listing (self))
    g_array_append_val (self->workbook->sheet_sizes, self->workbook->size);
  return is_listing (self) || !g_str_equal (element, "table");
}

static gboolean
walk (Workbook *workbook, GError **error)
{
  static const char *const holders[] = { "p", NULL };
  static const char *const skipped[] = { "annotation", "shapes", "frame", "tracked-changes", "dde-links", NULL };
  g_autoptr (GString) text = g_string_new (NULL);
  Ods self = { workbook, text };
  XmlHandler handler = { start, end, text, holders, skipped };

  return xml_part_read (workbook->zip, "content.xml", &handler, &self, workbook->source.reading, error);
}

Table *
ods_read (Workbook *workbook, GError **error)
{
  workbook->walk = walk;
  return workbook->source.scan (&workbook->source, NULL, NULL, error) ? workbook_build (workbook, "ods", error) : NULL;
}
