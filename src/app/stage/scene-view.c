#include "app/stage/scene-view.h"

#include "app/stage/frame.h"
#include "app/stage/panel-menu.h"
#include "app/widgets/widgets.h"
#include "explain/explanation.h"
#include "render/scene/handle.h"

/* In microseconds. Changes that come faster than MIN_BLEND are shown as they are. */
#define BLEND 300000
#define MIN_BLEND 120000

struct _SceneView
{
  GtkWidget parent_instance;

  Stage *stage;
  Run *run;
  Panel panel;
  GtkWidget *corner;

  gboolean is_stale;
  gboolean holds_run;
  Frame *painting;
  gint64 painting_since;
  int width, height;

  Snapshot *snapshot; /* that `scene` was built from */
  double zoom, pan_x, pan_y;
  Scene *scene;
  Scene *leaving; /* while blending */
  gint64 changed_at, blend_length;
  guint tick;
  GdkTexture *texture;
};

G_DEFINE_FINAL_TYPE (SceneView, scene_view, GTK_TYPE_WIDGET)

static void frame_painted (GObject *unused, GAsyncResult *result, gpointer data);

static void
hold_run (SceneView *self, gboolean holds)
{
  if (holds == self->holds_run)
    return;
  self->holds_run = holds;
  if (holds)
    run_hold (self->run);
  else
    run_release (self->run);
}

static void
paint (SceneView *self, Frame *frame)
{
  frame->panel = self->panel;
  frame->width = self->width;
  frame->height = self->height;
  frame->scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  self->painting = frame;
  self->painting_since = g_get_monotonic_time ();
  frame_paint (frame, g_object_ref (self), frame_painted);
}

static gboolean
can_blend_to (SceneView *self, const Snapshot *snapshot, const View *view)
{
  double width, height;

  if (self->scene == NULL || run_is_at_full_speed (self->run) || !adw_get_enable_animations (GTK_WIDGET (self)))
    return FALSE;
  /* What is dragged must not trail behind the pointer. */
  if (snapshot->previewed != NULL || self->snapshot->previewed != NULL)
    return FALSE;
  scene_get_size (self->scene, &width, &height);
  return width == self->width && height == self->height && snapshot->setup == self->snapshot->setup
         && snapshot != self->snapshot && view->zoom == self->zoom && view->pan_x == self->pan_x
         && view->pan_y == self->pan_y;
}

static void
rebuild (SceneView *self)
{
  Frame *frame = g_new0 (Frame, 1);
  gint64 pause = g_get_monotonic_time () - self->changed_at;
  int corner_width;

  frame->snapshot = shared_ref (run_get_shown (self->run));
  frame->view = view_copy (stage_get_view (self->stage));
  frame->view->device_scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  gtk_widget_measure (self->corner, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &corner_width, NULL, NULL);
  frame->view->corner_width = corner_width;
  frame->time = 1;
  if (pause >= MIN_BLEND && can_blend_to (self, frame->snapshot, frame->view))
    {
      frame->from = shared_ref (self->scene);
      frame->time = 0;
      self->blend_length = MIN (pause, BLEND);
    }
  self->is_stale = FALSE;
  paint (self, frame);
}

static gboolean
advance_blend (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  SceneView *self = CHALKNET_SCENE_VIEW (widget);

  if (self->leaving == NULL)
    {
      self->tick = 0;
      return G_SOURCE_REMOVE;
    }
  if (self->painting != NULL || self->is_stale)
    return G_SOURCE_CONTINUE;

  Frame *frame = g_new0 (Frame, 1);
  frame->from = shared_ref (self->leaving);
  frame->to = shared_ref (self->scene);
  frame->time = MIN ((double) (g_get_monotonic_time () - self->changed_at) / self->blend_length, 1);
  paint (self, frame);
  return G_SOURCE_CONTINUE;
}

