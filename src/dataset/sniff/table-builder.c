/* The decimal mark and the columns' types depend on all the cells. They are first taken from the top of the file,
 * and in the rare case that the rest disagrees, the file is read again. */
#include "dataset/sniff/table-builder.h"

#include "dataset/formats/serial-dates.h"
#include "dataset/sniff/column-builder.h"
#include "dataset/sniff/column-names.h"
#include "dataset/sniff/totals.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"

#define TRIAL_CELLS 20000
#define FIRST_CAPACITY 64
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
  char decimal;
  gboolean may_change_decimal;

  size_t row_limit; /* of this pass */
  size_t n_rows, capacity, last_line, n_unchecked;
  size_t n_padded, first_padded_line;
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
                               "another separator (--delimiter)."),
                            (is_short ? row->n_cells : row_extent (row)) - first, self->n_columns);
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
  return self->layout->format == NULL && self->n_rows > 0 && self->footer->len < MAX_FOOTER_ROWS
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

  if (row->line < self->layout->first_line || row_is_empty (row))
    return TRUE;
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
  self->n_rows = self->capacity = self->n_padded = 0;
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

static size_t
count_cells (const Builder *self, CellKind kind)
{
  size_t count = 0;

  for (size_t i = 0; i < self->n_columns; i++)
    if (self->columns[i].expectation != EXPECT_LABELS)
      count += self->columns[i].counts[kind];
  return count;
}

static gboolean
is_decimal_tied (const Builder *self)
{
  return self->may_change_decimal && count_cells (self, CELL_NUMBER) == count_cells (self, CELL_OTHER_MARK);
}

