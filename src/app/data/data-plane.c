#include "app/data/data-plane.h"

#include "app/data/data-plane-scene.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "core/number-text.h"
#include "render/plots/data-points.h"

#include <math.h>

/* Shares of each axis. */
#define STROKE_SPACING 0.045
#define KEY_STEP 0.05
#define FINE_KEY_STEP 0.01

struct _DataPlane
{
  GtkBox parent_instance;

  DataEditor *editor;
  PlanePicture picture;
  Axes axes;        /* as they were last drawn */
  size_t n_offered; /* classes, though some may have no point yet */
  char *class_name; /* of the brush */
  double last[2];   /* where this stroke last painted */
  gboolean has_pointer;
  GPtrArray *brushes;

  GtkFlowBox *palette;
  GtkToggleButton *eraser;
  GtkWidget *add_button, *canvas;
};

G_DEFINE_FINAL_TYPE (DataPlane, data_plane, GTK_TYPE_BOX)

static View *
view_of (DataPlane *self)
{
  return stage_get_view (data_editor_get_stage (self->editor));
}

static double
span (const DataPlane *self, size_t axis)
{
  return self->picture.ranges[axis].high - self->picture.ranges[axis].low;
}

static gboolean
is_in_plane (const DataPlane *self, const double point[2])
{
  const Axis *ranges = self->picture.ranges;

  return point[0] >= ranges[0].low && point[0] <= ranges[0].high && point[1] >= ranges[1].low
         && point[1] <= ranges[1].high;
}

static void
paint (DataPlane *self, const double place[2], gboolean erases, gboolean continues)
{
  const PlanePicture *picture = &self->picture;
  double moved = hypot ((place[0] - self->last[0]) / span (self, 0), (place[1] - self->last[1]) / span (self, 1));

  if (picture->draft == NULL || (continues && (!is_in_plane (self, place) || (!erases && moved < STROKE_SPACING))))
    return;

  g_autoptr (Draft) draft = draft_copy (picture->draft);
  g_autoptr (GError) error = NULL;
  double point[2] = { axis_snap (&picture->ranges[0], place[0]), axis_snap (&picture->ranges[1], place[1]) };

  if (erases)
    draft_erase_points (draft, &picture->plane, place,
                        (double[]){ ERASER_SHARE * span (self, 0), ERASER_SHARE * span (self, 1) });
  else if (draft_check_size (draft_n_rows (draft) + 1, draft_n_columns (draft), &error))
    draft_add_point (draft, &picture->plane, point, self->class_name);
  else
    prompt_show_error (data_editor_get_run (self->editor), error);
  memcpy (self->last, place, sizeof self->last);
  data_editor_change (self->editor, draft, continues);
}

static void
move_cursor (DataPlane *self, double x, double y)
{
  Point value = axes_value (&self->axes, (Point){ x / view_of (self)->text_scale, y / view_of (self)->text_scale });

  self->picture.cursor[0] = value.x;
  self->picture.cursor[1] = value.y;
  if (gtk_toggle_button_get_active (self->eraser))
    gtk_widget_queue_draw (self->canvas);
}

static gboolean
gesture_erases (DataPlane *self, GtkGestureDrag *gesture)
{
  return gtk_toggle_button_get_active (self->eraser)
         || gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_SECONDARY;
}

static void
pressed (DataPlane *self, double x, double y, GtkGestureDrag *gesture)
{
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (self->canvas);
  move_cursor (self, x, y);
  if (is_in_plane (self, self->picture.cursor))
    paint (self, self->picture.cursor, gesture_erases (self, gesture), FALSE);
  else
    data_editor_change (self->editor, self->picture.draft, FALSE);
}

static void
dragged (DataPlane *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  move_cursor (self, x + dx, y + dy);
  paint (self, self->picture.cursor, gesture_erases (self, gesture), TRUE);
}

static void
pointer_moved (DataPlane *self, double x, double y)
{
  self->has_pointer = TRUE;
  move_cursor (self, x, y);
}

static void
pointer_left (DataPlane *self)
{
  self->has_pointer = FALSE;
  gtk_widget_queue_draw (self->canvas);
}

