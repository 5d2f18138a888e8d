#include "render/plots/axes.h"

#include "explain/symbols.h"

#include <math.h>

#define MAX_TICKS 24

/* Ranges stay within this, so that their lengths are finite. */
#define LARGEST 1e300

typedef struct
{
  size_t count;
  double values[MAX_TICKS];
  const char *texts[MAX_TICKS];
  double widest;
} Ticks;

void
axis_include (Axis *self, double value)
{
  if (!isfinite (value) || (self->logarithmic && value <= 0))
    return;
  self->low = fmin (self->low, value);
  self->high = fmax (self->high, value);
}

static void
mend_range (Axis *self)
{
  if (!(self->low <= self->high) || !isfinite (self->low) || !isfinite (self->high))
    {
      self->low = self->logarithmic ? 0.01 : 0;
      self->high = 1;
    }
  self->low = CLAMP (self->low, self->logarithmic ? 1 / LARGEST : -LARGEST, LARGEST);
  self->high = CLAMP (self->high, self->low, LARGEST);
  if (self->high - self->low <= 1e-13 * fabs (self->high))
    {
      double reach = self->high != 0 ? fabs (self->high) / 2 : 1;

      self->low -= reach;
      self->high += reach;
    }
}

void
axis_pad (Axis *self, double share)
{
  double margin;

  mend_range (self);
  margin = (self->high - self->low) * share;
  self->low -= margin;
  self->high += margin;
}

double
axis_snap (const Axis *self, double value)
{
  double per_unit = pow (10, 2 - floor (log10 (self->high - self->low)));

  if (self->names != NULL)
    return CLAMP (round (value), ceil (self->low), floor (self->high));
  return round (value * per_unit) / per_unit;
}

/* 1, 2 or 5 times a power of ten. */
static double
round_step (double at_least)
{
  double power = pow (10, floor (log10 (at_least)));
  double digit = at_least / power;

  return power * (digit <= 1.0001 ? 1 : digit <= 2.0001 ? 2 : digit <= 5.0001 ? 5 : 10);
}

static void
add_tick (Ticks *ticks, double value, const char *text)
{
  if (ticks->count == MAX_TICKS)
    return;
  ticks->values[ticks->count] = value;
  ticks->texts[ticks->count++] = text;
  ticks->widest = fmax (ticks->widest, text_width (text, TEXT_SMALL, FALSE));
}

static void
add_number_tick (SceneBuilder *builder, Ticks *ticks, double value, int digits)
{
  add_tick (ticks, value, scene_printf (builder, "%s", symbol_for_number (value, digits).text));
}

static void
find_logarithmic_ticks (SceneBuilder *builder, Axis *axis, double n_steps, Ticks *ticks)
{
  double low = floor (log10 (axis->low) + 1e-9), high = fmax (ceil (log10 (axis->high) - 1e-9), low + 1);
  double step = ceil ((high - low) / n_steps);

  axis->low = pow (10, low);
  axis->high = pow (10, high);
  for (int i = 0; high - i * step >= low; i++)
    add_number_tick (builder, ticks, pow (10, high - i * step), 4);
}

static void
find_linear_ticks (SceneBuilder *builder, Axis *axis, double n_steps, Ticks *ticks)
{
  double step = fmax (round_step ((axis->high - axis->low) / n_steps), axis->whole ? 1 : 0);
  double first;
  int digits;

  /* A lone tick gives no scale. */
  if (!axis->rounds_out && floor (axis->high / step) - ceil (axis->low / step) < 1)
    step = fmax (round_step (step * 0.4), axis->whole ? 1 : 0);
  if (axis->rounds_out)
    {
      axis->low = floor (axis->low / step + 1e-9) * step;
      axis->high = ceil (axis->high / step - 1e-9) * step;
    }
  first = ceil (axis->low / step - 1e-9);
  digits = (int) log10 (fmax (fabs (axis->low), fabs (axis->high)) / step + 1) + 2;
  for (int i = 0; i < MAX_TICKS && (first + i) * step <= axis->high + step * 1e-9; i++)
    add_number_tick (builder, ticks, (first + i) * step, CLAMP (digits, 6, 15));
}

static Ticks
find_ticks (SceneBuilder *builder, Axis *axis, double room_for)
{
  double n_steps = CLAMP (room_for, 2, 10);
  Ticks ticks = { 0 };

  mend_range (axis);
  if (axis->names != NULL)
    for (size_t i = 0; axis->names[i] != NULL; i++)
      add_tick (&ticks, (double) i, axis->names[i]);
  else if (axis->logarithmic)
    find_logarithmic_ticks (builder, axis, n_steps, &ticks);
  else
    find_linear_ticks (builder, axis, n_steps, &ticks);
  return ticks;
}

static double
axis_share (const Axis *axis, double value)
{
  double share = axis->logarithmic ? (log (value) - log (axis->low)) / (log (axis->high) - log (axis->low))
                                   : (value - axis->low) / (axis->high - axis->low);

  return CLAMP (share, -20, 20);
}

static double
axis_value (const Axis *axis, double share)
{
  if (axis->logarithmic)
    return exp (log (axis->low) + share * (log (axis->high) - log (axis->low)));
  return axis->low + share * (axis->high - axis->low);
}

Point
axes_place (const Axes *self, double x, double y)
{
  return (Point){ self->box.x + axis_share (&self->x, x) * self->box.width,
                  box_bottom (self->box) - axis_share (&self->y, y) * self->box.height };
}

