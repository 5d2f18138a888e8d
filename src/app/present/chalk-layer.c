#include "app/present/chalk-layer.h"

#include "app/widgets/widgets.h"
#include "render/scene/box.h"
#include "render/scene/theme.h"

#include <glib/gi18n.h>
#include <math.h>

/* As shares of the board's height. */
#define PEN_WIDTH 0.006
#define SPOTLIGHT_RADIUS 0.17

#define SHADE_OPACITY 0.62f

struct _ChalkLayer
{
  GtkWidget parent_instance;

  GActionMap *actions;
  GtkWidget *board;
  gboolean has_pen, has_spotlight, is_blank;

  /* Places are shares of the board's sides, so that they stay about right when the window changes its size. */
  GArray *ink; /* Point; one that is not finite lifts the pen */
  Point spot;
};

G_DEFINE_FINAL_TYPE (ChalkLayer, chalk_layer, GTK_TYPE_WIDGET)

static graphene_rect_t
board_bounds (ChalkLayer *self)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (self->board, GTK_WIDGET (self), &bounds) ? bounds : *graphene_rect_zero ();
}

static Point
place_on_board (ChalkLayer *self, double x, double y)
{
  graphene_rect_t board = board_bounds (self);

  return (Point){ (x - board.origin.x) / board.size.width, (y - board.origin.y) / board.size.height };
}

/* A rim of the paper's colour keeps the ink legible on any picture. */
static void
draw_ink (ChalkLayer *self, GtkSnapshot *snapshot, const graphene_rect_t *board)
{
  const Theme *theme = theme_for (adw_style_manager_get_dark (adw_style_manager_get_default ()), FALSE);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, board);

  for (const Point *at = (Point *) self->ink->data; at < (Point *) self->ink->data + self->ink->len; at++)
    if (isfinite (at->x) && isfinite (at->y))
      cairo_line_to (cr, board->origin.x + at->x * board->size.width, board->origin.y + at->y * board->size.height);
    else
      cairo_new_sub_path (cr);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, 1.7 * PEN_WIDTH * board->size.height);
  cairo_set_source_rgb (cr, theme->paper.red, theme->paper.green, theme->paper.blue);
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, PEN_WIDTH * board->size.height);
  cairo_set_source_rgb (cr, theme->bad.red, theme->bad.green, theme->bad.blue);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

/* The shade is a round border, wide enough to reach every corner. */
static void
draw_spotlight (ChalkLayer *self, GtkSnapshot *snapshot, const graphene_rect_t *board)
{
  const GdkRGBA shade = { 0, 0, 0, SHADE_OPACITY };
  float width = board->size.width + board->size.height, radius = (float) SPOTLIGHT_RADIUS * board->size.height + width;
  graphene_rect_t square =
      GRAPHENE_RECT_INIT (board->origin.x + (float) self->spot.x * board->size.width - radius,
                          board->origin.y + (float) self->spot.y * board->size.height - radius, 2 * radius, 2 * radius);
  GskRoundedRect circle;

  gtk_snapshot_push_clip (snapshot, board);
  gtk_snapshot_append_border (snapshot, gsk_rounded_rect_init_from_rect (&circle, &square, radius),
                              (float[]){ width, width, width, width }, (GdkRGBA[]){ shade, shade, shade, shade });
  gtk_snapshot_pop (snapshot);
}

static void
chalk_layer_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ChalkLayer *self = CHALKNET_CHALK_LAYER (widget);
  graphene_rect_t board = board_bounds (self);

  if (self->ink->len > 0)
    draw_ink (self, snapshot, &board);
  if (self->has_spotlight)
    draw_spotlight (self, snapshot, &board);
  if (self->is_blank)
    gtk_snapshot_append_color (
        snapshot, &(GdkRGBA){ 0, 0, 0, 1 },
        &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
}

/* The spotlight lets clicks through. */
static gboolean
chalk_layer_contains (GtkWidget *widget, double x, double y)
{
  ChalkLayer *self = CHALKNET_CHALK_LAYER (widget);

  return self->is_blank || (self->has_pen && box_has_point ((Box){ 0, 0, 1, 1 }, place_on_board (self, x, y)));
}

