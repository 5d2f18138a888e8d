/* The decimal mark and the columns' types depend on all the cells. They are first taken from the top of the file,
 * and in the rare case that the rest disagrees, the file is read again. */
#include "dataset/sniff/table-builder.h"

#include "dataset/formats/serial-dates.h"
#include "dataset/sniff/column-names.h"
#include "dataset/sniff/column-plan.h"
#include "dataset/sniff/column-type.h"
#include "dataset/sniff/decimal-marks.h"
#include "dataset/sniff/missing-codes.h"
#include "dataset/sniff/totals.h"
#include "dataset/table/data-limits.h"

#define TRIAL_CELLS 20000
#define MOST_PASSES_FOR_MARKS 3
#define FIRST_CAPACITY 64
#define FEWEST_SPACED_ROWS 3
#define MAX_FOOTER_ROWS 20
#define CELLS_BETWEEN_CHECKS 100000
#define HEADROOM_BYTES ((size_t) 96 << 20)
#define HEADROOM_BYTES_A_ROW 64

typedef struct
{
  RowSource *source;
  const Layout *layout;
  Reading *reading;
  ColumnBuilder *columns;
  size_t n_columns;
  DecimalMarks marks;
  gboolean chooses_marks, may_change_marks;
  gboolean has_footer; /* rows below the data may be totals and notes */

  size_t row_limit; /* of this pass */
  size_t n_rows, capacity, last_line, n_unchecked;
  size_t n_padded, first_padded_line;
  GArray *empty_rows;
  size_t last_place;        /* of the last row that was added or was above the data, among all rows; 0 for none */
  GPtrArray *footer;        /* rows held back: they are no data if nothing follows them */
  gboolean totals_are_data; /* a row in the middle was called Total too */
  GError *error;
} Builder;

