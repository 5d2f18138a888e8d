#include "app/stage/grasp.h"

#include "app/widgets/widgets.h"
#include "render/scene/handle.h"

#define LONG_NUDGE 5

struct Grasp
{
  SceneView *view;
  Stage *stage;
  Run *run;
  Scene *scene; /* in which `handle` was grasped; NULL while nothing is held */
  const Handle *handle;
  Point from;
  int right, up; /* presses of the arrow keys */
  GArray *edits; /* NULL until it has moved */
};

Grasp *
grasp_of (SceneView *view)
{
  return g_object_get_data (G_OBJECT (view), "grasp");
}

gboolean
grasp_is_holding (const Grasp *self)
{
  return self->scene != NULL;
}

/* As part of a form, the panel keeps the arrow keys from the window. */
static void
show_ring (Grasp *self, ItemId id)
{
  widget_set_css_class (GTK_WIDGET (self->view), "form", id != 0);
  if (id == stage_get_view (self->stage)->grasped)
    return;
  stage_get_view (self->stage)->grasped = id;
  stage_view_changed (self->stage);
}

static void
drop (Grasp *self)
{
  shared_clear (&self->scene);
  g_clear_pointer (&self->edits, g_array_unref);
  show_ring (self, 0);
}

/* Escape, a move or a load has called the preview off. */
static void
preview_ended (SceneView *view)
{
  if (grasp_is_holding (grasp_of (view)))
    drop (grasp_of (view));
}

static gboolean
hold (Grasp *self, const Handle *handle, Point from)
{
  Scene *scene = shared_ref ((Scene *) scene_view_get_scene (self->view));

  grasp_let_go (self);
  if (run_is_running (self->run))
    run_pause (self->run);
  *self = (Grasp){ self->view, self->stage, self->run, scene, handle, from };
  run_preview (self->run, NULL, 0);
  return TRUE;
}

/* A scene that is still of the run before would give edits for another network. */
static const Scene *
present_scene (const Grasp *self)
{
  return scene_view_shows_run (self->view) ? scene_view_get_scene (self->view) : NULL;
}

gboolean
grasp_at (Grasp *self, Point place)
{
  const Scene *scene = present_scene (self);
  const Handle *handle = scene != NULL ? scene_handle_at (scene, place.x, place.y) : NULL;

  return handle != NULL && hold (self, handle, place);
}

gboolean
grasp_next (Grasp *self, int steps)
{
  const Scene *scene = present_scene (self);
  ItemId held = grasp_is_holding (self) ? self->handle->id : 0;
  const Handle *handle = scene != NULL ? scene_next_handle (scene, held, steps) : NULL;

  grasp_let_go (self);
  if (handle == NULL)
    return FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  hold (self, handle, scene_nudge_handle (scene, handle, 0, 0));
  show_ring (self, handle->id);
  return TRUE;
}

void
grasp_move (Grasp *self, Point place)
{
  if (!grasp_is_holding (self))
    return;
  if (self->handle->look != NULL)
    {
      scene_slide_handle (self->scene, self->handle, self->from, place, stage_get_view (self->stage));
      stage_view_changed (self->stage);
      return;
    }

  g_autoptr (GArray) edits = scene_drag_handle (self->scene, self->handle, self->from, place);
  if (edits->len == 0)
    return;
  run_preview (self->run, &g_array_index (edits, Edit, 0), edits->len);
  g_clear_pointer (&self->edits, g_array_unref);
  self->edits = g_steal_pointer (&edits);
}

void
grasp_let_go (Grasp *self)
{
  g_autoptr (GArray) edits = g_steal_pointer (&self->edits);

  if (edits != NULL)
    run_move (self->run, &(Move){ MOVE_EDIT, .edits = &g_array_index (edits, Edit, 0), .n_edits = edits->len });
  else if (grasp_is_holding (self))
    run_end_preview (self->run);
}

static gboolean
key_pressed (GtkEventControllerKey *keys, guint key, guint code, GdkModifierType modifiers, Grasp *self)
{
  int length = modifiers & GDK_SHIFT_MASK ? LONG_NUDGE : 1;
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

  if (!grasp_is_holding (self))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    grasp_let_go (self);
  else if (right == 0 && up == 0)
    return GDK_EVENT_PROPAGATE;
  self->right += length * right;
  self->up += length * up;
  if (grasp_is_holding (self))
    grasp_move (self, scene_nudge_handle (self->scene, self->handle, self->right, self->up));
  return GDK_EVENT_STOP;
}

static void
focus_left (Grasp *self)
{
  if (!run_is_closed (self->run))
    grasp_let_go (self);
}

static void
grasp_free (gpointer data)
{
  Grasp *self = data;

  shared_unref (self->scene);
  g_clear_pointer (&self->edits, g_array_unref);
  g_object_unref (self->run);
  g_free (self);
}

Grasp *
grasp_attach (SceneView *view, Stage *stage)
{
  Grasp *self = g_new (Grasp, 1);
  GtkEventController *keys = gtk_event_controller_key_new (), *focus = gtk_event_controller_focus_new ();

  *self = (Grasp){ view, stage, g_object_ref (stage_get_run (stage)) };
  g_object_set_data_full (G_OBJECT (view), "grasp", self, grasp_free);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (view), keys);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (view), focus);
  follow (self->run, "preview-ended", preview_ended, view);
  return self;
}
