#include "app/lesson/lesson-checks.h"

#include "app/run/workspace.h"
#include "app/widgets/widgets.h"
#include "teach/page-checks.h"

/* Shared (shared.h) by a box's button and its jobs. It outlives the page, so it copies what it needs. */
typedef struct
{
  Run *run;
  GPtrArray *claims; /* Settings: the attributes of each <answer> or <goal> */
  Settings *start;   /* of goal_describe_run() */
  GPtrArray *marks;  /* GtkLabel, for each claim */
  GPtrArray *entries;
  GtkLabel *verdict;
} CheckBox;

typedef struct
{
  CheckBox *box;
  gboolean is_same_task;
  gboolean is_met[];
} GoalJob;

static void
check_box_clear (CheckBox *self)
{
  g_ptr_array_unref (self->claims);
  settings_free (self->start);
  g_ptr_array_unref (self->marks);
  g_ptr_array_unref (self->entries);
  g_object_unref (self->verdict);
}

static void
show_mark (CheckBox *self, guint index, gboolean is_right)
{
  gtk_label_set_text (self->marks->pdata[index], is_right ? "✓" : "✗");
  widget_set_accessible_name (self->marks->pdata[index], is_right ? _ ("Right") : _ ("Not yet"));
}

static void
show_verdict (CheckBox *self, const char *text)
{
  gtk_label_set_text (self->verdict, text);
  gtk_widget_set_visible (GTK_WIDGET (self->verdict), TRUE);
}

static void
check_answers (CheckBox *self)
{
  gboolean are_right = TRUE;

  for (guint i = 0; i < self->claims->len; i++)
    {
      gboolean is_right = answer_is_right (self->claims->pdata[i], gtk_editable_get_text (self->entries->pdata[i]));

      show_mark (self, i, is_right);
      are_right &= is_right;
    }
  show_verdict (self, are_right ? _ ("That is right.") : _ ("Not yet. Try again, or show the answer."));
}

static gboolean
measure_goals (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  GoalJob *job = data;

  job->is_same_task = snapshot != NULL && goal_suits_run (job->box->start, snapshot->setup);
  if (job->is_same_task)
    goals_measure (job->box->claims, snapshot, job->is_met, progress);
  return progress_report (progress, 1, error);
}

static void
show_goals (Run *run, gpointer data, const GError *error)
{
  GoalJob *job = data;
  gboolean are_met = TRUE;

  if (error != NULL)
    return;
  for (guint i = 0; i < job->box->claims->len; i++)
    {
      show_mark (job->box, i, job->is_met[i]);
      are_met &= job->is_met[i];
    }
  show_verdict (job->box, are_met             ? _ ("Solved!")
                          : job->is_same_task ? _ ("Not yet.")
                                              : _ ("Use this page’s data and algorithm."));
}

static void
goal_job_free (gpointer job)
{
  shared_unref (((GoalJob *) job)->box);
  g_free (job);
}

static void
check_goals (CheckBox *self)
{
  GoalJob *job = g_malloc0 (sizeof (GoalJob) + self->claims->len * sizeof (gboolean));

  job->box = shared_ref (self);
  job_start (self->run, NULL, measure_goals, show_goals, job, goal_job_free);
}

static void
release (gpointer box, GClosure *closure)
{
  shared_unref (box);
}

static GtkWidget *
line_new (CheckBox *self, const PageCheck *check, GtkWidget *button)
{
  GtkWidget *line = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-top", 4, NULL);
  GtkWidget *mark = g_object_new (GTK_TYPE_LABEL, "width-chars", 2, "valign", GTK_ALIGN_CENTER, NULL);
  const char *name = settings_get (check->attributes, "name");
  GtkWidget *label = wrapping_label_new (name ?: check->text);

  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (line), label);
  if (name != NULL)
    {
      GtkWidget *entry = number_entry_new (name);

      g_signal_connect_object (entry, "activate", G_CALLBACK (gtk_widget_activate), button, G_CONNECT_SWAPPED);
      g_ptr_array_add (self->entries, entry);
      gtk_box_append (GTK_BOX (line), entry);
      gtk_label_set_xalign (GTK_LABEL (label), 1);
      gtk_box_append (GTK_BOX (line), mark);
    }
  else
    {
      gtk_label_set_text (GTK_LABEL (mark), "○");
      gtk_box_prepend (GTK_BOX (line), mark);
    }
  g_ptr_array_add (self->marks, g_object_ref (mark));
  g_ptr_array_add (self->claims, settings_copy (check->attributes));
  return line;
}

static GtkBox *
find_box (GtkWidget *paragraphs, const char *css_class)
{
  GtkWidget *child = gtk_widget_get_last_child (paragraphs);

  while (child != NULL && !gtk_widget_has_css_class (child, css_class))
    child = gtk_widget_get_prev_sibling (child);
  return GTK_BOX (child ?: paragraphs);
}

static gboolean
has_check (const Page *page, CheckKind kind)
{
  for (guint i = 0; i < page->checks->len; i++)
    if (g_array_index (page->checks, PageCheck, i).kind == kind)
      return TRUE;
  return FALSE;
}

static void
add_checks (GtkBox *box, Run *run, const Page *page, CheckKind kind, void (*check) (CheckBox *))
{
  if (!has_check (page, kind))
    return;

  CheckBox *self = shared_new (CheckBox, check_box_clear);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Check"), "name", "check", "margin-top", 4, NULL);

  *self = (CheckBox){
    run,
    g_ptr_array_new_with_free_func ((GDestroyNotify) settings_free),
    goal_describe_run (page),
    g_ptr_array_new_with_free_func (g_object_unref),
    g_ptr_array_new (),
    g_object_ref (GTK_LABEL (heading_new (""))),
  };
  for (guint i = 0; i < page->checks->len; i++)
    if (g_array_index (page->checks, PageCheck, i).kind == kind)
      gtk_box_append (box, line_new (self, &g_array_index (page->checks, PageCheck, i), button));
  widget_set_accessible_name (button, _ ("Check"));
  g_signal_connect_data (button, "clicked", G_CALLBACK (check), self, release, G_CONNECT_SWAPPED);
  gtk_widget_set_visible (GTK_WIDGET (self->verdict), FALSE);
  gtk_box_append (box, button);
  gtk_box_append (box, GTK_WIDGET (self->verdict));
}

void
lesson_checks_add (GtkWidget *paragraphs, Run *run, const Page *page)
{
  add_checks (find_box (paragraphs, "lesson-question"), run, page, CHECK_ANSWER, check_answers);
  add_checks (find_box (paragraphs, "lesson-task"), run, page, CHECK_GOAL, check_goals);
}