static void
builder_clear (Builder *self)
{
  for (size_t i = 0; i < self->n_columns; i++)
    column_builder_clear (&self->columns[i]);
  g_free (self->columns);
  g_ptr_array_unref (self->footer);
  g_array_unref (self->empty_rows);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static gboolean
make_room (Builder *self)
{
  size_t most = MIN (MAX_ROWS, MAX_CELLS / self->n_columns);
  size_t wanted = MAX (MAX (FIRST_CAPACITY, self->capacity + self->capacity / 2), self->source->expected_rows);

  if (!check_table_size (self->reading->name, self->n_rows + 1, self->n_columns, &self->error))
    return FALSE;
  self->capacity = MIN (wanted, MIN (most, MAX (self->row_limit, self->n_rows + 1)));
  for (size_t i = 0; i < self->n_columns; i++)
    if (!column_builder_reserve (&self->columns[i], self->capacity))
      return fail_memory (self->reading->name, &self->error);
  return TRUE;
}

static gboolean
check_width (Builder *self, const Row *row)
{
  size_t first = self->layout->first_column, end = first + self->n_columns;
  gboolean is_short = row->n_cells < end && !self->source->is_sheet;

  for (size_t i = 0; i < first; i++)
    if (row_cell (row, i)->length > 0)
      return reading_fail_at (self->reading, row->line, &self->error, _ ("This row has a cell left of the table."));
  if ((row->n_cells > end && row_extent (row) > end) || (is_short && self->source->separator == ' '))
    return reading_fail_at (self->reading, row->line, &self->error,
                            _ ("The number of cells is %zu here, but %zu in the table. Correct the row or choose "
                               "another separator."),
                            (is_short ? row->n_cells : row_extent (row)) - first, self->n_columns)
           || error_point_at (&self->error, "delimiter");
  if (is_short && self->n_padded++ == 0)
    self->first_padded_line = row->line;
  return TRUE;
}

/* Labels are allocated one by one, and GLib ends the program when that fails. */
static gboolean
check_headroom (Builder *self)
{
  if ((self->n_unchecked += self->n_columns) < CELLS_BETWEEN_CHECKS)
    return TRUE;
  self->n_unchecked = 0;
  return check_memory (self->reading->name, HEADROOM_BYTES + self->n_rows * HEADROOM_BYTES_A_ROW, &self->error);
}

static void
record_empty_rows (Builder *self, const Row *row)
{
  size_t place = row->line - row->n_other_lines;
  guint32 index = self->n_rows;

  if (self->last_place > 0 && self->layout->format == NULL)
    for (size_t i = self->last_place + 1; i < place && self->empty_rows->len < MAX_ROWS; i++)
      g_array_append_val (self->empty_rows, index);
  self->last_place = place;
}

/* An empty line after every row is only how the lines end. */
static gboolean
is_double_spaced (const Builder *self)
{
  size_t n_empty = self->empty_rows->len;

  if (self->n_rows < FEWEST_SPACED_ROWS || n_empty + 1 < self->n_rows || n_empty > self->n_rows)
    return FALSE;
  for (size_t i = 0; i < n_empty; i++)
    if (g_array_index (self->empty_rows, guint32, i) != self->n_rows - n_empty + i)
      return FALSE;
  return TRUE;
}

static gboolean
add_row (Builder *self, const Row *row)
{
  size_t first = self->layout->first_column;

  if (!check_width (self, row) || (self->n_rows == self->capacity && !make_room (self)))
    return FALSE;
  for (size_t i = 0; i < self->n_columns; i++)
    column_builder_add (&self->columns[i],
                        first + i < row->n_cells ? &row->cells[first + i] : row_cell (row, first + i), self->n_rows,
                        row->line);
  record_empty_rows (self, row);
  self->n_rows++;
  self->last_line = row->line;
  return check_headroom (self);
}

/* Words alone in the first cell, set off by an empty line or by having no separators, such as "Source: …". */
static gboolean
is_footnote (const Builder *self, const Row *row)
{
  const Cell *cell = row_cell (row, self->layout->first_column);
  gboolean is_apart = row->line > self->last_line + 1 || (row->n_cells == 1 && !self->source->is_sheet);

  return is_apart && self->n_columns > 1 && row_count_filled (row) == 1 && cell_is_word (cell);
}

static gboolean
may_be_footer (const Builder *self, const Row *row)
{
  return self->has_footer && self->n_rows > 0 && self->footer->len < MAX_FOOTER_ROWS
         && (is_footnote (self, row) || (!self->totals_are_data && (row_is_total (row) || row_is_statistic (row))));
}

static gboolean
add_held_rows (Builder *self)
{
  for (; self->footer->len > 0; g_ptr_array_remove_index (self->footer, 0))
    {
      self->totals_are_data |= row_is_total (self->footer->pdata[0]);
      if (!add_row (self, self->footer->pdata[0]))
        return FALSE;
    }
  return TRUE;
}

static gboolean
on_row (const Row *row, gpointer data)
{
  Builder *self = data;

  if (row_is_empty (row))
    return TRUE;
  if (row->line < self->layout->first_line)
    {
      self->last_place = self->layout->has_header ? row->line - row->n_other_lines : 0;
      return TRUE;
    }
  if (may_be_footer (self, row))
    {
      g_ptr_array_add (self->footer, row_copy (row));
      return TRUE;
    }
  self->totals_are_data |= self->n_rows == 0 && row_is_total (row);
  return add_held_rows (self) && add_row (self, row) && self->n_rows < self->row_limit;
}

static gboolean
read_pass (Builder *self, GError **error)
{
  self->n_rows = self->capacity = self->n_padded = self->last_place = 0;
  g_array_set_size (self->empty_rows, 0);
  self->totals_are_data = FALSE;
  g_ptr_array_set_size (self->footer, 0);
  if (!self->source->scan (self->source, on_row, self, error))
    return FALSE;
  if (self->error == NULL && self->footer->len == 1 && row_is_statistic (self->footer->pdata[0]))
    add_held_rows (self);
  if (self->error != NULL)
    return g_propagate_error (error, g_steal_pointer (&self->error)), FALSE;
  return self->n_rows > 0 || reading_fail_no_rows (self->reading, error);
}

static gboolean
should_keep_labels (const Builder *self, const ColumnBuilder *column)
{
  return column_builder_type (column, self->reading->settings) == COLUMN_TEXT;
}

static gboolean
should_take_month_first (const ColumnBuilder *column)
{
  size_t month_first = column->counts[CELL_DATE_MONTH_FIRST], day_first = column->counts[CELL_DATE_DAY_FIRST];

  return month_first == day_first ? column->notation.month_first : month_first > day_first;
}

static Notation
best_notation (const Builder *self, const ColumnBuilder *column)
{
  Notation notation = column->notation;

  notation.month_first = should_take_month_first (column);
  if (self->may_change_marks)
    notation.decimal = decimal_marks_of_column (&self->marks, column);
  return notation;
}

/* Whether the columns were read as their cells now show to be right. */
static gboolean
is_plan_confirmed (const Builder *self)
{
  for (const ColumnBuilder *column = self->columns; column < self->columns + self->n_columns; column++)
    {
      Notation best = best_notation (self, column);

      if (column->keeps_labels != should_keep_labels (self, column) || column->notation.month_first != best.month_first
          || column->notation.decimal != best.decimal)
        return FALSE;
    }
  return TRUE;
}

static void
revise_plan (Builder *self)
{
  for (ColumnBuilder *column = self->columns; column < self->columns + self->n_columns; column++)
    {
      column->notation = best_notation (self, column);
      column_builder_restart (column, should_keep_labels (self, column));
    }
}

static gboolean
read_rows (Builder *self, GError **error)
{
  self->row_limit = MAX (TRIAL_CELLS / self->n_columns, 2);
  for (int pass = 0; read_pass (self, error); pass++)
    {
      gboolean is_whole = self->n_rows < self->row_limit;

      /* By now the marks were chosen from all the cells; choosing again could go round in a circle. */
      self->may_change_marks = self->chooses_marks && pass < MOST_PASSES_FOR_MARKS;
      if (self->may_change_marks)
        decimal_marks_choose (&self->marks);
      for (size_t i = 0; is_whole && i < self->n_columns; i++)
        column_builder_review (&self->columns[i], self->n_rows);
      if (is_whole && is_plan_confirmed (self))
        return TRUE;
      revise_plan (self);
      self->row_limit = G_MAXSIZE;
    }
  return FALSE;
}

static void
note_rows (const Builder *self)
{
  GPtrArray *notes = self->reading->notes;

  if (self->source->n_comments > 0)
    reading_offer_to_keep (
        self->reading,
        notes_add (notes,
                   ngettext ("%zu line that starts with # was skipped as a comment.",
                             "%zu lines that start with # were skipped as comments.", self->source->n_comments),
                   self->source->n_comments),
        "comments");
  if (self->n_padded > 0)
    notes_add (notes,
               ngettext ("%zu short row, on line %zu, was padded with missing values.",
                         "%zu short rows, the first on line %zu, were padded with missing values.", self->n_padded),
               self->n_padded, self->first_padded_line);
  for (guint i = 0; i < self->footer->len; i++)
    {
      const Row *row = self->footer->pdata[i];
      g_autofree char *text = excerpt (row_first_filled (row)->text, -1);

      reading_offer_to_keep (self->reading,
                             notes_add (notes,
                                        _ ("Line %zu, “%s”, is a total or a note below the table, and was skipped."),
                                        row->line, text),
                             "totals");
    }
}

static void
finish_column (Builder *self, size_t position, const char *name, Column *column)
{
  ColumnBuilder *builder = &self->columns[position];

  column->name = g_strdup (name);
  column->type = column_builder_type (builder, self->reading->settings);
  column->declared = builder->heading->declared;
  column->missing = g_strdupv (builder->heading->missing);
  column->is_unnamed = self->layout->has_header && builder->heading->name[0] == '\0';
  column_builder_explain (builder, column, position, self->reading);
  column_builder_finish (builder, column, self->n_rows, self->reading);
  column_builder_clear (builder);
  missing_codes_apply (column, self->n_rows);
  serial_dates_convert (column, position, self->n_rows, self->reading);
}

static Table *
finish (Builder *self, char **names)
{
  if (self->has_footer && columns_end_with_sums (self->columns, self->n_columns, self->n_rows))
    {
      reading_offer_to_keep (self->reading,
                             notes_add (self->reading->notes,
                                        _ ("Line %zu holds the sums of the rows above it, and was skipped."),
                                        self->last_line),
                             "totals");
      self->n_rows--;
      while (self->empty_rows->len > 0
             && g_array_index (self->empty_rows, guint32, self->empty_rows->len - 1) == self->n_rows)
        g_array_set_size (self->empty_rows, self->empty_rows->len - 1);
    }

  Table *table = table_new (self->reading->name, self->n_rows, self->n_columns);
  note_rows (self);
  if (self->chooses_marks)
    decimal_marks_note (&self->marks, names, self->reading->notes);
  columns_note_notations (self->columns, names, self->n_columns, self->reading);
  if (self->empty_rows->len > 0 && !is_double_spaced (self))
    table->empty_rows = g_array_ref (self->empty_rows);
  table->has_header = self->layout->has_header;
  table->grid_width = column_names_grid_width (names, self->n_columns - 1);
  table->dialect.format = self->layout->format;
  if (self->layout->format == NULL)
    {
      table->dialect.decimal = self->marks.of_file == '.' ? "." : ",";
      table->dialect.header = table->has_header ? "yes" : "no";
    }
  for (size_t i = 0; i < self->n_columns; i++)
    finish_column (self, i, names[i], &table->columns[i]);
  if (column_plan_seeks_codes (self->reading))
    missing_codes_find (table, self->reading->settings, self->reading->notes);
  return table;
}

Table *
table_build (RowSource *source, Layout *layout, GError **error)
{
  Reading *reading = source->reading;
  const char *decimal = settings_get (reading->settings, "decimal");
  size_t n_columns = layout->headings->len;

  g_assert (n_columns > 0);
  if (!check_expected_size (reading->name, source->expected_rows, n_columns, error))
    return NULL;

  g_auto (GStrv) names = column_plan_make (layout, reading, error);
  if (names == NULL)
    return NULL;

  Notation notation = { decimal != NULL ? decimal[0] : '.', .month_first = source->separator == ',',
                        .is_strict = column_plan_is_strict (reading) };
  g_auto (Builder) self = {
    .source = source,
    .layout = layout,
    .reading = reading,
    .columns = g_new (ColumnBuilder, n_columns),
    .n_columns = n_columns,
    .marks = { .n_columns = n_columns,
               .separator = source->separator,
               .may_differ = !notation.is_strict,
               .of_file = notation.decimal },
    .chooses_marks = decimal == NULL && layout->format == NULL,
    .has_footer = layout->format == NULL && !reading_lists (reading, "keep", "totals"),
    .empty_rows = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .footer = g_ptr_array_new_with_free_func (g_free),
  };

  self.marks.columns = self.columns;
  for (size_t i = 0; i < n_columns; i++)
    column_builder_init (&self.columns[i], layout_heading (layout, i), notation);
  return read_rows (&self, error) ? finish (&self, names) : NULL;
}