/* Every drawing says which step it shows, and is named after what is grasped or chosen in it. */
static void
describe (SceneView *self, const View *view)
{
  Selection selection = view->selection;
  const Handle *grasped = scene_find_handle (self->scene, view->grasped);
  gboolean has_choice = self->panel == PANEL_NETWORK && selection.kind != SELECTED_NOTHING;
  Hit choice = has_choice ? scene_next_selection (self->scene, selection, 0, FALSE) : (Hit){ HIT_NOTHING };
  const char *picture = scene_description (self->scene);
  g_autofree char *status = explain_status (self->snapshot);
  g_autofree char *text = g_strconcat (picture, strstr (picture, status) == NULL ? " " : NULL, status, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  widget_set_accessible_name (GTK_WIDGET (self), grasped != NULL ? grasped->name
                                                 : choice.tip != NULL && selection_equal (choice.selection, selection)
                                                     ? choice.tip
                                                     : panel_label (self->panel));
}

static void
adopt_scene (SceneView *self, Frame *frame)
{
  shared_unref (self->snapshot);
  shared_unref (self->scene);
  self->snapshot = shared_ref (frame->snapshot);
  self->scene = shared_ref (frame->to);
  self->zoom = frame->view->zoom;
  self->pan_x = frame->view->pan_x;
  self->pan_y = frame->view->pan_y;
  self->changed_at = g_get_monotonic_time ();
  describe (self, frame->view);
}

static void
show_frame (SceneView *self, Frame *frame)
{
  if (frame->snapshot != NULL)
    adopt_scene (self, frame);

  shared_unref (self->leaving);
  self->leaving = frame->time < 1 ? shared_ref (frame->from) : NULL;
  if (self->leaving != NULL && self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), advance_blend, NULL, NULL);

  g_set_object (&self->texture, frame->texture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* One frame is painted at a time, and the next is of whatever is newest by then. */
static void
catch_up (SceneView *self)
{
  gboolean can_paint = self->width > 0 && self->height > 0 && gtk_widget_get_mapped (GTK_WIDGET (self))
                       && run_get_shown (self->run) != NULL;

  if (self->is_stale && can_paint && self->painting == NULL)
    rebuild (self);

  gboolean is_behind = (self->is_stale && can_paint) || (self->painting != NULL && self->painting->snapshot != NULL);
  hold_run (self, is_behind && !run_is_running (self->run));
}

static void
frame_painted (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (SceneView) self = data;
  g_autoptr (Frame) frame = g_steal_pointer (&self->painting);

  if (self->run == NULL)
    return;
  run_note_painting (self->run, g_get_monotonic_time () - self->painting_since);
  if (frame->texture != NULL)
    show_frame (self, frame);
  catch_up (self);
}

static void
invalidate (SceneView *self)
{
  if (self->run == NULL)
    return;
  self->is_stale = TRUE;
  catch_up (self);
}

void
scene_view_bind (SceneView *self, Stage *stage, Panel panel, GtkWidget *corner)
{
  self->stage = stage;
  self->run = g_object_ref (stage_get_run (stage));
  self->panel = panel;
  self->corner = corner;
  follow (self->run, "changed", invalidate, self);
  follow (stage, "view-changed", invalidate, self);
  follow (self, "notify::scale-factor", invalidate, self);
  g_signal_connect_after (self, "map", G_CALLBACK (invalidate), NULL);
}

const Scene *
scene_view_get_scene (SceneView *self)
{
  return self->scene;
}

gboolean
scene_view_shows_run (SceneView *self)
{
  return self->scene != NULL && self->snapshot->setup == run_get_setup (self->run);
}

gboolean
scene_view_is_moving (SceneView *self)
{
  return self->painting != NULL || self->leaving != NULL;
}

gboolean
scene_view_input_at (SceneView *self, double x, double y, double *raw)
{
  return self->scene != NULL
         && self->snapshot->setup->dataset->pipeline->n_columns
                == run_get_setup (self->run)->dataset->pipeline->n_columns
         && scene_input_at (self->scene, x, y, raw);
}

static void
scene_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SceneView *self = CHALKNET_SCENE_VIEW (widget);

  if (width == self->width && height == self->height)
    return;
  self->width = width;
  self->height = height;
  invalidate (self);
}

static void
scene_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SceneView *self = CHALKNET_SCENE_VIEW (widget);
  float scale = gtk_widget_get_scale_factor (widget);

  if (self->texture != NULL)
    gtk_snapshot_append_texture (snapshot, self->texture,
                                 &GRAPHENE_RECT_INIT (0, 0, gdk_texture_get_width (self->texture) / scale,
                                                      gdk_texture_get_height (self->texture) / scale));
}

static void
scene_view_dispose (GObject *object)
{
  SceneView *self = CHALKNET_SCENE_VIEW (object);

  if (self->painting != NULL)
    self->painting->progress.cancelled = TRUE;
  g_clear_object (&self->run);
  g_clear_object (&self->texture);
  shared_clear (&self->snapshot);
  shared_clear (&self->scene);
  shared_clear (&self->leaving);
  G_OBJECT_CLASS (scene_view_parent_class)->dispose (object);
}

static void
scene_view_class_init (SceneViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = scene_view_dispose;
  widget_class->size_allocate = scene_view_size_allocate;
  widget_class->snapshot = scene_view_snapshot;
  gtk_widget_class_set_css_name (widget_class, "scene");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
scene_view_init (SceneView *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
