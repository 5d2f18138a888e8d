#include "app/shell/timeline-bar.h"

#include "app/widgets/widgets.h"
#include "explain/explanation.h"

#include <math.h>

#define FIRST_HORIZON 20
#define MARK_SPACING 9

typedef struct
{
  const char *glyph;
  const char *label;
} MarkStyle;

static const MarkStyle mark_styles[] = {
  [EVENT_RESTART] = { "↺", N_ ("Restart") },      [EVENT_LAYER] = { "▲", N_ ("New layer") },
  [EVENT_STAGE] = { "◆", N_ ("New stage") },      [EVENT_BEST] = { "★", N_ ("Best result") },
  [EVENT_EDIT] = { "✎", N_ ("Changed by hand") },
};

struct _TimelineBar
{
  AdwBin parent_instance;

  Stage *stage;
  Run *run;
  guint n_marks_drawn;

  GtkLabel *status;
  GtkRange *slider;
  GtkWidget *marks;
};

G_DEFINE_FINAL_TYPE (TimelineBar, timeline_bar, ADW_TYPE_BIN)

/* While the end is unknown the slider reaches to a round number ahead, and dragging there trains on. */
static double
horizon (const Snapshot *snapshot)
{
  double end = FIRST_HORIZON;

  if (snapshot->end_known)
    return MAX (snapshot->reached, 1);
  while (end < 1.1 * snapshot->reached)
    end *= 2;
  return end;
}

static gboolean
is_dragged (TimelineBar *self)
{
  return gtk_widget_has_css_class (GTK_WIDGET (self->slider), "dragging");
}

static void
show_slider (TimelineBar *self, const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  if (!is_dragged (self))
    {
      gtk_range_set_range (self->slider, 0, horizon (snapshot));
      gtk_range_set_increments (self->slider, 1, ceil (horizon (snapshot) / 10));
      gtk_range_set_value (self->slider, cursor->position);
    }
  gtk_range_set_fill_level (self->slider, snapshot->reached);
}

static void
show_step (TimelineBar *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);
  g_autofree char *status = explain_status (run_get_shown (self->run));

  gtk_label_set_text (self->status, status);
  show_slider (self, snapshot);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, status, -1);
  if (snapshot->marks->len > 0 || self->n_marks_drawn > 0)
    gtk_widget_queue_draw (self->marks);
}

static gboolean
slider_moved (TimelineBar *self, GtkScrollType scroll, double value)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.seek", "t", (guint64) llround (MAX (value, 0)));
  return FALSE;
}

static double
mark_x (TimelineBar *self, const Mark *mark)
{
  GdkRectangle trough;
  double x, y, end = gtk_adjustment_get_upper (gtk_range_get_adjustment (self->slider));

  gtk_range_get_range_rect (self->slider, &trough);
  gtk_widget_translate_coordinates (GTK_WIDGET (self->slider), self->marks,
                                    trough.x + trough.width * MIN (mark->position / end, 1), 0, &x, &y);
  return x;
}

static const GArray *
marks_of (TimelineBar *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);

  return snapshot != NULL ? snapshot->marks : NULL;
}

static void
draw_marks (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  TimelineBar *self = data;
  const GArray *marks = marks_of (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->marks, NULL);
  Colour ink = stage_get_view (self->stage)->theme->ink;
  double last_x = -INFINITY;

  self->n_marks_drawn = marks != NULL ? marks->len : 0;
  cairo_set_source_rgb (cr, ink.red, ink.green, ink.blue);
  for (guint i = 0; i < self->n_marks_drawn; i++)
    {
      const Mark *mark = &g_array_index (marks, Mark, i);
      double x = mark_x (self, mark);
      PangoRectangle glyph;

      if (x - last_x < MARK_SPACING && mark->event != EVENT_BEST)
        continue;
      pango_layout_set_text (layout, mark_styles[mark->event].glyph, -1);
      pango_layout_get_pixel_extents (layout, &glyph, NULL);
      cairo_move_to (cr, x - glyph.x - glyph.width / 2.0, height - glyph.y - glyph.height);
      pango_cairo_show_layout (cr, layout);
      last_x = x;
    }
}

static const Mark *
mark_near (TimelineBar *self, double x)
{
  const GArray *marks = marks_of (self);
  const Mark *nearest = NULL;
  double least = MARK_SPACING;

  for (guint i = 0; marks != NULL && i < marks->len; i++)
    {
      double distance = fabs (mark_x (self, &g_array_index (marks, Mark, i)) - x);

      if (distance < least)
        {
          least = distance;
          nearest = &g_array_index (marks, Mark, i);
        }
    }
  return nearest;
}

static void
mark_clicked (TimelineBar *self, int n_presses, double x, double y)
{
  const Mark *mark = mark_near (self, x);

  if (mark != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.seek", "t", mark->position);
}

static gboolean
describe_mark (TimelineBar *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const Mark *mark = mark_near (self, x);

  if (mark != NULL)
    gtk_tooltip_set_text (tooltip, _ (mark_styles[mark->event].label));
  return mark != NULL;
}

void
timeline_bar_bind (TimelineBar *self, Stage *stage)
{
  self->stage = stage;
  self->run = stage_get_run (stage);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->marks), draw_marks, self, NULL);
  follow (self->run, "changed", show_step, self);
  follow (stage, "view-changed", gtk_widget_queue_draw, self->marks);
}

static void
timeline_bar_class_init (TimelineBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("timeline-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, TimelineBar, status);
  gtk_widget_class_bind_template_child (widget_class, TimelineBar, slider);
  gtk_widget_class_bind_template_child (widget_class, TimelineBar, marks);
  gtk_widget_class_bind_template_callback (widget_class, slider_moved);
  gtk_widget_class_bind_template_callback (widget_class, mark_clicked);
  gtk_widget_class_bind_template_callback (widget_class, describe_mark);
}

static void
timeline_bar_init (TimelineBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
