/* The inputs of GMDH's picture. Of many, those in use are named and spread out, and the rest close up between them. */
#include "algorithms/gmdh/show/gmdh-parts.h"
#include "render/plots/plane.h"

#define LEAST_PITCH 16.0 /* of named inputs */
#define SPREAD_PITCH 25.0
#define WIDEST_PITCH 150.0
#define USUAL_NODE 36.0
#define LARGEST_NODE 56.0
#define NODE_FOR_SYMBOL 24.0 /* from this size on, the symbol stands inside */
#define NARROW_PANEL 640.0
#define NAMED_SHARE 0.8 /* of the height, at most, when not all are named */

static gboolean
names_all (const GmdhLayout *layout)
{
  return (double) layout->story.pipeline->n_features * LEAST_PITCH <= layout->inputs.height;
}

static double
even_pitch (const GmdhLayout *layout)
{
  return fmin (layout->inputs.height / (double) layout->story.pipeline->n_features, WIDEST_PITCH);
}

static double
node_size (const GmdhLayout *layout)
{
  double largest = layout->n_columns <= 3   ? CLAMP (even_pitch (layout) / 2, USUAL_NODE, LARGEST_NODE)
                   : layout->n_columns <= 6 ? USUAL_NODE
                                            : NODE_FOR_SYMBOL + 2;

  return names_all (layout) ? fmin (even_pitch (layout) * 0.86, largest) : LEAST_PITCH * 0.86;
}

static gboolean
is_narrow (const GmdhLayout *layout)
{
  return layout->builder->area.width < NARROW_PANEL;
}

/* Many layers need the width more than the names do. */
static double
name_size (const GmdhLayout *layout)
{
  double pitch = names_all (layout) ? even_pitch (layout) : 19;

  if (is_narrow (layout) && layout->builder->snapshot->is_probe)
    return TEXT_SMALL;
  return CLAMP (floor (pitch * 0.74), TEXT_SMALL,
                layout->n_columns > 3 || pitch <= 34 ? TEXT_NORMAL
                : pitch < 80                         ? 16
                                                     : 18);
}

/* The inputs of a series differ only after its name, so where room is short that gives way to y. */
static const char *
input_name (const GmdhLayout *layout, size_t input)
{
  const Pipeline *pipeline = layout->story.pipeline;
  const char *name = pipeline->features[input].name, *series = pipeline->targets[0].name;

  if (pipeline->lags > 0 && (is_narrow (layout) || pipeline_is_relative (pipeline)) && g_str_has_prefix (name, series)
      && name[strlen (series)] == '(')
    return scene_printf (layout->builder, "y%s", name + strlen (series));
  return input_label (layout->builder, name);
}

static NumberText
tried_value (const GmdhLayout *layout, Signal input)
{
  return number_rounded (gmdh_story_value (&layout->story, input), 4);
}

double
gmdh_measure_inputs (const GmdhLayout *layout)
{
  const size_t most_measured = 64;
  const Pipeline *pipeline = layout->story.pipeline;
  double size = node_size (layout), widest = 0, widest_value = 0;

  for (size_t i = 0; i < pipeline->n_features; i += pipeline->n_features / most_measured + 1)
    {
      widest = fmax (widest, text_width (input_name (layout, i), name_size (layout), TRUE));
      if (layout->builder->snapshot->is_probe)
        widest_value =
            fmax (widest_value, text_width (tried_value (layout, (Signal){ POLYNOMIAL_INPUTS, (int) i }).text,
                                            name_size (layout), TRUE)
                                    + 7);
    }
  return widest + widest_value + size + (size < NODE_FOR_SYMBOL ? 38 : 8);
}

static void
find_uses (const GmdhLayout *layout, InputSpot *spots)
{
  for (Signal at = { 0 }; at.layer < (int) layout->n_columns; at.layer++)
    for (at.unit = 0; at.unit < (int) layout->columns[at.layer].layer->n_neurons; at.unit++)
      {
        const GmdhSpot *spot = gmdh_layout_spot (layout, at);
        gboolean is_wired =
            spot->kind == SPOT_ROW && spot->fate != FATE_UNBORN && spot->fate != FATE_DEAD && spot->fate != FATE_UNUSED;
        InputUse use = signal_equal (at, layout->story.focus) ? USE_FOCUS : spot->is_lit ? USE_LIT : is_wired;

        for (size_t i = 0; i < 2; i++)
          {
            Signal input = layout->columns[at.layer].layer->neurons[at.unit].inputs[i].signal;

            if (input.layer == POLYNOMIAL_INPUTS)
              spots[input.unit].use = MAX (spots[input.unit].use, use);
          }
      }
}

