#include "examples.h"

#define PLAIN "a,b\n1,2\n3,4"
#define UNNAMED "x1,x2\n1,2\n3,4"

static const Example separators[] = {
  { "tab", "a\tb\n1\t2\n3\t4\n", PLAIN },
  { "bar", "a|b\n1|2\n3|4\n", PLAIN },
  { "blanks", "  a   b\n 1 \t2\n3  4 \n", PLAIN },
  { "spaces-after-commas", "a, b\n1, 2\n3, 4\n", PLAIN },
  { "announced", "sep=:\r\na:b\r\n1:2\r\n3:4\r\n", PLAIN },
  { "chosen", "a~b\n1~2\n3~4", PLAIN, NULL, "delimiter=~" },
  { "unknown", PLAIN, NULL, "must be one character", "delimiter=dots" },
  { "semicolon-beats-decimal-comma", "1,5;2,5\n3,5;4,5", "x1,x2\n1.5,2.5\n3.5,4.5", "No header" },
  { "blanks-beat-decimal-comma", "1,5 2,5\n3,5 4,5", "x1,x2\n1.5,2.5\n3.5,4.5", "No header" },
  { "names-with-spaces", "a b,c d\n1,2\n3,4", "a b,c d\n1,2\n3,4" },
  { "one-column", "a\n1,5\n2,5\n3,5", "a\n1.5\n2.5\n3.5" },
  { "quotes", "a,b\n1,\"x, \"\"y\"\"\"\n2,\"two\nlines\"", "a,b:text\n1,x, \"y\"\n2,two\nlines" },
  { "inches", "a,b\n1,5\" disk\n2,3\" disk", "a,b:text\n1,5\" disk\n2,3\" disk" },
  { "wrapped-lines", "\"a,b\"\n\"1.5,2\"\n\"3,4.5\"", "a,b\n1.5,2\n3,4.5", "wrapped in quotation marks" },
  { "wrapped-quotes", "\"a;\"\"b\"\"\"\n\"1,5;\"\"p; q\"\"\"\n\"3;r\"", "a,b:text\n1.5,p; q\n3,r", "wrapped" },
  { "wrapped-where-quoted", "a,b,c\n1,p,2\n\"3,\"\"q, r\"\",4\"", "a,b:text,c\n1,p,2\n3,q, r,4" },
  { "wrapping-refused", "\"a,b\"\n\"1,p\"", "a,b:text\n1,p", NULL, "delimiter=none" },
  { "quoted-numbers-are-no-rows", "\"1,5\"\n\"2,5\"", "x1\n1.5\n2.5", "No header" },
  { "quoted-phrases-are-no-rows", "n\n\"Novák, Jan\"\n\"Malá, Eva\"", "n:text\nNovák, Jan\nMalá, Eva" },
  { "open-quote", "a,b\n1,x\n2,\"y\n3,z\n", NULL, "line 3: A quotation mark" },
  { NULL },
};

static const Example text[] = {
  { "byte-order-mark", "\xef\xbb\xbf" PLAIN, PLAIN },
  { "line-ends", "a,b\r1,2\r\n3,4\n\032", PLAIN },
  { "windows-1250", "a;t\370\355da\n1;\236ena", "a,třída:text\n1,žena", NULL, "encoding=windows-1250" },
  { "windows-1251", "a;\317\356\353\n1;\346", "a,Пол:text\n1,ж", NULL, "encoding=windows-1251" },
  { "not-guessed", "a;b\n1;\236ena", NULL, "line 2: This is not UTF-8 text" },
  { "unknown-encoding", PLAIN, NULL, "no encoding called “klingon”", "encoding=klingon" },
  { NULL },
};

