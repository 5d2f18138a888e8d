#include "app/lesson/lesson-panel.h"

#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "teach/lesson-run.h"

#define READING_SCALE 1.15

/* The loading of one page. Shared (shared.h); the worker fills in the rest and then sets `is_ready`. */
typedef struct
{
  Lesson *lesson;
  size_t index;
  atomic_bool is_ready;
  Setup *setup;
  Position position;
  GArray *rivals;
} Visit;

struct _LessonPanel
{
  AdwBin parent_instance;

  Stage *stage;
  Run *run;
  Lesson *lesson;
  Visit *visit;
  guint n_edits; /* that the page itself made */
  const char *table;

  GtkLabel *lesson_title, *page_title, *count;
  GtkProgressBar *progress;
  GtkScrolledWindow *scroller;
  GtkWidget *paragraphs, *way_back, *previous;
  GtkButton *next;
};

G_DEFINE_FINAL_TYPE (LessonPanel, lesson_panel, ADW_TYPE_BIN)

static void
visit_clear (Visit *self)
{
  shared_unref (self->lesson);
  shared_unref (self->setup);
  g_clear_pointer (&self->rivals, g_array_unref);
}

static Experiment *
load_page (gpointer data, Progress *progress, GError **error)
{
  Visit *visit = data;
  g_autoptr (Experiment) experiment = lesson_play (visit->lesson, visit->index, progress, error);

  if (experiment == NULL || (visit->rivals = lesson_play_rivals (visit->lesson, visit->index, progress, error)) == NULL)
    return NULL;
  visit->setup = shared_ref (experiment_setup (experiment));
  visit->position = experiment_cursor (experiment)->position;
  visit->is_ready = TRUE;
  return g_steal_pointer (&experiment);
}

static gboolean
shows_run_of_page (LessonPanel *self)
{
  return self->visit != NULL && self->visit->is_ready && self->visit->setup == run_get_setup (self->run);
}

static void
offer_way_back (LessonPanel *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);
  gboolean is_on_path = shows_run_of_page (self) && snapshot_cursor (snapshot)->position == self->visit->position
                        && snapshot->edits->len == self->n_edits;

  if (is_on_path || !run_is_busy (self->run))
    gtk_widget_set_visible (self->way_back, !is_on_path);
}

static void
open_table (LessonPanel *self, const char *table)
{
  GActionGroup *actions = G_ACTION_GROUP (stage_get_actions (self->stage));

  if (self->table != NULL && g_strcmp0 (table, self->table) != 0)
    g_action_group_change_action_state (actions, self->table, g_variant_new_boolean (FALSE));
  if (table != NULL)
    g_action_group_change_action_state (actions, table, g_variant_new_boolean (TRUE));
  self->table = table;
}

static void
pin_rivals (LessonPanel *self, const GArray *rivals)
{
  View *view = stage_get_view (self->stage);

  for (size_t i = view->n_pinned; i-- > 0;)
    if (view->pinned[i]->name != NULL)
      view_unpin (view, i);
  for (guint i = 0; rivals != NULL && i < rivals->len; i++)
    {
      const Rival *rival = &g_array_index (rivals, Rival, i);
      g_autoptr (PinnedRun) pin = pinned_run_new (rival->snapshot, rival->name);

      if (!view_pin (view, pin))
        prompt_tell (self->run, "%s", _ ("No more runs can be pinned. Unpin one in Compare Runs first."));
    }
}

static void
point (LessonPanel *self, const Focus *focus, const GArray *rivals)
{
  View *view = stage_get_view (self->stage);

  view_set_focus (view, focus);
  view->asks = FALSE;
  pin_rivals (self, rivals);
  stage_view_changed (self->stage);
  open_table (self, focus->table);
  prompt_point_at (self->run, focus->part);
  if (focus->grain != 0)
    g_object_set (self->run, "grain", grain_name (focus->grain), NULL);
}

void
lesson_panel_tidy_up (LessonPanel *self)
{
  g_clear_pointer (&self->visit, shared_unref);
  point (self, &(Focus){ 0 }, NULL);
}

static void
arrive (LessonPanel *self)
{
  if (!shows_run_of_page (self))
    {
      prompt_point_at (self->run, NULL);
      return;
    }
  self->n_edits = run_get_snapshot (self->run)->edits->len;
  point (self, &self->lesson->pages[self->visit->index].focus, self->visit->rivals);
}

/* Larger than the controls' text, since a class reads it. An equation in a sentence stays on one line. */
static GtkWidget *
reading_label_new (const char *text, gboolean ties_equations)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autoptr (GString) tied = g_string_new (text);
  GtkWidget *label;

  if (ties_equations)
    g_string_replace (tied, " = ", "\u00a0=\u00a0", 0);
  label = wrapping_label_new (tied->str);
  pango_attr_list_insert (attributes, pango_attr_scale_new (READING_SCALE));
  gtk_label_set_attributes (GTK_LABEL (label), attributes);
  return label;
}

