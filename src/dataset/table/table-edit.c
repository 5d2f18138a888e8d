#include "dataset/table/table-edit.h"

#include "core/number-text.h"
#include "dataset/prepare/column-choice.h"

/* Shared (shared.h), and changed only by the one Draft that made it. */
typedef struct
{
  GPtrArray *cells;
  guint64 maker;
} DraftRow;

/* A Draft, with a number that no earlier copy of it has. */
typedef struct
{
  Draft draft;
  guint64 generation;
} Version;

static guint64
generation_of (const Draft *self)
{
  return ((const Version *) self)->generation;
}

static void
row_clear (DraftRow *self)
{
  g_ptr_array_unref (self->cells);
}

static void
draft_clear (Draft *self)
{
  g_free (self->name);
  g_ptr_array_unref (self->rows);
  g_array_unref (self->declared);
}

static GPtrArray *
cells_of (const Draft *self, size_t row)
{
  return ((DraftRow *) self->rows->pdata[row])->cells;
}

/* A copy of the row @model, or an empty one if there is no such row. */
static DraftRow *
row_new (const Draft *self, size_t model)
{
  DraftRow *row = shared_new (DraftRow, row_clear);

  row->maker = generation_of (self);
  row->cells = g_ptr_array_new_full (draft_n_columns (self), g_free);
  for (size_t i = 0; i < draft_n_columns (self); i++)
    g_ptr_array_add (row->cells, g_strdup (model < self->rows->len ? draft_cell (self, model, i) : ""));
  return row;
}

static GPtrArray *
cells_to_change (Draft *self, size_t row)
{
  while (self->rows->len <= row)
    g_ptr_array_add (self->rows, row_new (self, G_MAXSIZE));
  if (((DraftRow *) self->rows->pdata[row])->maker != generation_of (self))
    {
      DraftRow *own = row_new (self, row);

      shared_unref (self->rows->pdata[row]);
      self->rows->pdata[row] = own;
    }
  return cells_of (self, row);
}

static void
take_cell (Draft *self, size_t row, size_t column, char *text)
{
  GPtrArray *cells = cells_to_change (self, row);

  g_free (cells->pdata[column]);
  cells->pdata[column] = text;
}

static Draft *
draft_start (const char *name, size_t n_columns)
{
  Draft *self = &shared_new (Version, draft_clear)->draft;

  self->name = g_strdup (name);
  self->rows = g_ptr_array_new_with_free_func (SHARED_UNREF);
  self->declared = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Declared)), n_columns);
  return self;
}

Draft *
draft_new (const char *name, const char *const *names)
{
  Draft *self = draft_start (name, g_strv_length ((char **) names));

  for (size_t i = 0; names[i] != NULL; i++)
    {
      take_cell (self, DRAFT_HEADER, i, g_strdup (names[i]));
      g_array_index (self->declared, Declared, i) = names[i + 1] != NULL ? DECLARED_INPUT : DECLARED_TARGET;
    }
  return self;
}

static void
take_table (Draft *self, const Table *table, size_t first_row, size_t first_column, gboolean with_names)
{
  for (size_t i = 0; i < table->n_columns; i++)
    {
      if (with_names)
        take_cell (self, DRAFT_HEADER, first_column + i, g_strdup (table->columns[i].name));
      for (size_t row = 0; row < table->n_rows; row++)
        take_cell (self, first_row + row, first_column + i, column_cell_text (&table->columns[i], row));
    }
}

static gboolean
has_numbered_label (const Table *table)
{
  double number;

  for (const Column *column = table->columns; column < table->columns + table->n_columns; column++)
    for (size_t i = 0; column->type == COLUMN_TEXT && i < column->n_labels; i++)
      if (number_parse (column->labels[i], &number))
        return TRUE;
  return FALSE;
}

Draft *
draft_from_table (const Table *table, const Pipeline *pipeline, const Settings *settings, GError **error)
{
  if (!draft_check_size (table->n_rows, table->n_columns, error))
    return NULL;

  Draft *self = draft_start (table->name, table->n_columns);
  Declared *declared = &g_array_index (self->declared, Declared, 0);

  self->grid_width = table->grid_width;
  self->mixes_words = has_numbered_label (table);
  take_table (self, table, 1, 0, TRUE);
  for (size_t i = 0; i < table->n_columns; i++)
    declared[i] = table->columns[i].declared != DECLARED_TARGET ? table->columns[i].declared : DECLARED_NOTHING;
  column_choices_read (table, settings, declared, NULL);

  /* A saved model's columns are matched by name, and its positions are another file's. */
  for (size_t i = 0; i < table->n_columns; i++)
    {
      for (size_t input = 0; input < pipeline->n_columns; input++)
        if (g_str_equal (pipeline->columns[input].name, table->columns[i].name))
          declared[i] = DECLARED_INPUT;
      for (size_t target = 0; target < pipeline->n_targets; target++)
        if (g_str_equal (pipeline->targets[target].name, table->columns[i].name))
          declared[i] = DECLARED_TARGET;
    }
  return self;
}