static const Example extent[] = {
  { "empty", "", NULL, "is empty" },
  { "header-only", "a,b\n", NULL, "no rows" },
  { "titles", "Marks, 2024, spring\n\nClass 3\na,b\n1,2\n3,4", PLAIN, "2 rows above the table" },
  { "padded-title", "Měření;\n;\na;b\n1;2\n3;4\n;\n", PLAIN, "1 row above" },
  { "stated-size", "2,3,p,q\n1,2,3,0\n4,5,6,1", "x1,x2,x3,x4\n1,2,3,0\n4,5,6,1", "1 row above" },
  { "scattered-remarks", "see,,this,\nand,this,too,\na,b,c,d\n1,2,3,4\n5,6,7,8\n1,2,3,4",
    "a,b,c,d\n1,2,3,4\n5,6,7,8\n1,2,3,4", "2 rows above" },
  { "comments", "# made, by hand\na,b\n1,2\n# 9,9\n\n3,4", PLAIN, "2 lines that start with #" },
  { "empty-trailing-columns", "a,b,,\n1,2,,\n3,4,,", PLAIN },
  { "total", PLAIN "\nTotal:,6", PLAIN, "Line 4, “Total:”" },
  { "kept-total", "n,a\np,1\nTotal,1", "n:text,a\np,1\nTotal,1", NULL, "keep=totals" },
  { "kept-comment", "# of legs,b\n1,2", "# of legs,b\n1,2", NULL, "keep=titles,comments" },
  { "unknown-kind-to-keep", PLAIN, NULL, "totals", "keep=all" },
  { "russian-total", PLAIN "\nИТОГО,6", PLAIN, "Line 4" },
  { "statistics", PLAIN "\nMin,2\nMax,4\nPrůměr,3", PLAIN, "Line 6" },
  { "max-is-a-name", "n,a\nEva,1\nMax,2", "n:text,a\nEva,1\nMax,2" },
  { "average-is-a-grade", "n,a\nAverage,1\nGood,2\nAverage,3", "n:text,a\nAverage,1\nGood,2\nAverage,3" },
  { "unlabelled-sums", "n,a\np,1.5\nq,2\nr,3\n,6.5", "n:text,a\np,1.5\nq,2\nr,3", "Line 5 holds the sums" },
  { "unlabelled-data", "n,a\np,1.5\nq,2\nr,3\n,7", "n:text,a\np,1.5\nq,2\nr,3\n,7" },
  { "footnote", PLAIN "\n\nSource: a survey", PLAIN, "Line 5" },
  { "short-row", "a,b,c\n1,2,3\n4,5\n6,7,8", "a,b,c\n1,2,3\n4,5,\n6,7,8", "1 short row, on line 3" },
  { "short-row-between-blanks", "a b c\n1 2 3\n4 5\n6 7 8", NULL, "line 3: The number of cells is 2" },
  { "long-row", PLAIN "\n5,6,7\n8,9", NULL, "line 4: The number of cells is 3" },
  { NULL },
};