static GtkWidget *
paragraph_new (const Paragraph *paragraph)
{
  static const char *const classes[] = {
    [PARAGRAPH_TEXT] = "lesson-text",
    [PARAGRAPH_MATH] = "lesson-math",
    [PARAGRAPH_QUESTION] = "lesson-question",
    [PARAGRAPH_TASK] = "lesson-task",
  };
  GtkWidget *label = reading_label_new (paragraph->text, paragraph->kind != PARAGRAPH_MATH), *box, *heading;

  if (paragraph->kind == PARAGRAPH_TEXT || paragraph->kind == PARAGRAPH_MATH)
    {
      gtk_widget_add_css_class (label, classes[paragraph->kind]);
      return label;
    }
  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  heading = wrapping_label_new (paragraph->kind == PARAGRAPH_QUESTION ? _ ("Predict") : _ ("Try it"));
  gtk_widget_add_css_class (box, classes[paragraph->kind]);
  gtk_widget_add_css_class (heading, "heading");
  gtk_box_append (GTK_BOX (box), heading);
  gtk_box_append (GTK_BOX (box), label);
  return box;
}

static GtkWidget *
summary_new (const char *text)
{
  GtkWidget *label = wrapping_label_new (text);

  gtk_widget_add_css_class (label, "dim-label");
  return label;
}

static void
show_text (LessonPanel *self, size_t index)
{
  const Page *page = &self->lesson->pages[index];
  gboolean is_last = index + 1 == self->lesson->n_pages;
  g_autofree char *count = g_strdup_printf ("%zu / %zu", index + 1, self->lesson->n_pages);

  gtk_label_set_text (self->page_title, page->title);
  gtk_label_set_text (self->count, count);
  gtk_progress_bar_set_fraction (self->progress, (double) (index + 1) / self->lesson->n_pages);
  widget_remove_children (self->paragraphs);
  if (index == 0 && self->lesson->summary[0] != '\0')
    gtk_box_append (GTK_BOX (self->paragraphs), summary_new (self->lesson->summary));
  for (guint i = 0; i < page->paragraphs->len; i++)
    gtk_box_append (GTK_BOX (self->paragraphs), paragraph_new (&g_array_index (page->paragraphs, Paragraph, i)));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);

  gtk_widget_set_visible (self->way_back, FALSE);
  gtk_widget_set_sensitive (self->previous, index > 0);
  gtk_button_set_label (self->next, is_last ? _ ("End lesson") : page->asks ? _ ("Show the answer") : _ ("Next page"));
}

void
lesson_panel_show_page (LessonPanel *self, size_t index)
{
  shared_unref (self->visit);
  self->visit = shared_new (Visit, visit_clear);
  self->visit->lesson = shared_ref (self->lesson);
  self->visit->index = index;
  show_text (self, index);
}

void
lesson_panel_turn_to (LessonPanel *self, gssize index)
{
  if (index < 0 || (size_t) index >= self->lesson->n_pages)
    return;
  lesson_panel_show_page (self, index);
  run_load (self->run, LOSES_ALL, load_page, shared_ref (self->visit), SHARED_UNREF);
}

size_t
lesson_panel_get_page (LessonPanel *self)
{
  return self->visit != NULL ? self->visit->index : 0;
}

static void
go_back_a_page (LessonPanel *self)
{
  lesson_panel_turn_to (self, (gssize) lesson_panel_get_page (self) - 1);
}

static void
go_on (LessonPanel *self)
{
  size_t next = lesson_panel_get_page (self) + 1;

  if (next < self->lesson->n_pages)
    lesson_panel_turn_to (self, (gssize) next);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.lesson-close", NULL);
}

LessonPanel *
lesson_panel_new (Stage *stage, Lesson *lesson)
{
  LessonPanel *self = g_object_new (CHALKNET_TYPE_LESSON_PANEL, NULL);

  self->stage = stage;
  self->run = stage_get_run (stage);
  self->lesson = shared_ref (lesson);
  gtk_label_set_text (self->lesson_title, lesson->title);
  widget_name_controls (GTK_WIDGET (self));
  follow (self->previous, "clicked", go_back_a_page, self);
  follow (self->next, "clicked", go_on, self);
  follow (self->run, "setup-changed", arrive, self);
  follow (self->run, "changed", offer_way_back, self);
  follow (self->run, "refused", offer_way_back, self);
  follow (self->run, "notify::busy", offer_way_back, self);
  return self;
}

static void
lesson_panel_finalize (GObject *object)
{
  LessonPanel *self = CHALKNET_LESSON_PANEL (object);

  shared_unref (self->lesson);
  shared_unref (self->visit);
  G_OBJECT_CLASS (lesson_panel_parent_class)->finalize (object);
}

static void
lesson_panel_class_init (LessonPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lesson_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("lesson-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, lesson_title);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, page_title);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, count);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, progress);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, paragraphs);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, way_back);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, previous);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, next);
}

static void
lesson_panel_init (LessonPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
