#include "app/shell/compare-view.h"

#include "app/run/run-summary.h"
#include "app/run/session-prompts.h"
#include "app/widgets/text-table.h"
#include "app/widgets/widgets.h"

struct _CompareView
{
  AdwBin parent_instance;

  Session *session;
  GHashTable *results; /* from a PinnedRun to its cells */

  TextTable *table;
};

G_DEFINE_FINAL_TYPE (CompareView, compare_view, ADW_TYPE_BIN)

typedef struct
{
  Snapshot *snapshot;
  Scores train, test;
} Pinning;

static gboolean
is_unpinned (gpointer run, gpointer cells, gpointer data)
{
  const View *view = data;

  for (size_t i = 0; i < view->n_pinned; i++)
    if (view->pinned[i] == run)
      return FALSE;
  return TRUE;
}

static void
show_results (CompareView *self)
{
  const Snapshot *snapshot = session_get_snapshot (self->session);
  View *view = session_get_view (self->session);

  g_hash_table_foreach_remove (self->results, is_unpinned, view);
  if (snapshot == NULL || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  g_auto (GStrv) headings = run_summary_headings ();
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (size_t i = 0; i < view->n_pinned; i++)
    {
      char *name_alone[] = { view->pinned[i]->name, NULL };

      g_ptr_array_add (rows, g_strdupv (g_hash_table_lookup (self->results, view->pinned[i]) ?: name_alone));
    }

  g_autofree char *settings = run_summary_name (snapshot->setup);
  /* Translators: an algorithm's name with its settings, in the table of results. */
  g_autofree char *name = g_strdup_printf (_ ("%s (this run)"), settings);
  g_ptr_array_add (rows, run_summary_cells (snapshot, name, snapshot->train, snapshot->test));
  text_table_show (self->table, (const char *const *) headings, rows);
}

static void
pinning_free (gpointer data)
{
  Pinning *pinning = data;

  shared_unref (pinning->snapshot);
  g_free (pinning);
}

static gboolean
measure (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Pinning *pinning = data;

  pinning->snapshot = shared_ref (snapshot);
  if (snapshot != NULL && snapshot->result != NULL)
    {
      const Dataset *dataset = snapshot->setup->dataset;

      pinning->train = scores_measure (snapshot->result, dataset->train, dataset->pipeline, progress);
      pinning->test = scores_measure (snapshot->result, dataset->test, dataset->pipeline, progress);
    }
  return TRUE;
}

PinnedRun *
compare_view_pin (Session *session, const char *name, const Snapshot *snapshot, Scores train, Scores test)
{
  CompareView *self = g_object_get_data (G_OBJECT (session), "compare-view");
  View *view = session_get_view (session);

  view_pin (view, name, snapshot);
  g_hash_table_insert (self->results, shared_ref (view->pinned[view->n_pinned - 1]),
                       run_summary_cells (snapshot, name, train, test));
  return view->pinned[view->n_pinned - 1];
}

static void
measured (Session *session, gpointer data, const GError *error)
{
  const Pinning *pinning = data;

  if (pinning->snapshot == NULL)
    return;
  if (pinning->snapshot->reached == 0)
    {
      session_tell (session, "%s", _ ("Train first, then pin the run."));
      return;
    }

  g_autofree char *name = run_summary_name (pinning->snapshot->setup);
  compare_view_pin (session, name, pinning->snapshot, pinning->train, pinning->test);
  session_tell (session, "%s", _ ("Pinned. Change a setting or the algorithm, and train again."));
  session_view_changed (session);
}

static void
pin (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CompareView *self = data;

  session_run_job (self->session, NULL, measure, measured, g_new0 (Pinning, 1), pinning_free);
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
  g_object_set_data (G_OBJECT (session), "compare-view", self);
  g_action_map_add_action_entries (G_ACTION_MAP (session_get_window (session)), actions, G_N_ELEMENTS (actions), self);
  follow (session, "changed", show_results, self);
  follow (session, "view-changed", show_results, self);
  follow (self, "notify::visible", toggled, self);
}

static void
compare_view_finalize (GObject *object)
{
  g_hash_table_unref (CHALKNET_COMPARE_VIEW (object)->results);
  G_OBJECT_CLASS (compare_view_parent_class)->finalize (object);
}

static void
compare_view_class_init (CompareViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = compare_view_finalize;
  g_type_ensure (CHALKNET_TYPE_TEXT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("compare-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, CompareView, table);
}

static void
compare_view_init (CompareView *self)
{
  self->results = g_hash_table_new_full (NULL, NULL, SHARED_UNREF, (GDestroyNotify) g_strfreev);
  gtk_widget_init_template (GTK_WIDGET (self));
  text_table_set_name (self->table, _ ("Compare Runs"));
}
