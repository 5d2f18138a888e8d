#include "app/lesson/lesson-panel.h"

#include "app/lesson/lesson-checks.h"
#include "app/widgets/widgets.h"
#include "teach/lecture.h"

#define READING_SCALE 1.15

struct _LessonPanel
{
  AdwBin parent_instance;

  LessonPlayer *player;
  gboolean is_wide;
  Lesson *shown; /* with `index`, whose text it has */
  size_t index;
  const Illustration *decoded; /* of `shown` */

  GtkLabel *lesson_title, *page_title, *count;
  GtkProgressBar *progress;
  GtkScrolledWindow *scroller;
  GtkPicture *picture;
  GtkWidget *head, *foot, *content, *paragraphs, *way_back, *previous, *edit;
  GtkButton *next;
};

G_DEFINE_FINAL_TYPE (LessonPanel, lesson_panel, ADW_TYPE_BIN)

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
show_picture (LessonPanel *self, const Illustration *picture)
{
  if (picture == self->decoded)
    return;

  g_autoptr (GdkTexture) texture = picture != NULL ? gdk_texture_new_from_bytes (picture->png, NULL) : NULL;
  self->decoded = picture;
  gtk_picture_set_paintable (self->picture, GDK_PAINTABLE (texture));
  gtk_picture_set_alternative_text (self->picture, picture != NULL ? picture->description : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->picture), texture != NULL);
}

static void
show_text (LessonPanel *self, Lesson *lesson, size_t index)
{
  const Page *page = &lesson->pages[index];
  g_autofree char *count = g_strdup_printf ("%zu / %zu", index + 1, lesson->n_pages);

  gtk_label_set_text (self->lesson_title, lesson->title);
  gtk_label_set_text (self->page_title, page->title);
  gtk_widget_set_visible (GTK_WIDGET (self->page_title), page->title[0] != '\0');
  gtk_label_set_text (self->count, count);
  gtk_widget_set_tooltip_text (self->edit, lesson_is_lecture (lesson) ? _ ("Edit the lecture") : _ ("Edit a copy"));
  widget_name_controls (self->edit);
  widget_remove_children (self->paragraphs);
  if (index == 0 && lesson->summary[0] != '\0')
    gtk_box_append (GTK_BOX (self->paragraphs), summary_new (lesson->summary));
  for (guint i = 0; i < page->paragraphs->len; i++)
    gtk_box_append (GTK_BOX (self->paragraphs), paragraph_new (&g_array_index (page->paragraphs, Paragraph, i)));
  lesson_checks_add (self->paragraphs, lesson_player_get_run (self->player), page);
  show_picture (self, page->picture);
  gtk_widget_set_valign (self->content, self->is_wide && page->picture == NULL ? GTK_ALIGN_CENTER : GTK_ALIGN_FILL);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);

  shared_unref (self->shown);
  self->shown = shared_ref (lesson);
  self->index = index;
}

static gboolean
is_at_end (LessonPanel *self)
{
  return self->index + 1 == self->shown->n_pages
         && lesson_player_get_step (self->player) == self->shown->pages[self->index].steps->len;
}

static void
refresh (LessonPanel *self)
{
  Lesson *lesson = lesson_player_get_lesson (self->player);
  const Page *page = lesson_player_get_page (self->player);
  size_t index = lesson_player_get_index (self->player), step = lesson_player_get_step (self->player);

  if (page == NULL || (self->is_wide && !page->is_text_alone))
    return;
  if (lesson != self->shown || index != self->index)
    show_text (self, lesson, index);

  double done = (double) index + (double) (step + 1) / (page->steps->len + 1);
  gtk_progress_bar_set_fraction (self->progress, done / (double) lesson->n_pages);
  gtk_widget_set_visible (self->way_back, !lesson_player_is_on_path (self->player));
  gtk_widget_set_sensitive (self->previous, index > 0 || step > 0);
  gtk_button_set_label (self->next, is_at_end (self)          ? _ ("End lesson")
                                    : page->asks && step == 0 ? _ ("Show the answer")
                                    : step < page->steps->len ? _ ("Next step")
                                                              : _ ("Next page"));
}

static void
go_back (LessonPanel *self)
{
  lesson_player_walk (self->player, FALSE);
}

static void
go_on (LessonPanel *self)
{
  if (is_at_end (self))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.lesson-close", NULL);
  else
    lesson_player_walk (self->player, TRUE);
}

void
lesson_panel_set_presenting (LessonPanel *self, gboolean is_presenting)
{
  gtk_widget_set_visible (self->edit, !is_presenting);
}

void
lesson_panel_set_preview (LessonPanel *self, gboolean is_preview)
{
  gtk_widget_set_visible (self->head, !is_preview);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), !is_preview);
  gtk_widget_set_visible (self->foot, !is_preview);
}

LessonPanel *
lesson_panel_new (LessonPlayer *player, gboolean is_wide)
{
  LessonPanel *self = g_object_new (CHALKNET_TYPE_LESSON_PANEL, NULL);

  self->player = g_object_ref (player);
  self->is_wide = is_wide;
  widget_set_css_class (GTK_WIDGET (self), "wide", is_wide);
  gtk_widget_set_halign (self->foot, is_wide ? GTK_ALIGN_START : GTK_ALIGN_FILL);
  gtk_widget_set_vexpand (GTK_WIDGET (self->picture), is_wide);
  widget_name_controls (GTK_WIDGET (self));
  follow (self->previous, "clicked", go_back, self);
  follow (self->next, "clicked", go_on, self);
  follow (player, "changed", refresh, self);
  refresh (self);
  return self;
}

static void
lesson_panel_finalize (GObject *object)
{
  LessonPanel *self = CHALKNET_LESSON_PANEL (object);

  g_object_unref (self->player);
  shared_unref (self->shown);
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
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, picture);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, head);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, foot);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, content);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, paragraphs);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, edit);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, way_back);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, previous);
  gtk_widget_class_bind_template_child (widget_class, LessonPanel, next);
}

static void
lesson_panel_init (LessonPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
