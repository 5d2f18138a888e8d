#include "examples.h"
#include "packing.h"

#define ROW(cells) "<row>" cells "</row>"
#define WORD(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define NUMBER(text) "<c><v>" text "</v></c>"
#define NAMES ROW (WORD ("a") WORD ("b"))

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

static const Example xlsx_sheets[] = {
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
  { "merged-rows",
    ODS_NAMES ODS_ROW ("", ODS_CELL ("table:number-rows-spanned='2'", "p") ODS_CELL ("", "1"))
        ODS_ROW ("", "<table:covered-table-cell/>" ODS_CELL ("", "2")),
    "a:text,b\np,1\np,2", "merged" },
  { NULL },
};

#define ODS_SHEETS                                                                                                     \
  "<d><table:table table:name='Few'>" ODS_ROW (                                                                        \
      "", ODS_CELL ("", "7")) "</table:table>"                                                                         \
                              "<table:table table:name='Many'>" ODS_NAMES ODS_ROW (                                    \
                                  "", ODS_CELL ("", "1") ODS_CELL ("", "2")) "</table:table></d>"

static const Example ods_sheets[] = {
  { "fullest", ODS_SHEETS, "a,b\n1,2", "“Many”" },
  { "by-name", ODS_SHEETS, "x1\n7", "No header", "sheet=Few" },
  { NULL },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  examples_add ("/xlsx/cells", xlsx_cells, pack_xlsx_rows);
  examples_add ("/xlsx/sheets", xlsx_sheets, pack_xlsx);
  examples_add ("/ods/cells", ods_cells, pack_ods_rows);
  examples_add ("/ods/sheets", ods_sheets, pack_ods);
  return g_test_run ();
}
