#include "dataset/prepare/matching.h"
#include "examples.h"

#include <glib/gstdio.h>

static const Example marks[] = {
  { "signs", "a;b\n1;.\n2;-\n3;..\n4;…\n5;***\n6;#NULL!\n7;н/д\n8;—\n9;:\n10;1\n11;2",
    "a,b\n1,\n2,\n3,\n4,\n5,\n6,\n7,\n8,\n9,\n10,1\n11,2", "marks like “.” are read as missing" },
  { "words-of-programs", "a,b\n1,None\n2,(null)\n3,undefined\n4,1.5\n5,2", "a,b\n1,\n2,\n3,\n4,1.5\n5,2", "“None”" },
  { "none-beside-zero", "a,b\n1,0\n2,None\n3,2", "a,b\n1,0\n2,\n3,2", "read as missing" },
  { "none-as-a-count", "a,b\n1,1\n2,none\n3,2", "a,b:text\n1,1\n2,none\n3,2", "read as text" },
  { "among-dates", "d,a\n2024-01-31,1\n-,2", "d:date,a\n2024-01-31,1\n,2", "“-”" },
  { "among-words", "a,b\n1,plus\n2,-", "a,b:text\n1,plus\n2,-" },
  { "ticks", "a,b\n1,1\n2,-\n3,1\n4,-", "a,b:text\n1,1\n2,-\n3,1\n4,-", "read as text" },
  { "given", "a,b,c\n1,x,p\n0.0,2,x\n3,4,q", "a,b,c:text\n1,,p\n,2,\n3,4,q", NULL, "missing=x,0" },
  { NULL },
};

#define HEIGHTS "150 161.5 172 183 190 166 "

/* A column, with spaces between its cells, and how many of them are codes. */
static const struct
{
  const char *name, *cells;
  size_t n_codes;
} columns[] = {
  { "negative", HEIGHTS "-200 -200", 2 },
  { "nines", HEIGHTS "9999 9999 9999", 3 },
  { "decimal-nines", HEIGHTS "999.9 999.9 999.9", 3 },
  { "two-codes", HEIGHTS "998 998 998 999 999 999", 6 },
  { "survey", "1 2 3 4 5 99 99 99", 3 },
  { "below-wide-counts", "0 10 500 20000 7 -999 -999", 2 },
  { "below-frost", "-12 -3 4 15 28 -99 -99", 2 },
  { "zeros", HEIGHTS "0 0 0 0", 0 },
  { "capped-sensor", "12 350 610 840 990 999 999 999", 0 },
  { "one-large-value", HEIGHTS "9999", 0 },
  { "large-true-values", HEIGHTS "5000 5000 5000 7342 7342 7342", 0 },
  { "percent", "12 35 48 60 71 99 99 99", 0 },
  { "lost-stakes", "20 150 400 730 1200 -100 -100 -100", 0 },
  { "small-negatives", "0 1 2 3 4 5 -1 -1 -1", 0 },
  { "few-classes", "1 2 3 99 99 99", 0 },
};

static size_t
count_missing (const Table *table, size_t column)
{
  size_t count = 0;

  for (size_t row = 0; row < table->n_rows; row++)
    count += column_is_missing (&table->columns[column], row);
  return count;
}

static void
codes_are_told_from_measurements (gconstpointer index)
{
  g_autoptr (GString) text = g_string_new (columns[GPOINTER_TO_SIZE (index)].cells);
  size_t n_codes = columns[GPOINTER_TO_SIZE (index)].n_codes;

  g_string_replace (text, " ", ",p\n", 0);
  g_string_append (g_string_prepend (text, "a,b\n"), ",p");

  g_autoptr (Table) table = table_of (text->str, NULL), measured = table_of (text->str, "missing=none");
  g_assert_cmpuint (count_missing (table, 0), ==, n_codes);
  assert_notes (table->notes, n_codes > 0 ? "[Keep as measured: --missing none]" : NULL);
  g_assert_cmpuint (count_missing (measured, 0), ==, 0);
}

static void
the_last_column_keeps_its_classes (void)
{
  g_autofree char *text = repeat_text ("a,b\n", "@,1\n@,2\n@,3\n@,4\n@,5\n@,99\n", 3);
  g_autoptr (Table) table = table_of (text, NULL);

  g_assert_cmpuint (count_missing (table, 1), ==, 0);
}

#define SENSORS                                                                                                        \
  "t,wide,debt,y\n11,2,-935,1\n12,1500,40,2\n13,700,-200,3\n14,90,7,4.5\n15,1100,300,5\n-200,-200,8,6\n-200,40,9,7\n"

static void
a_code_counts_wherever_it_lies_outside (void)
{
  g_autoptr (Table) table = table_of (SENSORS, NULL);

  g_assert_cmpuint (count_missing (table, 0), ==, 2);
  g_assert_cmpuint (count_missing (table, 1), ==, 1);
  g_assert_cmpuint (count_missing (table, 2), ==, 0);
}

static void
a_mark_may_be_for_one_column (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("a,b\n0,0\n1,1", strlen ("a,b\n0,0\n1,1"));
  g_autoptr (Settings) settings = settings_new_with ("missing", "a=0", NULL);
  g_autoptr (Table) table = table_read_bytes (bytes, "file", settings, NULL, NULL);

  g_assert_cmpuint (count_missing (table, 0), ==, 1);
  g_assert_cmpuint (count_missing (table, 1), ==, 0);
}

static Table *
read_for (const char *training_options, const char *text)
{
  g_autoptr (Dataset) dataset = dataset_of (SENSORS, training_options);
  g_autofree char *path = NULL;

  g_close (g_file_open_tmp (NULL, &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));

  Table *table = table_read_for_pipeline (path, dataset->pipeline, NULL, NULL, NULL);
  g_unlink (path);
  return table;
}

static void
a_pipeline_brings_its_own_codes (void)
{
  g_autoptr (Table) one_row = read_for ("target=y", "t,wide,debt\n-200,-200,-200");
  g_autoptr (Table) measured = read_for ("target=y missing=none", SENSORS);
  g_autoptr (Table) words = read_for ("target=y numbers=t", "t,wide,debt\nbroken,1,1");

  g_assert_cmpuint (count_missing (one_row, 0) + count_missing (one_row, 1), ==, 2);
  g_assert_cmpuint (count_missing (one_row, 2), ==, 0);
  g_assert_cmpuint (count_missing (measured, 0), ==, 0);
  g_assert_null (words->columns[0].problem);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  examples_add ("/marks", marks, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      g_autofree char *name = g_strconcat ("/codes/", columns[i].name, NULL);

      g_test_add_data_func (name, GSIZE_TO_POINTER (i), codes_are_told_from_measurements);
    }
  g_test_add_func ("/marks/a-mark-may-be-for-one-column", a_mark_may_be_for_one_column);
  g_test_add_func ("/codes/the-last-column-keeps-its-classes", the_last_column_keeps_its_classes);
  g_test_add_func ("/codes/a-code-counts-wherever-it-lies-outside", a_code_counts_wherever_it_lies_outside);
  g_test_add_func ("/codes/a-pipeline-brings-its-own-codes", a_pipeline_brings_its_own_codes);
  return g_test_run ();
}