Draft *
draft_copy (const Draft *self)
{
  Draft *copy = draft_start (self->name, 0);

  ((Version *) copy)->generation = generation_of (self) + 1;
  copy->grid_width = self->grid_width;
  copy->mixes_words = self->mixes_words;
  g_array_append_vals (copy->declared, self->declared->data, self->declared->len);
  for (guint row = 0; row < self->rows->len; row++)
    g_ptr_array_add (copy->rows, shared_ref (self->rows->pdata[row]));
  return copy;
}

gboolean
draft_equal (const Draft *self, const Draft *other)
{
  size_t n_columns = draft_n_columns (self);

  if (self->rows->len != other->rows->len || n_columns != draft_n_columns (other)
      || self->grid_width != other->grid_width || !g_str_equal (self->name, other->name)
      || memcmp (self->declared->data, other->declared->data, n_columns * sizeof (Declared)) != 0)
    return FALSE;
  for (guint row = 0; row < self->rows->len; row++)
    for (size_t i = 0; i < n_columns && self->rows->pdata[row] != other->rows->pdata[row]; i++)
      if (!g_str_equal (draft_cell (self, row, i), draft_cell (other, row, i)))
        return FALSE;
  return TRUE;
}

size_t
draft_n_rows (const Draft *self)
{
  return self->rows->len - 1;
}

size_t
draft_n_columns (const Draft *self)
{
  return self->declared->len;
}

Declared
draft_declared (const Draft *self, size_t column)
{
  return g_array_index (self->declared, Declared, column);
}

const char *
draft_cell (const Draft *self, size_t row, size_t column)
{
  return cells_of (self, row)->pdata[column];
}

gboolean
draft_check_size (size_t n_rows, size_t n_columns, GError **error)
{
  return (n_rows <= MAX_DRAFT_ROWS && n_rows * n_columns <= MAX_DRAFT_CELLS)
         || fail (error, CHALKNET_ERROR_DATA,
                  _ ("At most %zu rows and %zu cells can be edited here. Use a spreadsheet for more."), MAX_DRAFT_ROWS,
                  MAX_DRAFT_CELLS);
}

void
draft_set_cell (Draft *self, size_t row, size_t column, const char *typed)
{
  g_autofree char *text = g_strstrip (g_strdup (typed));
  double number;

  if (row != DRAFT_HEADER && !number_parse (text, &number) && number_parse_typed (text, &number))
    take_cell (self, row, column, g_strdup (number_exact (number).text));
  else if (text[0] != '\0' || (row != DRAFT_HEADER && row <= draft_n_rows (self)))
    take_cell (self, row, column, g_steal_pointer (&text));
}

void
draft_remove_row (Draft *self, size_t row)
{
  if (row != DRAFT_HEADER && row <= draft_n_rows (self))
    g_ptr_array_remove_index (self->rows, row);
}

static void
insert_column (Draft *self, size_t column, Declared declared)
{
  g_autofree char *name = NULL;
  size_t n_targets = 0;

  for (size_t i = 0; i < draft_n_columns (self); i++)
    n_targets += draft_declared (self, i) == DECLARED_TARGET;
  for (size_t number = (declared == DECLARED_TARGET ? n_targets : column) + 1;
       name == NULL || g_ptr_array_find_with_equal_func (cells_of (self, DRAFT_HEADER), name, g_str_equal, NULL);
       number++)
    {
      g_free (name);
      name = g_strdup_printf ("%c%zu", declared == DECLARED_TARGET ? 'y' : 'x', number);
    }
  for (guint row = 0; row < self->rows->len; row++)
    g_ptr_array_insert (cells_to_change (self, row), (int) column, g_strdup (row == DRAFT_HEADER ? name : ""));
  g_array_insert_val (self->declared, column, declared);
  self->grid_width = 0;
}

size_t
draft_add_input (Draft *self)
{
  size_t column = draft_n_columns (self) - 1;

  while (column > 0 && draft_declared (self, column) == DECLARED_TARGET
         && draft_declared (self, column - 1) == DECLARED_TARGET)
    column--;
  insert_column (self, column, DECLARED_INPUT);
  return column;
}

size_t
draft_add_target (Draft *self)
{
  size_t column = draft_n_columns (self);

  insert_column (self, column, DECLARED_TARGET);
  if (g_str_equal (draft_cell (self, DRAFT_HEADER, column - 1), "y")
      && !g_ptr_array_find_with_equal_func (cells_of (self, DRAFT_HEADER), "y1", g_str_equal, NULL))
    take_cell (self, DRAFT_HEADER, column - 1, g_strdup ("y1"));
  return column;
}

void
draft_remove_column (Draft *self, size_t column)
{
  if (draft_n_columns (self) <= 2)
    return;
  for (guint row = 0; row < self->rows->len; row++)
    g_ptr_array_remove_index (cells_to_change (self, row), column);
  g_array_remove_index (self->declared, column);
  self->grid_width = 0;
}