Point
axes_value (const Axes *self, Point place)
{
  return (Point){ axis_value (&self->x, (place.x - self->box.x) / self->box.width),
                  axis_value (&self->y, (box_bottom (self->box) - place.y) / self->box.height) };
}

static void
add_rule (SceneBuilder *builder, Point from, Point to, Colour colour)
{
  scene_add_curve (builder, &(Curve){ .depth = DEPTH_BACK,
                                      .from = from,
                                      .to = to,
                                      .straight = TRUE,
                                      .colour = colour,
                                      .line_width = STROKE_FRAME });
}

static Label
small_label (SceneBuilder *builder, const char *text, Point at, double max_width)
{
  return (Label){ .text = text,
                  .at = at,
                  .size = TEXT_SMALL,
                  .colour = builder->theme->muted,
                  .max_width = fmax (max_width, TEXT_SMALL),
                  .optional = TRUE };
}

static void
add_y_ticks (SceneBuilder *builder, const Axes *axes, const Ticks *ticks, double room)
{
  for (size_t i = 0; i < ticks->count; i++)
    {
      Point at = { axes->box.x, axes_place (axes, axes->x.low, ticks->values[i]).y };
      Label label = small_label (builder, ticks->texts[i], (Point){ at.x - SPACE_TEXT, at.y }, room);

      label.align = ALIGN_RIGHT;
      scene_add_label (builder, &label);
      add_rule (builder, (Point){ at.x - 3, at.y }, at, builder->theme->ghost);
      if (axes->y.has_grid)
        add_rule (builder, at, (Point){ box_right (axes->box), at.y }, builder->theme->grid);
    }
}

static void
add_x_ticks (SceneBuilder *builder, const Axes *axes, const Ticks *ticks, double right_limit)
{
  double room = axes->x.names != NULL ? axes->box.width / MAX (ticks->count, 1) - 4 : axes->box.width;

  for (size_t i = 0; i < ticks->count; i++)
    {
      Point at = { axes_place (axes, ticks->values[i], axes->y.low).x, box_bottom (axes->box) };
      Label label = small_label (builder, ticks->texts[i], (Point){ at.x, at.y + SMALL_LINE / 2 + SPACE_TEXT }, room);
      Box taken;

      label.at.x -= fmax (box_right (label_measure (&label)) - right_limit, 0);
      taken = scene_add_label (builder, &label);
      if (taken.width > 0)
        scene_reserve (builder, (Box){ taken.x - SPACE_SNUG / 2, taken.y, taken.width + SPACE_SNUG, taken.height });
      add_rule (builder, at, (Point){ at.x, at.y + 3 }, builder->theme->ghost);
      if (axes->x.has_grid)
        add_rule (builder, (Point){ at.x, axes->box.y }, at, builder->theme->grid);
    }
}

static void
add_title (SceneBuilder *builder, const char *text, Point at, double room, gboolean upright)
{
  Label label = small_label (builder, text, at, room);

  label.upright = upright;
  label.colour = builder->theme->ink;
  scene_add_label (builder, &label);
}

static void
set_length (Axis *axis, double length)
{
  double middle = (axis->low + axis->high) / 2;

  axis->low = middle - length / 2;
  axis->high = middle + length / 2;
}

Axes
axes_add (SceneBuilder *builder, Box area, Axis x, Axis y)
{
  Axes axes = { area, x, y };
  Box *box = &axes.box;
  Box x_title = box_cut_bottom (box, x.title != NULL ? SMALL_LINE : 0);
  Box y_title = box_cut_left (box, y.title != NULL ? SMALL_LINE + 2 : 0);
  Ticks x_ticks, y_ticks;
  gboolean keeps_angles = x.unit > 0 && y.unit > 0;
  double y_room;

  box_cut_top (box, SMALL_LINE / 2);
  box_cut_bottom (box, SMALL_LINE + SPACE_TEXT);
  /* The width is not final before the ticks are measured, so a usual room for them is assumed here. */
  if (keeps_angles)
    set_length (&axes.y, fmax (y.high - y.low, (x.high - x.low) / x.unit * y.unit * fmax (box->height, 1)
                                                   / fmax (box->width - 3 * TEXT_SMALL, 1)));
  y_ticks = find_ticks (builder, &axes.y, box->height / (SMALL_LINE * 2.2));
  y_room = fmin (y_ticks.widest, area.width * (y.names != NULL ? 0.3 : 0.45));
  box_cut_left (box, y_room + SPACE_TEXT);
  box_cut_right (box, SPACE_TIGHT);
  box->width = fmax (box->width, 1);
  box->height = fmax (box->height, 1);
  if (keeps_angles)
    set_length (&axes.x, (axes.y.high - axes.y.low) / y.unit * x.unit * box->width / box->height);
  x_ticks = find_ticks (builder, &axes.x, box->width / 48);
  if (x.names == NULL && (x_ticks.widest + 10) * (x_ticks.count - 1) > box->width)
    x_ticks = find_ticks (builder, &axes.x, box->width / (x_ticks.widest + 14));

  add_title (builder, x.title, (Point){ box_centre (*box).x, box_centre (x_title).y }, box->width, FALSE);
  add_title (builder, y.title, (Point){ y_title.x + SMALL_LINE / 2, box_centre (*box).y }, box->height + SMALL_LINE,
             TRUE);
  add_y_ticks (builder, &axes, &y_ticks, y_room);
  add_x_ticks (builder, &axes, &x_ticks, box_right (area) + SPACE_USUAL);
  add_rule (builder, (Point){ box->x, box_bottom (*box) }, (Point){ box_right (*box), box_bottom (*box) },
            builder->theme->ghost);
  return axes;
}
