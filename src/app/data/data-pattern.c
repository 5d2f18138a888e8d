#include "app/data/data-pattern.h"

#include "app/widgets/widgets.h"

#include <math.h>

/* In pixels. Cells grow to fill the usual width. */
#define USUAL_WIDTH 100
#define MIN_PITCH 17

struct _DataPattern
{
  GtkBox parent_instance;

  DataEditor *editor;
  Draft *draft;
  size_t row, width, n_cells, cursor;
  int pitch;
  gboolean paints_on;

  GtkWidget *canvas;
  GtkEditable *name_entry;
};

G_DEFINE_FINAL_TYPE (DataPattern, data_pattern, GTK_TYPE_BOX)

static void
paint (DataPattern *self, gboolean continues)
{
  g_autoptr (Draft) draft = draft_copy (self->draft);

  if (!continues)
    self->paints_on = !draft_cell_is_on (draft, self->row, self->cursor);
  draft_switch_cell (draft, self->row, self->cursor, self->paints_on);
  data_editor_change (self->editor, draft, continues);
}

static gboolean
move_cursor (DataPattern *self, double column, double line)
{
  double cell = line * (double) self->width + column;

  if (column < 0 || column >= (double) self->width || line < 0 || cell >= (double) self->n_cells)
    return FALSE;
  self->cursor = (size_t) cell;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  draft_cell (self->draft, DRAFT_HEADER, self->cursor), -1);
  gtk_widget_queue_draw (self->canvas);
  return TRUE;
}

static void
pressed (DataPattern *self, double x, double y, GtkGesture *gesture)
{
  gtk_widget_grab_focus (self->canvas);

  gboolean is_on_cell = move_cursor (self, floor (x / self->pitch), floor (y / self->pitch));
  gtk_gesture_set_state (gesture, is_on_cell ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (is_on_cell)
    paint (self, FALSE);
}

static void
dragged (DataPattern *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (move_cursor (self, floor ((x + dx) / self->pitch), floor ((y + dy) / self->pitch)))
    paint (self, TRUE);
}

static gboolean
key_pressed (DataPattern *self, guint key)
{
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int column = (int) (self->cursor % self->width), line = (int) (self->cursor / self->width);

  if (key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    paint (self, FALSE);
  else if (right != 0 || down != 0)
    move_cursor (self, column + right, line + down);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
trace_cell (const DataPattern *self, cairo_t *cr, size_t cell, double inset, Colour colour)
{
  size_t line = cell / self->width;

  cairo_rectangle (cr, (double) (cell % self->width) * self->pitch + inset, (double) line * self->pitch + inset,
                   self->pitch + 1 - 2 * inset, self->pitch + 1 - 2 * inset);
  cairo_set_source_rgb (cr, colour.red, colour.green, colour.blue);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const DataPattern *self = data;
  const Theme *theme = stage_get_view (data_editor_get_stage (self->editor))->theme;

  for (size_t cell = 0; cell < self->n_cells; cell++)
    {
      trace_cell (self, cr, cell, 0, theme->ghost);
      cairo_fill (cr);
      trace_cell (self, cr, cell, 1, draft_cell_is_on (self->draft, self->row, cell) ? theme->positive : theme->paper);
      cairo_fill (cr);
    }
  if (gtk_widget_is_focus (self->canvas))
    {
      trace_cell (self, cr, self->cursor, 1, theme->ink);
      cairo_stroke (cr);
    }
}

static void
rename_pattern (DataPattern *self)
{
  g_autoptr (Draft) draft = draft_copy (self->draft);

  if (self->draft != data_editor_get_draft (self->editor))
    return;
  if (gtk_editable_get_text (self->name_entry)[0] != '\0')
    draft_set_cell (draft, self->row, self->n_cells, gtk_editable_get_text (self->name_entry));
  data_editor_change (self->editor, draft, FALSE);
  gtk_editable_set_text (self->name_entry, draft_cell (draft, self->row, self->n_cells));
}

static void
remove_pattern (DataPattern *self)
{
  g_autoptr (Draft) draft = draft_copy (self->draft);

  draft_remove_row (draft, self->row);
  data_editor_change (self->editor, draft, FALSE);
}

void
data_pattern_show (DataPattern *self, size_t width)
{
  g_autoptr (Draft) before = self->draft;

  self->draft = shared_ref (data_editor_get_draft (self->editor));
  self->width = width;
  self->n_cells = draft_n_columns (self->draft) - 1;
  self->cursor = MIN (self->cursor, self->n_cells - 1);
  self->pitch = MAX (USUAL_WIDTH / (int) width, MIN_PITCH);
  gtk_widget_set_size_request (self->canvas, self->pitch * (int) width + 1,
                               self->pitch * (int) ((self->n_cells + width - 1) / width) + 1);
  gtk_widget_queue_draw (self->canvas);
  if (before == self->draft)
    return;

  const char *name = draft_cell (self->draft, self->row, self->n_cells);
  /* Translators: a pattern's name. Only screen readers say this. */
  g_autofree char *label = g_strdup_printf (_ ("Cells of the pattern “%s”"), name);
  widget_set_accessible_name (self->canvas, label);
  if (!g_str_equal (name, gtk_editable_get_text (self->name_entry)))
    gtk_editable_set_text (self->name_entry, name);
}

GtkWidget *
data_pattern_new (DataEditor *editor, size_t row)
{
  DataPattern *self = g_object_new (CHALKNET_TYPE_DATA_PATTERN, NULL);

  self->editor = editor;
  self->row = row;
  return GTK_WIDGET (self);
}

static void
data_pattern_finalize (GObject *object)
{
  shared_unref (CHALKNET_DATA_PATTERN (object)->draft);
  G_OBJECT_CLASS (data_pattern_parent_class)->finalize (object);
}

static void
data_pattern_class_init (DataPatternClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = data_pattern_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("data-pattern.ui"));
  gtk_widget_class_bind_template_child (widget_class, DataPattern, canvas);
  gtk_widget_class_bind_template_child (widget_class, DataPattern, name_entry);
  gtk_widget_class_bind_template_callback (widget_class, pressed);
  gtk_widget_class_bind_template_callback (widget_class, dragged);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, rename_pattern);
  gtk_widget_class_bind_template_callback (widget_class, remove_pattern);
}

static void
data_pattern_init (DataPattern *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->canvas), draw, self, NULL);
  g_signal_connect (self->canvas, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  entry_activate_on_leave (GTK_WIDGET (self->name_entry));
  widget_name_controls (GTK_WIDGET (self));
}
