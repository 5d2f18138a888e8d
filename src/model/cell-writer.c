#include "model/cell-writer.h"

#include "core/number-text.h"
#include "core/workbook-writer.h"

static void
constant_row_free (gpointer data)
{
  ConstantRow *self = data;

  g_free (self->label);
  g_array_unref (self->numbers);
  g_free (self);
}

void
cell_writer_init (CellWriter *self, size_t first_column, size_t n_outputs)
{
  *self = (CellWriter){ .outputs = g_new0 (char *, n_outputs + 1),
                        .first_column = first_column,
                        .headings = g_ptr_array_new_with_free_func (g_free),
                        .formulas = g_ptr_array_new_with_free_func (g_free),
                        .constants = g_ptr_array_new_with_free_func (constant_row_free) };
}

void
cell_writer_clear (CellWriter *self)
{
  g_strfreev (self->outputs);
  g_free (self->winner);
  g_clear_pointer (&self->headings, g_ptr_array_unref);
  g_clear_pointer (&self->formulas, g_ptr_array_unref);
  g_clear_pointer (&self->constants, g_ptr_array_unref);
}

size_t
cells_next_column (const CellWriter *self)
{
  return self->first_column + self->formulas->len;
}

size_t
cells_add_column (CellWriter *self, char *heading, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->formulas, g_strdup_vprintf (format, arguments));
  va_end (arguments);
  g_ptr_array_add (self->headings, heading);
  return cells_next_column (self) - 1;
}

size_t
cells_add_constants (CellWriter *self, char *label, const double *numbers, size_t count, char *const *texts)
{
  ConstantRow *row = g_new (ConstantRow, 1);

  *row =
      (ConstantRow){ label, g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), numbers, count), texts };
  g_ptr_array_add (self->constants, row);
  return self->constants->len - 1;
}

static CellAddress
own_address (size_t column)
{
  CellAddress address = cell_address (0, column, FALSE);

  address.text[strlen (address.text) - 1] = OWN_ROW[0];
  return address;
}

CellRange
cells_own (size_t first, size_t count)
{
  CellRange range;

  g_snprintf (range.text, sizeof range.text, "%s%s%s", own_address (first).text, count > 1 ? ":" : "",
              count > 1 ? own_address (first + count - 1).text : "");
  return range;
}

/* The first column holds the labels. */
CellRange
cells_constant (size_t row, size_t first, size_t count)
{
  CellRange range;

  g_snprintf (range.text, sizeof range.text, CONSTANTS_SHEET "!%s%s%s", cell_address (row, first + 1, TRUE).text,
              count > 1 ? ":" : "", count > 1 ? cell_address (row, first + count, TRUE).text : "");
  return range;
}

void
cells_choose_class (CellWriter *self, const Network *network, size_t deciders, double threshold)
{
  CellRange range = cells_own (deciders, network->n_outputs);

  if (network->n_classes > 0)
    self->winner = network->n_outputs == 1
                       ? g_strdup_printf ("IF(%s>=%s,2,1)", range.text, number_exact (threshold).text)
                       : g_strdup_printf ("MATCH(MAX(%s),%s,0)", range.text, range.text);
}