static const Example headers[] = {
  { "none", "1,2\n3,4", UNNAMED, "No header" },
  { "none-with-labels", "1,p\n3,q", "x1,x2:text\n1,p\n3,q", "No header" },
  { "all-text", "sky,play\nsun,no\nrain,yes", "sky:text,play:text\nsun,no\nrain,yes" },
  { "all-text-that-recurs", "y,n\nn,y\ny,n", "x1:text,x2:text\ny,n\nn,y\ny,n", "No header" },
  { "chosen", "1,2\n3,4", "1,2\n3,4", NULL, "header=yes" },
  { "refused", "p,q\nr,s", "x1:text,x2:text\np,q\nr,s", NULL, "header=no" },
  { "equal-names", "a,a,\n1,2,3", "a,a (2),x3\n1,2,3" },
  { "r-row-names", "\"a\" \"b\"\n\"p q\" 1 2\n\"r\" 3 4", "x1:text,a,b\np q,1,2\nr,3,4", "one name short" },
  { "pandas-counts", ",0,1\n0,5,6\n1,7,8", "x1,0,1\n0,5,6\n1,7,8", "numbers the columns" },
  { "numbered-inputs", "1,2,kind\n0.5,3,p\n1.5,4,p", "1,2,kind:text\n0.5,3,p\n1.5,4,p", "--header no" },
  { "years", "land,2019,2020,2021\nCZ,1,2,3\nSK,4,5,6", "land:text,2019,2020,2021\nCZ,1,2,3\nSK,4,5,6",
    "run of years" },
  { "years-under-an-empty-corner", "Output;;\n;2019;2020\nCZ;1;2\nSK;4;5", "x1:text,2019,2020\nCZ,1,2\nSK,4,5",
    "run of years" },
  { "years-at-any-steps", "land,2020,2010,2005\nCZ,1,2,3\nSK,4,5,6", "land:text,2020,2010,2005\nCZ,1,2,3\nSK,4,5,6",
    "run of years" },
  { "years-below-details", "Source,Office,\n\nland,2019,2020\nCZ,1,2\nSK,4,5", "land:text,2019,2020\nCZ,1,2\nSK,4,5",
    "1 row above" },
  { "years-above-years-are-data", "Bach,1805,1850,1900\nLiszt,1811,1860,1886",
    "x1:text,x2,x3,x4\nBach,1805,1850,1900\nLiszt,1811,1860,1886", "No header" },
  { "a-dash-is-no-name", "1,-\n3,4\n5,6", "x1,x2\n1,\n3,4\n5,6", "No header" },
  { "missing-is-a-name", "n,missing\np,1\nq,2", "n:text,missing\np,1\nq,2" },
  { "two-descriptions", "a,b\nAge,Height\n{q1},{q2}\n1,2\n3,4\n5,6", PLAIN "\n5,6", "Line 3 is read as" },
  { "descriptions-above-one-number", "n,b\nName,Height\n{q1},{q2}\np,2\nq,4\nr,6", "n:text,b\np,2\nq,4\nr,6",
    "Line 2 is read as" },
  { "a-dash-for-no-unit", "a,b\n-,kg\n1,2\n3,4", PLAIN, "--keep descriptions" },
  { "dashes-for-units", "a,b\n-,-\n1,2\n3,4", PLAIN, "units" },
  { "dashes-beside-a-label", "n,a,b\np,-,-\nq,1,2\nr,3,4", "n:text,a,b\np,,\nq,1,2\nr,3,4", "read as missing" },
  { "years-before-a-name", "2021,2020,2019,n\n1,2,3,p", "2021,2020,2019,n:text\n1,2,3,p", "run of years" },
  { "kept-descriptions", "a,b\ncm,kg\n1,2\n3,4", "a,b\n,\n1,2\n3,4", "“cm” is not a number", "keep=descriptions" },
  { "groups-above-names", "size,,\na,b,c\n1,2,3", "a,b,c\n1,2,3", "1 row above" },
  { "units", "a,b\ncm,kg\n1,2\n3,4", PLAIN, "Line 2 is read as the columns’ units" },
  { "one-unit", "a,b\n[cm],\n1,2\n3,4", PLAIN, "units" },
  { "bad-first-row-is-no-units", "a,b,c\nx,y,p\n1,2,p\n3,4,q", "a,b,c:text\n,,p\n1,2,p\n3,4,q", "“x” is not a number" },
  { NULL },
};

static GBytes *
encode_as_utf16 (const char *utf8, size_t length)
{
  size_t size;
  char *bytes = g_convert (utf8, length, "UTF-16", "UTF-8", NULL, &size, NULL);

  return g_bytes_new_take (bytes, size);
}

static const Example wide_text[] = {
  { "read", "a\tb\r\n1\t2\r\n3\t4\r\n", PLAIN, NULL, "encoding=utf-16" },
  { "named-as-the-cause", PLAIN, NULL, "--encoding" },
  { NULL },
};

static void
cell_names_make_a_grid (void)
{
  g_autoptr (Table) grid = table_of ("r1c1,r1c2,r2c1,r2c2,r3c1,r3c2,y\n0,1,0,1,1,1,p", NULL);
  g_autoptr (Table) ragged = table_of ("r1c1,r1c2,r2c1,r3c1,y\n0,1,0,1,p", NULL);

  g_assert_cmpuint (grid->grid_width, ==, 2);
  g_assert_cmpuint (ragged->grid_width, ==, 0);
}

static void
empty_rows_are_recorded (void)
{
  g_autoptr (Table) table = table_of ("a,b\n\n1,\"two\nlines\"\n# remark\n2,p\n,\n\n3,q\n\n", NULL);
  g_autoptr (Table) spaced = table_of ("a,b\r\r\n1,2\r\r\n3,4\r\r\n5,6\r\r\n", NULL);
  const guint32 following[] = { 0, 2, 2 };

  g_assert_cmpmem (table->empty_rows->data, table->empty_rows->len * sizeof (guint32), following, sizeof following);
  g_assert_null (spaced->empty_rows);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  examples_add ("/separator", separators, NULL);
  examples_add ("/text", text, NULL);
  examples_add ("/utf-16", wide_text, encode_as_utf16);
  examples_add ("/extent", extent, NULL);
  examples_add ("/header", headers, NULL);
  g_test_add_func ("/header/cell-names-make-a-grid", cell_names_make_a_grid);
  g_test_add_func ("/extent/empty-rows-are-recorded", empty_rows_are_recorded);
  return g_test_run ();
}
