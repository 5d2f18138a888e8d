/* The inputs of GMDH's picture. Of many, those in use are named. */
#include "gmdh-parts.h"
#include "plane.h"

#define NAME_PITCH 16.0
#define LEADER 16.0

typedef enum
{
  USE_NONE,
  USE_WIRED, /* by a living neuron */
  USE_LIT,
  USE_FOCUS,
} Use;

static Use *
find_uses (const GmdhLayout *layout)
{
  Use *uses = g_new0 (Use, layout->story.pipeline->n_features);

  for (Signal at = { 0 }; at.layer < (int) layout->n_columns; at.layer++)
    for (at.unit = 0; at.unit < (int) layout->columns[at.layer].layer->n_neurons; at.unit++)
      {
        const Spot *spot = gmdh_layout_spot (layout, at);
        gboolean is_wired = spot->kind == SPOT_ROW && spot->fate != FATE_UNBORN && spot->fate != FATE_DEAD
                            && spot->fate != FATE_DIES && spot->fate != FATE_UNUSED;
        Use use = signal_equal (at, layout->story.focus) ? USE_FOCUS : spot->is_lit ? USE_LIT : is_wired;

        for (size_t i = 0; i < 2; i++)
          {
            Signal input = layout->columns[at.layer].layer->neurons[at.unit].inputs[i].signal;

            if (input.layer == POLYNOMIAL_INPUTS)
              uses[input.unit] = MAX (uses[input.unit], use);
          }
      }
  return uses;
}

static Point
input_exit (const GmdhLayout *layout, size_t input)
{
  return gmdh_layout_exit (layout, (Signal){ POLYNOMIAL_INPUTS, (int) input });
}

/* For each input, the height of its name, or NaN for none. */
static double *
place_names (const GmdhLayout *layout, const Use *uses)
{
  size_t n_inputs = layout->story.pipeline->n_features, room = (size_t) fmax (layout->inputs.height / NAME_PITCH, 0);
  double *heights = g_new (double, n_inputs);
  gboolean names_all = n_inputs <= room;

  for (size_t i = 0; i < n_inputs; i++)
    {
      gboolean is_sampled = layout->n_columns == 0 && room > 0 && i % (n_inputs / room + 1) == 0;

      heights[i] = names_all || is_sampled ? input_exit (layout, i).y : NAN;
    }
  for (Use use = USE_FOCUS; use > USE_NONE && !names_all; use--)
    for (size_t i = 0; i < n_inputs && room > 0; i++)
      if (uses[i] == use)
        {
          heights[i] = input_exit (layout, i).y;
          room--;
        }

  /* Pushed apart downwards, then back up from the bottom edge. */
  double limit = layout->inputs.y + NAME_PITCH / 2;
  for (size_t i = 0; i < n_inputs; i++)
    if (!isnan (heights[i]))
      limit = (heights[i] = fmax (heights[i], limit)) + NAME_PITCH;
  limit = box_bottom (layout->inputs) - NAME_PITCH / 2;
  for (size_t i = n_inputs; i-- > 0;)
    if (!isnan (heights[i]))
      limit = (heights[i] = fmin (heights[i], limit)) - NAME_PITCH;
  return heights;
}

static void
add_name (const GmdhLayout *layout, Signal input, Box node, double y, Use use)
{
  SceneBuilder *builder = layout->builder;
  const GmdhStory *story = &layout->story;
  gboolean holds_symbol = node.height >= 22, is_idle = use == USE_NONE && layout->story.growth.ancestry != NULL;
  double right = node.x - (node.height < NAME_PITCH * 0.86 ? LEADER : 7);
  Label label = { .id = gmdh_item (story, GMDH_NAME, input, 1),
                  .text = scene_printf (builder, "%s", gmdh_story_name (story, input).text),
                  .at = holds_symbol ? box_centre (node) : (Point){ right, y },
                  .align = holds_symbol ? ALIGN_CENTRE : ALIGN_RIGHT,
                  .size = node.height > 28 ? TEXT_NORMAL : TEXT_SMALL,
                  .colour = holds_symbol && !is_idle ? builder->theme->ink : builder->theme->muted };
  Box symbol = scene_add_label (builder, &label);

  if (node.height < NAME_PITCH * 0.86)
    scene_add_curve (builder, &(Curve){ .id = gmdh_item (story, GMDH_WIRE, input, 0),
                                        .from = { right + 2, y },
                                        .to = { node.x, box_centre (node).y },
                                        .straight = TRUE,
                                        .colour = builder->theme->ghost,
                                        .line_width = 1 });
  label = (Label){ .at = { holds_symbol ? right : symbol.x - 5, y },
                   .align = ALIGN_RIGHT,
                   .size = node.height > 28   ? 15
                           : node.height > 16 ? TEXT_NORMAL
                                              : TEXT_SMALL };
  if (builder->snapshot->is_probe)
    {
      label.id = gmdh_item (story, GMDH_FIGURE, input, 0);
      label.text = scene_printf (builder, "%s", number_rounded (gmdh_story_value (story, input), 4).text);
      label.colour = builder->theme->positive;
      label.bold = label.optional = TRUE;
      label.at.x -= scene_add_label (builder, &label).width + 7;
    }
  label.id = gmdh_item (story, GMDH_NAME, input, 0);
  label.text = input_label (builder, story->pipeline->features[input.unit].name);
  label.colour = is_idle ? builder->theme->muted : builder->theme->ink;
  label.bold = use == USE_FOCUS && !layout->is_pruned;
  label.max_width = label.at.x - builder->area.x;
  if (label.max_width > 16 && !g_str_equal (label.text, gmdh_story_name (story, input).text))
    scene_add_label (builder, &label);
}

void
gmdh_add_inputs (const GmdhLayout *layout)
{
  SceneBuilder *builder = layout->builder;
  size_t n_inputs = layout->story.pipeline->n_features;
  size_t drawn_every = (size_t) ((double) n_inputs * 3 / fmax (layout->inputs.height, 1)) + 1;
  double size = gmdh_layout_input_size (layout);
  g_autofree Use *uses = find_uses (layout);
  g_autofree double *name_heights = place_names (layout, uses);

  for (size_t i = 0; i < n_inputs; i++)
    {
      Signal input = { POLYNOMIAL_INPUTS, (int) i };
      Point exit = input_exit (layout, i);
      Box box = box_around ((Point){ exit.x - size / 2, exit.y }, size, size);
      Colour colour = uses[i] > USE_NONE || layout->n_columns == 0 ? builder->theme->ink : builder->theme->ghost;

      if (i % drawn_every != 0 && uses[i] == USE_NONE && isnan (name_heights[i]))
        continue;
      scene_add_node (builder, &(Node){ .id = gmdh_item (&layout->story, GMDH_BODY, input, 0),
                                        .box = box,
                                        .fill = size < 8 ? colour : builder->theme->paper,
                                        .stroke = size < 8 ? (Colour){ 0 } : colour });
      scene_add_target (builder, box, (Hit){ .tip = layout->story.pipeline->features[i].name });
      if (!isnan (name_heights[i]))
        add_name (layout, input, box, name_heights[i], uses[i]);
    }
}
