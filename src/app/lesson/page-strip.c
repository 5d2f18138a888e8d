#include "app/lesson/page-strip.h"

#include "app/lesson/page-actions.h"
#include "app/lesson/page-card.h"
#include "app/lesson/page-picture.h"
#include "app/widgets/widgets.h"

struct _PageStrip
{
  AdwBin parent_instance;

  Composer *composer;
  LessonPlayer *player;
  Stage *stage;
  GPtrArray *cards;       /* PageCard, which `row` owns */
  GHashTable *thumbnails; /* from a Moment or an Illustration to its GdkTexture, or to NULL if it has none */
  const Theme *theme;     /* that they are in */
  gboolean is_drawing, is_typing;
  guint scroller_tick;
  size_t dragged, drop_place; /* the same unless a card is being dragged elsewhere */

  GtkEditable *title;
  GtkLabel *count;
  GtkScrolledWindow *scroller;
  GtkWidget *row, *save, *present, *share;
  GtkPopoverMenu *menu;
};

G_DEFINE_FINAL_TYPE (PageStrip, page_strip, ADW_TYPE_BIN)

static void refresh (PageStrip *self);

/* ---- Thumbnails, which are drawn one at a time ---- */

typedef struct
{
  PageStrip *strip;
  Moment *moment;
  Illustration *picture; /* in its place, for a page of text alone */
  const Theme *theme;
  GdkTexture *texture;
} Thumbnail;

static gpointer
subject_of (const Page *page)
{
  return page->moment != NULL ? (gpointer) page->moment : page->picture;
}

static void
thumbnail_free (Thumbnail *self)
{
  g_object_unref (self->strip);
  shared_unref (self->moment);
  shared_unref (self->picture);
  g_clear_object (&self->texture);
  g_free (self);
}

static gboolean
draw_thumbnail (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Thumbnail *self = data;

  self->texture = self->moment != NULL ? page_picture_of_moment (self->moment, self->theme, progress)
                                       : gdk_texture_new_from_bytes (self->picture->png, NULL);
  return TRUE;
}

static void
thumbnail_drawn (Run *run, gpointer data, const GError *error)
{
  Thumbnail *done = data;
  PageStrip *self = done->strip;

  self->is_drawing = FALSE;
  if (done->theme == self->theme)
    g_hash_table_insert (self->thumbnails, shared_ref ((gpointer) done->moment ?: done->picture),
                         g_steal_pointer (&done->texture));
  refresh (self);
}

static GdkTexture *
find_thumbnail (PageStrip *self, const Page *page)
{
  gpointer texture = NULL;

  if (subject_of (page) == NULL || g_hash_table_lookup_extended (self->thumbnails, subject_of (page), NULL, &texture)
      || self->is_drawing)
    return texture;

  Thumbnail wanted = { g_object_ref (self), shared_ref (page->moment), shared_ref (page->picture), self->theme };
  self->is_drawing = TRUE;
  job_start (stage_get_run (self->stage), NULL, draw_thumbnail, thumbnail_drawn, g_memdup2 (&wanted, sizeof wanted),
             (GDestroyNotify) thumbnail_free);
  return NULL;
}

static gboolean
is_unused (gpointer subject, gpointer texture, gpointer data)
{
  const Lesson *lecture = data;

  for (size_t i = 0; i < lecture->n_pages; i++)
    if (subject_of (&lecture->pages[i]) == subject)
      return FALSE;
  return TRUE;
}

static void
drop_texture (gpointer texture)
{
  if (texture != NULL)
    g_object_unref (texture);
}

static void
follow_theme (PageStrip *self)
{
  if (self->theme == stage_get_view (self->stage)->theme)
    return;
  self->theme = stage_get_view (self->stage)->theme;
  g_hash_table_remove_all (self->thumbnails);
  refresh (self);
}

/* ---- Cards ---- */

static void
choose_card (PageStrip *self, PageCard *card)
{
  lesson_player_turn_to (self->player, (gssize) page_card_get_index (card));
}

static void
match_cards (PageStrip *self, size_t n_pages)
{
  gboolean had_focus = gtk_widget_get_focus_child (self->row) != NULL;

  while (self->cards->len < n_pages)
    {
      PageCard *card = page_card_new (self->cards->len);

      g_ptr_array_add (self->cards, card);
      gtk_box_append (GTK_BOX (self->row), GTK_WIDGET (card));
      follow (card, "clicked", choose_card, self);
    }
  /* With no card left the focus stays in the strip, where Undo brings the page back. */
  if (had_focus)
    gtk_widget_grab_focus (n_pages > 0 ? self->cards->pdata[lesson_player_get_index (self->player)] : self->save);
  while (self->cards->len > n_pages)
    gtk_box_remove (GTK_BOX (self->row), g_ptr_array_steal_index (self->cards, self->cards->len - 1));
}

