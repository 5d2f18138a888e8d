/* The sample's error as one weight alone varies, with its tangent and the step that learning takes. */
#include "algorithms/layered/show/inside/inside.h"
#include "render/plots/responses.h"

#include <math.h>

#define MOST_POINTS 81
#define FEWEST_POINTS 9
#define REACH 4.0

#define HEIGHT_FOR_CLOSE_UP 250.0
#define WIDTH_FOR_CLOSE_UP 450.0

enum
{
  ITEM_LINE,
  ITEM_TANGENT,
  ITEM_DROP,
  ITEM_DOT,
  ITEM_NEXT_DOT,
  ITEM_STEP,
};

static double
present_weight (const Chain *chain)
{
  return network_weight (chain->network, chain->wire.layer, chain->wire.unit, chain->wire.input);
}

/* Fills @values with weights across @x and their errors, and widens @y to hold them. */
static void
measure (const Chain *chain, Axis x, Axis *y, Point *values, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      values[i].x = x.low + (x.high - x.low) * (double) i / (double) (count - 1);
      values[i].y = chain_loss (chain, values[i].x - present_weight (chain));
      axis_include (y, values[i].y);
    }
}

static void
add_line (SceneBuilder *builder, ItemId id, const Axes *axes, Point *values, size_t count)
{
  for (size_t i = 0; i < count; i++)
    values[i] = axes_place (axes, values[i].x, values[i].y);
  scene_add_path (builder, &(Path){ .id = id,
                                    .depth = DEPTH_WIRES,
                                    .points = values,
                                    .n_points = count,
                                    .stroke = colour_mix (builder->theme->delta, builder->theme->paper, 0.25),
                                    .line_width = 3 });
  scene_reserve_line (builder, values, count);
}

/* The step is usually too short to see on the whole curve, so it has a scale of its own. */
static void
add_close_up (const ChainPicture *self, Box frame)
{
  SceneBuilder *builder = self->passage.builder;
  const Theme *theme = builder->theme;
  double weight = present_weight (&self->chain), loss = chain_loss (&self->chain, 0);
  double next_loss = chain_loss (&self->chain, self->change), middle = weight + self->change / 2;
  Axes axes = { box_inset (frame, SPACE_USUAL),
                { NULL, middle - fabs (self->change), middle + fabs (self->change) },
                { AXIS_EMPTY } };
  Point values[FEWEST_POINTS], words = box_centre (box_cut_bottom (&axes.box, SMALL_LINE));
  int digits = (int) CLAMP (2 + log10 (loss / fabs (next_loss - loss)), 4, 7);

  scene_add_node (builder, &(Node){ .depth = DEPTH_BACK,
                                    .shape = SHAPE_BOX,
                                    .box = frame,
                                    .corner = CORNER_TILE,
                                    .stroke = theme->ghost,
                                    .line_width = STROKE_FRAME });
  put_fitted (builder,
              (Label){ .text = _ ("The step, enlarged"),
                       .at = box_centre (box_cut_top (&axes.box, SPACE_USUAL)),
                       .size = TEXT_SMALL,
                       .colour = theme->muted },
              frame.width);
  put_fitted (builder,
              (Label){ .text = scene_printf (builder, "E: %s → %s", symbol_for_number (loss, digits).text,
                                             symbol_for_number (next_loss, digits).text),
                       .at = { words.x, words.y + SPACE_TIGHT },
                       .size = TEXT_FIGURE,
                       .bold = TRUE },
              frame.width);
  if (!(fabs (next_loss - loss) > 1e-12 * loss))
    return;
  box_cut_top (&axes.box, SPACE_USUAL);
  measure (&self->chain, axes.x, &axes.y, values, FEWEST_POINTS);
  axis_pad (&axes.y, 0);
  add_line (builder, item_id (GROUP_SLOPE, 1, 0, ITEM_LINE), &axes, values, FEWEST_POINTS);

  Point from = axes_place (&axes, weight, loss), to = axes_place (&axes, weight + self->change, next_loss);

  put_arrow (builder, item_id (GROUP_SLOPE, 1, 0, ITEM_STEP), from, (Point){ to.x, from.y }, theme->ink, STROKE_FOCUS);
  put_line (builder, item_id (GROUP_SLOPE, 1, 0, ITEM_DROP), (Point){ to.x, from.y }, to, theme->muted, STROKE_FRAME,
            TRUE);
  put_dot (builder, item_id (GROUP_SLOPE, 1, 0, ITEM_DOT), from, FALSE);
  put_dot (builder, item_id (GROUP_SLOPE, 1, 0, ITEM_NEXT_DOT), to, TRUE);
  put_fitted (builder,
              (Label){ .text = scene_printf (builder, "Δ%s", self->weight.text),
                       .at = { to.x + copysign (SPACE_TEXT, self->change), from.y },
                       .align = self->change > 0 ? ALIGN_LEFT : ALIGN_RIGHT,
                       .bold = TRUE },
              frame.width / 4);
}

