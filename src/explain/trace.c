#include "explain/trace.h"

#include "core/sheet-writer.h"
#include "experiment/experiment.h"
#include "explain/explainer.h"
#include "explain/symbols.h"

#include <math.h>

static void
cell_clear (TraceCell *cell)
{
  g_free (cell->heading);
  g_free (cell->text);
}

static void
row_free (TraceRow *row)
{
  g_array_unref (row->cells);
  g_free (row);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TraceRow, row_free)

void
trace_row_add_number (TraceRow *self, TraceRole role, const char *heading, double number)
{
  TraceCell cell = { g_strdup (heading), role, number, NULL, self->group };

  g_array_append_val (self->cells, cell);
}

void
trace_row_add_text (TraceRow *self, TraceRole role, const char *heading, const char *text)
{
  TraceCell cell = { g_strdup (heading), role, NAN, g_strdup (text), self->group };

  g_array_append_val (self->cells, cell);
}

static TraceRow *
row_new_empty (Position position)
{
  TraceRow *row = g_new0 (TraceRow, 1);

  row->position = position;
  row->cells = g_array_new (FALSE, FALSE, sizeof (TraceCell));
  g_array_set_clear_func (row->cells, (GDestroyNotify) cell_clear);
  return row;
}

/* NULL if the step deserves no row, unless it is wanted @as_header. */
static TraceRow *
row_new (const Snapshot *snapshot, Selection selection, gboolean as_header)
{
  g_autoptr (TraceRow) row = row_new_empty (snapshot_cursor (snapshot)->position);

  return explainer_for (snapshot)->write_trace (row, snapshot, selection) || as_header ? g_steal_pointer (&row) : NULL;
}

static Trace *
trace_new (const Snapshot *snapshot, Selection selection)
{
  Trace *self = g_new0 (Trace, 1);

  self->header = row_new (snapshot, selection, TRUE);
  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) row_free);
  return self;
}

void
trace_free (Trace *self)
{
  row_free (self->header);
  g_ptr_array_unref (self->rows);
  g_free (self);
}

Trace *
trace_new_recent (const Snapshot *snapshot, Selection selection)
{
  Trace *self = trace_new (snapshot, selection);

  while (explainer_for (snapshot)->recall_trace != NULL)
    {
      g_autoptr (TraceRow) row = row_new_empty (0);

      if (!explainer_for (snapshot)->recall_trace (row, snapshot, selection, self->rows->len))
        return self;
      g_ptr_array_add (self->rows, g_steal_pointer (&row));
    }
  for (guint i = 0; snapshot->recent != NULL && i < snapshot->recent->len; i++)
    {
      TraceRow *row = row_new (snapshot->recent->pdata[i], selection, FALSE);

      if (row != NULL)
        g_ptr_array_add (self->rows, row);
    }
  return self;
}

/* Walks @replay on to its next row. NULL past @end, or once @progress is cancelled. */
static TraceRow *
next_row (Experiment *replay, Position end, Selection selection, const Progress *progress)
{
  TraceRow *row = NULL;

  while (row == NULL && !experiment_cursor (replay)->finished && experiment_step (replay, GRAIN_SAMPLE, progress)
         && experiment_cursor (replay)->position <= end)
    {
      g_autoptr (Snapshot) step = experiment_snapshot (replay, SNAPSHOT_BEFORE, NULL);

      row = row_new (step, selection, FALSE);
    }
  return row;
}

Trace *
trace_new_from_start (const Snapshot *snapshot, Selection selection, size_t max_rows)
{
  g_autoptr (Experiment) replay = experiment_new_like (snapshot, HISTORY_KEPT);
  Trace *self = trace_new (snapshot, selection);
  TraceRow *row;

  while (self->rows->len < max_rows
         && (row = next_row (replay, snapshot_cursor (snapshot)->position, selection, NULL)) != NULL)
    g_ptr_array_add (self->rows, row);
  return self;
}

char *
trace_cell_to_text (const TraceCell *cell)
{
  double rounded = round (cell->number * 1e4) / 1e4;

  if (cell->text != NULL || isnan (cell->number))
    return g_strdup (cell->text != NULL ? cell->text : "");
  return g_strdup (symbol_for_number (rounded, fabs (rounded) < 1e7 ? 11 : 4).text);
}

static gboolean
write_row (SheetWriter *sheet, const TraceRow *row, gboolean headings)
{
  for (guint i = 0; i < row->cells->len; i++)
    {
      const TraceCell *cell = &g_array_index (row->cells, TraceCell, i);

      if (headings)
        sheet_writer_heading (sheet, cell->heading);
      else if (cell->text != NULL)
        sheet_writer_text (sheet, cell->text);
      else
        sheet_writer_number (sheet, cell->number + 0.0); /* adding 0 drops the sign of a zero */
    }
  return sheet_writer_end_row (sheet);
}

static gboolean
write_sheet (const Snapshot *snapshot, Selection selection, SheetWriter *sheet, Progress *progress, GError **error)
{
  g_autoptr (Experiment) replay = experiment_new_like (snapshot, HISTORY_KEPT);
  g_autoptr (TraceRow) header = row_new (snapshot, selection, TRUE);
  Position end = snapshot_cursor (snapshot)->position;

  write_row (sheet, header, TRUE);
  while (TRUE)
    {
      g_autoptr (TraceRow) row = next_row (replay, end, selection, progress);

      if (!progress_report (progress, row != NULL ? (double) row->position / end : 1, error))
        return FALSE;
      if (row == NULL || !write_row (sheet, row, FALSE))
        return sheet_writer_finish (sheet, error);
    }
}

gboolean
trace_write (const Snapshot *snapshot, Selection selection, TextSink sink, gpointer data, Progress *progress,
             GError **error)
{
  g_autoptr (SheetWriter) sheet = sheet_writer_new_for_sink (sink, data);

  return write_sheet (snapshot, selection, sheet, progress, error);
}

gboolean
trace_save (const Snapshot *snapshot, Selection selection, const char *path, Progress *progress, GError **error)
{
  g_autoptr (SheetWriter) sheet = sheet_writer_new (path, _ ("Trace table"), error);

  return sheet != NULL && write_sheet (snapshot, selection, sheet, progress, error);
}