static void
show_summary (PageStrip *self, const Lesson *lecture)
{
  size_t n = lecture->n_pages;
  /* Until the lecture has a title of its own, the placeholder shows the one that it goes by. */
  const char *title = g_str_equal (lecture->title, _ ("My lecture")) ? "" : lecture->title;
  gboolean is_unsaved = composer_is_unsaved (self->composer);
  g_autofree char *count = g_strdup_printf (is_unsaved ? ngettext ("%zu page · not saved", "%zu pages · not saved", n)
                                                       : ngettext ("%zu page", "%zu pages", n),
                                            n);

  gtk_label_set_text (self->count, count);
  gtk_widget_set_sensitive (self->present, n > 0);
  gtk_widget_set_sensitive (self->share, n > 0);

  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->title)));
  if (self->is_typing || g_str_equal (typed, title))
    return;
  self->is_typing = TRUE;
  gtk_editable_set_text (self->title, title);
  self->is_typing = FALSE;
}

static void
refresh (PageStrip *self)
{
  Lesson *lecture = lesson_player_get_lesson (self->player);

  if (!composer_is_open (self->composer) || lecture == NULL)
    {
      g_hash_table_remove_all (self->thumbnails);
      return;
    }
  g_hash_table_foreach_remove (self->thumbnails, is_unused, lecture);
  match_cards (self, lecture->n_pages);
  for (size_t i = 0; i < lecture->n_pages; i++)
    page_card_show (self->cards->pdata[i], &lecture->pages[i], find_thumbnail (self, &lecture->pages[i]),
                    i == lesson_player_get_index (self->player));
  show_summary (self, lecture);
}

static void
scroll_to (PageStrip *self, size_t index)
{
  GtkAdjustment *across = gtk_scrolled_window_get_hadjustment (self->scroller);
  double pitch = (double) gtk_widget_get_width (self->row) / self->cards->len, start = pitch * (double) index;

  gtk_adjustment_clamp_page (across, start - pitch / 4, start + pitch * 5 / 4);
}

/* A new card has no place before the next layout. */
static gboolean
scroll_when_laid_out (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  PageStrip *self = CHALKNET_PAGE_STRIP (widget);

  if (self->cards->len > 0 && gtk_widget_get_width (self->cards->pdata[self->cards->len - 1]) == 0)
    return G_SOURCE_CONTINUE;
  if (self->cards->len > 0)
    scroll_to (self, lesson_player_get_index (self->player));
  self->scroller_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
show_present_card (PageStrip *self)
{
  if (self->scroller_tick == 0)
    self->scroller_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_when_laid_out, NULL, NULL);
}

static void
retitle (PageStrip *self)
{
  g_autofree char *title = g_strstrip (g_strdup (gtk_editable_get_text (self->title)));

  if (self->is_typing || !composer_is_open (self->composer))
    return;

  Lesson *next = composer_copy (self->composer);
  g_free (next->title);
  next->title = g_strdup (*title != '\0' ? title : _ ("My lecture"));
  self->is_typing = TRUE;
  composer_change (self->composer, next, lesson_player_get_index (self->player), self->title);
  self->is_typing = FALSE;
}

/* ---- Pointer and keys ---- */

/* @x is across the scroller, which does not move as the row does. There is a card. */
static size_t
index_at (PageStrip *self, double x)
{
  double left = gtk_adjustment_get_value (gtk_scrolled_window_get_hadjustment (self->scroller));
  double index = (left + x) * self->cards->len / MAX (gtk_widget_get_width (self->row), 1);

  return (size_t) CLAMP (index, 0, self->cards->len - 1);
}

static void
show_drop_place (PageStrip *self, size_t dragged, size_t place)
{
  self->dragged = dragged;
  self->drop_place = place;
  for (size_t i = 0; i < self->cards->len; i++)
    {
      widget_set_css_class (self->cards->pdata[i], "dragged", i == dragged && place != dragged);
      widget_set_css_class (self->cards->pdata[i], "drop-before", i == place && place < dragged);
      widget_set_css_class (self->cards->pdata[i], "drop-after", i == place && place > dragged);
    }
}

static void
begin_drag (PageStrip *self, double x, double y, GtkGesture *drag)
{
  GtkWidget *pressed = gtk_widget_pick (GTK_WIDGET (self->scroller), x, y, GTK_PICK_DEFAULT);

  if (pressed != NULL && gtk_widget_get_ancestor (pressed, CHALKNET_TYPE_PAGE_CARD) != NULL)
    show_drop_place (self, index_at (self, x), index_at (self, x));
  else
    gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_DENIED);
}

static void
drag_on (PageStrip *self, double dx, double dy, GtkGesture *drag)
{
  double x;

  if (self->cards->len == 0 || !gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (drag), &x, NULL))
    return;
  show_drop_place (self, self->dragged, index_at (self, x + dx));
  if (self->drop_place == self->dragged)
    return;
  gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_CLAIMED);
  scroll_to (self, self->drop_place);
}

