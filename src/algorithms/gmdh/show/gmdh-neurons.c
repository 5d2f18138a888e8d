/* The neurons of GMDH's picture. Candidates are round and frozen ones square; the dead are crossed out, and the
 * pruned are left as empty frames. */
#include "algorithms/gmdh/show/gmdh-parts.h"

#define SMALLEST_MAP 14.0
#define DOT_GAP 3.0
#define GHOST 17.0
#define STAGGERED_SHARE 0.5 /* of an animation, over which the neurons' changes begin */

Colour
gmdh_fate_colour (const Theme *theme, Fate fate)
{
  switch (fate)
    {
    case FATE_FITTED:
    case FATE_SCORED:
      return theme->delta;
    case FATE_SURVIVES:
    case FATE_WINNER:
      return theme->good;
    case FATE_DIES:
      return theme->bad;
    case FATE_FROZEN:
    case FATE_ANCESTOR:
      return theme->positive;
    default:
      return theme->muted;
    }
}

double
gmdh_delay (const GmdhLayout *layout, Signal neuron)
{
  const Growth *growth = &layout->story.growth;
  double depth = (double) neuron.layer / (double) MAX (growth->stack->n_kept, 1);

  if (layout->builder->snapshot->is_probe)
    return depth;
  if (growth->phase == GMDH_CROWN && depth < 1)
    return fmax (1 - depth - 1 / (double) growth->stack->n_kept, 0);
  /* Where a whole layer changes in place, the change runs down it. */
  if (neuron.layer + 1 < (int) layout->n_columns || !growth->ends_phase || growth->phase == GMDH_SCORE
      || growth->phase > GMDH_SELECT)
    return 0;
  return STAGGERED_SHARE * (gmdh_layout_spot (layout, neuron)->at.y - layout->rows.y) / fmax (layout->rows.height, 1);
}

Hit
gmdh_hit (SceneBuilder *builder, const GmdhStory *story, Signal neuron)
{
  Fate fate = growth_fate (&story->growth, neuron);
  Hit hit = { HIT_SELECTION, gmdh_story_select (story, neuron) };
  g_autoptr (GString) tip = g_string_new (gmdh_story_name (story, neuron).text);
  g_autofree char *sentence = gmdh_story_fate (story, neuron);

  if (fate >= FATE_FITTED && !scene_withholds (builder, gmdh_story_neuron (story, neuron).fit_error))
    {
      g_autofree char *polynomial = gmdh_story_polynomial (story, neuron);

      g_string_append_printf (tip, "\ny = %s", polynomial);
    }
  if (fate >= FATE_SCORED && !scene_withholds (builder, gmdh_story_neuron (story, neuron).score))
    g_string_append_printf (tip, "\n%s = %s", _ ("score"), gmdh_story_score (story, neuron).text);
  hit.tip = scene_printf (builder, "%s\n%s", tip->str, sentence);
  return hit;
}

static gboolean
is_gone (Fate fate)
{
  return fate == FATE_DEAD || fate == FATE_DROPPED || fate == FATE_UNUSED || fate == FATE_PRUNED;
}

static gboolean
is_crossed (Fate fate)
{
  return fate == FATE_DIES || fate == FATE_DEAD;
}

static gboolean
is_highlighted (const GmdhLayout *layout, Signal neuron)
{
  const GmdhStory *story = &layout->story;

  return signal_equal (neuron, story->focus) && (story->has_selection || story->growth.phase != GMDH_DECIDE);
}

static Node
style_body (const GmdhLayout *layout, Signal neuron)
{
  const Theme *theme = layout->builder->theme;
  const GmdhColumn *column = &layout->columns[neuron.layer];
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);
  Colour colour = gmdh_fate_colour (theme, spot->fate);
  gboolean is_best = spot->fate == FATE_WINNER || (spot->fate == FATE_SURVIVES && neuron.unit == 0);
  Node body = {
    .id = gmdh_item (&layout->story, GMDH_BODY, neuron, 0),
    .delay = gmdh_delay (layout, neuron),
    .shape = SHAPE_BOX,
    .box = box_around (spot->at, column->node_width, column->node_height),
    .fill = is_gone (spot->fate) || spot->fate == FATE_BORN ? theme->paper : colour_mix (theme->paper, colour, 0.14),
    .stroke = is_gone (spot->fate) ? colour_mix (theme->ghost, theme->muted, 0.3) : colour,
    .line_width = is_gone (spot->fate) ? 1.4
                  : is_best            ? 3
                                       : STROKE_FIRM,
    .dashed = spot->kind == SPOT_ROW && spot->fate == FATE_DROPPED,
    .halo = is_highlighted (layout, neuron) ? theme->highlight : (Colour){ 0 },
  };

  if (spot->kind == SPOT_DOT)
    {
      body.box = box_around (spot->at, column->dot_pitch - DOT_GAP, column->dot_pitch - DOT_GAP);
      body.line_width = STROKE_FINE;
      body.stroke = spot->fate == FATE_PRUNED ? theme->positive : body.stroke;
    }
  else if (is_crossed (spot->fate))
    {
      double size =
          fmin (column->node_height, spot->fate == FATE_DEAD ? CLAMP (column->node_height * 0.76, GHOST, 28) : 40);

      body.box = box_around (spot->at, size, size);
    }
  body.corner = body.box.height * (spot->fate >= FATE_FROZEN ? 0.2 : 0.5);
  return body;
}

