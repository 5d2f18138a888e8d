/* GMDH's picture of its network: the parts put together, with the headings, the cut-off line and the output. */
#include "algorithms/gmdh/show/gmdh-parts.h"
#include "render/plots/axes.h"
#include "render/plots/plane.h"
#include "render/plots/responses.h"

static ItemId
column_item (const GmdhLayout *layout, guint group, size_t index)
{
  return item_id (group, (gint64) index, 0, layout->story.output);
}

/* NULL when the layer's number says enough. */
static const char *
describe_layer (const GmdhLayout *layout, size_t index)
{
  const Growth *growth = &layout->story.growth;

  if (index + 1 == layout->n_columns && growth->phase < GMDH_DECIDE)
    return _ (gmdh_learner.phases[growth->phase].label);
  if (index >= growth->stack->n_kept)
    return _ ("dropped");
  if (growth->phase == GMDH_CROWN && index + 1 == growth->stack->n_kept)
    return _ (gmdh_learner.phases[GMDH_CROWN].label);
  if (growth->phase == GMDH_DECIDE && index + 1 == layout->n_columns)
    return _ ("kept");
  return growth->phase < GMDH_CROWN ? _ ("frozen") : NULL;
}

/* From the longest to the shortest. */
enum
{
  WORDING_STATE,
  WORDING_LAYER,
  WORDING_NUMBER,
};

static const char *
heading_text (const GmdhLayout *layout, size_t index, int wording)
{
  const char *state = describe_layer (layout, index);

  if (wording == WORDING_STATE && state != NULL)
    /* Translators: %2$s is what the layer is doing, such as "selection" or "frozen". */
    return scene_printf (layout->builder, _ ("Layer %1$lu · %2$s"), (unsigned long) index + 1, state);
  return scene_printf (layout->builder, wording == WORDING_NUMBER ? "%zu" : _ ("Layer %zu"), index + 1);
}

static double
heading_size (const GmdhLayout *layout)
{
  return gmdh_layout_share (layout) > 200 ? 16 : TEXT_NORMAL;
}

/* The longest that suits all the layers but the newest, so that they read alike. */
static int
choose_wording (const GmdhLayout *layout)
{
  size_t count = layout->is_pruned ? layout->story.growth.stack->n_kept : layout->n_columns - 1;
  int wording = WORDING_STATE;

  for (size_t i = 0; i < count; i++)
    while (wording < WORDING_NUMBER
           && text_width (heading_text (layout, i, wording), heading_size (layout), TRUE) + 8 > layout->columns[i].room)
      wording++;
  return wording;
}

/* The newest layer's is placed first, and may spread over the others' room. */
static void
add_heading (const GmdhLayout *layout, size_t index, int longest)
{
  SceneBuilder *builder = layout->builder;
  const GmdhColumn *column = &layout->columns[index];
  gboolean is_newest = index + 1 == layout->n_columns && !layout->is_pruned;
  Fate best = column->spots[0].fate;
  Label label = { .id = column_item (layout, GMDH_HEADING, index),
                  .size = heading_size (layout),
                  .bold = TRUE,
                  .colour = best == FATE_DROPPED                        ? builder->theme->bad
                            : best == FATE_WINNER && !layout->is_pruned ? builder->theme->good
                            : best >= FATE_FROZEN                       ? builder->theme->positive
                                                                        : builder->theme->ink,
                  .optional = TRUE };

  for (int wording = is_newest ? WORDING_STATE : longest; wording <= WORDING_NUMBER; wording++)
    {
      label.text = heading_text (layout, index, wording);

      double width = label_measure (&label).width, start = column->x - column->node_width / 2 - 22;
      label.at = (Point){ is_newest ? fmin (fmax (column->x, start + width / 2), box_right (builder->area) - width / 2)
                                    : column->x,
                          layout->heading_y };
      Box taken = scene_add_label (builder, &label);
      if (taken.width > 0)
        {
          scene_reserve (builder, (Box){ taken.x - SPACE_SNUG, taken.y, 6, taken.height });
          return;
        }
    }
}

void
gmdh_add_cut_line (SceneBuilder *builder, ItemId id, Point from, double width)
{
  scene_add_curve (builder, &(Curve){ .id = id,
                                      .depth = DEPTH_NODES,
                                      .from = from,
                                      .to = { from.x + width, from.y },
                                      .straight = TRUE,
                                      .colour = builder->theme->bad,
                                      .line_width = STROKE_GUIDE,
                                      .dashed = TRUE });
}

