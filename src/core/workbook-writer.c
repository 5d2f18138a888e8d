#include "core/workbook-writer.h"

#include "core/files.h"
#include "core/number-text.h"

#include <gsf/gsf.h>
#include <math.h>

#define PIECE_BYTES 65536
#define MAX_TITLE 31
#define NO_ROW G_MAXSIZE

#define SCHEMAS "http://schemas.openxmlformats.org/"
#define MAIN_SPACE "xmlns=\"" SCHEMAS "spreadsheetml/2006/main\""
#define RELATIONS SCHEMAS "officeDocument/2006/relationships"
#define RELATIONS_START "<Relationships xmlns=\"" SCHEMAS "package/2006/relationships\">"
#define PART_TYPE "application/vnd.openxmlformats-officedocument.spreadsheetml."

/* Style 0 is plain, and 1 is bold. */
static const char styles[] =
    "<styleSheet " MAIN_SPACE "><fonts><font><sz val=\"11\"/><name val=\"Calibri\"/></font>"
    "<font><b/><sz val=\"11\"/><name val=\"Calibri\"/></font></fonts>"
    "<fills><fill><patternFill patternType=\"none\"/></fill><fill><patternFill patternType=\"gray125\"/></fill></fills>"
    "<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>"
    "<cellXfs><xf fontId=\"0\" xfId=\"0\"/><xf fontId=\"1\" xfId=\"0\" applyFont=\"1\"/></cellXfs>"
    "<cellStyles><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles></styleSheet>";

struct WorkbookWriter
{
  GsfOutput *memory;
  GsfOutfile *zip;
  GsfOutput *part; /* the one being written, or NULL */
  GString *xml;    /* what is yet to go into it */
  GPtrArray *titles;
  size_t open_row;
};

CellAddress
cell_address (size_t row, size_t column, gboolean is_fixed)
{
  const char *anchor = is_fixed ? "$" : "";
  char letters[16] = "", *first = letters + sizeof letters - 1;
  CellAddress address;

  for (size_t rest = column + 1; rest > 0; rest = (rest - 1) / 26)
    *--first = (char) ('A' + (rest - 1) % 26);
  g_snprintf (address.text, sizeof address.text, "%s%s%s%zu", anchor, first, anchor, row + 1);
  return address;
}

/* What XML cannot hold is spelt _xHHHH_ in a workbook, and so is an underscore that could be taken for that. */
static void
append_escaped (GString *xml, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if ((character < ' ' && character != '\n' && character != '\t') || character == 0xfffe || character == 0xffff
          || (g_str_has_prefix (c, "_x") && strspn (c + 2, "0123456789abcdefABCDEF") == 4 && c[6] == '_'))
        g_string_append_printf (xml, "_x%04X_", character);
      else if (character == '<' || character == '>' || character == '&' || character == '"')
        g_string_append_printf (xml, "&#%u;", character);
      else
        g_string_append_unichar (xml, character);
    }
}

static void
flush (WorkbookWriter *self)
{
  gsf_output_write (self->part, self->xml->len, (const guint8 *) self->xml->str);
  g_string_truncate (self->xml, 0);
}

static void
close_part (WorkbookWriter *self)
{
  if (self->part == NULL)
    return;
  flush (self);
  gsf_output_close (self->part);
  g_clear_object (&self->part);
}

static void
begin_part (WorkbookWriter *self, const char *name, const char *start)
{
  close_part (self);
  self->part = gsf_outfile_new_child (self->zip, name, FALSE);
  g_string_printf (self->xml, "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n%s", start);
}

WorkbookWriter *
workbook_writer_new (void)
{
  WorkbookWriter *self = g_new0 (WorkbookWriter, 1);

  self->memory = gsf_output_memory_new ();
  /* Some spreadsheets refuse the 64-bit kind of zip file. */
  self->zip = g_object_new (GSF_OUTFILE_ZIP_TYPE, "sink", self->memory, "zip64", FALSE, NULL);
  self->xml = g_string_new (NULL);
  self->titles = g_ptr_array_new_with_free_func (g_free);
  return self;
}

static void
end_sheet (WorkbookWriter *self)
{
  if (self->part != NULL)
    g_string_append_printf (self->xml, "%s</sheetData></worksheet>", self->open_row != NO_ROW ? "</row>" : "");
}

void
workbook_writer_begin_sheet (WorkbookWriter *self, const char *title)
{
  g_autofree char *name = g_strdup_printf ("xl/worksheets/sheet%u.xml", self->titles->len + 1);
  g_autofree char *valid = g_strstrip (g_strdelimit (g_utf8_make_valid (title, -1), "\\/?*[]:'", ' '));

  end_sheet (self);
  g_ptr_array_add (self->titles, g_utf8_substring (valid, 0, MIN (g_utf8_strlen (valid, -1), MAX_TITLE)));
  begin_part (self, name,
              "<worksheet " MAIN_SPACE "><sheetFormatPr defaultColWidth=\"14\" defaultRowHeight=\"15\"/><sheetData>");
  self->open_row = NO_ROW;
}