static void
add_cross (const GmdhLayout *layout, Signal neuron, const Node *body)
{
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);

  scene_add_node (
      layout->builder,
      &(Node){ .id = gmdh_item (&layout->story, GMDH_CROSS, neuron, 0),
               .delay = body->delay,
               .shape = SHAPE_CROSS,
               .box = box_inset (body->box,
                                 body->box.height * (spot->kind == SPOT_DOT && spot->fate == FATE_DEAD ? 0.12 : 0.3)),
               .stroke = body->stroke,
               .line_width = spot->kind == SPOT_DOT ? 1.4 : body->line_width });
}

/* What is said after a neuron's score, in the newest layer. */
static const char *
find_word (const GmdhLayout *layout, Signal neuron)
{
  Fate fate = gmdh_layout_spot (layout, neuron)->fate;

  if (fate == FATE_DIES)
    return _ ("dies");
  if (neuron.unit == 0 && neuron.layer + 1 == (int) layout->n_columns && layout->is_ranked && !layout->is_pruned
      && fate != FATE_DROPPED)
    return _ ("best");
  return NULL;
}

static void
add_name (const GmdhLayout *layout, Signal neuron, Label label)
{
  const GmdhColumn *column = &layout->columns[neuron.layer];
  Fate fate = gmdh_layout_spot (layout, neuron)->fate;

  label.id = gmdh_item (&layout->story, GMDH_NAME, neuron, 0);
  label.text = scene_printf (layout->builder, "%s", gmdh_story_name (&layout->story, neuron).text);
  label.bold = !is_gone (fate);
  if (column->names == NAMES_INSIDE || column->names == NAMES_UNDER_NODE)
    {
      label.at.x = gmdh_layout_spot (layout, neuron)->at.x;
      label.align = ALIGN_CENTRE;
    }
  else if (column->figure_width == 0)
    return;
  if (column->names == NAMES_UNDER_NODE)
    label.at.y += column->node_height / 2 + label.size * TEXT_LINE / 2 + (is_highlighted (layout, neuron) ? 6 : 2);
  if (column->names == NAMES_OVER_FIGURE)
    label.at.y -= label.size * TEXT_LINE / 2 + 0.5;
  if (fate != FATE_DEAD && (fate != FATE_DIES || column->names != NAMES_INSIDE))
    scene_add_label (layout->builder, &label);
}

static void
add_text (const GmdhLayout *layout, Signal neuron, const Node *body)
{
  SceneBuilder *builder = layout->builder;
  const GmdhColumn *column = &layout->columns[neuron.layer];
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);
  Label label = { .delay = body->delay,
                  .at = { spot->at.x + column->node_width / 2 + SPACE_USUAL, spot->at.y },
                  .align = ALIGN_LEFT,
                  .size = column->text_size,
                  .colour = gmdh_fate_colour (builder->theme, spot->fate),
                  .optional = TRUE };

  add_name (layout, neuron, label);
  if (column->figure_width == 0)
    return;

  label.id = gmdh_item (&layout->story, GMDH_FIGURE, neuron, 0);
  label.text = gmdh_layout_figure (layout, neuron);
  label.shows = gmdh_story_figure (&layout->story, neuron);
  if (spot->fate == FATE_DEAD)
    label.size = fmax (TEXT_SMALL, column->text_size - 2);
  else if (column->names == NAMES_OVER_FIGURE)
    label.at.y += label.size * TEXT_LINE / 2 + 0.5;
  else
    label.at.x += column->name_width;
  label.bold = builder->snapshot->is_probe || body->halo.alpha > 0 || (neuron.unit == 0 && spot->fate == FATE_FROZEN);
  label.colour = is_gone (spot->fate) || spot->fate == FATE_DIES ? label.colour : builder->theme->ink;
  if (scene_add_label (builder, &label).width == 0)
    return;

  label.id = gmdh_item (&layout->story, GMDH_WORD, neuron, 0);
  label.text = find_word (layout, neuron);
  label.shows = (Quantity){ 0 };
  label.at.x = spot->at.x + column->node_width / 2 + column->figure_width + SPACE_TEXT;
  scene_add_label (builder, &label);
}

static void
add_neuron (const GmdhLayout *layout, const GmdhMaps *maps, Signal neuron)
{
  const GmdhSpot *spot = gmdh_layout_spot (layout, neuron);
  Node body = style_body (layout, neuron);

  if (layout->has_maps && body.box.height >= SMALLEST_MAP && spot->fate >= FATE_FITTED && !is_crossed (spot->fate))
    gmdh_maps_fill (maps, layout, neuron, &body, is_gone (spot->fate));
  if (spot->kind == SPOT_ROW || spot->fate != FATE_DEAD || body.halo.alpha > 0)
    scene_add_node (layout->builder, &body);
  if (is_crossed (spot->fate))
    add_cross (layout, neuron, &body);
  if (spot->kind == SPOT_ROW)
    add_text (layout, neuron, &body);
  scene_add_target (layout->builder, box_inset (body.box, -1.5), gmdh_hit (layout->builder, &layout->story, neuron));
}

void
gmdh_add_neurons (const GmdhLayout *layout)
{
  g_autoptr (GmdhMaps) maps = layout->has_maps ? gmdh_maps_new (layout) : NULL;

  for (Signal at = { 0 }; at.layer < (int) layout->n_columns; at.layer++)
    {
      const GmdhColumn *column = &layout->columns[at.layer];
      double drawn_y = -INFINITY;

      for (at.unit = 0; at.unit < (int) column->layer->n_neurons; at.unit++)
        {
          const GmdhSpot *spot = &column->spots[at.unit];
          gboolean is_covered = spot->kind == SPOT_ROW && !spot->is_lit && fabs (spot->at.y - drawn_y) < 3;

          if (spot->kind == SPOT_HIDDEN || spot->fate == FATE_UNBORN || is_covered)
            continue;
          add_neuron (layout, maps, at);
          drawn_y = spot->at.y;
        }
    }
}