static char
best_decimal (const Builder *self)
{
  char other = self->decimal == '.' ? ',' : '.';

  if (!self->may_change_decimal)
    return self->decimal;
  if (!is_decimal_tied (self))
    return count_cells (self, CELL_OTHER_MARK) > count_cells (self, CELL_NUMBER) ? other : self->decimal;
  if (self->source->separator == ',')
    return '.';
  return count_cells (self, CELL_TIED_GROUPED) > count_cells (self, CELL_TIED_DECIMAL) ? other : self->decimal;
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

static gboolean
is_plan_confirmed (const Builder *self)
{
  for (const ColumnBuilder *column = self->columns; column < self->columns + self->n_columns; column++)
    if (column->keeps_labels != should_keep_labels (self, column)
        || column->notation.month_first != should_take_month_first (column))
      return FALSE;
  return best_decimal (self) == self->decimal;
}

static void
revise_plan (Builder *self)
{
  char decimal = best_decimal (self);

  for (ColumnBuilder *column = self->columns; column < self->columns + self->n_columns; column++)
    {
      column->notation = (Notation){ decimal, should_take_month_first (column) };
      column_builder_restart (column, should_keep_labels (self, column));
    }
  self->decimal = decimal;
}

static gboolean
read_rows (Builder *self, GError **error)
{
  self->row_limit = MAX (TRIAL_CELLS / self->n_columns, 2);
  for (int pass = 0; read_pass (self, error); pass++)
    {
      if (self->n_rows < self->row_limit && is_plan_confirmed (self))
        return TRUE;
      /* By now the mark was chosen from all the cells; choosing again could go round in a circle. */
      if (pass > 1)
        self->may_change_decimal = FALSE;
      revise_plan (self);
      self->row_limit = G_MAXSIZE;
    }
  return FALSE;
}

static void
note_tied_decimal (const Builder *self)
{
  for (size_t i = 0; i < self->n_columns && is_decimal_tied (self); i++)
    {
      const ColumnBuilder *column = &self->columns[i];
      gboolean groups = column->counts[CELL_TIED_GROUPED] > 0;
      const char *example = column->examples[groups ? CELL_TIED_GROUPED : CELL_TIED_DECIMAL].text;

      /* In a comma-separated file 1.234 is what it seems. */
      if (example == NULL || column->keeps_labels || (!groups && self->source->separator == ','))
        continue;
      notes_add (self->reading->notes,
                 groups ? _ ("The mark in “%s” is read as grouping thousands; --decimal changes that.")
                        : _ ("The mark in “%s” is read as a decimal mark; --decimal changes that."),
                 example);
      return;
    }
}

static void
note_rows (const Builder *self)
{
  GPtrArray *notes = self->reading->notes;

  if (self->source->n_comments > 0)
    notes_add (notes,
               ngettext ("%zu line that starts with # was skipped as a comment.",
                         "%zu lines that start with # were skipped as comments.", self->source->n_comments),
               self->source->n_comments);
  if (self->n_padded > 0)
    notes_add (notes,
               ngettext ("%zu short row, on line %zu, was padded with missing values.",
                         "%zu short rows, the first on line %zu, were padded with missing values.", self->n_padded),
               self->n_padded, self->first_padded_line);
  for (guint i = 0; i < self->footer->len; i++)
    {
      const Row *row = self->footer->pdata[i];
      g_autofree char *text = excerpt (row_first_filled (row)->text, -1);

      notes_add (notes, _ ("Line %zu, “%s”, is a total or a note below the table, and was skipped."), row->line, text);
    }
}

static Table *
finish (Builder *self, char **names)
{
  if (self->layout->format == NULL && columns_end_with_sums (self->columns, self->n_columns, self->n_rows))
    {
      notes_add (self->reading->notes, _ ("Line %zu holds the sums of the rows above it, and was skipped."),
                 self->last_line);
      self->n_rows--;
    }

  Table *table = table_new (self->reading->name, self->n_rows, self->n_columns);
  note_rows (self);
  note_tied_decimal (self);
  table->has_header = self->layout->has_header;
  table->grid_width = column_names_grid_width (names, self->n_columns - 1);
  table->dialect.format = self->layout->format;
  if (self->layout->format == NULL)
    {
      table->dialect.decimal = self->decimal == '.' ? "." : ",";
      table->dialect.header = table->has_header ? "yes" : "no";
    }
  for (size_t i = 0; i < self->n_columns; i++)
    {
      const Heading *heading = layout_heading (self->layout, i);
      Column *column = &table->columns[i];

      column->name = g_strdup (names[i]);
      column->declared = heading->declared;
      column->is_unnamed = table->has_header && heading->name[0] == '\0';
      column_builder_finish (&self->columns[i], column, self->n_rows, self->reading);
      column_builder_clear (&self->columns[i]);
      serial_dates_convert (column, self->n_rows, self->reading->notes);
    }
  return table;
}

static char **
name_columns (const Layout *layout)
{
  size_t n_columns = layout->headings->len;
  char **names = g_new0 (char *, n_columns + 1);
  g_autoptr (GHashTable) typed = g_hash_table_new (g_str_hash, g_str_equal);

  for (size_t i = 0; i < n_columns; i++)
    g_hash_table_add (typed, layout_heading (layout, i)->name);
  for (size_t i = 0; i < n_columns; i++)
    {
      const char *name = layout_heading (layout, i)->name;

      names[i] = name[0] != '\0' ? g_strdup (name) : column_name_for_position (i);
      /* An unnamed first column must not take its name from a real x1. */
      if (name[0] == '\0' && g_hash_table_contains (typed, names[i]))
        {
          g_free (names[i]);
          names[i] = g_strdup_printf ("#%zu", i + 1);
        }
    }
  column_names_make_unique (names, n_columns);
  return names;
}

static void
expect_what_pipeline_has (Layout *layout, char **names, const Pipeline *pipeline)
{
  g_autofree size_t *places = pipeline_locate (pipeline, names, layout->headings->len, layout->has_header);

  for (size_t i = 0; i < pipeline->n_columns + pipeline->n_targets; i++)
    {
      char **labels = i < pipeline->n_columns ? pipeline->columns[i].categories : pipeline->classes;

      if (places[i] != NO_COLUMN)
        layout_heading (layout, places[i])->expectation = labels != NULL ? EXPECT_LABELS : EXPECT_NUMBERS;
    }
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

  g_auto (GStrv) names = name_columns (layout);
  g_auto (Builder) self = {
    .source = source,
    .layout = layout,
    .reading = reading,
    .columns = g_new (ColumnBuilder, n_columns),
    .n_columns = n_columns,
    .decimal = decimal != NULL ? decimal[0] : '.',
    .may_change_decimal = decimal == NULL && layout->format == NULL,
    .footer = g_ptr_array_new_with_free_func (g_free),
  };

  if (reading->pipeline != NULL)
    expect_what_pipeline_has (layout, names, reading->pipeline);
  for (size_t i = 0; i < n_columns; i++)
    column_builder_init (&self.columns[i], layout_heading (layout, i)->expectation,
                         (Notation){ self.decimal, .month_first = source->separator == ',' });
  return read_rows (&self, error) ? finish (&self, names) : NULL;
}
