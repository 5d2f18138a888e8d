#include "app/stage/trace-view.h"

#include "app/widgets/text-table.h"
#include "app/widgets/widgets.h"
#include "explain/trace.h"

/* While the run plays, the table changes no faster than it can be read. */
#define PLAYING_MICROSECONDS 250000

/* Each cell is a widget, and making more at once would stall the window. */
#define MAX_CELLS 400
#define MIN_ROWS 8

struct _TraceView
{
  AdwBin parent_instance;

  Stage *stage;
  Run *run;
  Trace *trace;
  guint first_row; /* of `trace`, that the table holds */
  gint64 shown_at;

  TextTable *table;
  GtkWidget *hint;
};

G_DEFINE_FINAL_TYPE (TraceView, trace_view, ADW_TYPE_BIN)

static char **
row_to_texts (const TraceRow *row, gboolean hides_results)
{
  char **texts = g_new0 (char *, row->cells->len + 1);

  for (guint i = 0; i < row->cells->len; i++)
    {
      const TraceCell *cell = &g_array_index (row->cells, TraceCell, i);

      texts[i] = hides_results && cell->role == TRACE_WORKED ? g_strdup ("?") : trace_cell_to_text (cell);
    }
  return texts;
}

static void
show_trace (TraceView *self, const Snapshot *snapshot, const View *view)
{
  const GArray *header = self->trace->header->cells;
  g_autofree const char **headings = g_new0 (const char *, header->len + 1);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  guint n_rows = run_is_running (self->run) ? MIN_ROWS : MAX (MAX_CELLS / MAX (header->len, 1), MIN_ROWS);

  self->first_row = self->trace->rows->len - MIN (n_rows, self->trace->rows->len);
  for (guint i = 0; i < header->len; i++)
    headings[i] = g_array_index (header, TraceCell, i).heading;
  for (guint i = self->first_row; i < self->trace->rows->len; i++)
    {
      const TraceRow *row = self->trace->rows->pdata[i];

      g_ptr_array_add (rows, row_to_texts (row, view->asks && row->position == snapshot_cursor (snapshot)->position));
    }
  text_table_show (self->table, headings, rows);
  gtk_widget_set_visible (self->hint, rows->len == 0);
}

static void
show_step (TraceView *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);
  const View *view = stage_get_view (self->stage);
  gint64 now = g_get_monotonic_time ();

  if (snapshot == NULL || !gtk_widget_get_visible (GTK_WIDGET (self))
      || (run_is_running (self->run) && now - self->shown_at < PLAYING_MICROSECONDS))
    return;
  self->shown_at = now;
  g_clear_pointer (&self->trace, trace_free);
  self->trace = trace_new_recent (snapshot, view->selection);
  show_trace (self, snapshot, view);
}

static void
toggled (TraceView *self)
{
  stage_want_parts (self->stage, SNAPSHOT_RECENT, gtk_widget_get_visible (GTK_WIDGET (self)));
  show_step (self);
}

static void
seek_to_row (TraceView *self, guint index)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "stage.seek", "t",
                              ((TraceRow *) self->trace->rows->pdata[self->first_row + index])->position);
}

void
trace_view_bind (TraceView *self, Stage *stage)
{
  self->stage = stage;
  self->run = stage_get_run (stage);
  follow (self->run, "changed", show_step, self);
  follow (stage, "view-changed", show_step, self);
  follow (self, "notify::visible", toggled, self);
}

static void
trace_view_finalize (GObject *object)
{
  g_clear_pointer (&CHALKNET_TRACE_VIEW (object)->trace, trace_free);
  G_OBJECT_CLASS (trace_view_parent_class)->finalize (object);
}

static void
trace_view_class_init (TraceViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = trace_view_finalize;
  g_type_ensure (CHALKNET_TYPE_TEXT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("trace-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, TraceView, table);
  gtk_widget_class_bind_template_child (widget_class, TraceView, hint);
  gtk_widget_class_bind_template_callback (widget_class, seek_to_row);
}

static void
trace_view_init (TraceView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  text_table_set_name (self->table, _ ("Trace Table"));
}
