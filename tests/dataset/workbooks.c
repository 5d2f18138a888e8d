#include "examples.h"
#include "packing.h"

#define ROW(cells) "<row>" cells "</row>"
#define WORD(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define NUMBER(text) "<c><v>" text "</v></c>"
#define NAMES ROW (WORD ("a") WORD ("b"))
#define HIDDEN_ROW "<row hidden='true'>" NUMBER ("3") NUMBER ("4") "</row>"

static const Example xlsx_cells[] = {
  { "shared-strings", ROW ("<c t='s'><v>0</v></c>" WORD ("b")) ROW (NUMBER ("1.234") "<c t='s'><v>1</v></c>"),
    "size,b:text\n1.234,R&D" },
  { "unknown-string", NAMES ROW ("<c t='s'><v>2</v></c>"), NULL, "damaged" },
  { "styles", NAMES ROW ("<c s='1'><v>45322.5</v></c><c s='2'><v>7</v></c>"), "a:date,b\n2024-01-31 12:00:00,7" },
  { "formulas-and-truth", NAMES ROW ("<c><f>1/2</f><v>0.5</v></c><c t='b'><v>1</v></c>"), "a,b:text\n0.5,TRUE" },
  { "uncomputed-formula",
    NAMES ROW (NUMBER ("1") NUMBER ("2")) ROW (NUMBER ("3") NUMBER ("4")) ROW (NUMBER ("5") "<c><f>A4</f></c>"),
    "a,b\n1,2\n3,4\n5,", "line 4, column “b”" },
  { "uncomputed-column", NAMES ROW (NUMBER ("1") "<c><f>A2</f></c>") ROW (NUMBER ("2") "<c><f>A3</f></c>"),
    "a,b\n1,\n2,", "without a saved result" },
  { "numbers-typed-as-text", NAMES ROW (NUMBER ("1.5") WORD ("2,5")), "a,b\n1.5,2.5" },
  { "away-from-the-corner",
    "<row r='2'><c r='B2' t='str'><v>Marks</v></c></row><row r='4'><c r='C4' t='str'><v>a</v></c>" WORD (
        "b") "</row><row r='5'><c r='C5'><v>1</v></c></row><row><c r='C6'><v>2</v></c>" NUMBER ("3") "</row>",
    "a,b\n1,\n2,3", "1 row above" },
  { "merged-rows", NAMES ROW (NUMBER ("1") WORD ("p")) ROW (NUMBER ("2")) ROW (NUMBER ("3")) "<mergeCell ref='B2:B3'/>",
    "a,b:text\n1,p\n2,p\n3,", "merged" },
  { "merged-header",
    ROW (WORD ("n") WORD ("size")) ROW ("<c/>" WORD ("a") WORD ("b")) ROW (NUMBER ("1") NUMBER ("2") NUMBER ("3"))
        ROW (NUMBER ("4") NUMBER ("5") NUMBER ("6")) "<mergeCell ref='A1:A2'/><mergeCell ref='B1:C1'/>",
    "n,a,b\n1,2,3\n4,5,6", "1 row above" },
  { "times", NAMES ROW ("<c s='3'><v>1.5</v></c><c s='4'><v>0.3125</v></c>"), "a,b\n36,7.5", "hours" },
  { "date-shown-as-a-time", NAMES ROW ("<c s='4'><v>45322.5</v></c><c s='1'><v>59</v></c>"),
    "a:date,b:date\n2024-01-31 12:00:00,1900-02-28" },
  { "redefined-format", NAMES ROW ("<c s='5'><v>7.5</v></c>" NUMBER ("1")), "a,b\n7.5,1" },
  { "escapes",
    ROW (WORD ("a_x000D_\nb") WORD ("_x005F_x0041_")) ROW (NUMBER ("1") WORD ("_xD83D__xDE00__x0021__x000D_")),
    "a b,_x0041_:text\n1,😀!" },
  { "inline-beside-value", NAMES ROW ("<c t='inlineStr'><v>1</v><is><t>1</t></is></c>" NUMBER ("2")), "a,b\n1,2" },
  { "truth-in-words", NAMES ROW ("<c t='b'><v>false</v></c><c t='b'><v>true</v></c>") ROW ("<c t='b'><v>0</v></c>"),
    "a:text,b:text\nFALSE,TRUE\nFALSE," },
  { "hidden-row", NAMES ROW (NUMBER ("1") NUMBER ("2")) HIDDEN_ROW, "a,b\n1,2", "1 row that is hidden" },
  { "hidden-column", "<col min='2' max='9' hidden='1'/>" NAMES ROW (NUMBER ("1") NUMBER ("2")), "a,b\n1,2",
    "ignored: “b”" },
  { "hidden-and-read", "<col min='2' max='2' hidden='1'/>" NAMES HIDDEN_ROW, "a,b\n3,4", NULL, "hidden-cells=read" },
  { "broken-xml", NAMES "<row>", NULL, "damaged" },
  { NULL },
};

