#include "render/scene/colour-scale.h"

#define BAR_WIDTH 64.0
#define N_CELLS 17

static double
add_text (SceneBuilder *builder, const char *text, Point at, double max_width)
{
  return scene_add_label (builder, &(Label){ .text = text,
                                             .at = at,
                                             .align = ALIGN_LEFT,
                                             .size = builder->key_size,
                                             .colour = builder->theme->muted,
                                             .max_width = max_width,
                                             .optional = TRUE })
      .width;
}

double
colour_scale_add (SceneBuilder *builder, Box box, const char *low, const char *high, Colour low_colour,
                  Colour middle_colour, Colour high_colour)
{
  Point at = { box.x, box_centre (box).y };
  Colour cells[N_CELLS];
  Box bar;

  at.x += add_text (builder, low, at, box.width - BAR_WIDTH - 15 - text_width (high, builder->key_size, FALSE)) + 5;
  bar = (Box){ at.x, at.y - SPACE_TEXT, BAR_WIDTH, 10 };
  for (int i = 0; i < N_CELLS; i++)
    {
      double side = 2.0 * i / (N_CELLS - 1) - 1;

      cells[i] = colour_mix (middle_colour, side < 0 ? low_colour : high_colour, ABS (side));
    }
  scene_add_image (builder, &(Image){ .box = bar, .n_columns = N_CELLS, .n_rows = 1, .cells = cells, .smooth = TRUE });
  at.x += BAR_WIDTH + 5;
  return at.x + add_text (builder, high, at, 0) - box.x;
}
