#include "app/practice/practice-board.h"

#include "app/widgets/widgets.h"
#include "teach/exercise/practice-picture.h"

#define LONGEST_ANSWER 24
#define TEXT_SHARE 0.58 /* of a blank's height */

struct _PracticeBoard
{
  AdwBin parent_instance;

  Practice *practice;
  View *view;
  Scene *scene;
  GArray *blanks;
  gboolean is_filling; /* the entry's text is being set, not typed */

  GtkScrolledWindow *scroller;
  GtkWidget *overlay, *picture, *entry;
};

G_DEFINE_FINAL_TYPE (PracticeBoard, practice_board, ADW_TYPE_BIN)

static guint typed_signal;

static const Blank *
find_current (PracticeBoard *self)
{
  for (guint i = 0; i < self->blanks->len; i++)
    if (g_array_index (self->blanks, Blank, i).question == self->practice->current)
      return &g_array_index (self->blanks, Blank, i);
  return NULL;
}

static void
rebuild (PracticeBoard *self, int width, int height)
{
  if (self->practice == NULL)
    return;
  shared_unref (self->scene);
  g_array_set_size (self->blanks, 0);
  self->scene = practice_picture_build (self->practice, self->view, width, height, self->blanks);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->picture), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  scene_description (self->scene), -1);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PracticeBoard *self = data;

  if (self->scene != NULL)
    scene_draw (self->scene, cr);
}

static gboolean
place_entry (PracticeBoard *self, GtkWidget *entry, GdkRectangle *place)
{
  const Blank *blank = find_current (self);
  GtkRequisition least;

  if (blank == NULL)
    return FALSE;
  gtk_widget_get_preferred_size (entry, &least, NULL);

  Box box =
      box_around (box_centre (blank->box), MAX (blank->box.width, least.width), MAX (blank->box.height, least.height));
  *place = (GdkRectangle){ (int) round (box.x), (int) round (box.y), (int) ceil (box.width), (int) ceil (box.height) };
  return TRUE;
}

static void
clicked (PracticeBoard *self, int n_presses, double x, double y)
{
  const Blank *hit = NULL;

  /* A neuron that is offered as an option wins over the numbers in it. */
  for (guint i = 0; i < self->blanks->len; i++)
    if (box_has_point (g_array_index (self->blanks, Blank, i).box, (Point){ x, y }) && (hit == NULL || hit->option < 0))
      hit = &g_array_index (self->blanks, Blank, i);
  if (hit != NULL && hit->option >= 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.practice-choose", "u", (guint) hit->option);
  else if (hit != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.practice-open", "u", hit->question);
}

static void
typed (PracticeBoard *self)
{
  if (self->is_filling)
    return;
  practice_draft (self->practice, self->practice->current, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  gtk_widget_remove_css_class (self->entry, "error");
  g_signal_emit (self, typed_signal, 0);
}

static void
entered (PracticeBoard *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.practice-check", NULL);
}

/* The entry's figures are as large as the picture's. */
static void
size_entry (PracticeBoard *self)
{
  const Blank *blank = find_current (self);
  g_autoptr (PangoAttrList) size = pango_attr_list_new ();

  if (blank != NULL)
    pango_attr_list_insert (size,
                            pango_attr_size_new_absolute (pango_units_from_double (TEXT_SHARE * blank->box.height)));
  gtk_entry_set_attributes (GTK_ENTRY (self->entry), size);
}

static void
show_entry (PracticeBoard *self)
{
  const Practice *practice = self->practice;
  const char *draft = practice->answers[practice->current] ?: "";
  gboolean is_typed = practice_is_asking (practice) && practice_question (practice)->n_options == 0;

  self->is_filling = TRUE;
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->entry)), draft))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), draft);
  self->is_filling = FALSE;
  widget_set_accessible_name (self->entry, practice_question (practice)->title);
  widget_set_css_class (self->entry, "error", practice->standings[practice->current] == STANDING_MISSED);
  gtk_widget_set_visible (self->entry, is_typed);
}

void
practice_board_show (PracticeBoard *self, Practice *practice, const View *view)
{
  double width, height;

  shared_ref (practice);
  shared_unref (self->practice);
  self->practice = practice;
  g_clear_pointer (&self->view, view_free);
  self->view = view_copy (view);
  self->view->device_scale = self->view->corner_width = 0;
  practice_picture_measure (practice, view, &width, &height);
  gtk_widget_set_size_request (self->picture, (int) width, (int) height);
  rebuild (self, MAX (gtk_widget_get_width (self->picture), (int) width),
           MAX (gtk_widget_get_height (self->picture), (int) height));
  show_entry (self);
  size_entry (self);
  gtk_widget_queue_allocate (self->overlay);
  gtk_widget_queue_draw (self->picture);
}

gboolean
practice_board_take_focus (PracticeBoard *self)
{
  const Blank *blank = find_current (self);

  if (blank != NULL && gtk_widget_get_width (self->picture) > 0)
    {
      Box box = box_inset (blank->box, -blank->box.height);

      gtk_adjustment_clamp_page (gtk_scrolled_window_get_hadjustment (self->scroller), box.x, box_right (box));
      gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller), box.y, box_bottom (box));
    }
  return gtk_widget_get_visible (self->entry) && gtk_widget_grab_focus (self->entry);
}

static void
practice_board_finalize (GObject *object)
{
  PracticeBoard *self = CHALKNET_PRACTICE_BOARD (object);

  shared_unref (self->practice);
  shared_unref (self->scene);
  g_clear_pointer (&self->view, view_free);
  g_array_unref (self->blanks);
  G_OBJECT_CLASS (practice_board_parent_class)->finalize (object);
}

static void
practice_board_class_init (PracticeBoardClass *class)
{
  G_OBJECT_CLASS (class)->finalize = practice_board_finalize;
  typed_signal =
      g_signal_new ("typed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
practice_board_init (PracticeBoard *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->blanks = g_array_new (FALSE, FALSE, sizeof (Blank));
  self->picture = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  self->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 1, "max-length", LONGEST_ANSWER, "xalign", 0.5, "name",
                              "practice-answer", NULL);
  self->overlay = g_object_new (GTK_TYPE_OVERLAY, "child", self->picture, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->overlay, "overlay-scrolling", FALSE, NULL);
  /* GTK would scroll to where the entry was before it moved. */
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_scrolled_window_get_child (self->scroller)), FALSE);
  gtk_overlay_add_overlay (GTK_OVERLAY (self->overlay), self->entry);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
  widget_set_accessible_name (self->picture, _ ("Network"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->picture), draw, self, NULL);
  gtk_widget_add_controller (self->picture, GTK_EVENT_CONTROLLER (click));
  follow (click, "released", clicked, self);
  follow (self->picture, "resize", rebuild, self);
  follow (self->overlay, "get-child-position", place_entry, self);
  follow (self->entry, "changed", typed, self);
  follow (self->entry, "activate", entered, self);
}
