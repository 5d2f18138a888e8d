#include "app/lesson/page-editor.h"

#include "app/widgets/widgets.h"
#include "explain/explanation.h"

struct _PageEditor
{
  AdwBin parent_instance;

  Composer *composer;
  LessonPlayer *player;
  Lesson *shown; /* with `index`, what the fields hold */
  size_t index;
  gboolean is_changing;
  Moment *described; /* that `status` is of */
  char *status;

  GtkLabel *heading, *shows, *relation, *checks;
  GtkMenuButton *menu;
  GtkEditable *title;
  GtkTextBuffer *text, *question;
  GtkWidget *form, *hint, *checks_row, *remove_picture;
};

G_DEFINE_FINAL_TYPE (PageEditor, page_editor, ADW_TYPE_BIN)

/* A line is a paragraph. One that was a formula or a task in a copied lesson bears that as a tag, and stays one. */
static ParagraphKind
kind_of_line (GtkTextBuffer *buffer, const GtkTextIter *start, const GtkTextIter *end, ParagraphKind otherwise)
{
  for (ParagraphKind kind = 0; kind < N_PARAGRAPH_KINDS; kind++)
    {
      GtkTextTag *tag = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), paragraph_kind_name (kind));
      GtkTextIter place = *start;

      if (tag != NULL
          && (gtk_text_iter_has_tag (start, tag)
              || (gtk_text_iter_forward_to_tag_toggle (&place, tag) && gtk_text_iter_compare (&place, end) < 0)))
        return kind;
    }
  return otherwise;
}

static void
read_lines (GtkTextBuffer *buffer, Page *page, ParagraphKind kind)
{
  GtkTextIter start, end;

  for (int line = 0; gtk_text_buffer_get_iter_at_line (buffer, &start, line); line++)
    {
      end = start;
      if (!gtk_text_iter_ends_line (&end))
        gtk_text_iter_forward_to_line_end (&end);

      g_autofree char *text = gtk_text_iter_get_text (&start, &end);
      page_add_paragraph (page, kind_of_line (buffer, &start, &end, kind), text);
    }
}

static void
typed (PageEditor *self, gpointer field)
{
  if (self->is_changing || !composer_is_open (self->composer) || lesson_player_get_page (self->player) == NULL)
    return;

  Lesson *next = composer_copy (self->composer);
  Page *page = &next->pages[self->index];
  page_set_title (page, gtk_editable_get_text (self->title));
  page_remove_paragraphs (page);
  read_lines (self->text, page, PARAGRAPH_TEXT);
  read_lines (self->question, page, PARAGRAPH_QUESTION);
  shared_unref (self->shown);
  self->shown = shared_ref (next);
  composer_change (self->composer, next, self->index, field);
}

static void
fill_lines (GtkTextBuffer *buffer, const Page *page, gboolean takes_questions)
{
  GtkTextIter end;

  gtk_text_buffer_begin_irreversible_action (buffer);
  gtk_text_buffer_set_text (buffer, "", 0);
  gtk_text_buffer_get_end_iter (buffer, &end);
  for (guint i = 0; i < page->paragraphs->len; i++)
    {
      const Paragraph *paragraph = &g_array_index (page->paragraphs, Paragraph, i);
      const char *name = paragraph_kind_name (paragraph->kind);

      if ((paragraph->kind == PARAGRAPH_QUESTION) != takes_questions)
        continue;
      if (!gtk_text_iter_is_start (&end))
        gtk_text_buffer_insert (buffer, &end, "\n", 1);
      gtk_text_buffer_insert_with_tags (buffer, &end, paragraph->text, -1,
                                        gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), name), NULL);
    }
  gtk_text_buffer_end_irreversible_action (buffer);
}

/* Whoever rewrites a question must see which answer it still takes. */
static void
list_checks (PageEditor *self, const Page *page)
{
  g_autoptr (GString) text = g_string_new (_ ("The app checks:"));

  for (guint i = 0; i < page->checks->len; i++)
    {
      const PageCheck *check = &g_array_index (page->checks, PageCheck, i);

      if (check->kind == CHECK_GOAL)
        g_string_append_printf (text, "\n%s", check->text);
      else
        g_string_append_printf (text, "\n%s = %s", settings_get (check->attributes, "name"),
                                settings_get (check->attributes, "is"));
    }
  gtk_label_set_text (self->checks, text->str);
  gtk_widget_set_visible (self->checks_row, page->checks->len > 0);
}

static void
fill (PageEditor *self, const Page *page)
{
  self->is_changing = TRUE;
  gtk_editable_set_text (self->title, page->title);
  fill_lines (self->text, page, FALSE);
  fill_lines (self->question, page, TRUE);
  list_checks (self, page);
  self->is_changing = FALSE;
}