void
workbook_writer_add (WorkbookWriter *self, size_t row, size_t column, const WorkbookCell *cell)
{
  gboolean is_text = cell->text != NULL, is_inline = is_text && cell->formula == NULL;
  gboolean has_value = is_text ? cell->text[0] != '\0' : isfinite (cell->number);
  GString *xml = self->xml;

  if (!has_value && cell->formula == NULL)
    return;
  if (row != self->open_row)
    g_string_append_printf (xml, "%s<row r=\"%zu\">", self->open_row != NO_ROW ? "</row>" : "", row + 1);
  self->open_row = row;
  g_string_append (g_string_append (xml, "<c r=\""), cell_address (row, column, FALSE).text);
  g_string_append (xml, cell->is_heading ? "\" s=\"1" : "");
  g_string_append (xml, is_inline ? "\" t=\"inlineStr\">" : is_text ? "\" t=\"str\">" : "\">");
  if (cell->formula != NULL)
    {
      append_escaped (g_string_append (xml, "<f>"), cell->formula);
      g_string_append (xml, "</f>");
    }
  if (has_value)
    {
      g_string_append (xml, is_inline ? "<is><t xml:space=\"preserve\">" : "<v>");
      if (is_text)
        append_escaped (xml, cell->text);
      else
        g_string_append (xml, number_exact (cell->number).text);
      g_string_append (xml, is_inline ? "</t></is>" : "</v>");
    }
  g_string_append (xml, "</c>");
  if (xml->len >= PIECE_BYTES)
    flush (self);
}

static void
write_index (WorkbookWriter *self)
{
  GString *xml = self->xml;

  begin_part (self, "xl/workbook.xml", "<workbook " MAIN_SPACE " xmlns:r=\"" RELATIONS "\"><sheets>");
  for (guint sheet = 1; sheet <= self->titles->len; sheet++)
    {
      append_escaped (g_string_append (xml, "<sheet name=\""), self->titles->pdata[sheet - 1]);
      g_string_append_printf (xml, "\" sheetId=\"%u\" r:id=\"rId%u\"/>", sheet, sheet);
    }
  g_string_append (xml, "</sheets></workbook>");

  begin_part (self, "xl/_rels/workbook.xml.rels",
              RELATIONS_START "<Relationship Id=\"rId0\" Type=\"" RELATIONS "/styles\" Target=\"styles.xml\"/>");
  for (guint sheet = 1; sheet <= self->titles->len; sheet++)
    g_string_append_printf (
        xml, "<Relationship Id=\"rId%u\" Type=\"" RELATIONS "/worksheet\" Target=\"worksheets/sheet%u.xml\"/>", sheet,
        sheet);
  g_string_append (xml, "</Relationships>");

  begin_part (self, "_rels/.rels",
              RELATIONS_START "<Relationship Id=\"rId1\" Type=\"" RELATIONS
                              "/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>");

  begin_part (self, "[Content_Types].xml",
              "<Types xmlns=\"" SCHEMAS "package/2006/content-types\">"
              "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
              "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
              "<Override PartName=\"/xl/workbook.xml\" ContentType=\"" PART_TYPE "sheet.main+xml\"/>"
              "<Override PartName=\"/xl/styles.xml\" ContentType=\"" PART_TYPE "styles+xml\"/>");
  for (guint sheet = 1; sheet <= self->titles->len; sheet++)
    g_string_append_printf (
        xml, "<Override PartName=\"/xl/worksheets/sheet%u.xml\" ContentType=\"" PART_TYPE "worksheet+xml\"/>", sheet);
  g_string_append (xml, "</Types>");
}

static void
close_zip (WorkbookWriter *self)
{
  close_part (self);
  if (!gsf_output_is_closed (GSF_OUTPUT (self->zip)))
    gsf_output_close (GSF_OUTPUT (self->zip));
}

gboolean
workbook_writer_save (WorkbookWriter *self, const char *path, GError **error)
{
  end_sheet (self);
  begin_part (self, "xl/styles.xml", styles);
  write_index (self);
  close_zip (self);
  return file_replace (path, gsf_output_memory_get_bytes (GSF_OUTPUT_MEMORY (self->memory)),
                       gsf_output_size (self->memory), error);
}

void
workbook_writer_free (WorkbookWriter *self)
{
  close_zip (self);
  g_object_unref (self->zip);
  g_object_unref (self->memory);
  g_string_free (self->xml, TRUE);
  g_ptr_array_unref (self->titles);
  g_free (self);
}
