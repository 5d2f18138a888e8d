#include "app/stage/compare-view.h"

#include "app/run/prompts.h"
#include "app/widgets/text-table.h"
#include "app/widgets/widgets.h"
#include "explain/run-summary.h"

struct _CompareView
{
  AdwBin parent_instance;

  Stage *stage;
  Run *run;

  TextTable *table;
};

G_DEFINE_FINAL_TYPE (CompareView, compare_view, ADW_TYPE_BIN)

static void
show_results (CompareView *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);
  View *view = stage_get_view (self->stage);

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

typedef struct
{
  Stage *stage;
  PinnedRun *pinned;
} Pinning;

static void
pinning_free (gpointer data)
{
  shared_unref (((Pinning *) data)->pinned);
  g_free (data);
}

static gboolean
measure (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  if (snapshot == NULL || snapshot->reached == 0)
    return TRUE;

  const Dataset *dataset = snapshot->setup->dataset;
  PinnedRun *pinned = ((Pinning *) data)->pinned = pinned_run_new (snapshot, NULL);
  if (snapshot->result != NULL)
    {
      pinned->train = scores_measure (snapshot->result, dataset->train, dataset->pipeline, progress);
      pinned->test = scores_measure (snapshot->result, dataset->test, dataset->pipeline, progress);
    }
  return TRUE;
}

static void
measured (Run *run, gpointer data, const GError *error)
{
  Stage *stage = ((Pinning *) data)->stage;
  PinnedRun *pinned = ((Pinning *) data)->pinned;

  if (pinned == NULL)
    prompt_tell (run, "%s", _ ("Train first, then pin the run."));
  else if (view_pin (stage_get_view (stage), pinned))
    prompt_tell (run, "%s", _ ("Pinned. Change a setting or the algorithm, and train again."));
  else
    prompt_tell (run, "%s", _ ("No more runs can be pinned. Unpin one in Compare Runs first."));
  stage_view_changed (stage);
}

static void
pin (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CompareView *self = data;

  job_start (self->run, NULL, measure, measured, g_memdup2 (&(Pinning){ self->stage }, sizeof (Pinning)), pinning_free);
}

/* The selected run, or else the latest. */
static void
unpin (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CompareView *self = data;
  View *view = stage_get_view (self->stage);

  if (view->n_pinned > 0)
    view_unpin (view, MIN (text_table_get_selected (self->table), view->n_pinned - 1));
  stage_view_changed (self->stage);
}

static void
toggled (CompareView *self)
{
  stage_want_parts (self->stage, SNAPSHOT_SCORES, gtk_widget_get_visible (GTK_WIDGET (self)));
  show_results (self);
}

void
compare_view_bind (CompareView *self, Stage *stage)
{
  static const GActionEntry actions[] = { { "pin", pin }, { "unpin", unpin } };

  self->stage = stage;
  self->run = stage_get_run (stage);
  g_action_map_add_action_entries (stage_get_actions (stage), actions, G_N_ELEMENTS (actions), self);
  follow (self->run, "changed", show_results, self);
  follow (stage, "view-changed", show_results, self);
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
