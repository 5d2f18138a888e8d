#include "core/sheet-writer.h"
#include "core/errors.h"
#include "core/workbook-writer.h"
#include "dataset/table/table.h"

#include <glib/gstdio.h>
#include <math.h>

static const char *const names[] = { "=1+1", "Žák <b> & \"co\"", "a,b", "_x0041_", "bell\a" };

static void
remove_path (gpointer path)
{
  g_remove (path);
  g_free (path);
}

static char *
scratch_path (const char *name)
{
  char *folder = g_dir_make_tmp (NULL, NULL), *path = g_build_filename (folder, name, NULL);

  g_test_queue_destroy (remove_path, folder);
  g_test_queue_destroy (remove_path, g_strdup (path));
  return path;
}

static char *
write_example (const char *name)
{
  char *path = scratch_path (name);
  g_autoptr (SheetWriter) sheet = sheet_writer_new (path, "Marks: 1/2", NULL);

  sheet_writer_heading (sheet, "name");
  sheet_writer_heading (sheet, "third");
  sheet_writer_heading (sheet, "double");
  sheet_writer_end_row (sheet);
  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *formula = g_strdup_printf ("IF(0<1,2*%s)", cell_address (i + 1, 1, FALSE).text);

      sheet_writer_text (sheet, names[i]);
      sheet_writer_number (sheet, i > 0 ? (double) i / 3 : NAN);
      sheet_writer_formula (sheet, formula, 2 * (double) i / 3);
      g_assert_true (sheet_writer_end_row (sheet));
    }
  g_assert_cmpint (sheet_writer_next_sheet (sheet, "Empty"), ==, path_is_workbook (name));
  g_assert_true (sheet_writer_finish (sheet, NULL));
  return path;
}

static void
test_reads_back (gconstpointer name)
{
  g_autofree char *path = write_example (name);
  g_autoptr (GError) error = NULL;
  g_autoptr (Table) table = table_read_file (path, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (table->dialect.format, ==, path_is_workbook (name) ? "xlsx" : "text");
  g_assert_cmpuint (table->n_rows, ==, G_N_ELEMENTS (names));
  g_assert_true (isnan (table->columns[1].numbers[0]));
  for (size_t i = 0; i < table->n_rows; i++)
    {
      g_assert_true (i == 0 || table->columns[1].numbers[i] == (double) i / 3);
      g_assert_cmpfloat (table->columns[2].numbers[i], ==, 2 * (double) i / 3);
      if (i < 3)
        g_assert_cmpstr (table->columns[0].labels[table->columns[0].codes[i]], ==, names[i]);
    }
}

static void
test_addresses (void)
{
  g_assert_cmpstr (cell_address (0, 25, FALSE).text, ==, "Z1");
  g_assert_cmpstr (cell_address (1, 26, TRUE).text, ==, "$AA$2");
  g_assert_cmpstr (cell_address (WORKBOOK_MAX_ROWS - 1, WORKBOOK_MAX_COLUMNS - 1, FALSE).text, ==, "XFD1048576");
}

static void
test_too_wide_leaves_no_file (void)
{
  g_autofree char *path = scratch_path ("wide.xlsx");
  g_autoptr (SheetWriter) sheet = sheet_writer_new (path, "Wide", NULL);
  g_autoptr (GError) error = NULL;

  for (size_t i = 0; i <= WORKBOOK_MAX_COLUMNS; i++)
    sheet_writer_number (sheet, 1);
  g_assert_false (sheet_writer_end_row (sheet));
  g_assert_false (sheet_writer_finish (sheet, &error));
  g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_DATA);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/sheet-writer/csv-reads-back", "marks.csv", test_reads_back);
  g_test_add_data_func ("/sheet-writer/workbook-reads-back", "marks.XLSX", test_reads_back);
  g_test_add_func ("/sheet-writer/addresses", test_addresses);
  g_test_add_func ("/sheet-writer/too-wide-leaves-no-file", test_too_wide_leaves_no_file);
  return g_test_run ();
}
