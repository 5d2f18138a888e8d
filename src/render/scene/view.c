#include "render/scene/view.h"

#include "explain/question.h"
#include "render/scene/scene-content.h"

#include <math.h>
#include <string.h>

View *
view_new (void)
{
  View *self = g_new (View, 1);

  *self = (View){ .theme = &theme_light, .text_scale = 1, .large = NO_PANEL, .zoom = 1, .pair = { -1, -1 } };
  return self;
}

View *
view_copy (const View *self)
{
  View *copy = g_memdup2 (self, sizeof *self);

  for (size_t i = 0; i < self->n_pinned; i++)
    copy->pinned[i] = shared_ref (self->pinned[i]);
  return copy;
}

void
view_free (View *self)
{
  for (size_t i = 0; self != NULL && i < self->n_pinned; i++)
    shared_unref (self->pinned[i]);
  g_free (self);
}

void
view_set_focus (View *self, const Focus *focus)
{
  self->large = panel_from_name (focus->large ?: focus->part);
  self->selection = focus->selection;
  self->plots[PANEL_PLOT] = focus->plot;
  self->plots[PANEL_ERROR] = focus->curve;
  self->pair[0] = focus->across - 1;
  self->pair[1] = focus->up - 1;
  self->log_error = focus->log_error;
}

void
view_get_focus (const View *self, Focus *focus)
{
  focus->large = self->large != NO_PANEL ? panel_name (self->large) : focus->part != NULL ? "none" : NULL;
  focus->selection = self->selection;
  focus->plot = self->plots[PANEL_PLOT];
  focus->curve = self->plots[PANEL_ERROR];
  focus->across = self->pair[0] + 1;
  focus->up = self->pair[1] + 1;
  focus->log_error = self->log_error;
}

Snapshot *
view_pose (const View *self, const Snapshot *step)
{
  return self->asks && step != NULL && !step->is_question ? question_new (step) : shared_ref ((Snapshot *) step);
}

NumberText
view_number (const View *self, double value, NumberText usual)
{
  return self->decimals > 0 && value != round (value) ? number_fixed (value, self->decimals) : usual;
}

double
view_text_scale (double width, double height, gboolean presenting)
{
  double scale = presenting ? MIN (width / 960, height / 540) : MIN (width / 1366, height / 768);

  return MAX (scale, 1);
}

/* The share of the hidden length that lies before the visible part. */
static double
pan_for_offset (double offset, double length, double zoom)
{
  return zoom > 1 && length > 0 ? CLAMP (offset / (length * (zoom - 1)), 0, 1) : 0;
}

static double
pan_after_zoom (double pan, double place, double length, double old_zoom, double zoom)
{
  double in_network = pan * length * (old_zoom - 1) + place;

  return pan_for_offset (in_network * zoom / old_zoom - place, length, zoom);
}

void
view_zoom_at (View *self, double factor, double x, double y, double width, double height)
{
  Box area = panel_area (width / self->text_scale, height / self->text_scale);
  double zoom = CLAMP (self->zoom * factor, 1, MAX_ZOOM);

  self->pan_x = pan_after_zoom (self->pan_x, x / self->text_scale - area.x, area.width, self->zoom, zoom);
  self->pan_y = pan_after_zoom (self->pan_y, y / self->text_scale - area.y, area.height, self->zoom, zoom);
  self->zoom = zoom;
}

void
view_pan_by (View *self, double dx, double dy, double width, double height)
{
  Box area = panel_area (width / self->text_scale, height / self->text_scale);
  double hidden = self->zoom - 1;

  self->pan_x = pan_for_offset (self->pan_x * area.width * hidden - dx / self->text_scale, area.width, self->zoom);
  self->pan_y = pan_for_offset (self->pan_y * area.height * hidden - dy / self->text_scale, area.height, self->zoom);
}

gboolean
view_pin (View *self, PinnedRun *run)
{
  if (self->n_pinned == MAX_PINNED_RUNS)
    return FALSE;
  self->pinned[self->n_pinned++] = shared_ref (run);
  return TRUE;
}

void
view_unpin (View *self, size_t index)
{
  g_return_if_fail (index < self->n_pinned);
  shared_unref (self->pinned[index]);
  self->n_pinned--;
  memmove (self->pinned + index, self->pinned + index + 1, (self->n_pinned - index) * sizeof self->pinned[0]);
}

const char *
panel_name (Panel panel)
{
  static const char *const names[N_PANELS] = { "network", "plot", "error", "pseudocode", "formula" };

  return names[panel];
}

Panel
panel_from_name (const char *name)
{
  Panel panel = 0;

  while (panel < N_PANELS && g_strcmp0 (name, panel_name (panel)) != 0)
    panel++;
  return panel;
}
