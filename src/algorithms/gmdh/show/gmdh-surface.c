/* A neuron's polynomial as a surface over its two inputs, seen from the corner where both are lowest. */
#include "algorithms/gmdh/show/gmdh-fits.h"
#include "algorithms/gmdh/show/gmdh-parts.h"

#define MESH 9
#define FLOOR_SHARE 0.3  /* of the height */
#define NEAR_CORNER 0.42 /* how far across it stands */
#define MOST_INPUTS_NAMED 6

typedef struct
{
  const GmdhFits *fits;
  PolynomialNeuron neuron;
  Axis ranges[2];
  Box box;
  Colour colour;
} Relief;

/* All three are shares from 0 to 1. @a runs to the right, and @b to the left. */
static Point
project (const Relief *self, double a, double b, double height)
{
  double depth = FLOOR_SHARE * (a * NEAR_CORNER + b * (1 - NEAR_CORNER));

  return (Point){ self->box.x + self->box.width * (NEAR_CORNER + a * (1 - NEAR_CORNER) - b * NEAR_CORNER),
                  box_bottom (self->box) - self->box.height * (depth + height * (1 - FLOOR_SHARE)) };
}

static double
height_at (const Relief *self, double a, double b)
{
  const Axis *p = &self->ranges[0], *q = &self->ranges[1];

  return gmdh_fits_share (&self->fits->scale, polynomial_neuron_respond (&self->neuron, p->low + a * (p->high - p->low),
                                                                         q->low + b * (q->high - q->low)));
}

static ItemId
surface_item (gint64 sort, size_t index)
{
  return item_id (GMDH_SURFACE, sort, (gint64) index, 0);
}

static void
add_walls (const Relief *self)
{
  SceneBuilder *builder = self->fits->builder;
  const Point floor[] = { project (self, 0, 0, 0), project (self, 1, 0, 0), project (self, 1, 1, 0),
                          project (self, 0, 1, 0), project (self, 0, 0, 0) };
  const Point walls[] = {
    floor[3], project (self, 0, 1, 1), project (self, 1, 1, 1), project (self, 1, 0, 1), floor[1], { NAN, NAN },
    floor[2], project (self, 1, 1, 1)
  };

  scene_add_path (builder, &(Path){ 0, DEPTH_WIRES, floor, G_N_ELEMENTS (floor), builder->theme->ghost,
                                    colour_faded (builder->theme->grid, 0.4), STROKE_FRAME });
  scene_add_path (builder, &(Path){ 0, DEPTH_WIRES, walls, G_N_ELEMENTS (walls), builder->theme->ghost,
                                    .line_width = STROKE_FRAME });
}

/* From the back to the front. Where the surface is off the scale, its cells are clear. */
static void
add_mesh (const Relief *self)
{
  SceneBuilder *builder = self->fits->builder;
  static const Point corners[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0, 0 } };

  for (size_t row = MESH; row-- > 0;)
    for (size_t column = MESH; column-- > 0;)
      {
        Point points[G_N_ELEMENTS (corners)];
        double sum = 0;

        for (size_t i = 0; i < G_N_ELEMENTS (corners); i++)
          {
            double a = ((double) column + corners[i].x) / MESH, b = ((double) row + corners[i].y) / MESH;
            double height = height_at (self, a, b);

            points[i] = project (self, a, b, height);
            sum += i > 0 ? height : 0;
          }
        if (sum > 0 && sum < 4)
          scene_add_path (builder, &(Path){ surface_item (0, row * MESH + column), DEPTH_NODES, points,
                                            G_N_ELEMENTS (points), colour_faded (self->colour, 0.35),
                                            colour_faded (self->colour, 0.08 + 0.06 * sum), STROKE_FRAME });
      }
}

