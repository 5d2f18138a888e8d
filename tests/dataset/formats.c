#include "examples.h"

#define ARFF "% remark\n@RELATION r\n@attribute 'a b' REAL\n@attribute k {'p q',2}\n@data\n"
#define SNNS                                                                                                           \
  "SNNS pattern definition file V3.2\ngenerated at Mon\n\nNo. of patterns : 2\nNo. of input units : 2\n"               \
  "No. of output units : 1\n"

static const Example arff[] = {
  { "dense", ARFF "1.5, 'p q'\n% remark\n?,2\n3,?", "a b,k:text\n1.5,p q\n,2\n3," },
  { "sparse", ARFF "{0 4}\n{1 2}\n{}", "a b,k:text\n4,p q\n0,2\n0,p q" },
  { "row-weights", ARFF "1,2,{5}", "a b,k:text\n1,2" },
  { "dates-and-strings",
    "@relation r\n@attribute d date \"yyyy-MM-dd HH:mm\"\n@attribute s string\n@data\n"
    "\"2024-01-31 10:00\",'it\\'s, so'",
    "d:date,s:text\n2024-01-31 10:00:00,it's, so" },
  { "commas-are-blanks", ARFF ",1,,2,\n3 2\n{,0,4,}", "a b,k:text\n1,2\n3,2\n4,p q" },
  { "empty-cells", ARFF ",2\n3,", "a b,k:text\n,2\n3," },
  { "comments-anywhere",
    "@relation r%c\n@attribute a continuous%c\n@attribute k {p,'5%'}%c\n@data%c\n1,p%c\n2,'5%' % c",
    "a,k:text\n1,p\n2,5%" },
  { "long-row", ARFF "1,2,3", NULL, "line 6: The number of values is 3" },
  { "unlisted-value", ARFF "1,r", NULL, "line 6: “r” is not among the values" },
  { "short-row", ARFF "1", NULL, "line 6: The number of values is 1" },
  { "bad-index", ARFF "{2 1}", NULL, "line 6: A row in braces" },
  { "relational", "@relation r\n@attribute bag relational\n", NULL, "line 2" },
  { "no-data", "@relation r\n@attribute a real\n", NULL, "@data" },
  { NULL },
};

static const Example orange[] = {
  { "three-lines", "a\tb\ty\nc\td\tno yes\n\t\tclass\n1.5\t1\tno\n?\t2\tyes", "a,b:text,y:text\n1.5,1,no\n,2,yes" },
  { "no-flags", "a\tb\nc\td\n\n1\t2", "a,b:text\n1,2" },
  { "in-csv", "a,y\ncontinuous,0 1\n,class\n1,0", "a,y:text\n1,0" },
  { "letters-are-data", "a,b\nc,t\nc,c", "a:text,b:text\nc,t\nc,c" },
  { "one-line", "C#a,cD#y,m#n\n1,2,3", "a,y:text,n\n1,2,3", "Orange" },
  { "every-type", "a\tb\tc\nnumeric\tn\tcategorical\n\t\t\n1\t2\t3", "a,b,c:text\n1,2,3" },
  { "no-class", "a\tb\nc\td\nmeta\tm\n1\t2", "a,b:text\n1,2" },
  { "missing", "a\tb\nc\td\n\tclass\n~\tp\n1\t.\n.\t~", "a,b:text\n,p\n1,\n," },
  { "prefixes-in-any-order", "N#a,Dc#y,w#n,CD#o\n1,2,3,4", "a,y:text,n,CD#o\n1,2,3,4", "Orange" },
  { "languages-are-names", "C#,C# years\n1,2", "C#,C# years\n1,2" },
  { NULL },
};

static const Example pattern_files[] = {
  { "fann", "2 2 1\n0 1\n1\n-1 0.5\n0\n", "x1,x2,y\n0,1,1\n-1,0.5,0" },
  { "fann-one-hot", "2 1 3\n5\n0 0 1\n6\n1 0 0\n", "x1,class:text\n5,3\n6,1", "one column of classes" },
  { "fann-two-targets", "1 1 2\n5\n0.5 1\n", "x1,y1,y2\n5,0.5,1" },
  { "fann-cut-short", "3 2 1\n0 1\n1\n", NULL, "do not match its counts" },
  { "fann-decimal-comma", "1 2 1\n0,5 1\n1\n", NULL, "line 2: “0,5”" },
  { "and-table-is-no-fann", "1 1 1\n1 0 0\n0 1 0\n0 0 0", "x1,x2,x3\n1,1,1\n1,0,0\n0,1,0\n0,0,0", "No header" },
  { "snns", SNNS "# Input 1\n0\n1\n# Output 1\n1\n2 3 0", "x1,x2,y\n0,1,1\n2,3,0" },
  { "snns-class-names", SNNS "No. of classes : 2\n0 1 1 p\n2 3 0 q", "x1,x2,y,name:text\n0,1,1,p\n2,3,0,q" },
  { "snns-cut-short", SNNS "0 1 1", NULL, "do not match its counts" },
  { NULL },
};

static const Example others[] = {
  { "xls", "\xd0\xcf\x11\xe0\xa1\xb1", NULL, "old Excel workbook" },
  { "zip", "PK\3\4rest", NULL, "archive" },
  { "gzip", "\x1f\x8b\x08", NULL, "Unpack it" },
  { "pdf", "%PDF-1.4\n", NULL, "PDF" },
  { "libsvm", "+1 1:0.7 2:1 4:1\n-1 1:0.5 3:-1 4:0.3\n", NULL, "LIBSVM" },
  { "web-page", "\n\n<!DOCTYPE html>\n<html>", NULL, "web page" },
  { "json", "[{\"a\": 1, \"b\": 2}]", NULL, "JSON" },
  { NULL },
};

static void
bad_paths_are_named (void)
{
  const char *paths[] = { "/no/such/marks.csv", g_get_tmp_dir () };

  for (size_t i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *name = g_path_get_basename (paths[i]);

      g_assert_null (table_read_file (paths[i], NULL, NULL, &error));
      assert_contains (error->message, name);
    }
}

static void
strings_are_meta (void)
{
  const char *files[] = { "a\ty\tn\nc\td\tstring\n\n1\tp\tu", "C#a,D#y,S#n\n1,p,u" };

  for (size_t i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (Table) table = table_of (files[i], NULL);

      g_assert_cmpint (table->columns[1].declared, ==, DECLARED_NOTHING);
      g_assert_cmpint (table->columns[2].declared, ==, DECLARED_IGNORED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  examples_add ("/arff", arff, NULL);
  examples_add ("/orange", orange, NULL);
  examples_add ("/patterns", pattern_files, NULL);
  examples_add ("/no-table", others, NULL);
  g_test_add_func ("/no-table/bad-paths-are-named", bad_paths_are_named);
  g_test_add_func ("/orange/strings-are-meta", strings_are_meta);
  return g_test_run ();
}