static void
add_cut_off (const GmdhLayout *layout)
{
  SceneBuilder *builder = layout->builder;
  const GmdhColumn *column = &layout->columns[layout->n_columns - 1];
  size_t count = column->layer->n_survivors;
  double left = column->x - column->node_width / 2 - 14;
  Label label = { .id = column_item (layout, GMDH_CUT, layout->n_columns),
                  .text =
                      scene_printf (builder, ngettext ("the best %zu survives", "the best %zu survive", count), count),
                  .align = ALIGN_RIGHT,
                  .size = CLAMP (column->text_size, TEXT_FIGURE, 15),
                  .bold = TRUE,
                  .colour = builder->theme->bad,
                  .plate = colour_faded (builder->theme->paper, PLATE_OPACITY),
                  .optional = TRUE };

  if (isnan (column->cut_y) || layout->story.growth.phase > GMDH_SELECT)
    return;
  label.at = (Point){ fmin (left + fmax (label_measure (&label).width + 16, 190), box_right (builder->area)),
                      column->cut_y - 11 };
  left = fmin (left, label_measure (&label).x);
  gmdh_add_cut_line (builder, label.id + 1, (Point){ left, column->cut_y }, label.at.x - left);
  scene_add_label (builder, &label);
}

static void
add_count (const GmdhLayout *layout, size_t index)
{
  SceneBuilder *builder = layout->builder;
  const GmdhColumn *column = &layout->columns[index];
  size_t count = column->n_crowd;
  Label label = { .id = column_item (layout, GMDH_COUNT, index),
                  .at = { column->count_align == ALIGN_LEFT ? column->count.x : box_centre (column->count).x,
                          box_centre (column->count).y },
                  .align = column->count_align,
                  .size = gmdh_layout_share (layout) > 90 ? builder->key_size : TEXT_SMALL,
                  .colour = builder->theme->muted,
                  .optional = TRUE };

  if (count == 0
      || (index + 1 == layout->n_columns && layout->story.growth.phase == GMDH_POPULATE
          && !layout->story.growth.ends_phase))
    return;
  /* Translators: neurons. */
  label.text = scene_printf (
      builder, layout->is_pruned ? ngettext ("%zu gone", "%zu gone", count) : ngettext ("%zu more", "%zu more", count),
      count);
  if (column->n_abreast > 0 && column->spots[column->layer->n_neurons - 1].fate == FATE_DIES)
    {
      label.text = scene_printf (builder, ngettext ("%zu more dies", "%zu more die", count), count);
      label.colour = builder->theme->bad;
    }
  if (label_measure (&label).width > column->count.width || gmdh_layout_share (layout) < 70)
    label.text = scene_printf (builder, "%zu", count);
  scene_add_label (builder, &label);
}

/* What the decision rests on, in the gap that the cut-off line has left. */
static void
add_gain (const GmdhLayout *layout, size_t index)
{
  SceneBuilder *builder = layout->builder;
  const GmdhColumn *column = &layout->columns[index];
  const Growth *growth = &layout->story.growth;
  gboolean is_dropped = index >= growth->stack->n_kept;
  Label label = { .id = column_item (layout, GMDH_WORD, index),
                  .align = ALIGN_LEFT,
                  .size = CLAMP (column->text_size, TEXT_FIGURE, 15),
                  .bold = TRUE,
                  .colour = is_dropped ? builder->theme->bad : builder->theme->good,
                  .optional = TRUE };

  if (index == 0 || isnan (column->cut_y) || growth->phase != GMDH_DECIDE)
    return;
  label.text = scene_printf (builder, _ ("gain %s%%"), number_fixed (100 * growth_gain (growth, index), 1).text);
  label.at = (Point){ column->x - column->node_width / 2, column->cut_y - 8 };
  scene_add_label (builder, &label);
}

/* The class that all the networks together give to a tried input. */
static void
add_verdict (const GmdhLayout *layout, Box name)
{
  SceneBuilder *builder = layout->builder;
  const Observation *now = builder->snapshot->now;
  g_autoptr (Responses) answer = responses_new_for_row (now->network, observation_get (now, VALUE_INPUTS, 0, NULL));
  const char *verdict =
      scene_answer (builder, current_output (builder, 0), class_name (builder, (size_t) answer->classes[0]));
  Label label = { .text = scene_printf (builder, _ ("Answer: %s"), verdict),
                  .align = ALIGN_RIGHT,
                  .bold = TRUE,
                  .colour = builder->theme->good,
                  .max_width = layout->output.width,
                  .max_lines = 3,
                  .optional = TRUE };

  label.at = (Point){ fmin (name.x + label_measure (&label).width, box_right (builder->area)),
                      box_bottom (name) + SPACE_TIGHT + label_measure (&label).height / 2 };
  scene_add_label (builder, &label);
}