/* The misses that count have stalks: the selection rows', once there are any to see. */
static void
add_rows (const Relief *self, double inputs[2][MOST_FIT_ROWS])
{
  const GmdhFits *fits = self->fits;
  Point places[MOST_FIT_ROWS], stalks[3 * MOST_FIT_ROWS];
  double outputs[MOST_FIT_ROWS];
  size_t n_points = 0, first = gmdh_fits_show_selection (fits) ? fits->n_fitting : 0;

  gmdh_fits_evaluate (fits, fits->story->focus, outputs);
  for (size_t i = 0; i < fits->n_rows; i++)
    {
      double a = gmdh_fits_share (&self->ranges[0], inputs[0][i]), b = 0;

      if (!polynomial_neuron_has_one_input (&self->neuron))
        b = gmdh_fits_share (&self->ranges[1], inputs[1][i]);

      places[i] = project (self, a, b, gmdh_fits_share (&fits->scale, fits->targets[i]));
      if (i >= first && (first > 0 || i < fits->n_fitting))
        {
          stalks[n_points++] = places[i];
          stalks[n_points++] = project (self, a, b, gmdh_fits_share (&fits->scale, outputs[i]));
          stalks[n_points++] = (Point){ NAN, NAN };
        }
    }
  scene_add_path (fits->builder, &(Path){ surface_item (1, 0), DEPTH_FRONT, stalks, n_points, fits->builder->theme->ink,
                                          .line_width = STROKE_FRAME });
  gmdh_fits_add_dots (fits, surface_item (2, 0), places, CLAMP (self->box.width / 34, 4, 8), self->colour);
}

static void
add_word (const Relief *self, const char *text, Point at, Align align, gboolean is_name)
{
  SceneBuilder *builder = self->fits->builder;

  scene_add_label (builder, &(Label){ .text = scene_printf (builder, "%s", text),
                                      .at = at,
                                      .align = align,
                                      .size = is_name ? TEXT_NORMAL : TEXT_SMALL,
                                      .bold = is_name,
                                      .colour = is_name ? builder->theme->ink : builder->theme->muted,
                                      .optional = TRUE });
}

static void
add_axes (const Relief *self)
{
  const GmdhFits *fits = self->fits;
  Point top = project (self, 0, 1, 1), foot = project (self, 0, 1, 0), near = project (self, 0, 0, 0);

  for (size_t i = 0; i < (polynomial_neuron_has_one_input (&self->neuron) ? 1 : 2); i++)
    {
      Point far = project (self, i == 0, i == 1, 0);
      double side = i == 0 ? 1 : -1;
      Align outward = i == 0 ? ALIGN_LEFT : ALIGN_RIGHT;

      add_word (self, gmdh_story_frozen_name (fits->story, self->neuron.inputs[i].signal).text,
                (Point){ (near.x + far.x) / 2, (near.y + far.y) / 2 + 13 }, outward, TRUE);
      add_word (self, number_rounded (self->ranges[i].high, 4).text, (Point){ far.x, far.y + 16 },
                i == 0 ? ALIGN_RIGHT : ALIGN_CENTRE, FALSE);
      add_word (self, number_rounded (self->ranges[i].low, 4).text, (Point){ near.x + side * SPACE_SNUG, near.y + 8 },
                outward, FALSE);
    }
  add_word (self, "y", (Point){ top.x - SPACE_TIGHT, (top.y + foot.y) / 2 }, ALIGN_RIGHT, TRUE);
  add_word (self, number_rounded (fits->scale.high, 4).text, (Point){ top.x - SPACE_TIGHT, top.y }, ALIGN_RIGHT, FALSE);
  add_word (self, number_rounded (fits->scale.low, 4).text, (Point){ foot.x - SPACE_TIGHT, foot.y - SPACE_TIGHT },
            ALIGN_RIGHT, FALSE);
}