static void
drop (PageStrip *self)
{
  size_t from = self->dragged, to = self->drop_place;

  show_drop_place (self, 0, 0);
  if (composer_is_open (self->composer))
    composer_move_page (self->composer, from, to);
}

static void
pop_up_menu (PageStrip *self, size_t index)
{
  graphene_rect_t card;

  if (index != lesson_player_get_index (self->player))
    lesson_player_turn_to (self->player, (gssize) index);
  if (!gtk_widget_compute_bounds (self->cards->pdata[index], gtk_widget_get_parent (GTK_WIDGET (self->menu)), &card))
    return;
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu),
                               &(GdkRectangle){ (int) card.origin.x, (int) card.origin.y, (int) card.size.width, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
ask_for_menu (PageStrip *self, int n_presses, double x, double y)
{
  if (self->cards->len > 0)
    pop_up_menu (self, index_at (self, x));
}

static gboolean
key_pressed (PageStrip *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int direction = key == GDK_KEY_Right ? 1 : key == GDK_KEY_Left ? -1 : 0;
  gboolean is_shifted = (modifiers & GDK_SHIFT_MASK) != 0;

  if (self->cards->len == 0)
    return FALSE;
  if (direction != 0)
    gtk_widget_activate_action (widget, is_shifted ? "win.page-move" : "win.lesson-turn", "i", direction);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    lesson_player_turn_to (self->player, key == GDK_KEY_Home ? 0 : self->cards->len - 1);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_Insert)
    gtk_widget_activate_action (widget, key == GDK_KEY_Delete ? "win.page-delete" : "win.page-duplicate", NULL);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && is_shifted))
    pop_up_menu (self, lesson_player_get_index (self->player));
  else
    return FALSE;
  return TRUE;
}

static gpointer
add_controller (gpointer widget, gpointer controller)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (widget, controller);
  return controller;
}

PageStrip *
page_strip_new (Composer *composer, Stage *stage)
{
  PageStrip *self = g_object_new (CHALKNET_TYPE_PAGE_STRIP, NULL);
  GtkGesture *drag = add_controller (self->scroller, gtk_gesture_drag_new ());
  GtkGestureSingle *click = add_controller (self->scroller, gtk_gesture_click_new ());

  self->composer = g_object_ref (composer);
  self->player = composer_get_player (composer);
  self->stage = stage;
  self->theme = stage_get_view (stage)->theme;
  gtk_popover_menu_set_menu_model (self->menu, G_MENU_MODEL (application_menu ("page-menu")));
  gtk_gesture_single_set_button (click, GDK_BUTTON_SECONDARY);
  follow (click, "pressed", ask_for_menu, self);
  follow (drag, "drag-begin", begin_drag, self);
  follow (drag, "drag-update", drag_on, self);
  follow (drag, "drag-end", drop, self);
  follow (add_controller (self->row, gtk_event_controller_key_new ()), "key-pressed", key_pressed, self);
  follow (self->title, "changed", retitle, self);
  follow (composer, "changed", refresh, self);
  follow (self->player, "changed", refresh, self);
  follow (self->player, "turned", show_present_card, self);
  follow (stage, "view-changed", follow_theme, self);
  widget_name_controls (GTK_WIDGET (self));
  refresh (self);
  show_present_card (self);
  return self;
}

static void
pass_on (GtkWidget *self, const char *name, GVariant *parameter)
{
  g_autofree char *action = g_strconcat ("win.lecture-", strchr (name, '.') + 1, NULL);

  gtk_widget_activate_action (self, action, NULL);
}

static void
page_strip_finalize (GObject *object)
{
  PageStrip *self = CHALKNET_PAGE_STRIP (object);

  g_object_unref (self->composer);
  g_ptr_array_unref (self->cards);
  g_hash_table_unref (self->thumbnails);
  G_OBJECT_CLASS (page_strip_parent_class)->finalize (object);
}

static void
page_strip_class_init (PageStripClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = page_strip_finalize;
  gtk_widget_class_install_action (widget_class, "own.undo", NULL, pass_on);
  gtk_widget_class_install_action (widget_class, "own.redo", NULL, pass_on);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("page-strip.ui"));
  gtk_widget_class_bind_template_child (widget_class, PageStrip, title);
  gtk_widget_class_bind_template_child (widget_class, PageStrip, count);
  gtk_widget_class_bind_template_child (widget_class, PageStrip, scroller);
  gtk_widget_class_bind_template_child (widget_class, PageStrip, row);
  gtk_widget_class_bind_template_child (widget_class, PageStrip, save);
  gtk_widget_class_bind_template_child (widget_class, PageStrip, present);
  gtk_widget_class_bind_template_child (widget_class, PageStrip, share);
  gtk_widget_class_bind_template_child (widget_class, PageStrip, menu);
}

static void
page_strip_init (PageStrip *self)
{
  self->cards = g_ptr_array_new ();
  self->thumbnails = g_hash_table_new_full (NULL, NULL, SHARED_UNREF, drop_texture);
  gtk_widget_init_template (GTK_WIDGET (self));
}