void
chain_add_slope (const ChainPicture *self, Box area)
{
  SceneBuilder *builder = self->passage.builder;
  const Theme *theme = builder->theme;
  double weight = present_weight (&self->chain), loss = chain_loss (&self->chain, 0);
  /* Around a whole number, so that the axis stands still while the weight creeps. */
  Axis x = { self->weight.text, round (weight) - REACH, round (weight) + REACH },
       y = { "E", AXIS_EMPTY, .rounds_out = TRUE, .has_grid = TRUE };
  size_t count = isnan (self->gradient) ? 0 : rows_affordable (self->chain.network, FEWEST_POINTS, MOST_POINTS);
  Point values[MOST_POINTS];

  if (area.height >= 150)
    put_fitted (builder,
                (Label){ .text = scene_printf (builder, _ ("Error E as %s alone varies"), self->weight.text),
                         .at = box_centre (box_cut_top (&area, 20)),
                         .bold = TRUE,
                         .colour = theme->muted },
                area.width);
  if (self->change != 0 && (area.height >= HEIGHT_FOR_CLOSE_UP || area.width >= WIDTH_FOR_CLOSE_UP))
    {
      Box frame = area.width > 1.5 * area.height ? box_cut_right (&area, 0.4 * area.width)
                                                 : box_cut_bottom (&area, 0.35 * area.height);

      box_cut_top (&frame, SPACE_TIGHT);
      box_cut_left (&frame, SPACE_USUAL);
      if (!isnan (self->change))
        add_close_up (self, frame);
    }
  measure (&self->chain, x, &y, values, count);

  axis_include (&y, count > 0 ? loss : NAN);

  Axes axes = axes_add (builder, area, x, y);
  Point dot = axes_place (&axes, weight, loss);

  if (count == 0)
    {
      put_fitted (builder,
                  (Label){ .text = "?", .at = box_centre (axes.box), .size = TEXT_HUGE, .colour = theme->muted },
                  area.width);
      return;
    }
  add_line (builder, item_id (GROUP_SLOPE, 0, 0, ITEM_LINE), &axes, values, count);
  put_tangent (builder, item_id (GROUP_SLOPE, 0, 0, ITEM_TANGENT), &axes, (Point){ weight, loss }, self->gradient,
               theme->ink);
  put_line (builder, item_id (GROUP_SLOPE, 0, 0, ITEM_DROP), dot, (Point){ dot.x, box_bottom (axes.box) }, theme->ink,
            STROKE_FRAME, TRUE);
  scene_reserve_line (builder, (Point[]){ dot, { dot.x, box_bottom (axes.box) } }, 2);
  put_dot (builder, item_id (GROUP_SLOPE, 0, 0, ITEM_DOT), dot, FALSE);
  put_slope (builder, &axes, dot, self->gradient, theme->ink);
}