/* A page's step has its words only once the stage has been there. */
static void
note_status (PageEditor *self, const Page *page, const Snapshot *snapshot)
{
  if (self->described != page->moment)
    g_clear_pointer (&self->status, g_free);
  shared_unref (self->described);
  self->described = shared_ref (page->moment);
  if (self->status == NULL && lesson_player_shows_run (self->player) && !snapshot->is_stand_in
      && place_compare (place_of (snapshot), page->moment->place) == 0)
    self->status = explain_status (snapshot);
}

static char *
describe_page (PageEditor *self, const Page *page)
{
  GString *text = g_string_new (NULL);
  guint n = page->steps->len;

  if (page->moment == NULL)
    return g_string_free (g_string_append (text, _ ("This page is text alone.")), FALSE);

  g_autofree char *data = text_abridge (page->moment->data_name, MAX_SHOWN_NAME);
  /* Translators: an algorithm, and the name of the data. */
  g_string_printf (text, _ ("This page shows %s on %s."), _ (page->moment->type->label), data);
  if (self->status != NULL)
    g_string_append_printf (text, "\n%s", self->status);
  if (n > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("It runs on for %u click.", "It runs on for %u clicks.", n), n);
  return g_string_free (text, FALSE);
}

static const char *
describe_stage (PageEditor *self, const Page *page, const Snapshot *snapshot)
{
  if (page->moment == NULL || lesson_player_is_on_path (self->player))
    return "";
  if (!lesson_player_shows_run (self->player))
    return _ ("The stage shows another run.");

  int order = place_compare (place_of (snapshot), page->moment->place);
  if (order == 0)
    return _ ("The stage has changed since.");
  return order > 0 ? _ ("The stage is further on.") : _ ("The stage is at an earlier step.");
}

static void
describe (PageEditor *self)
{
  const Page *page = lesson_player_get_page (self->player);
  const Snapshot *snapshot = run_get_snapshot (lesson_player_get_run (self->player));

  if (page == NULL || !composer_is_open (self->composer))
    return;
  note_status (self, page, snapshot);

  g_autofree char *shows = describe_page (self, page);
  const char *relation = describe_stage (self, page, snapshot);
  gtk_label_set_text (self->shows, shows);
  gtk_label_set_text (self->relation, relation);
  gtk_widget_set_visible (GTK_WIDGET (self->relation), *relation != '\0');
}

static void
refresh (PageEditor *self)
{
  Lesson *lecture = lesson_player_get_lesson (self->player);
  const Page *page = lesson_player_get_page (self->player);
  size_t index = lesson_player_get_index (self->player);

  if (lecture == NULL || !composer_is_open (self->composer))
    return;

  g_autofree char *heading = g_strdup_printf (_ ("Page %zu of %zu"), index + 1, lecture->n_pages);
  gtk_label_set_text (self->heading, page != NULL ? heading : _ ("No pages yet"));
  gtk_widget_set_visible (self->form, page != NULL);
  gtk_widget_set_visible (self->hint, page == NULL);
  if (page != NULL && (lecture != self->shown || index != self->index))
    fill (self, page);
  shared_unref (self->shown);
  self->shown = shared_ref (lecture);
  self->index = index;
  gtk_widget_set_visible (self->remove_picture, page != NULL && page->picture != NULL);
  describe (self);
}

PageEditor *
page_editor_new (Composer *composer)
{
  PageEditor *self = g_object_new (CHALKNET_TYPE_PAGE_EDITOR, NULL);

  self->composer = g_object_ref (composer);
  self->player = composer_get_player (composer);
  gtk_text_buffer_create_tag (self->text, paragraph_kind_name (PARAGRAPH_MATH), "left-margin", 24, NULL);
  gtk_text_buffer_create_tag (self->text, paragraph_kind_name (PARAGRAPH_TASK), "style", PANGO_STYLE_ITALIC, NULL);
  menu_button_fill_when_opened (self->menu, "page-menu");
  follow (self->title, "changed", typed, self);
  follow (self->text, "changed", typed, self);
  follow (self->question, "changed", typed, self);
  follow (composer, "changed", refresh, self);
  follow (self->player, "changed", refresh, self);
  follow (lesson_player_get_run (self->player), "changed", describe, self);
  refresh (self);
  return self;
}

static void
page_editor_finalize (GObject *object)
{
  PageEditor *self = CHALKNET_PAGE_EDITOR (object);

  g_object_unref (self->composer);
  shared_unref (self->shown);
  shared_unref (self->described);
  g_free (self->status);
  G_OBJECT_CLASS (page_editor_parent_class)->finalize (object);
}

static void
page_editor_class_init (PageEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = page_editor_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("page-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, PageEditor, heading);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, shows);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, relation);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, menu);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, title);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, text);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, question);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, form);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, hint);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, checks);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, checks_row);
  gtk_widget_class_bind_template_child (widget_class, PageEditor, remove_picture);
}

static void
page_editor_init (PageEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
