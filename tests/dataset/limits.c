#include "dataset/table/data-limits.h"
#include "examples.h"
#include "packing.h"

#include <glib/gstdio.h>
#include <unistd.h>

static const Example claims[] = {
  { "fann", "1000000000 2 1\n0 1\n1\n", NULL, "limit of 5 million" },
  { "snns", "SNNS pattern definition file\nNo. of patterns : 1\nNo. of input units : 99999999999\n0", NULL,
    "more columns than the limit" },
  { NULL },
};

#define REPEATED_CELL(columns) "<table-cell value='1' number-columns-repeated='" columns "'/>"
#define REPEATS(rows, columns) "<table-row number-rows-repeated='" rows "'>" REPEATED_CELL (columns) "</table-row>"

static const Example repeats[] = {
  { "rows", REPEATS ("1000000000", "3"), NULL, "limit of 5 million" },
  { "columns", REPEATS ("3", "1000000000"), NULL, "more columns than the limit" },
  { "cells", REPEATS ("10000", "5000") REPEATS ("20000", "5000"), NULL, "limit of 100 million" },
  { NULL },
};

static void
assert_refused (GBytes *bytes, const char *options, const char *cause)
{
  g_autoptr (Settings) settings = parse_options (options);
  g_autoptr (GError) error = NULL;
  g_autoptr (Table) table = table_read_bytes (bytes, "file", settings, NULL, &error);

  g_assert_true (table == NULL || dataset_new (table, settings, NULL, &error) == NULL);
  assert_contains (error->message, cause);
  g_bytes_unref (bytes);
}

static void
large_texts_are_refused (void)
{
  static const struct
  {
    const char *before, *repeated;
    size_t count;
    const char *options, *cause;
  } cases[] = {
    { "", "1\n", MAX_ROWS + 2000, NULL, "limit of 5 million" },
    { "", "1,", MAX_COLUMNS + 1, NULL, "more columns than the limit" },
    { "", "0123456789abcdef", MAX_LINE_BYTES / 15, NULL, "limit of 16 MiB" },
    { "a,y\n", "@,k@\n", MAX_CLASSES + 1, "target=y", "more classes than the limit" },
    { "a,y\n", "k@,@\n", MAX_INPUTS + 1, "input=a", "5001 inputs, more than the limit of 5000" },
    { "y\n", "@\n", 200, "lags=101 level=keep derive=products", "5151 inputs" },
    { "y\n", "@\n", 21000, "lags=5000", "limit of 100 million" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      char *text = repeat_text (cases[i].before, cases[i].repeated, cases[i].count);

      assert_refused (g_bytes_new_take (text, strlen (text)), cases[i].options, cases[i].cause);
    }
}

static void
large_file_is_refused_unread (void)
{
  g_autofree char *path = NULL;
  g_autoptr (GError) error = NULL;
  int file = g_file_open_tmp (NULL, &path, NULL);

  g_assert_no_errno (ftruncate (file, MAX_FILE_BYTES + 1));
  g_close (file, NULL);
  g_assert_null (table_read_file (path, NULL, NULL, &error));
  g_unlink (path);
  assert_contains (error->message, "limit of 512 MiB");
}

static void
workbook_is_refused_unpacked (void)
{
  size_t size;
  char *zip = g_bytes_unref_to_data (pack_ods_rows ("", 0), &size);
  char *entry = zip;
  const size_t place_of_unpacked_size = 24;

  while (memcmp (entry, "PK\1\2", 4) != 0)
    entry++;
  memcpy (entry + place_of_unpacked_size, &(guint32){ GUINT32_TO_LE (MAX_FILE_BYTES + 1) }, sizeof (guint32));
  assert_refused (g_bytes_new_take (zip, size), NULL, "unpacks to more than the limit");
}

static void
gaps_count_as_cells (void)
{
  g_autofree char *rows = repeat_text ("", "<row><c><v>1</v></c><c r='XFD@'><v>2</v></c></row>", 8000);

  assert_refused (pack_xlsx_rows (rows, strlen (rows)), NULL, "limit of 100 million");
}

static void
cancelling_ends_a_load (void)
{
  g_autoptr (GBytes) text = g_bytes_new_static ("1,2\n", 4), workbook = pack_ods_rows ("", 0);
  GBytes *files[] = { text, workbook };
  Progress progress = { .cancelled = TRUE };

  for (size_t i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (table_read_bytes (files[i], "file", NULL, &progress, &error));
      g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  examples_add ("/limits/claims", claims, NULL);
  examples_add ("/limits/repeats", repeats, pack_ods_rows);
  g_test_add_func ("/limits/large-texts-are-refused", large_texts_are_refused);
  g_test_add_func ("/limits/large-file-is-refused-unread", large_file_is_refused_unread);
  g_test_add_func ("/limits/workbook-is-refused-unpacked", workbook_is_refused_unpacked);
  g_test_add_func ("/limits/gaps-count-as-cells", gaps_count_as_cells);
  g_test_add_func ("/limits/cancelling-ends-a-load", cancelling_ends_a_load);
  return g_test_run ();
}
