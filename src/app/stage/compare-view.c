#include "app/stage/compare-view.h"

#include "app/run/run-summary.h"
#include "app/run/prompts.h"
#include "app/widgets/text-table.h"
#include "app/widgets/widgets.h"

struct _CompareView
{
  AdwBin parent_instance;

  Session *session;

  TextTable *table;
};

G_DEFINE_FINAL_TYPE (CompareView, compare_view, ADW_TYPE_BIN)

static void
show_results (CompareView *self)
{
  const Snapshot *snapshot = session_get_snapshot (self->session);
  View *view = session_get_view (self->session);

  if (snapshot == NULL || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  g_auto (GStrv) headings = run_summary_headings ();
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (size_t i = 0; i < view->n_pinned; i++)
    g_ptr_array_add (rows, run_summary_cells (view->pinned[i], FALSE));

  g_autoptr (PinnedRun) present = pinned_run_new (snapshot, NULL);
  g_ptr_array_add (rows, run_summary_cells (present, TRUE));
  text_table_show (self->table, (const char *const *) headings, rows);
}

static void
pinning_free (gpointer data)
{
  shared_unref (*(PinnedRun **) data);
  g_free (data);
}

static gboolean
measure (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  if (snapshot == NULL || snapshot->reached == 0)
    return TRUE;

  const Dataset *dataset = snapshot->setup->dataset;
  PinnedRun *pinned = *(PinnedRun **) data = pinned_run_new (snapshot, NULL);
  if (snapshot->result != NULL)
    {
      pinned->train = scores_measure (snapshot->result, dataset->train, dataset->pipeline, progress);
      pinned->test = scores_measure (snapshot->result, dataset->test, dataset->pipeline, progress);
    }
  return TRUE;
}

static void
measured (Session *session, gpointer data, const GError *error)
{
  PinnedRun *pinned = *(PinnedRun **) data;

  if (pinned == NULL)
    session_tell (session, "%s", _ ("Train first, then pin the run."));
  else if (view_pin (session_get_view (session), pinned))
    session_tell (session, "%s", _ ("Pinned. Change a setting or the algorithm, and train again."));
  else
    session_tell (session, "%s", _ ("No more runs can be pinned. Unpin one in Compare Runs first."));
  session_view_changed (session);
}

static void
pin (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CompareView *self = data;

  session_run_job (self->session, NULL, measure, measured, g_new0 (PinnedRun *, 1), pinning_free);
}

/* The selected run, or else the latest. */
static void
unpin (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CompareView *self = data;
  View *view = session_get_view (self->session);

  if (view->n_pinned > 0)
    view_unpin (view, MIN (text_table_get_selected (self->table), view->n_pinned - 1));
  session_view_changed (self->session);
}

static void
toggled (CompareView *self)
{
  session_want_parts (self->session, SNAPSHOT_SCORES, gtk_widget_get_visible (GTK_WIDGET (self)));
  show_results (self);
}

void
compare_view_bind (CompareView *self, Session *session)
{
  static const GActionEntry actions[] = { { "pin", pin }, { "unpin", unpin } };

  self->session = session;
  g_action_map_add_action_entries (G_ACTION_MAP (session_get_window (session)), actions, G_N_ELEMENTS (actions), self);
  follow (session, "changed", show_results, self);
  follow (session, "view-changed", show_results, self);
  follow (self, "notify::visible", toggled, self);
}

static void
compare_view_class_init (CompareViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (CHALKNET_TYPE_TEXT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("compare-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, CompareView, table);
}

static void
compare_view_init (CompareView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  text_table_set_name (self->table, _ ("Compare Runs"));
}