/* The window's plot shows the same two inputs only while the draft is the run's data. */
static gboolean
plot_pressed (DataPlane *self, const double *raw, gboolean dragging)
{
  const Pipeline *pipeline = run_get_setup (data_editor_get_run (self->editor))->dataset->pipeline;
  const PlanePicture *picture = &self->picture;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || picture->draft == NULL || !picture->plane.has_classes
      || pipeline->n_columns != 2)
    return FALSE;
  for (size_t i = 0; i < 2; i++)
    if (!g_str_equal (pipeline->columns[i].name, draft_cell (picture->draft, DRAFT_HEADER, picture->plane.columns[i])))
      return FALSE;
  paint (self, raw, gtk_toggle_button_get_active (self->eraser), dragging);
  return TRUE;
}

static void
describe_cursor (DataPlane *self)
{
  const PlanePicture *picture = &self->picture;
  g_autofree char *place =
      g_strdup_printf ("%s = %s; %s = %s", draft_cell (picture->draft, DRAFT_HEADER, picture->plane.columns[0]),
                       number_rounded (axis_snap (&picture->ranges[0], picture->cursor[0]), 6).text,
                       draft_cell (picture->draft, DRAFT_HEADER, picture->plane.columns[1]),
                       number_rounded (axis_snap (&picture->ranges[1], picture->cursor[1]), 6).text);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, place, -1);
}

static gboolean
key_pressed (DataPlane *self, guint key, guint code, GdkModifierType modifiers)
{
  int steps[2] = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Up) - (key == GDK_KEY_Down) };
  gboolean erases = key == GDK_KEY_Delete || key == GDK_KEY_BackSpace;
  gboolean paints = erases || key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  double share = modifiers & GDK_SHIFT_MASK ? FINE_KEY_STEP : KEY_STEP;

  if (!paints && steps[0] == 0 && steps[1] == 0)
    return GDK_EVENT_PROPAGATE;
  for (size_t i = 0; i < 2; i++)
    self->picture.cursor[i] = CLAMP (self->picture.cursor[i] + steps[i] * share * span (self, i),
                                     self->picture.ranges[i].low, self->picture.ranges[i].high);
  describe_cursor (self);
  pointer_left (self);
  if (paints)
    paint (self, self->picture.cursor, erases || gtk_toggle_button_get_active (self->eraser), FALSE);
  return GDK_EVENT_STOP;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  DataPlane *self = data;

  self->picture.shows_eraser = gtk_toggle_button_get_active (self->eraser);
  self->picture.shows_cursor = self->has_pointer ? self->picture.shows_eraser : gtk_widget_is_focus (self->canvas);
  if (self->picture.draft != NULL)
    self->axes = plane_picture_draw (&self->picture, view_of (self), cr, width, height);
}

static void
brush_toggled (DataPlane *self, GtkToggleButton *brush)
{
  guint index;

  if (!gtk_toggle_button_get_active (brush) || !g_ptr_array_find (self->brushes, brush, &index))
    return;
  g_free (self->class_name);
  self->class_name = g_strdup (self->picture.classes->pdata[index]);
}

static GtkWidget *
brush_at (DataPlane *self, guint index)
{
  if (index == self->brushes->len)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 9, NULL);
      GtkWidget *brush = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", label, "group", self->eraser, NULL);

      follow (brush, "toggled", brush_toggled, self);
      gtk_flow_box_insert (self->palette, brush, (int) index);
      gtk_widget_set_focusable (gtk_widget_get_parent (brush), FALSE);
      g_ptr_array_add (self->brushes, brush);
    }
  return self->brushes->pdata[index];
}

static void
label_brush (DataPlane *self, GtkWidget *brush, guint index)
{
  static const char *const glyphs[] = {
    [SHAPE_CIRCLE] = "●",        [SHAPE_BOX] = "■",           [SHAPE_TRIANGLE] = "▲",       [SHAPE_DIAMOND] = "◆",
    [SHAPE_TRIANGLE_DOWN] = "▼", [SHAPE_TRIANGLE_LEFT] = "◄", [SHAPE_TRIANGLE_RIGHT] = "►",
  };
  const GPtrArray *classes = self->picture.classes;
  gboolean has_classes = self->picture.plane.has_classes;
  const char *name = has_classes ? classes->pdata[index] : _ ("Points");
  Colour colour =
      has_classes ? theme_class (view_of (self)->theme, index, classes->len) : view_of (self)->theme->positive;
  g_autofree char *markup = g_markup_printf_escaped (
      "<span color='#%02x%02x%02x'>%s</span> %s", (int) (255 * colour.red), (int) (255 * colour.green),
      (int) (255 * colour.blue), glyphs[has_classes ? class_shape (index) : SHAPE_CIRCLE], name);

  gtk_label_set_markup (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (brush))), markup);
  widget_set_accessible_name (brush, name);
}