#define TWO_SHEETS(settings, state)                                                                                    \
  "<workbook>" settings "<sheet name='Few' r:id='a'/><sheet name='Many' " state " r:id='b'/></workbook>\f"             \
  "<Relationships><Relationship Id='a' Type='x/worksheet' Target='1.xml'/>"                                            \
  "<Relationship Id='b' Type='x/worksheet' Target='2.xml'/><Relationship Id='c' Type='x/styles' Target='styles.xml'/>" \
  "<Relationship Id='d' Type='x/sharedStrings' Target='absent.xml'/></Relationships>\f"                                \
  "<xf numFmtId='14'/>\f<sst/>\f<worksheet>" ROW (WORD ("d"))                                                          \
      ROW (NUMBER ("45322")) "</worksheet>\f"                                                                          \
                             "<worksheet>" NAMES                                                                       \
                             ROW (WORD ("1") WORD ("2")) "</worksheet>"

#define FORMULAS(last)                                                                                                 \
  "<workbook><sheet name='S' r:id='a'/><calcPr fullCalcOnLoad='1'/></workbook>\f"                                      \
  "<Relationship Id='a' Type='x/worksheet' Target='1.xml'/>\f<a/>\f<a/>\f<worksheet>" NAMES                            \
  ROW (NUMBER ("1") "<c><f>A2-1</f><v>0</v></c>")                                                                      \
      ROW (NUMBER ("2") "<c><f>A3-1</f><v>" last "</v></c>") "</worksheet>"

static const Example xlsx_sheets[] = {
  { "formulas-never-computed", FORMULAS ("0"), "a,b\n1,\n2,", "without a saved result" },
  { "computed-zero", FORMULAS ("1"), "a,b\n1,0\n2,1" },
  { "fullest", TWO_SHEETS ("", ""), "a,b\n1,2", "The fullest sheet, “Many”" },
  { "not-hidden", TWO_SHEETS ("", "state='hidden'"), "d:date\n2024-01-31", "“Few”" },
  { "by-name", TWO_SHEETS ("", ""), "d:date\n2024-01-31", NULL, "sheet=Few" },
  { "by-position", TWO_SHEETS ("<workbookPr date1904='1'/>", ""), "d:date\n2028-02-01", NULL, "sheet=1" },
  { "unknown", TWO_SHEETS ("", ""), NULL, "Its sheets are: “Few”, “Many”", "sheet=3" },
  { NULL },
};

#define ODS_ROW(attributes, cells) "<table:table-row " attributes ">" cells "</table:table-row>"
#define ODS_CELL(attributes, text) "<table:table-cell " attributes "><text:p>" text "</text:p></table:table-cell>"
#define ODS_NAMES ODS_ROW ("", ODS_CELL ("", "a") ODS_CELL ("", "b"))

static const Example ods_cells[] = {
  { "values-not-their-looks",
    ODS_NAMES ODS_ROW ("", ODS_CELL ("office:value='0.125'", "13 %") ODS_CELL ("office:date-value='2024-01-31'", "St")),
    "a,b:date\n0.125,2024-01-31" },
  { "repeats",
    ODS_NAMES ODS_ROW ("table:number-rows-repeated='2'", ODS_CELL ("table:number-columns-repeated='2'", "1"))
        ODS_ROW ("table:number-rows-repeated='1048573'", ODS_CELL ("table:number-columns-repeated='16384'", "")),
    "a,b\n1,1\n1,1" },
  { "spaces-and-comments",
    ODS_NAMES ODS_ROW ("", ODS_CELL ("", "1") "<table:table-cell><office:annotation><text:p>no</text:p>"
                                              "</office:annotation><text:p>p<text:s/>q</text:p></table:table-cell>"),
    "a,b:text\n1,p q" },
  { "text-box",
    ODS_NAMES ODS_ROW ("", ODS_CELL ("", "1") "<table:table-cell><text:p>p</text:p><draw:custom-shape><text:p>no</"
                                              "text:p></draw:custom-shape></table:table-cell>"),
    "a,b:text\n1,p" },
  { "duration", ODS_NAMES ODS_ROW ("", ODS_CELL ("office:time-value='PT36H30M00S'", "12:30") ODS_CELL ("", "1")),
    "a,b\n36.5,1", "hours" },
  { "error-saved-as-zero",
    ODS_NAMES ODS_ROW ("table:number-rows-repeated='2'", ODS_CELL ("", "1") ODS_CELL ("", "2"))
        ODS_ROW ("", ODS_CELL ("", "1") ODS_CELL ("office:value='0'", "#DIV/0!")),
    "a,b\n1,2\n1,2\n1,", "“#DIV/0!” is not a number" },
  { "uncomputed-formula", ODS_NAMES ODS_ROW ("", ODS_CELL ("", "1") "<table:table-cell table:formula='of:=1'/>"),
    "a,b\n1,", "without a saved result" },
  { "filtered-row",
    ODS_NAMES ODS_ROW ("table:visibility='filter'", ODS_CELL ("", "7"))
        ODS_ROW ("", ODS_CELL ("", "1") ODS_CELL ("", "2")),
    "a,b\n1,2", "1 row that is hidden" },
  { "hidden-column",
    "<table:table-column/><table:table-column table:visibility='collapse'/>" ODS_NAMES ODS_ROW (
        "", ODS_CELL ("", "1") ODS_CELL ("", "2")),
    "a,b\n1,2", "ignored: “b”" },
  { "merged-rows",
    ODS_NAMES ODS_ROW ("", ODS_CELL ("table:number-rows-spanned='2'", "p") ODS_CELL ("", "1"))
        ODS_ROW ("", "<table:covered-table-cell/>" ODS_CELL ("", "2")),
    "a:text,b\np,1\np,2", "merged" },
  { NULL },
};

