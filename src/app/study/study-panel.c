#include "app/study/study-panel.h"

#include "app/widgets/widgets.h"

struct _StudyPanel
{
  GtkDrawingArea parent_instance;

  StudyPainter paint;
  const char *name;
  const StudyPicture *picture;
  const View *view;
  Scene *scene; /* NULL until it is next drawn */
};

G_DEFINE_FINAL_TYPE (StudyPanel, study_panel, GTK_TYPE_DRAWING_AREA)

void
study_panel_update (StudyPanel *self)
{
  shared_clear (&self->scene);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static Scene *
placeholder_new (const StudyPanel *self, const View *view, double width, double height)
{
  SceneBuilder *builder = scene_builder_new (NULL, view, width, height, NULL);

  scene_set_title (builder, "%s", self->name);
  scene_add_notice (builder, _ ("This fills in as the runs end."));
  return scene_builder_finish (builder);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  StudyPanel *self = data;

  if (self->scene == NULL)
    {
      View view = *self->view;

      view.device_scale = view.corner_width = 0;
      self->scene = self->picture->results != NULL ? study_scene_new (self->paint, self->picture, &view, width, height)
                                                   : placeholder_new (self, &view, width, height);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      scene_description (self->scene), -1);
    }
  scene_draw (self->scene, cr);
}

static Hit
hit_at (const StudyPanel *self, double x, double y)
{
  return self->scene != NULL ? scene_hit (self->scene, x, y) : (Hit){ HIT_NOTHING };
}

static gboolean
act (StudyPanel *self, const char *action, size_t index)
{
  return gtk_widget_activate_action (GTK_WIDGET (self), action, "u", (guint) index);
}

static void
clicked (StudyPanel *self, int n_presses, double x, double y)
{
  Hit hit = hit_at (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (hit.kind == HIT_ROW)
    act (self, "win.study-cell", hit.table_row);
  else if (hit.kind == HIT_POSITION)
    act (self, "win.study-open", hit.position);
}

static void
pointed (StudyPanel *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), hit_at (self, x, y).kind != HIT_NOTHING ? "pointer" : NULL);
}

static gboolean
show_tip (StudyPanel *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *tip = hit_at (self, x, y).tip;

  gtk_tooltip_set_text (tooltip, tip);
  return tip != NULL;
}

/* Through the runs in the picture of runs, and elsewhere through the cells. The actions ignore what is out of range. */
static gboolean
walk (StudyPanel *self, int across, int down)
{
  const StudyPicture *picture = self->picture;
  const Study *study = picture->results->study;
  size_t row_length = self->paint == study_paint_heat_map ? study_plan_count_values (study->plan, 0) : 1;

  if (self->paint != study_paint_runs)
    return act (self, "win.study-cell", picture->cell + across + down * row_length);
  return act (self, "win.study-ring",
              picture->run != NO_RUN ? picture->run + across + down : picture->cell * study->n_repeats);
}

static gboolean
key_pressed (StudyPanel *self, guint key)
{
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  const StudyPicture *picture = self->picture;

  if (picture->results == NULL)
    return FALSE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    return act (self, "win.study-open",
                picture->run != NO_RUN ? picture->run : picture->cell * picture->results->study->n_repeats);
  return (across != 0 || down != 0) && walk (self, across, down);
}

static gboolean
scrolled (StudyPanel *self, double dx, double dy)
{
  return self->picture->results != NULL && walk (self, 0, (int) dy);
}

GtkWidget *
study_panel_new (StudyPainter paint, const char *name, const StudyPicture *picture, const View *view)
{
  StudyPanel *self =
      g_object_new (CHALKNET_TYPE_STUDY_PANEL, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, "focusable", TRUE,
                    "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  self->paint = paint;
  self->name = name;
  self->picture = picture;
  self->view = view;
  widget_set_accessible_name (GTK_WIDGET (self), name);
  return GTK_WIDGET (self);
}

static void
study_panel_finalize (GObject *object)
{
  shared_unref (CHALKNET_STUDY_PANEL (object)->scene);
  G_OBJECT_CLASS (study_panel_parent_class)->finalize (object);
}

static void
study_panel_class_init (StudyPanelClass *class)
{
  G_OBJECT_CLASS (class)->finalize = study_panel_finalize;
}

static void
add_controller (StudyPanel *self, gpointer controller, const char *signal, GCallback handler)
{
  follow (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
study_panel_init (StudyPanel *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "panel");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, self, NULL);
  follow (self, "resize", study_panel_update, self);
  follow (self, "query-tooltip", show_tip, self);
  add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (clicked));
  add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (pointed));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (key_pressed));
  add_controller (
      self,
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE),
      "scroll", G_CALLBACK (scrolled));
}