static void
show_palette (DataPlane *self)
{
  GPtrArray *classes = self->picture.classes;
  guint n_brushes = self->picture.plane.has_classes ? classes->len : 1, chosen = 0;

  g_ptr_array_find_with_equal_func (classes, self->class_name ?: "", g_str_equal, &chosen);
  for (guint i = 0; i < MAX (n_brushes, self->brushes->len); i++)
    {
      gtk_widget_set_visible (gtk_widget_get_parent (brush_at (self, i)), i < n_brushes);
      if (i < n_brushes)
        label_brush (self, brush_at (self, i), i);
    }
  gtk_widget_set_visible (gtk_widget_get_parent (self->add_button),
                          self->picture.plane.has_classes && n_brushes < MAX_DRAWN_CLASSES);
  if (gtk_toggle_button_get_active (self->eraser))
    return;

  GtkToggleButton *brush = GTK_TOGGLE_BUTTON (brush_at (self, chosen < n_brushes ? chosen : 0));
  gtk_toggle_button_set_active (brush, TRUE);
  brush_toggled (self, brush);
}

gboolean
data_plane_show (DataPlane *self)
{
  PlanePicture *picture = &self->picture;
  g_autoptr (Draft) before = g_steal_pointer (&picture->draft);
  Draft *draft = data_editor_get_draft (self->editor);

  if (draft == NULL || !draft_find_plane (draft, &picture->plane))
    return FALSE;

  gboolean is_other = before == NULL || !g_str_equal (before->name, draft->name);
  if (is_other)
    self->n_offered = 2;
  picture->draft = shared_ref (draft);
  g_clear_pointer (&picture->classes, g_ptr_array_unref);
  picture->classes = draft_list_classes (draft, picture->plane.class_column, self->n_offered);
  if (picture->plane.has_classes)
    self->n_offered = picture->classes->len;
  plane_picture_fit (picture, is_other);
  if (is_other || draft_n_rows (draft) == 0)
    gtk_toggle_button_set_active (self->eraser, FALSE);
  show_palette (self);
  gtk_widget_queue_draw (self->canvas);
  return TRUE;
}

static void
add_class (DataPlane *self)
{
  g_autoptr (GPtrArray) before = g_ptr_array_ref (self->picture.classes);

  self->n_offered++;
  data_plane_show (self);
  for (guint i = 0; i < self->picture.classes->len; i++)
    if (!g_ptr_array_find_with_equal_func (before, self->picture.classes->pdata[i], g_str_equal, NULL))
      gtk_toggle_button_set_active (self->brushes->pdata[i], TRUE);
}

void
data_plane_bind (DataPlane *self, DataEditor *editor)
{
  self->editor = editor;
  follow (data_editor_get_stage (editor), "plot-pressed", plot_pressed, self);
}

static gboolean
data_plane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (CHALKNET_DATA_PLANE (widget)->canvas);
}

static void
data_plane_finalize (GObject *object)
{
  DataPlane *self = CHALKNET_DATA_PLANE (object);

  shared_unref (self->picture.draft);
  g_clear_pointer (&self->picture.classes, g_ptr_array_unref);
  g_ptr_array_unref (self->brushes);
  g_free (self->class_name);
  G_OBJECT_CLASS (data_plane_parent_class)->finalize (object);
}

static void
data_plane_class_init (DataPlaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = data_plane_finalize;
  widget_class->grab_focus = data_plane_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("data-plane.ui"));
  gtk_widget_class_bind_template_child (widget_class, DataPlane, palette);
  gtk_widget_class_bind_template_child (widget_class, DataPlane, eraser);
  gtk_widget_class_bind_template_child (widget_class, DataPlane, add_button);
  gtk_widget_class_bind_template_child (widget_class, DataPlane, canvas);
  gtk_widget_class_bind_template_callback (widget_class, add_class);
  gtk_widget_class_bind_template_callback (widget_class, pressed);
  gtk_widget_class_bind_template_callback (widget_class, dragged);
  gtk_widget_class_bind_template_callback (widget_class, pointer_moved);
  gtk_widget_class_bind_template_callback (widget_class, pointer_left);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed);
}

static void
data_plane_init (DataPlane *self)
{
  self->brushes = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->canvas), draw, self, NULL);
  gtk_widget_set_cursor_from_name (self->canvas, "crosshair");
  g_signal_connect (self->canvas, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
}