static void
add_output (const GmdhLayout *layout)
{
  SceneBuilder *builder = layout->builder;
  const GmdhStory *story = &layout->story;
  Point from = gmdh_layout_exit (layout, growth_current (&story->growth)),
        tip = { layout->output.x + SPACE_TIGHT, from.y };
  ItemId id = column_item (layout, GMDH_OUTPUT, 0);
  const char *text = gmdh_layout_output_name (layout);
  double room = box_right (builder->area) - tip.x - 11;

  /* Rather the formulas' symbol than a name in pieces of two letters. */
  if (room < fmin (text_width (text, TEXT_NORMAL, TRUE), 4 * TEXT_NORMAL))
    text = "y";
  scene_add_curve (builder, &(Curve){ .id = id,
                                      .from = from,
                                      .to = tip,
                                      .straight = TRUE,
                                      .colour = builder->theme->good,
                                      .line_width = STROKE_ANSWER });
  scene_add_node (builder, &(Node){ .id = id + 1,
                                    .shape = SHAPE_TRIANGLE_RIGHT,
                                    .box = box_around (tip, 10, 10),
                                    .fill = builder->theme->good });
  Box name = scene_add_label (builder, &(Label){ .id = id + 2,
                                                 .text = text,
                                                 .at = { tip.x + 11, tip.y },
                                                 .align = ALIGN_LEFT,
                                                 .size = layout->output.width < 100 ? TEXT_NORMAL : TEXT_LARGE,
                                                 .bold = TRUE,
                                                 .max_width = room,
                                                 .max_lines = 3,
                                                 .optional = TRUE });
  if (builder->snapshot->is_probe && story->pipeline->n_classes > 0)
    add_verdict (layout, name);
}

static void
add_graveyard_key (const GmdhLayout *layout)
{
  const Theme *theme = layout->builder->theme;
  LegendEntry entries[] = {
    { _ ("pruned"), theme->positive, KEY_HOLLOW, SHAPE_BOX },
    { _ ("died"), theme->muted, KEY_HOLLOW, SHAPE_CROSS },
    { _ ("dropped"), theme->ghost, KEY_HOLLOW, SHAPE_BOX },
  };
  Box area = layout->key;

  box_cut_left (&area, layout->inputs.width);
  if (area.height > 0)
    legend_add (layout->builder, &area, entries, layout->story.growth.stack->n_kept < layout->n_columns ? 3 : 2, 1);
}

static void
describe (const GmdhLayout *layout)
{
  const GmdhStory *story = &layout->story;
  g_autofree char *fate = gmdh_story_fate (story, story->focus);

  scene_describe (layout->builder, _ ("A GMDH network at layer %1$zu. Neuron %2$s: %3$s"), layout->n_columns,
                  gmdh_story_name (story, story->focus).text, fate);
}

static void
add_start (const GmdhLayout *layout)
{
  SceneBuilder *builder = layout->builder;
  Box visible = builder->visible;

  box_cut_left (&builder->visible, CLAMP (box_right (layout->inputs) + 20 - visible.x, 0, visible.width / 2));
  scene_add_notice (builder, _ ("There are no neurons yet. One will be born for every pair of inputs."));
  builder->visible = visible;
}

static void
add_layers (const GmdhLayout *layout)
{
  int wording = choose_wording (layout);

  for (size_t i = layout->n_columns; i-- > 0;)
    if (!layout->is_pruned || i < layout->story.growth.stack->n_kept)
      add_heading (layout, i, wording);
  gmdh_add_wires (layout);
  gmdh_add_neurons (layout);
  for (size_t i = layout->n_columns; i-- > 0;)
    add_count (layout, i);
  add_cut_off (layout);
  add_gain (layout, layout->n_columns - 1);
  if (layout->is_pruned)
    {
      add_output (layout);
      add_graveyard_key (layout);
    }
  describe (layout);
}

static void
build (SceneBuilder *builder)
{
  g_auto (GmdhLayout) layout = gmdh_layout_make (builder, builder->area, gmdh_can_map (builder));

  if (builder->snapshot->now->network->n_outputs > 1)
    scene_set_title (builder, builder->pipeline->n_classes > 0 ? _ ("Network for class “%s”") : _ ("Network for “%s”"),
                     pipeline_output_name (builder->pipeline, (size_t) layout.story.output));
  else
    scene_set_title (builder, _ ("Network"));
  gmdh_add_inputs (&layout);
  (layout.n_columns > 0 ? add_layers : add_start) (&layout);
}

/* The selected neuron; else, while candidates compete, the one that the step is about. */
static Network *
single_out (const Snapshot *snapshot, Selection selection, Symbol *name)
{
  g_auto (GmdhStory) story = gmdh_story_read (snapshot, selection);
  gboolean competes = story.growth.phase >= GMDH_FIT && story.growth.phase <= GMDH_SELECT;

  if (!(story.has_selection || competes) || !gmdh_story_shows_fit (&story, story.focus)
      || growth_fate (&story.growth, story.focus) == FATE_WINNER)
    return NULL;
  *name = gmdh_story_name (&story, story.focus);
  return &polynomial_network_single_out (network_as_polynomial (snapshot->now->network), (size_t) story.output,
                                         story.focus)
              ->base;
}

const NetworkPainter gmdh_painter = {
  .build = build,
  .plots = (const Plot *const[]){ &gmdh_contest_plot, &gmdh_candidate_plot, &gmdh_ranking_plot, &gmdh_pairs_plot,
                                  &gmdh_layers_plot, NULL },
  .has_ghosts = TRUE,
  .single_out = single_out,
};
