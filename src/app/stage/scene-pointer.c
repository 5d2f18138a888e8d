#include "app/stage/scene-pointer.h"

#include "app/stage/grasp.h"
#include "app/widgets/widgets.h"
#include "render/scene/handle.h"

#include <math.h>

#define ZOOM_PER_NOTCH 1.2
#define CLICK_SLACK 4

typedef struct
{
  SceneView *view;
  Stage *stage;
  Run *run;
  Panel panel;
  double x, y; /* where the pointer last was */
  double drag_x, drag_y;
  Hit pressed;    /* without its tip */
  GArray *stroke; /* Edit: the cells that this drag has painted */
  Grasp *grasp;
  gboolean grasps, pans, has_moved;
  gboolean is_claimed;       /* the last press drew a point */
  Position position_pressed; /* of the run, before the first click of a double one */
  gboolean is_double;
  gboolean is_exploring; /* a pointer that was only left lying here gets no tooltip over the picture */
} Pointer;

static Hit
hit_at (const Pointer *self, double x, double y)
{
  const Scene *scene = scene_view_get_scene (self->view);

  return scene != NULL ? scene_hit (scene, x, y) : (Hit){ HIT_NOTHING };
}

static const Handle *
handle_at (const Pointer *self, double x, double y)
{
  const Scene *scene = scene_view_get_scene (self->view);

  return scene != NULL ? scene_handle_at (scene, x, y) : NULL;
}

static gboolean
press_plot (Pointer *self, double x, double y, gboolean dragging)
{
  const Setup *setup = run_get_setup (self->run);
  g_autofree double *raw = setup != NULL ? g_new0 (double, setup->dataset->pipeline->n_columns) : NULL;
  gboolean is_claimed = FALSE;

  if (raw == NULL || !scene_view_input_at (self->view, x, y, raw))
    return FALSE;
  g_signal_emit_by_name (self->stage, "plot-pressed", raw, dragging, &is_claimed);
  if (!is_claimed)
    run_try_input (self->run, raw);
  self->is_claimed = is_claimed;
  return TRUE;
}

static void
select_item (Pointer *self, Selection selection)
{
  View *view = stage_get_view (self->stage);

  if (selection.kind == SELECTED_NOTHING || selection_equal (selection, view->selection))
    selection = (Selection){ .output = view->selection.output };
  view->selection = selection;
  stage_view_changed (self->stage);
}

/* The longer stroke replaces the shorter, so that Undo takes back the whole of it. */
static void
extend_stroke (Pointer *self, Edit edit)
{
  if (self->stroke->len > 0)
    run_move (self->run, &(Move){ MOVE_UNDO });
  g_array_append_val (self->stroke, edit);
  run_move (self->run,
            &(Move){ MOVE_EDIT, .edits = &g_array_index (self->stroke, Edit, 0), .n_edits = self->stroke->len });
}

static void
pressed (GtkGestureDrag *gesture, double x, double y, Pointer *self)
{
  self->pressed = hit_at (self, x, y);
  self->drag_x = x;
  self->drag_y = y;
  self->has_moved = FALSE;
  g_array_set_size (self->stroke, 0);
  self->pans = self->panel == PANEL_NETWORK && self->pressed.kind != HIT_EDIT;
  gtk_widget_grab_focus (GTK_WIDGET (self->view));

  self->is_claimed = FALSE;
  self->grasps = grasp_at (self->grasp, (Point){ x, y });
  if (self->grasps)
    self->pressed = (Hit){ HIT_NOTHING };
  else if (self->pressed.kind == HIT_EDIT)
    extend_stroke (self, self->pressed.edit);
  else if (self->pressed.kind == HIT_POSITION)
    run_move (self->run, &(Move){ MOVE_SEEK, .position = self->pressed.position });
  else if (self->pressed.kind != HIT_SELECTION)
    press_plot (self, x, y, FALSE);
}

/* Each cell that the pointer enters gets the value that the first one got. */
static void
paint_cell (Pointer *self, Hit hit)
{
  if (hit.kind != HIT_EDIT || hit.edit.input == self->pressed.edit.input || hit.edit.value != self->pressed.edit.value)
    return;
  self->pressed = hit;
  extend_stroke (self, hit.edit);
}