#define ODS_SHEETS                                                                                                     \
  "<d><table:table table:name='Few'>" ODS_ROW (                                                                        \
      "", ODS_CELL ("", "7")) "</table:table>"                                                                         \
                              "<table:table table:name='Many' table:style-name='t'>" ODS_NAMES ODS_ROW (               \
                                  "", ODS_CELL ("", "1") ODS_CELL ("", "2")) "</table:table></d>"

static const Example ods_sheets[] = {
  { "fullest", ODS_SHEETS, "a,b\n1,2", "“Many”" },
  { "not-hidden",
    "<style:style style:name='t'><style:table-properties table:display='false'/></style:style>" ODS_SHEETS, "x1\n7",
    "“Few”" },
  { "by-name", ODS_SHEETS, "x1\n7", "No header", "sheet=Few" },
  { NULL },
};

/* Converts the sheet from UTF-8 to @encoding, and puts each part in an unusual place. */
static GBytes *
pack_scattered (const char *encoding, size_t length)
{
  static const char *const paths[] = { "_rels/.rels", "Book/_rels/Main.xml.rels", "Book/Main.xml", "My Sheets/A.xml",
                                       NULL };
  g_autofree char *sheet =
      g_strdup_printf ("<?xml version='1.0' encoding='%s'?><worksheet>" ROW (WORD ("výška") WORD ("b"))
                           ROW (NUMBER ("1") NUMBER ("2")) "</worksheet>",
                       encoding);
  g_autofree char *encoded = g_convert (sheet, -1, encoding, "UTF-8", NULL, &length, NULL);
  g_autoptr (GString) parts = g_string_new (
      "<Relationship Id='a' Type='x/officeDocument' Target='/book/main.xml'/>\f"
      "<Relationship Id='a' Type='x/worksheet' Target='./../my%20sheets\\a.XML'/>\f<sheet name='S' r:id='a'/>\f");

  g_string_append_len (parts, encoded, length);
  return pack_members (paths, parts->str, parts->len);
}

static const Example xlsx_parts[] = {
  { "utf-8", "UTF-8", "výška,b\n1,2" },
  { "utf-16", "UTF-16", "výška,b\n1,2" },
  { "utf-16be", "UTF-16BE", "výška,b\n1,2" },
  { "latin-2", "ISO-8859-2", "výška,b\n1,2" },
  { NULL },
};

static void
ignore_log (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

static void
no_flipped_bit_changes_the_data (void)
{
  static const char rows[] =
      ROW ("<c t='s'><v>0</v></c>" WORD ("b")) ROW (NUMBER ("1234.5678") "<c s='1'><v>45322</v></c>");
  size_t size;
  g_autofree guint8 *file = g_bytes_unref_to_data (pack_xlsx_rows (rows, strlen (rows)), &size);
  /* libgsf warns of broken archives. */
  GLogLevelFlags fatal = g_log_set_always_fatal (G_LOG_FATAL_MASK);
  GLogFunc handler = g_log_set_default_handler (ignore_log, NULL);

  for (size_t i = 0; i < size; i++)
    {
      file[i] ^= 1 << i % 8;

      g_autoptr (GBytes) bytes = g_bytes_new (file, size);
      g_autoptr (Table) table = table_read_bytes (bytes, "file", NULL, NULL, NULL);
      g_autoptr (GString) csv = table != NULL ? table_to_csv (table) : NULL;

      /* A changed signature makes it another kind of file. */
      if (csv != NULL && i >= 4)
        g_assert_cmpstr (csv->str, ==, "size,b\n1234.5678,2024-01-31\n");
      file[i] ^= 1 << i % 8;
    }
  g_log_set_default_handler (handler, NULL);
  g_log_set_always_fatal (fatal);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  examples_add ("/xlsx/cells", xlsx_cells, pack_xlsx_rows);
  examples_add ("/xlsx/sheets", xlsx_sheets, pack_xlsx);
  examples_add ("/xlsx/parts", xlsx_parts, pack_scattered);
  g_test_add_func ("/xlsx/no-flipped-bit-changes-the-data", no_flipped_bit_changes_the_data);
  examples_add ("/ods/cells", ods_cells, pack_ods_rows);
  examples_add ("/ods/sheets", ods_sheets, pack_ods);
  return g_test_run ();
}