/* Before any is in use, a sample is named. Returns how many are. */
static size_t
choose_named (const GmdhLayout *layout, InputSpot *spots)
{
  size_t n_inputs = layout->story.pipeline->n_features, n_named = 0;
  size_t room = (size_t) fmax (layout->inputs.height * NAMED_SHARE / (LEAST_PITCH + 1), 1);

  for (size_t i = 0; i < n_inputs; i++)
    n_named += spots[i].is_named = names_all (layout) || (layout->n_columns == 0 && i % (n_inputs / room + 1) == 0);
  for (InputUse use = USE_FOCUS; use > USE_NONE; use--)
    for (size_t i = 0; i < n_inputs && n_named < room; i++)
      if (spots[i].use == use && !spots[i].is_named)
        n_named += spots[i].is_named = TRUE;
  return n_named;
}

InputSpot *
gmdh_place_inputs (const GmdhLayout *layout)
{
  size_t n_inputs = layout->story.pipeline->n_features;
  InputSpot *spots = g_new0 (InputSpot, n_inputs);
  Box room = layout->inputs;

  find_uses (layout, spots);

  double n_named = (double) choose_named (layout, spots), size = node_size (layout);
  double pitch =
      names_all (layout) ? even_pitch (layout) : fmin (room.height * NAMED_SHARE / fmax (n_named, 1), SPREAD_PITCH);
  double close_pitch = names_all (layout) ? 0 : (room.height - pitch * n_named) / fmax ((double) n_inputs - n_named, 1);

  box_cut_top (&room, names_all (layout) ? (room.height - pitch * n_named) / 2 : 0);
  for (size_t i = 0; i < n_inputs; i++)
    {
      Point centre = { box_right (room) - size / 2,
                       box_centre (box_cut_top (&room, spots[i].is_named ? pitch : close_pitch)).y };
      double own_size = spots[i].is_named ? size : CLAMP (close_pitch * 0.7, 2.5, 7);

      spots[i].node = box_around (centre, own_size, own_size);
    }
  return spots;
}

static void
add_name (const GmdhLayout *layout, Signal input, const InputSpot *spot)
{
  SceneBuilder *builder = layout->builder;
  const GmdhStory *story = &layout->story;
  gboolean holds_symbol = spot->node.height >= NODE_FOR_SYMBOL;
  gboolean is_idle = spot->use == USE_NONE && layout->story.growth.ancestry != NULL;
  Point left = { spot->node.x - 7, box_centre (spot->node).y };
  Label label = { .id = gmdh_item (story, GMDH_NAME, input, 1),
                  .text = scene_printf (builder, "%s", gmdh_story_name (story, input).text),
                  .at = holds_symbol ? box_centre (spot->node) : left,
                  .align = holds_symbol ? ALIGN_CENTRE : ALIGN_RIGHT,
                  .size = holds_symbol && spot->node.height < 29 ? TEXT_SMALL : name_size (layout),
                  .colour = holds_symbol && !is_idle ? builder->theme->ink : builder->theme->muted };
  Box symbol = scene_add_label (builder, &label);

  label = (Label){ .at = { holds_symbol ? left.x : symbol.x - SPACE_TEXT, left.y },
                   .align = ALIGN_RIGHT,
                   .size = name_size (layout) };
  if (builder->snapshot->is_probe)
    {
      label.id = gmdh_item (story, GMDH_FIGURE, input, 0);
      label.text = scene_printf (builder, "%s", tried_value (layout, input).text);
      label.colour = builder->theme->positive;
      label.bold = label.optional = TRUE;
      label.at.x -= scene_add_label (builder, &label).width + 7;
    }
  label.id = gmdh_item (story, GMDH_NAME, input, 0);
  label.text = input_name (layout, (size_t) input.unit);
  label.colour = is_idle ? builder->theme->muted : builder->theme->ink;
  label.bold = spot->use == USE_FOCUS && !layout->is_pruned;
  label.max_width = label.at.x - builder->area.x;
  label.size = text_size_to_fit (label.text, label.size, label.bold, label.max_width);
  if (label.max_width >= fmin (16, text_width (label.text, label.size, label.bold))
      && !g_str_equal (label.text, gmdh_story_name (story, input).text))
    scene_add_label (builder, &label);
}

void
gmdh_add_inputs (const GmdhLayout *layout)
{
  SceneBuilder *builder = layout->builder;
  double drawn_bottom = -INFINITY;

  for (Signal input = { POLYNOMIAL_INPUTS, 0 }; input.unit < (int) layout->story.pipeline->n_features; input.unit++)
    {
      const InputSpot *spot = &layout->input_spots[input.unit];
      Colour colour = spot->use > USE_NONE || layout->n_columns == 0 ? builder->theme->ink : builder->theme->ghost;

      if (spot->node.y < drawn_bottom && spot->use == USE_NONE && !spot->is_named)
        continue;
      drawn_bottom = box_bottom (spot->node);
      scene_add_node (builder, &(Node){ .id = gmdh_item (&layout->story, GMDH_BODY, input, 0),
                                        .box = spot->node,
                                        .fill = spot->is_named ? builder->theme->paper : colour,
                                        .stroke = spot->is_named ? colour : (Colour){ 0 },
                                        .line_width = STROKE_FIRM });
      scene_add_target (builder, spot->node, (Hit){ .tip = layout->story.pipeline->features[input.unit].name });
      if (spot->is_named)
        add_name (layout, input, spot);
    }
}