static void
show_tools (ChalkLayer *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->has_pen = action_is_on (self->actions, "pen");
  self->has_spotlight = action_is_on (self->actions, "spotlight");
  self->is_blank = action_is_on (self->actions, "blank");
  if (!self->has_pen)
    chalk_layer_erase (self);
  gtk_widget_set_visible (widget, self->has_pen || self->has_spotlight || self->is_blank);
  gtk_widget_set_cursor_from_name (widget, self->is_blank ? "none" : "crosshair");
  widget_set_accessible_name (widget, self->is_blank  ? _ ("Blank Screen")
                                      : self->has_pen ? _ ("Pen")
                                                      : _ ("Spotlight"));
  gtk_widget_queue_draw (widget);
}

static void
switch_tool (GSimpleAction *action, GVariant *is_on, gpointer self)
{
  g_simple_action_set_state (action, is_on);
  show_tools (self);
}

static gboolean
switch_off (ChalkLayer *self, const char *tool)
{
  gboolean was_on = action_is_on (self->actions, tool);

  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), tool, g_variant_new_boolean (FALSE));
  return was_on;
}

gboolean
chalk_layer_end_blank (ChalkLayer *self)
{
  return switch_off (self, "blank");
}

gboolean
chalk_layer_put_away (ChalkLayer *self)
{
  return switch_off (self, "blank") || switch_off (self, "spotlight") || switch_off (self, "pen");
}

void
chalk_layer_erase (ChalkLayer *self)
{
  g_array_set_size (self->ink, 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
erase (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  chalk_layer_erase (self);
}

static void
move_pen (ChalkLayer *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x, y;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  g_array_append_vals (self->ink, (Point[]){ place_on_board (self, x + dx, y + dy) }, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A stroke starts with its first point twice, so that a tap leaves a dot. */
static void
press (ChalkLayer *self, double x, double y, GtkGesture *drag)
{
  if (self->is_blank || gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (drag)) != GDK_BUTTON_PRIMARY)
    {
      gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_DENIED);
      if (!chalk_layer_end_blank (self))
        chalk_layer_erase (self);
      return;
    }
  g_array_append_vals (self->ink, (Point[]){ { NAN, NAN }, place_on_board (self, x, y) }, 2);
  move_pen (self, 0, 0, GTK_GESTURE_DRAG (drag));
}

static void
follow_pointer (ChalkLayer *self, double x, double y, GtkEventController *motion)
{
  double on_board_x, on_board_y;

  if (!gtk_widget_translate_coordinates (gtk_event_controller_get_widget (motion), self->board, x, y, &on_board_x,
                                         &on_board_y))
    return;
  self->spot = (Point){ CLAMP (on_board_x / MAX (gtk_widget_get_width (self->board), 1), 0, 1),
                        CLAMP (on_board_y / MAX (gtk_widget_get_height (self->board), 1), 0, 1) };
  if (self->has_spotlight)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

ChalkLayer *
chalk_layer_install (AdwApplicationWindow *window, GtkWidget *board)
{
  static const GActionEntry entries[] = {
    { "pen", NULL, NULL, "false", switch_tool },
    { "spotlight", NULL, NULL, "false", switch_tool },
    { "blank", NULL, NULL, "false", switch_tool },
    { "erase", erase },
  };
  ChalkLayer *self = g_object_new (CHALKNET_TYPE_CHALK_LAYER, "visible", FALSE, NULL);
  g_autoptr (GtkWidget) content = g_object_ref (adw_application_window_get_content (window));
  GtkWidget *overlay = gtk_overlay_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->actions = G_ACTION_MAP (window);
  self->board = board;
  adw_application_window_set_content (window, overlay);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), content);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), GTK_WIDGET (self));
  gtk_event_controller_set_propagation_phase (motion, GTK_PHASE_CAPTURE);
  follow (motion, "motion", follow_pointer, self);
  gtk_widget_add_controller (overlay, motion);
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  return self;
}

static void
chalk_layer_finalize (GObject *object)
{
  g_array_unref (CHALKNET_CHALK_LAYER (object)->ink);
  G_OBJECT_CLASS (chalk_layer_parent_class)->finalize (object);
}

static void
chalk_layer_class_init (ChalkLayerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = chalk_layer_finalize;
  widget_class->snapshot = chalk_layer_snapshot;
  widget_class->contains = chalk_layer_contains;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
chalk_layer_init (ChalkLayer *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->ink = g_array_new (FALSE, FALSE, sizeof (Point));
  self->spot = (Point){ 0.5, 0.5 };
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  follow (drag, "drag-begin", press, self);
  follow (drag, "drag-update", move_pen, self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
