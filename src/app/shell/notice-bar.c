#include "app/shell/notice-bar.h"

#include "app/run/loads.h"
#include "app/run/workspace.h"
#include "app/widgets/widgets.h"
#include "explain/baseline.h"
#include "explain/explanation.h"

/* Work that is over sooner shows no progress. */
#define POLL_MILLISECONDS 200

struct _NoticeBar
{
  AdwBin parent_instance;

  Stage *stage;
  Run *run;
  guint poll;
  gboolean is_covered;
  Model *offered; /* the last saved network that a replay missed */

  GtkWidget *warning_strip, *work_strip, *stop_strip, *offer_button, *remedy_box;
  GtkButton *remedy_button;
  GtkLabel *warning_label, *work_label, *stop_label;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE (NoticeBar, notice_bar, ADW_TYPE_BIN)

void
notice_bar_warn (NoticeBar *self, const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message ?: "", -1);

  label_show_message (self->warning_label, valid);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->warning_label), gtk_label_get_text (self->warning_label));
  gtk_widget_set_visible (self->warning_strip, message != NULL);
  gtk_widget_set_visible (self->offer_button, FALSE);
}

static void
close_warning (NoticeBar *self)
{
  notice_bar_warn (self, NULL);
}

static gboolean
show_work (gpointer data)
{
  NoticeBar *self = data;
  double fraction;
  const char *label = workspace_describe_work (workspace_of (self->run), &fraction);

  gtk_widget_set_visible (self->work_strip, label != NULL);
  if (label != NULL)
    {
      gtk_label_set_text (self->work_label, label);
      gtk_progress_bar_set_fraction (self->progress, fraction);
    }
  return G_SOURCE_CONTINUE;
}

static void
watch_work (NoticeBar *self)
{
  g_clear_handle_id (&self->poll, g_source_remove);
  if (!run_is_closed (self->run) && workspace_is_busy (workspace_of (self->run)))
    self->poll = g_timeout_add (POLL_MILLISECONDS, show_work, self);
  else
    gtk_widget_set_visible (self->work_strip, FALSE);
}

static void
show_stop (NoticeBar *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);
  g_autofree char *advice = NULL;
  g_autofree char *stop =
      snapshot != NULL && !stage_get_view (self->stage)->asks ? explain_stop (snapshot, &advice) : NULL;

  gtk_widget_set_visible (self->stop_strip, stop != NULL && !self->is_covered);
  if (stop == NULL)
    return;

  g_autofree char *verdict = explain_baseline (snapshot);
  g_autoptr (Remedy) remedy = explain_remedy (snapshot);
  g_autofree char *markup =
      g_markup_printf_escaped ("<b>%s</b> %s%s%s", stop, verdict ?: "", verdict != NULL ? " " : "",
                               remedy == NULL && advice != NULL ? advice : "");

  gtk_widget_set_visible (self->remedy_box, remedy != NULL);
  if (remedy != NULL)
    gtk_button_set_label (self->remedy_button, remedy->label);
  gtk_label_set_markup (self->stop_label, markup);
  widget_set_css_class (self->stop_strip, "converged",
                        explain_succeeded (snapshot) && !explain_is_no_better (snapshot) && remedy == NULL);
}

static void
follow_remedy (NoticeBar *self)
{
  g_autoptr (Remedy) remedy = explain_remedy (run_get_snapshot (self->run));

  for (size_t i = 0; remedy != NULL && i < settings_count (remedy->changes); i++)
    {
      const char *name = settings_name_at (remedy->changes, i);

      run_set_setting (self->run, name, settings_get (remedy->changes, name));
    }
}

void
notice_bar_set_covered (NoticeBar *self, gboolean is_covered)
{
  self->is_covered = is_covered;
  show_stop (self);
}

static void
offer_saved_network (NoticeBar *self)
{
  Model *unreached = run_get_snapshot (self->run)->unreached;

  if (unreached == self->offered)
    return;
  shared_unref (self->offered);
  self->offered = shared_ref (unreached);
  if (unreached == NULL)
    return;
  notice_bar_warn (self, _ ("The replay differs from the saved run by more than rounding, as can happen on another "
                            "computer or version. The timeline, the edits and the test rows are kept."));
  gtk_widget_set_visible (self->offer_button, TRUE);
}

void
notice_bar_bind (NoticeBar *self, Stage *stage)
{
  self->stage = stage;
  self->run = stage_get_run (stage);
  follow (workspace_of (self->run), "notify::busy", watch_work, self);
  follow (self->run, "changed", show_stop, self);
  follow (self->run, "changed", offer_saved_network, self);
  follow (stage, "view-changed", show_stop, self);
  watch_work (self);
}

static void
notice_bar_dispose (GObject *object)
{
  g_clear_handle_id (&CHALKNET_NOTICE_BAR (object)->poll, g_source_remove);
  shared_clear (&CHALKNET_NOTICE_BAR (object)->offered);
  G_OBJECT_CLASS (notice_bar_parent_class)->dispose (object);
}

static void
notice_bar_class_init (NoticeBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = notice_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("notice-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, warning_strip);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, work_strip);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, stop_strip);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, warning_label);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, work_label);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, stop_label);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, progress);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, offer_button);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, remedy_box);
  gtk_widget_class_bind_template_child (widget_class, NoticeBar, remedy_button);
  gtk_widget_class_bind_template_callback (widget_class, follow_remedy);
  gtk_widget_class_bind_template_callback (widget_class, close_warning);
}

static void
notice_bar_init (NoticeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
