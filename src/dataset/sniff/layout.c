/* The rules are in margin-rules.c and header-rules.c, and those for the rows below a table in totals.c. */
#include "dataset/sniff/layout.h"

#include "core/csv-text.h"
#include "dataset/formats/orange.h"
#include "dataset/sniff/header-rules.h"
#include "dataset/sniff/margin-rules.h"

#define PEEKED_ROWS 1000

static void
heading_clear (gpointer heading)
{
  g_free (((Heading *) heading)->name);
  g_strfreev (((Heading *) heading)->missing);
}

Layout *
layout_new_declared (const char *format, gboolean has_header)
{
  Layout *self = g_new0 (Layout, 1);

  self->format = format;
  self->has_header = has_header;
  self->headings = g_array_new (FALSE, FALSE, sizeof (Heading));
  g_array_set_clear_func (self->headings, heading_clear);
  return self;
}

void
layout_free (Layout *self)
{
  g_array_unref (self->headings);
  g_free (self);
}

void
layout_add (Layout *self, char *name, Declared declared, Expectation expectation)
{
  Heading heading = { g_strdelimit (name, "\n\r\t", ' '), declared, expectation };

  g_array_append_val (self->headings, heading);
}

size_t
commonest_width (const GPtrArray *rows, size_t fewest)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  size_t best = 0, best_count = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      size_t width = ((const Row *) rows->pdata[i])->n_cells;
      size_t count = GPOINTER_TO_SIZE (g_hash_table_lookup (counts, GSIZE_TO_POINTER (width))) + 1;

      g_hash_table_insert (counts, GSIZE_TO_POINTER (width), GSIZE_TO_POINTER (count));
      if (width >= fewest && (count > best_count || (count == best_count && width > best)))
        {
          best = width;
          best_count = count;
        }
    }
  return best;
}

static gboolean
has_row_names (const TopRows *top, size_t width)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  size_t n_names = top->rows[top->start]->n_cells;

  if (top->source->is_sheet || n_names < 2 || n_names + 1 != width)
    return FALSE;
  for (size_t i = top->start + 1; i < top->n_rows; i++)
    if (!g_hash_table_add (seen, (gpointer) top->rows[i]->cells[0].text))
      return FALSE;
  return TRUE;
}

/* The first and the last column in use, among the rows that are not too wide. */
static void
find_used_columns (const TopRows *top, size_t *first, size_t *end)
{
  *first = top->width;
  *end = 0;
  for (size_t i = top->start; i < top->n_rows; i++)
    {
      const Row *row = top->rows[i];

      *first = MIN (*first, (size_t) (row_first_filled (row) - row->cells));
      if (row_extent (row) <= top->width)
        *end = MAX (*end, row_extent (row));
    }
}

static char *
read_name (const Cell *cell)
{
  g_autofree char *typed = cell_dup_text (cell);

  return g_strdup (csv_unguard (typed));
}

static Layout *
describe (const TopRows *top)
{
  const Reading *reading = top->source->reading;
  const Row *first = top->rows[top->start];
  Layout *self = layout_new_declared (NULL, header_rules_decide (top));
  size_t end;

  find_used_columns (top, &self->first_column, &end);
  self->first_line = self->has_header ? top->rows[margin_rules_skip_descriptions (top)]->line + 1 : first->line;
  /* Without a header, positions are all that a saved model can go by. */
  if (!self->has_header && !top->source->is_sheet)
    self->first_column = 0;

  gboolean row_names = self->has_header && has_row_names (top, end);
  if (self->has_header && !row_names && !top->source->is_sheet)
    end = MAX (row_extent (first), MIN (end, first->n_cells));

  for (size_t i = self->first_column; i < MAX (end, self->first_column + 1); i++)
    if (row_names && i == 0)
      layout_add (self, g_strdup (""), DECLARED_ROW_NAMES, EXPECT_ANYTHING);
    else
      layout_add (self, self->has_header ? read_name (row_cell (first, i - row_names)) : g_strdup (""),
                  DECLARED_NOTHING, EXPECT_ANYTHING);

  if (row_names)
    notes_add (reading->notes, _ ("The header is one name short, so the first column is read as the rows’ names."));
  orange_read_prefixes (self, reading->notes);
  return self;
}

static size_t
find_width (const RowSource *source, const GPtrArray *rows)
{
  size_t widest = 0;

  if (!source->is_sheet)
    return MAX (commonest_width (rows, 2), 1);
  for (guint i = 0; i < rows->len; i++)
    widest = MAX (widest, row_extent (rows->pdata[i]));
  return widest;
}

Layout *
layout_find (RowSource *source, GError **error)
{
  g_autoptr (GPtrArray) rows = row_source_peek (source, PEEKED_ROWS, error);

  if (rows == NULL)
    return NULL;
  if (rows->len == 0)
    return reading_fail_no_rows (source->reading, error), NULL;

  Layout *declared = !settings_is (source->reading->settings, "header", "no") ? orange_read_header (rows) : NULL;
  if (declared != NULL)
    return declared;

  size_t width = find_width (source, rows);
  g_autofree gboolean *numeric = g_new (gboolean, width);
  TopRows top = { source, (const Row *const *) rows->pdata, rows->len, width, .numeric = numeric };

  margin_rules_skip_titles (&top);
  return describe (&top);
}