/* Which of the network's inputs reach the focus, through all that it reads. */
static const char *
describe_sight (const GmdhFits *fits)
{
  const GmdhStory *story = fits->story;
  g_autoptr (GArray) ancestry = polynomial_stack_ancestry (story->growth.stack, story->focus);
  g_autofree gboolean *is_seen = g_new0 (gboolean, story->pipeline->n_features);
  g_autoptr (GString) names = g_string_new (NULL);
  size_t count = 0;

  for (guint i = 0; i < 2 * ancestry->len; i++)
    {
      Signal input =
          polynomial_stack_neuron (story->growth.stack, g_array_index (ancestry, Signal, i / 2))->inputs[i % 2].signal;

      if (input.layer == POLYNOMIAL_INPUTS)
        is_seen[input.unit] = TRUE;
    }
  for (Signal input = { POLYNOMIAL_INPUTS, 0 }; input.unit < (int) story->pipeline->n_features; input.unit++)
    if (is_seen[input.unit])
      g_string_append_printf (names, "%s%s", count++ > 0 ? ", " : "", gmdh_story_name (story, input).text);
  if (count > MOST_INPUTS_NAMED)
    return scene_printf (fits->builder, ngettext ("It sees %zu input.", "It sees %zu inputs.", count), count);
  /* Translators: %s is a list of inputs, such as "x₁, x₂". */
  return scene_printf (fits->builder, _ ("It sees %s."), names->str);
}

void
gmdh_add_surface (const GmdhFits *fits, Box area)
{
  SceneBuilder *builder = fits->builder;
  const GmdhStory *story = fits->story;
  Relief self = { fits, gmdh_story_neuron (story, story->focus),
                  .colour = gmdh_fate_colour (builder->theme, growth_fate (&story->growth, story->focus)) };
  double inputs[2][MOST_FIT_ROWS];

  for (size_t i = 0; i < 2; i++)
    {
      gmdh_fits_evaluate (fits, self.neuron.inputs[i].signal, inputs[i]);
      self.ranges[i] = gmdh_fits_range (fits, inputs[i]);
    }
  scene_add_label (builder, &(Label){ .text = describe_sight (fits),
                                      .at = box_centre (box_cut_bottom (&area, TEXT_NORMAL * TEXT_LINE)),
                                      .size = TEXT_FIGURE,
                                      .max_width = area.width,
                                      .optional = TRUE });
  box_cut_bottom (&area, SMALL_LINE + SPACE_TIGHT);
  box_cut_left (&area, SPACE_SNUG
                           + fmax (text_width (number_rounded (fits->scale.low, 4).text, TEXT_SMALL, FALSE),
                                   text_width (number_rounded (fits->scale.high, 4).text, TEXT_SMALL, FALSE)));
  self.box = box_around (box_centre (area), CLAMP (area.height * 1.6, 1, fmax (area.width - SPACE_TIGHT, 1)),
                         CLAMP (area.width * 1.9, 1, fmax (area.height - SPACE_TIGHT, 1)));
  add_walls (&self);
  add_mesh (&self);
  add_rows (&self, inputs);
  add_axes (&self);
}

static void
build_candidate (SceneBuilder *builder)
{
  g_auto (GmdhStory) story = gmdh_story_read (builder->snapshot, builder->view->selection);
  Box area = builder->area;

  if (story.growth.stack->n_layers == 0 || !gmdh_story_shows_fit (&story, story.focus))
    {
      scene_add_notice (builder, _ ("A neuron’s surface will be here once it is fitted."));
      return;
    }

  GmdhFits fits = gmdh_fits_read (builder, &story, MOST_FIT_ROWS);
  scene_set_title (builder, _ ("Surface of %s"), gmdh_story_name (&story, story.focus).text);
  scene_describe (builder,
                  _ ("The neuron’s polynomial over its two inputs. A stalk joins it to a row that it misses."));
  gmdh_fits_add_legend (&fits, &area, story.focus, _ ("miss"));
  gmdh_add_surface (&fits, area);
}

static Suitability
candidate_suits (const Snapshot *snapshot, const View *view)
{
  return observation_get (snapshot->now, GMDH_VALUE_STOPS, 0, NULL) != NULL ? SUITS_ON_REQUEST : SUITS_NOT;
}

const Plot gmdh_candidate_plot = { "candidate", N_ ("Surface of a neuron"), PANEL_PLOT, candidate_suits,
                                   build_candidate };
