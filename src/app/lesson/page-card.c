#include "app/lesson/page-card.h"

#include "app/widgets/widgets.h"

struct _PageCard
{
  GtkButton parent_instance;

  size_t index;

  GtkPicture *thumbnail;
  GtkLabel *words, *number, *title, *kind, *stops;
  GtkWidget *asks;
};

G_DEFINE_FINAL_TYPE (PageCard, page_card, GTK_TYPE_BUTTON)

void
page_card_show (PageCard *self, const Page *page, GdkTexture *thumbnail, gboolean is_present)
{
  const char *first = page->paragraphs->len > 0 ? g_array_index (page->paragraphs, Paragraph, 0).text : page->title;
  const char *kind = page->moment != NULL ? _ (page->moment->type->short_label) : _ ("Text only");
  g_autofree char *title = text_abridge (page->title[0] != '\0' ? page->title : _ ("Untitled"), MAX_SHOWN_NAME);
  g_autofree char *words = text_abridge (first, MAX_SHOWN_MESSAGE);
  g_autofree char *stops = g_strdup_printf ("+%u", page->steps->len);
  /* Translators: a page's number, its title and its algorithm. */
  g_autofree char *name = g_strdup_printf (_ ("Page %zu: %s, %s"), self->index + 1, title, kind);

  gtk_picture_set_paintable (self->thumbnail, GDK_PAINTABLE (thumbnail));
  gtk_picture_set_content_fit (self->thumbnail, page->is_text_alone ? GTK_CONTENT_FIT_CONTAIN : GTK_CONTENT_FIT_FILL);
  gtk_label_set_text (self->words, page->is_text_alone && thumbnail == NULL ? words : "");
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->kind, kind);
  gtk_label_set_text (self->stops, stops);
  gtk_widget_set_visible (GTK_WIDGET (self->stops), page->steps->len > 0);
  gtk_widget_set_visible (self->asks, page->asks);
  widget_set_css_class (GTK_WIDGET (self->title), "dim-label", page->title[0] == '\0');
  widget_set_css_class (GTK_WIDGET (self), "present", is_present);
  widget_set_accessible_name (GTK_WIDGET (self), name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
}

size_t
page_card_get_index (PageCard *self)
{
  return self->index;
}

PageCard *
page_card_new (size_t index)
{
  PageCard *self = g_object_new (CHALKNET_TYPE_PAGE_CARD, NULL);
  g_autofree char *number = g_strdup_printf ("%zu", index + 1);

  self->index = index;
  gtk_label_set_text (self->number, number);
  return self;
}

static void
page_card_class_init (PageCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("page-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, PageCard, thumbnail);
  gtk_widget_class_bind_template_child (widget_class, PageCard, words);
  gtk_widget_class_bind_template_child (widget_class, PageCard, number);
  gtk_widget_class_bind_template_child (widget_class, PageCard, title);
  gtk_widget_class_bind_template_child (widget_class, PageCard, kind);
  gtk_widget_class_bind_template_child (widget_class, PageCard, stops);
  gtk_widget_class_bind_template_child (widget_class, PageCard, asks);
}

static void
page_card_init (PageCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
