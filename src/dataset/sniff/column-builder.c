#include "dataset/sniff/column-builder.h"

#include "dataset/sniff/free-notation.h"
#include "dataset/sniff/labels.h"
#include "dataset/table/marks.h"

#include <math.h>

void
column_builder_init (ColumnBuilder *self, const Heading *heading, Notation notation)
{
  *self = (ColumnBuilder){ .heading = heading, .notation = notation };
  column_builder_restart (self, heading->expectation == EXPECT_LABELS);
}

static void
label_clear (gpointer label)
{
  g_free (((SeenLabel *) label)->text);
}

void
column_builder_clear (ColumnBuilder *self)
{
  for (size_t kind = 0; kind < N_CELL_KINDS; kind++)
    g_free (self->examples[kind].text);
  for (size_t i = 0; i < self->n_spellings; i++)
    g_free (self->spellings[i].text);
  g_free (self->numbers);
  g_free (self->codes);
  if (self->keeps_labels)
    {
      g_array_unref (self->labels);
      g_hash_table_unref (self->indexes);
      g_string_free (self->key, TRUE);
    }
  *self = (ColumnBuilder){ .heading = self->heading,
                           .notation = self->notation,
                           .has_stray_bounds = self->has_stray_bounds,
                           .has_signs_as_labels = self->has_signs_as_labels,
                           .lowest_open_end = INFINITY };
}

void
column_builder_restart (ColumnBuilder *self, gboolean keeps_labels)
{
  column_builder_clear (self);
  self->keeps_labels = keeps_labels;
  if (keeps_labels)
    {
      self->labels = g_array_new (FALSE, FALSE, sizeof (SeenLabel));
      g_array_set_clear_func (self->labels, label_clear);
      self->indexes = g_hash_table_new (g_str_hash, g_str_equal);
      self->key = g_string_new (NULL);
    }
}

gboolean
column_builder_reserve (ColumnBuilder *self, size_t n_rows)
{
  gpointer grown = self->keeps_labels ? (gpointer) g_try_renew (guint32, self->codes, n_rows)
                                      : (gpointer) g_try_renew (double, self->numbers, n_rows);

  if (grown != NULL && self->keeps_labels)
    self->codes = grown;
  else if (grown != NULL)
    self->numbers = grown;
  return grown != NULL;
}

static inline void
count_cell (ColumnBuilder *self, CellKind kind, const Cell *cell, size_t line)
{
  if (G_UNLIKELY (self->counts[kind]++ == 0))
    {
      g_autofree char *text = cell_dup_text (cell);

      self->examples[kind] = (Example){ line, excerpt (text, -1) };
    }
}

static inline void
remember_spelling (ColumnBuilder *self, const Cell *cell, double value, gboolean is_bound)
{
  for (size_t i = 0; i < self->n_spellings; i++)
    if (self->spellings[i].value == value)
      {
        self->has_bound_on_a_number |= (gboolean) (self->bound_spellings >> i & 1) != is_bound;
        return;
      }
  if (self->n_spellings == MAX_SPELLINGS)
    {
      self->has_many_values = TRUE;
      return;
    }
  self->bound_spellings |= (guint32) is_bound << self->n_spellings;
  self->spellings[self->n_spellings++] = (Spelling){ value, cell_dup_text (cell) };
}

static gboolean
is_own_mark (const ColumnBuilder *self, const Cell *cell)
{
  return cell->stored == STORED_TEXT && marks_have (self->heading->missing, cell->text, cell->length);
}

G_NO_INLINE static void
add_other_value (ColumnBuilder *self, CellKind kind, const Cell *cell, double *value, size_t line)
{
  gboolean is_date = kind >= CELL_DATE && kind <= CELL_DATE_MONTH_FIRST;

  if (is_own_mark (self, cell)
      || (is_date && marks_have (self->heading->missing, MARK_ANY_WORD, strlen (MARK_ANY_WORD))))
    {
      kind = CELL_MISSING;
      *value = NAN;
    }
  count_cell (self, kind, cell, line);
  self->has_mark_like_zero |= kind == CELL_MARK && mark_may_mean_zero (cell);
  if (kind == CELL_OPEN_END)
    self->lowest_open_end = MIN (self->lowest_open_end, *value);
  if (!self->has_many_values && kind >= CELL_BOUND)
    remember_spelling (self, cell, *value, kind <= CELL_OPEN_END);
}

static void
add_label (ColumnBuilder *self, const Cell *cell, size_t row, size_t line)
{
  g_autofree char *spelt = cell->stored != STORED_TEXT ? cell_dup_text (cell) : NULL;
  const char *text =
      spelt != NULL ? spelt : g_string_append_len (g_string_truncate (self->key, 0), cell->text, cell->length)->str;
  size_t number = GPOINTER_TO_SIZE (g_hash_table_lookup (self->indexes, text));
  double value;

  if (number == 0)
    {
      Cell typed = cell_from_text (text, strlen (text));
      SeenLabel new = { .text = g_strdup (text), .line = line, .kind = cell_read (&typed, self->notation, &value) };

      if (is_own_mark (self, &typed))
        new.kind = CELL_MISSING;
      number = g_array_append_val (self->labels, new)->len;
      g_hash_table_insert (self->indexes, new.text, GSIZE_TO_POINTER (number));
    }

  SeenLabel *label = &g_array_index (self->labels, SeenLabel, number - 1);
  label->count++;
  self->codes[row] = number - 1;
  count_cell (self, spelt != NULL ? cell_read (cell, self->notation, &value) : (CellKind) label->kind, cell, line);
}

void
column_builder_add (ColumnBuilder *self, const Cell *cell, size_t row, size_t line)
{
  if (self->keeps_labels)
    {
      add_label (self, cell, row, line);
      return;
    }

  CellKind kind = cell_read (cell, self->notation, &self->numbers[row]);
  if (!cell_kind_is_number (kind))
    {
      add_other_value (self, kind, cell, &self->numbers[row], line);
      return;
    }
  count_cell (self, kind, cell, line);
  if (!self->has_many_values)
    remember_spelling (self, cell, self->numbers[row], FALSE);
}

void
column_builder_finish (ColumnBuilder *self, Column *column, size_t n_rows, Reading *reading)
{
  if (column->type == COLUMN_TEXT)
    {
      gboolean exact =
          self->heading->expectation == EXPECT_LABELS || settings_is (reading->settings, "labels", "exact");

      g_hash_table_remove_all (self->indexes);
      column->codes = g_renew (guint32, g_steal_pointer (&self->codes), n_rows);
      labels_settle (self->labels, exact, column, n_rows, reading);
      return;
    }
  column->numbers = g_renew (double, g_steal_pointer (&self->numbers), n_rows);
  if (!self->has_many_values && column->type == COLUMN_NUMBER)
    {
      column->spellings = g_memdup2 (self->spellings, self->n_spellings * sizeof (Spelling));
      column->n_spellings = self->n_spellings;
      self->n_spellings = 0;
    }
}
