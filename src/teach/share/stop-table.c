#include "teach/share/stop-table.h"

#include "explain/run-summary.h"
#include "explain/trace.h"

#define TRACE_ROWS 12

static char **
trace_row_texts (const TraceRow *row, gboolean is_header)
{
  char **texts = g_new0 (char *, row->cells->len + 1);

  for (guint i = 0; i < row->cells->len; i++)
    {
      const TraceCell *cell = &g_array_index (row->cells, TraceCell, i);

      texts[i] = is_header ? g_strdup (cell->heading) : trace_cell_to_text (cell);
    }
  return texts;
}

static void
add_trace (GPtrArray *rows, const Snapshot *snapshot, const View *view)
{
  g_autoptr (Trace) trace = trace_new_recent (snapshot, view->selection);

  g_ptr_array_add (rows, trace_row_texts (trace->header, TRUE));
  for (guint i = trace->rows->len - MIN (trace->rows->len, TRACE_ROWS); i < trace->rows->len; i++)
    {
      const TraceRow *row = trace->rows->pdata[i];

      if (!view->asks || row->position != snapshot_cursor (snapshot)->position)
        g_ptr_array_add (rows, trace_row_texts (row, FALSE));
    }
}

static void
add_comparison (GPtrArray *rows, const Snapshot *snapshot, const View *view)
{
  g_autoptr (PinnedRun) present = pinned_run_new (snapshot, NULL);

  g_ptr_array_add (rows, run_summary_headings ());
  for (size_t i = 0; i < view->n_pinned; i++)
    g_ptr_array_add (rows, run_summary_cells (view->pinned[i], FALSE));
  g_ptr_array_add (rows, run_summary_cells (present, TRUE));
}

GPtrArray *
stop_table_new (const char *table, const Snapshot *snapshot, const View *view)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  if (table != NULL)
    (g_str_equal (table, "trace") ? add_trace : add_comparison) (rows, snapshot, view);
  return rows;
}