static const char *
find_problem (const Table *table)
{
  for (size_t i = 0; i < table->n_columns; i++)
    if (table->columns[i].problem != NULL)
      return table->columns[i].problem->text;
  return NULL;
}

/* Exact labels would also let one mistyped number turn its column into text, so such slips are looked for first. */
static Table *
read_cells (const Draft *self, const char *text, const char *name, Settings *settings, Progress *progress,
            GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  /* What is typed is meant as it stands. */
  settings_set (settings, "missing", "none");
  settings_set (settings, "notation", "strict");
  settings_set (settings, "labels", "merge");

  g_autoptr (Table) strict = table_read_bytes (bytes, name, settings, progress, error);
  if (strict == NULL || (find_problem (strict) != NULL && !self->mixes_words))
    return g_steal_pointer (&strict);
  settings_set (settings, "labels", "exact");
  return table_read_bytes (bytes, name, settings, progress, error);
}

gboolean
draft_paste (Draft *self, size_t row, size_t column, const char *text, GError **error)
{
  gboolean has_names = row == DRAFT_HEADER;
  g_autoptr (Settings) settings = settings_new_with ("delimiter", "tab", "header", has_names ? "yes" : "no", NULL);
  g_autoptr (Table) table = read_cells (self, text, _ ("Pasted cells"), settings, NULL, error);
  size_t first_row = MAX (row, 1);

  if (table == NULL
      || !draft_check_size (MAX (draft_n_rows (self), first_row - 1 + table->n_rows),
                            MAX (draft_n_columns (self), column + table->n_columns), error))
    return FALSE;
  if (find_problem (table) != NULL)
    return fail (error, CHALKNET_ERROR_DATA, "%s", find_problem (table));

  /* A block that is too wide brings more inputs, and its last column is still the target. */
  while (draft_n_columns (self) < column + table->n_columns)
    if (column == 0)
      draft_add_input (self);
    else
      insert_column (self, draft_n_columns (self), DECLARED_NOTHING);
  take_table (self, table, first_row, column, has_names);
  return TRUE;
}

GString *
draft_to_csv (const Draft *self)
{
  g_autoptr (Table) words = table_new (self->name, draft_n_rows (self), draft_n_columns (self));

  for (size_t i = 0; i < words->n_columns; i++)
    {
      Column *column = &words->columns[i];

      column->name = g_strdup (draft_cell (self, DRAFT_HEADER, i));
      column->type = COLUMN_TEXT;
      column->codes = g_new (guint32, words->n_rows);
      column->labels = g_new0 (char *, words->n_rows + 1);
      column->n_labels = words->n_rows;
      for (size_t row = 0; row < words->n_rows; row++)
        {
          column->labels[row] = g_strdup (draft_cell (self, row + 1, i));
          column->codes[row] = column->labels[row][0] != '\0' ? row : TABLE_NO_LABEL;
        }
    }
  return table_to_csv (words);
}

Table *
draft_to_table (const Draft *self, Progress *progress, GError **error)
{
  g_autoptr (GString) csv = draft_to_csv (self);
  g_autoptr (Settings) settings = settings_new_with ("delimiter", "comma", "decimal", ".", "header", "yes", NULL);
  Table *table = read_cells (self, csv->str, self->name, settings, progress, error);

  if (table == NULL || table->n_columns != draft_n_columns (self))
    return table;
  table->grid_width = self->grid_width;
  for (size_t i = 0; i < table->n_columns; i++)
    table->columns[i].declared = draft_declared (self, i);
  return table;
}

struct DraftHistory
{
  GPtrArray *drafts;
  guint n_done;
};

DraftHistory *
draft_history_new (void)
{
  DraftHistory *self = g_new0 (DraftHistory, 1);

  self->drafts = g_ptr_array_new_with_free_func (SHARED_UNREF);
  return self;
}

void
draft_history_free (DraftHistory *self)
{
  g_ptr_array_unref (self->drafts);
  g_free (self);
}

Draft *
draft_history_present (const DraftHistory *self)
{
  return self->n_done > 0 ? self->drafts->pdata[self->n_done - 1] : NULL;
}

gboolean
draft_history_push (DraftHistory *self, Draft *draft, gboolean amends)
{
  if (self->n_done > 0 && draft_equal (draft, draft_history_present (self)))
    return FALSE;
  g_ptr_array_set_size (self->drafts, (int) (amends && self->n_done > 0 ? self->n_done - 1 : self->n_done));
  g_ptr_array_add (self->drafts, shared_ref (draft));
  self->n_done = self->drafts->len;
  return TRUE;
}

gboolean
draft_history_can_move (const DraftHistory *self, int steps)
{
  gint64 n_done = (gint64) self->n_done + steps;

  return n_done >= 1 && n_done <= self->drafts->len;
}

void
draft_history_move (DraftHistory *self, int steps)
{
  if (draft_history_can_move (self, steps))
    self->n_done += steps;
}