static void
pan (Pointer *self, double dx, double dy)
{
  GtkWidget *widget = GTK_WIDGET (self->view);

  view_pan_by (stage_get_view (self->stage), dx, dy, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  stage_view_changed (self->stage);
}

static void
dragged (GtkGestureDrag *gesture, double dx, double dy, Pointer *self)
{
  double x, y;

  self->has_moved |= hypot (dx, dy) > (self->grasps ? 0 : CLICK_SLACK);
  if (!self->has_moved || !gtk_gesture_get_point (GTK_GESTURE (gesture), NULL, &x, &y))
    return;

  Hit hit = hit_at (self, x, y);
  if (self->grasps)
    grasp_move (self->grasp, (Point){ x, y });
  else if (self->pans)
    pan (self, x - self->drag_x, y - self->drag_y);
  else if (self->pressed.kind == HIT_EDIT)
    paint_cell (self, hit);
  else if (hit.kind == HIT_POSITION)
    run_move (self->run, &(Move){ MOVE_SEEK, .position = hit.position });
  else
    press_plot (self, x, y, TRUE);
  self->drag_x = x;
  self->drag_y = y;
}

static void
count_clicks (GtkGestureClick *gesture, int n_presses, double x, double y, Pointer *self)
{
  self->is_double = n_presses == 2;
  if (n_presses == 1 && run_get_snapshot (self->run) != NULL)
    self->position_pressed = snapshot_cursor (run_get_snapshot (self->run))->position;
}

/* The input that the clicks have tried, or the step that they have sought, was not meant. */
static void
toggle_large (Pointer *self)
{
  View *view = stage_get_view (self->stage);

  run_try_input (self->run, NULL);
  if (self->pressed.kind == HIT_POSITION)
    run_move (self->run, &(Move){ MOVE_SEEK, .position = self->position_pressed });
  view->large = view->large == self->panel ? NO_PANEL : self->panel;
  stage_view_changed (self->stage);
}

static void
released (GtkGestureDrag *gesture, double dx, double dy, Pointer *self)
{
  if (self->grasps)
    grasp_let_go (self->grasp);
  if (self->has_moved)
    return;
  if (self->is_double && !self->is_claimed && self->pressed.kind != HIT_EDIT)
    toggle_large (self);
  else if (self->pressed.kind == HIT_SELECTION)
    select_item (self, self->pressed.selection);
  else if (self->pressed.kind == HIT_NOTHING && self->panel == PANEL_NETWORK)
    select_item (self, (Selection){ SELECTED_NOTHING });
}

static void
moved (GtkEventControllerMotion *motion, double x, double y, Pointer *self)
{
  Hit hit = hit_at (self, x, y);

  self->is_exploring |= self->x > 0 && (x != self->x || y != self->y);
  self->x = x;
  self->y = y;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->view), grasp_is_holding (self->grasp)   ? "grabbing"
                                                            : handle_at (self, x, y) != NULL ? "grab"
                                                            : hit.kind != HIT_NOTHING        ? "pointer"
                                                                                             : NULL);
}

static gboolean
scrolled (GtkEventControllerScroll *scroll, double dx, double dy, Pointer *self)
{
  GtkWidget *widget = GTK_WIDGET (self->view);
  double notches = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? dy : dy / 30;

  view_zoom_at (stage_get_view (self->stage), pow (ZOOM_PER_NOTCH, -notches), self->x, self->y,
                gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  stage_view_changed (self->stage);
  return GDK_EVENT_STOP;
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip, Pointer *self)
{
  const Handle *handle = handle_at (self, x, y);
  const char *tip = handle != NULL ? handle->name : hit_at (self, x, y).tip;

  gtk_tooltip_set_text (tooltip, tip);
  return !by_keyboard && self->is_exploring && !grasp_is_holding (self->grasp) && tip != NULL;
}

static void
step_changed (GObject *view)
{
  Pointer *self = g_object_get_data (view, "pointer");

  self->is_exploring = FALSE;
}

static void
pointer_free (gpointer data)
{
  Pointer *self = data;

  g_array_unref (self->stroke);
  g_free (self);
}

void
scene_pointer_attach (SceneView *view, Stage *stage, Panel panel)
{
  GtkWidget *widget = GTK_WIDGET (view);
  Pointer *self = g_new (Pointer, 1);
  GtkGesture *drag = gtk_gesture_drag_new (), *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  *self = (Pointer){ .view = view,
                     .stage = stage,
                     .run = stage_get_run (stage),
                     .panel = panel,
                     .grasp = grasp_attach (view, stage),
                     .stroke = g_array_new (FALSE, FALSE, sizeof (Edit)) };
  g_object_set_data_full (G_OBJECT (view), "pointer", self, pointer_free);

  g_signal_connect (drag, "drag-begin", G_CALLBACK (pressed), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (dragged), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (released), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  g_signal_connect (click, "pressed", G_CALLBACK (count_clicks), self);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  g_signal_connect (motion, "motion", G_CALLBACK (moved), self);
  gtk_widget_add_controller (widget, motion);
  g_signal_connect (widget, "query-tooltip", G_CALLBACK (query_tooltip), self);
  gtk_widget_set_has_tooltip (widget, TRUE);
  follow (self->run, "changed", step_changed, view);

  if (panel == PANEL_NETWORK)
    {
      GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

      g_signal_connect (scroll, "scroll", G_CALLBACK (scrolled), self);
      gtk_widget_add_controller (widget, scroll);
    }
}
