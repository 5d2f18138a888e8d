#include "dataset/table/data-limits.h"

#include "core/bulk.h"
#include "core/errors.h"

#include <glib/gi18n.h>

/* A file may have this many lines around its table. */
#define SPARE_LINES 1000

gboolean
check_table_size (const char *name, size_t n_rows, size_t n_columns, GError **error)
{
  if (n_rows > MAX_ROWS)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s has more rows than the limit of %zu million."), name,
                 MAX_ROWS / 1000000);
  if (n_columns > MAX_COLUMNS)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s has more columns than the limit of %zu."), name, MAX_COLUMNS);
  if (n_rows * n_columns > MAX_CELLS)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s has more cells than the limit of %zu million."), name,
                 MAX_CELLS / 1000000);
  return TRUE;
}

gboolean
check_expected_size (const char *name, size_t n_lines, size_t n_columns, GError **error)
{
  return check_table_size (name, MAX (n_lines, SPARE_LINES) - SPARE_LINES, n_columns, error);
}

gboolean
fail_line_length (const char *name, GError **error)
{
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s has a line that is longer than the limit of %zu MiB."), name,
               MAX_LINE_BYTES >> 20);
}

gboolean
fail_file_size (const char *name, GError **error)
{
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s is larger than the limit of %zu MiB."), name, MAX_FILE_BYTES >> 20);
}

gboolean
fail_memory (const char *name, GError **error)
{
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s does not fit in the memory that is free. Use fewer rows or columns."),
               name);
}

gboolean
check_encoded_size (const char *name, size_t n_rows, size_t n_inputs, size_t n_outputs, GError **error)
{
  if (n_inputs > MAX_INPUTS)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("%s gives %zu inputs, more than the limit of %zu. Ignore some columns or derive fewer "
                    "inputs."),
                 name, n_inputs, MAX_INPUTS)
           || error_point_at (error, "ignore") || error_point_at (error, "derive");
  if (n_rows * (n_inputs + n_outputs) > MAX_CELLS)
    return fail (
               error, CHALKNET_ERROR_DATA,
               _ ("With an input for each category and derived value, %s has more cells than the limit of %zu million. "
                  "Use fewer rows or ignore some columns."),
               name, MAX_CELLS / 1000000)
           || error_point_at (error, "ignore");
  return TRUE;
}

gboolean
fail_unpacked_size (const char *name, GError **error)
{
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s unpacks to more than the limit of %zu MiB."), name,
               MAX_FILE_BYTES >> 20);
}

gboolean
check_memory (const char *name, size_t size, GError **error)
{
  return bulk_fits (size) || fail_memory (name, error);
}
