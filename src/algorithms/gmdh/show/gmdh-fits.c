#include "algorithms/gmdh/show/gmdh-fits.h"

#include "algorithms/gmdh/show/gmdh-parts.h"

#define DOT_CORNERS 10
#define PALE 0.38

GmdhFits
gmdh_fits_read (SceneBuilder *builder, const GmdhStory *story, size_t limit)
{
  const Setup *setup = story->snapshot->setup;
  const Samples *train = setup->dataset->train;
  size_t every = (size_t) settings_get_number (setup->settings, "select-every", 2);
  /* The learner's own count includes the repeats of balanced classes. */
  size_t n_selection =
      observation_get_number (story->snapshot->now, GMDH_VALUE_SELECTION_ROWS) > 0 ? train->n_rows / every : 0;
  Units units = gmdh_story_units (story, (Signal){ 0 });
  GmdhFits self = { builder, story, MIN (limit, train->n_rows) };

  self.n_fitting = self.n_rows - (n_selection * self.n_rows + train->n_rows - 1) / train->n_rows;
  for (size_t i = 0; i < self.n_rows; i++)
    {
      if (i < self.n_fitting)
        {
          size_t nth = i * (train->n_rows - n_selection) / self.n_fitting;

          self.rows[i] = nth + (n_selection > 0 ? nth / (every - 1) : 0);
        }
      else
        self.rows[i] = ((i - self.n_fitting) * n_selection / (self.n_rows - self.n_fitting) + 1) * every - 1;
      self.targets[i] = samples_targets (train, self.rows[i])[story->output] * units.scale + units.offset;
    }
  self.scale = story->pipeline->n_classes > 0 ? (Axis){ .low = -2, .high = 2 } : gmdh_fits_range (&self, self.targets);
  return self;
}

void
gmdh_fits_evaluate (const GmdhFits *self, Signal signal, double values[MOST_FIT_ROWS])
{
  const Samples *train = self->story->snapshot->setup->dataset->train;
  Units units = gmdh_story_units (self->story, signal);
  g_autofree double *inputs = g_new (double, self->n_rows * train->n_inputs);

  for (size_t i = 0; i < self->n_rows; i++)
    memcpy (inputs + i * train->n_inputs, samples_inputs (train, self->rows[i]), train->n_inputs * sizeof (double));
  polynomial_stack_evaluate (self->story->growth.stack, signal, inputs, train->n_inputs, self->n_rows, values);
  for (size_t i = 0; i < self->n_rows; i++)
    values[i] = values[i] * units.scale + units.offset;
}

Axis
gmdh_fits_range (const GmdhFits *self, const double *values)
{
  Axis range = { AXIS_EMPTY };

  for (size_t i = 0; i < self->n_rows; i++)
    axis_include (&range, values[i]);
  if (!(range.low < range.high))
    return range.low == range.high ? (Axis){ .low = range.low - 1, .high = range.high + 1 } : (Axis){ .high = 1 };

  double step = pow (10, floor (log10 ((range.high - range.low) / 3)));
  return (Axis){ .low = floor (range.low / step + 1e-9) * step + 0.0, .high = ceil (range.high / step - 1e-9) * step };
}

double
gmdh_fits_share (const Axis *scale, double value)
{
  return fmin (fmax ((value - scale->low) / (scale->high - scale->low), 0), 1);
}

/* One path of small polygons, as markers cannot glide and take longer to draw. */
static void
add_dots (SceneBuilder *builder, ItemId id, const Point *places, size_t count, double size, Colour colour)
{
  Point outline[MOST_FIT_ROWS * (DOT_CORNERS + 1)];

  for (size_t corner = 0; corner <= DOT_CORNERS; corner++)
    {
      double angle = corner < DOT_CORNERS ? 2 * G_PI * (double) corner / DOT_CORNERS : NAN;
      Point offset = { cos (angle) * size / 2, sin (angle) * size / 2 };

      for (size_t i = 0; i < count; i++)
        outline[i * (DOT_CORNERS + 1) + corner] = (Point){ places[i].x + offset.x, places[i].y + offset.y };
    }
  if (count > 0)
    scene_add_path (builder, &(Path){ id, DEPTH_FRONT, outline, count * (DOT_CORNERS + 1), .fill = colour });
}

static Colour
pale (const GmdhFits *self, Colour colour)
{
  return colour_mix (self->builder->theme->paper, colour, PALE);
}

gboolean
gmdh_fits_show_selection (const GmdhFits *self)
{
  const Growth *growth = &self->story->growth;

  return self->n_fitting < self->n_rows
         && (growth->phase > GMDH_FIT || (size_t) self->story->focus.layer + 1 < growth->stack->n_layers);
}

void
gmdh_fits_add_dots (const GmdhFits *self, ItemId id, const Point *places, double size, Colour colour)
{
  if (!gmdh_fits_show_selection (self))
    {
      add_dots (self->builder, id, places, self->n_fitting, size, colour_mix (pale (self, colour), colour, 0.4));
      return;
    }
  add_dots (self->builder, id, places, self->n_fitting, size * 0.85, pale (self, colour));
  add_dots (self->builder, id + 1, places + self->n_fitting, self->n_rows - self->n_fitting, size, colour);
}

void
gmdh_fits_add_legend (const GmdhFits *self, Box *area, Signal neuron, const char *line)
{
  const Theme *theme = self->builder->theme;
  Colour colour = gmdh_fate_colour (theme, growth_fate (&self->story->growth, neuron));
  LegendEntry entries[] = {
    { _ ("fitting rows"), pale (self, colour), KEY_FILLED, SHAPE_CIRCLE },
    { _ ("selection rows"), colour, KEY_FILLED, SHAPE_CIRCLE },
    { line, theme->muted, KEY_LINE },
  };

  if (!gmdh_fits_show_selection (self))
    entries[1] = entries[2];
  legend_add_whole (self->builder, area, entries, gmdh_fits_show_selection (self) ? 3 : 2);
}
