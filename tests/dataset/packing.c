#include "packing.h"

#include <gsf/gsf.h>

static void
add_member (GsfOutfile *zip, const char *path, const char *text, size_t length)
{
  GsfOutput *member = gsf_outfile_new_child (zip, path, FALSE);

  gsf_output_write (member, length, (const guint8 *) text);
  gsf_output_close (member);
  g_object_unref (member);
}

GBytes *
pack_members (const char *const *paths, const char *text, size_t length)
{
  GsfOutput *memory = gsf_output_memory_new ();
  GsfOutfile *zip = gsf_outfile_zip_new (memory, NULL);

  for (const char *end = text + length; *paths != NULL && text < end; paths++)
    {
      const char *feed = memchr (text, '\f', end - text);

      add_member (zip, *paths, text, (feed != NULL ? feed : end) - text);
      text = feed != NULL ? feed + 1 : end;
    }
  gsf_output_close (GSF_OUTPUT (zip));

  GBytes *bytes = g_bytes_new (gsf_output_memory_get_bytes (GSF_OUTPUT_MEMORY (memory)), gsf_output_size (memory));
  g_object_unref (zip);
  g_object_unref (memory);
  return bytes;
}

GBytes *
pack_xlsx (const char *parts, size_t length)
{
  return pack_members ((const char *const[]){ "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml",
                                              "xl/strings.xml", "xl/1.xml", "xl/2.xml", NULL },
                       parts, length);
}

GBytes *
pack_ods (const char *content, size_t length)
{
  return pack_members ((const char *const[]){ "content.xml", NULL }, content, length);
}

GBytes *
pack_xlsx_rows (const char *rows, size_t length)
{
  g_autofree char *parts = g_strdup_printf (
      "<workbook><sheet name='Data' r:id='a'/></workbook>\f"
      "<Relationships><Relationship Id='a' Type='x/worksheet' Target='1.xml'/>"
      "<Relationship Id='b' Type='x/styles' Target='styles.xml'/>"
      "<Relationship Id='c' Type='x/sharedStrings' Target='/xl/strings.xml'/></Relationships>\f"
      "<styleSheet><numFmt numFmtId='164' formatCode='[Red]0\" days\"'/>"
      "<numFmt numFmtId='165' formatCode='[h]:mm'/><numFmt numFmtId='15' formatCode='0.0'/><cellStyleXfs><xf "
      "numFmtId='14'/></cellStyleXfs>"
      "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/>"
      "<xf numFmtId='165'/><xf numFmtId='20'/><xf numFmtId='15'/></cellXfs></styleSheet>\f"
      "<sst><si><r><t>si</t></r><r><t>ze</t></r></si><si><t>R&amp;D</t></si></sst>\f"
      "<worksheet>%.*s</worksheet>",
      (int) length, rows);

  return pack_xlsx (parts, strlen (parts));
}

GBytes *
pack_ods_rows (const char *rows, size_t length)
{
  g_autofree char *content = g_strdup_printf ("<table:table table:name='Data'>%.*s</table:table>", (int) length, rows);

  return pack_ods (content, strlen (content));
}
