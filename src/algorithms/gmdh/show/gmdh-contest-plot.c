/* A layer's contest: a card for each candidate, with its predictions against the truth. The cards stand in the order
 * of birth, then by score, and at the selection they part into those that live and those that die. */
#include "algorithms/gmdh/show/gmdh-fits.h"
#include "algorithms/gmdh/show/gmdh-parts.h"

#define LEAST_CARD_WIDTH 52.0
#define LEAST_CARD_HEIGHT 66.0
#define MOST_CARDS 40
#define DOTS_IN_ALL 900
#define CUT_HEIGHT 20.0
#define SURVIVORS_LEAD 1.25 /* their cards are about this many times as large */
#define WIDTH_FOR_SURFACE 470.0
#define VERDICT_DELAY 0.7 /* of an animation: the cards have nearly arrived */
#define SIDE_FOR_AXES 80.0
#define ANY_SIZE ((Point){ INFINITY, INFINITY })

/* Cards of one size. If some candidates get none, the last place counts them. */
typedef struct
{
  size_t first, count; /* in the present order */
  size_t n_places;
  Box box;
} CardBand;

typedef struct
{
  GmdhFits fits;
  const PolynomialLayer *layer;
  gboolean is_ranked, shows_fit_error;
} Cards;

static Signal
candidate_at (const Cards *self, size_t place)
{
  return (Signal){ self->fits.story->focus.layer, (int) (self->is_ranked ? place : self->layer->birth_order[place]) };
}

static ItemId
card_item (const Cards *self, guint group, Signal neuron, int part)
{
  return gmdh_item (self->fits.story, group, neuron, part);
}

static gboolean
is_dead (Fate fate)
{
  return fate == FATE_DIES || fate == FATE_DEAD;
}

static void
add_axis_words (const Cards *self, Signal neuron, Box plot)
{
  SceneBuilder *builder = self->fits.builder;
  const Label words[] = {
    { .text = _ ("actual"), .at = { box_centre (plot).x, box_bottom (plot) + 8 } },
    { .text = _ ("predicted"), .at = { plot.x - 9, box_centre (plot).y }, .upright = TRUE },
    { .text = scene_printf (builder, "%s", number_rounded (self->fits.scale.low, 4).text),
      .at = { plot.x, box_bottom (plot) + 8 },
      .align = ALIGN_LEFT },
    { .text = scene_printf (builder, "%s", number_rounded (self->fits.scale.high, 4).text),
      .at = { box_right (plot), box_bottom (plot) + 8 },
      .align = ALIGN_RIGHT },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (words); i++)
    {
      Label label = words[i];

      label.id = card_item (self, GMDH_WORD, neuron, (int) i);
      label.size = TEXT_SMALL;
      label.colour = builder->theme->muted;
      label.optional = TRUE;
      scene_add_label (builder, &label);
    }
}

/* In the corner that a fit leaves empty. */
static void
add_cross (const Cards *self, Signal neuron, Box plot)
{
  double size = CLAMP (fmin (plot.width, plot.height) / 5, 7, 16);

  scene_add_node (self->fits.builder,
                  &(Node){ card_item (self, GMDH_CROSS, neuron, 0), DEPTH_FRONT, .delay = VERDICT_DELAY,
                           .shape = SHAPE_CROSS, .box = { plot.x + SPACE_HAIR, plot.y + SPACE_HAIR, size, size },
                           .stroke = self->fits.builder->theme->bad, .line_width = STROKE_FOCUS });
}

static void
add_scatter (const Cards *self, Signal neuron, Box room, gboolean has_died, Colour colour)
{
  const GmdhFits *fits = &self->fits;
  SceneBuilder *builder = fits->builder;
  gboolean has_words = !has_died && fmin (room.width, room.height) >= SIDE_FOR_AXES;
  double outputs[MOST_FIT_ROWS];
  Point places[MOST_FIT_ROWS];

  box_cut_left (&room, has_words ? SMALL_LINE : 0);
  box_cut_bottom (&room, has_words ? SMALL_LINE : 0);

  Box plot = box_around (box_centre (room), fmax (fmin (room.width, room.height * 1.5), 1),
                         fmax (fmin (room.height, room.width * 1.25), 1));
  scene_add_node (builder, &(Node){ card_item (self, GMDH_MAP, neuron, 0), .shape = SHAPE_BOX, .box = plot,
                                    .fill = builder->theme->paper });
  scene_add_curve (builder, &(Curve){ card_item (self, GMDH_WIRE, neuron, 0), DEPTH_NODES,
                                      .from = { plot.x, box_bottom (plot) }, .to = { box_right (plot), plot.y },
                                      .straight = TRUE, .colour = builder->theme->muted, .line_width = STROKE_FRAME });
  if (has_words)
    add_axis_words (self, neuron, plot);
  if (has_died)
    add_cross (self, neuron, plot);
  if (!gmdh_story_shows_fit (fits->story, neuron))
    return;
  gmdh_fits_evaluate (fits, neuron, outputs);
  for (size_t i = 0; i < fits->n_rows; i++)
    places[i] = (Point){ plot.x + plot.width * gmdh_fits_share (&fits->scale, fits->targets[i]),
                         box_bottom (plot) - plot.height * gmdh_fits_share (&fits->scale, outputs[i]) };
  gmdh_fits_add_dots (fits, card_item (self, GMDH_DOTS, neuron, 0), places,
                      CLAMP (fmin (plot.width, plot.height) / 20, 2.6, 7), colour);
}

/* Its error so far; empty before it has one. */
static const char *
card_figure (const Cards *self, Signal neuron)
{
  PolynomialNeuron shown = gmdh_story_neuron (self->fits.story, neuron);
  double error = self->shows_fit_error ? shown.fit_error : shown.score;

  if (growth_fate (&self->fits.story->growth, neuron) < (self->shows_fit_error ? FATE_FITTED : FATE_SCORED))
    return "";
  return scene_answer (self->fits.builder, error, gmdh_error_text (error).text);
}

/* The name and the error share the top line if they can. Returns the room that is left. */
static Box
add_card_text (const Cards *self, Signal neuron, Box card, Colour colour)
{
  SceneBuilder *builder = self->fits.builder;
  const GmdhStory *story = self->fits.story;
  Fate fate = growth_fate (&story->growth, neuron);
  double size = floor (CLAMP (fmin (card.width / 8.5, card.height / 7), TEXT_SMALL, TEXT_HUGE));
  gboolean is_one_line = card.width >= size * 7.2;
  Box room = box_inset (card, size > TEXT_SMALL ? SPACE_SNUG : SPACE_HAIR + 1), top = box_cut_top (&room, size * 1.3);
  Label label = { .id = card_item (self, GMDH_NAME, neuron, 0),
                  .text = scene_printf (builder, "%s", gmdh_story_name (story, neuron).text),
                  .at = { is_one_line ? top.x : box_centre (top).x, box_centre (top).y - 1 },
                  .align = is_one_line ? ALIGN_LEFT : ALIGN_CENTRE,
                  .size = size,
                  .bold = TRUE,
                  .colour = colour,
                  .optional = TRUE };

  scene_add_label (builder, &label);
  label.id = card_item (self, GMDH_FIGURE, neuron, 0);
  label.text = card_figure (self, neuron);
  label.at =
      is_one_line ? (Point){ box_right (top), label.at.y } : box_centre (box_cut_bottom (&room, size * TEXT_LINE));
  label.align = is_one_line ? ALIGN_RIGHT : ALIGN_CENTRE;
  label.bold = !is_dead (fate) && card.width >= 64;
  label.colour = builder->theme->ink;
  if (!self->shows_fit_error && *label.text != '\0')
    label.shows = gmdh_story_figure (story, neuron);
  scene_add_label (builder, &label);
  return room;
}

static void
add_card (const Cards *self, Signal neuron, Box card)
{
  SceneBuilder *builder = self->fits.builder;
  const GmdhStory *story = self->fits.story;
  const Theme *theme = builder->theme;
  Fate fate = growth_fate (&story->growth, neuron);
  Colour colour = gmdh_fate_colour (theme, is_dead (fate) ? FATE_DIES : fate);

  if (fate == FATE_UNBORN)
    return;
  scene_add_node (builder,
                  &(Node){ card_item (self, GMDH_BODY, neuron, 0), .shape = SHAPE_BOX, .box = card,
                           .corner = CORNER_TILE, .fill = colour_mix (theme->paper, colour, 0.07),
                           .stroke = is_dead (fate) ? colour_mix (theme->paper, colour, 0.5) : colour,
                           .line_width = is_dead (fate) ? STROKE_FRAME : STROKE_USUAL, .dashed = fate == FATE_DROPPED,
                           .halo = signal_equal (neuron, story->focus) ? theme->highlight : (Colour){ 0 } });
  add_scatter (self, neuron, add_card_text (self, neuron, card, colour), is_dead (fate),
               is_dead (fate) ? theme->muted : colour);
  scene_add_target (builder, card, gmdh_hit (builder, story, neuron));
}

/* How large the plots of @band's cards are at best, and in how many columns. */
static double
choose_columns (const CardBand *band, size_t *n_columns)
{
  double best = -INFINITY;

  *n_columns = 1;
  for (size_t columns = 1; columns <= band->n_places; columns++)
    {
      double width = band->box.width / (double) columns;
      double height = band->box.height / ceil ((double) band->n_places / (double) columns);
      double side = fmin (width, height - (width >= 96 ? 1 : 2) * SMALL_LINE) - (width < LEAST_CARD_WIDTH ? 100 : 0);

      if (side > best)
        {
          best = side;
          *n_columns = columns;
        }
    }
  return best;
}

/* Returns the size of a card's place, which is at most @largest. */
static Point
add_band (const Cards *self, const CardBand *band, Point largest)
{
  SceneBuilder *builder = self->fits.builder;
  size_t n_columns, n_cards = band->n_places - (band->n_places < band->count && band->n_places > 1);
  double gap = choose_columns (band, &n_columns) > 70 ? SPACE_USUAL : SPACE_TIGHT;
  double height = fmin (band->box.height / ceil ((double) band->n_places / (double) n_columns), largest.y);
  double width = fmin (fmin (band->box.width / (double) n_columns, height * 1.7), largest.x);
  Signal last = candidate_at (self, band->first + n_cards - 1);

  /* The focus always has a card: the last one, if its place earns it none. */
  for (size_t i = n_cards; i < band->count && band->first + i < self->layer->n_neurons; i++)
    if (signal_equal (candidate_at (self, band->first + i), self->fits.story->focus))
      last = self->fits.story->focus;
  for (size_t i = 0; i < band->n_places; i++)
    {
      size_t line = i / n_columns, rest = band->count - n_cards;
      Box place = { box_centre (band->box).x + ((double) (i % n_columns) - (double) n_columns / 2) * width,
                    band->box.y + (double) line * height, width, height };

      if (i < n_cards)
        add_card (self, i + 1 < n_cards ? candidate_at (self, band->first + i) : last, box_inset (place, gap / 2));
      else
        scene_add_label (builder,
                         &(Label){ .text = scene_printf (builder, ngettext ("%zu more", "%zu more", rest), rest),
                                   .at = box_centre (place),
                                   .size = TEXT_SMALL,
                                   .colour = band->first > 0 ? builder->theme->bad : builder->theme->muted,
                                   .max_width = width,
                                   .max_lines = 2,
                                   .optional = TRUE });
    }
  return (Point){ width, height };
}

static void
add_cut (const Cards *self, Box strip)
{
  SceneBuilder *builder = self->fits.builder;
  size_t n_living = self->layer->n_survivors, n_dying = self->layer->n_candidates - n_living;
  const char *living =
      scene_printf (builder, ngettext ("the best %zu survives", "the best %zu survive", n_living), n_living);
  const char *dying = scene_printf (builder, ngettext ("%zu dies", "%zu die", n_dying), n_dying);
  Label label = { .id = item_id (GMDH_CUT, 0, 0, 1),
                  .delay = VERDICT_DELAY,
                  .text = scene_printf (builder, "↑ %s", living),
                  .at = { strip.x + SPACE_TIGHT, box_centre (strip).y },
                  .align = ALIGN_LEFT,
                  .size = strip.width > 330 ? TEXT_NORMAL : TEXT_SMALL,
                  .bold = TRUE,
                  .colour = builder->theme->good,
                  .optional = TRUE };

  box_cut_left (&strip, scene_add_label (builder, &label).width + SPACE_WIDE);
  label.id++;
  label.text = scene_printf (builder, "%s ↓", dying);
  label.at.x = box_right (strip) - SPACE_TIGHT;
  label.align = ALIGN_RIGHT;
  label.colour = builder->theme->bad;
  box_cut_right (&strip, scene_add_label (builder, &label).width + SPACE_WIDE);
  if (strip.width > 0)
    gmdh_add_cut_line (builder, item_id (GMDH_CUT, 0, 0, 0), (Point){ strip.x, label.at.y }, strip.width);
}

static size_t
count_fitting (double room, double size)
{
  return (size_t) fmax (room / size, 1);
}

static void
add_parted (const Cards *self, Box area)
{
  const PolynomialLayer *layer = self->layer;
  size_t across = count_fitting (area.width, LEAST_CARD_WIDTH), n_columns;
  size_t n_lines = MAX (count_fitting (area.height - CUT_HEIGHT, LEAST_CARD_HEIGHT), 2);
  CardBand living = { 0, layer->n_survivors, .box = area };
  CardBand dying = { living.count, layer->n_candidates - living.count, .box = area };
  double best = -INFINITY, best_height = 0, height = fmax (area.height - CUT_HEIGHT, 2);

  living.n_places = MIN (MIN (living.count, across * (n_lines - 1)), MOST_CARDS / 2);
  dying.n_places = MIN (MIN (dying.count, across * (n_lines - (living.n_places + across - 1) / across)),
                        MOST_CARDS - living.n_places);
  for (int percent = 16; percent <= 84; percent += 2)
    {
      living.box.height = height * percent / 100;
      dying.box.height = height - living.box.height;

      double upper = choose_columns (&living, &n_columns), lower = choose_columns (&dying, &n_columns);
      double merit = fmin (upper / SURVIVORS_LEAD, lower) + (upper + lower) / 100;
      if (merit > best)
        {
          best = merit;
          best_height = living.box.height;
        }
    }
  living.box = box_cut_top (&area, best_height);
  add_cut (self, box_cut_top (&area, CUT_HEIGHT));
  dying.box = area;
  add_band (self, &dying, add_band (self, &living, ANY_SIZE));
}

static void
add_together (const Cards *self, Box area)
{
  size_t room = count_fitting (area.width, LEAST_CARD_WIDTH) * count_fitting (area.height, LEAST_CARD_HEIGHT);

  add_band (self,
            &(CardBand){ 0, self->layer->n_candidates, MIN (MIN (room, MOST_CARDS), self->layer->n_candidates), area },
            ANY_SIZE);
}

static void
add_focus (const GmdhStory *story, SceneBuilder *builder, Box frame)
{
  Box area = box_inset (frame, SPACE_USUAL);
  GmdhFits fits = gmdh_fits_read (builder, story, MOST_FIT_ROWS);
  Label label = { .text = scene_printf (builder, _ ("Surface of %s"), gmdh_story_name (story, story->focus).text),
                  .at = box_centre (box_cut_top (&area, TEXT_LARGE * TEXT_LINE)),
                  .bold = TRUE,
                  .max_width = area.width,
                  .optional = TRUE };

  scene_add_node (builder, &(Node){ .shape = SHAPE_BOX,
                                    .depth = DEPTH_BACK,
                                    .box = frame,
                                    .corner = CORNER_TILE,
                                    .fill = builder->theme->paper,
                                    .halo = builder->theme->highlight });
  scene_add_label (builder, &label);
  if (gmdh_story_shows_fit (story, story->focus))
    {
      legend_add (builder, &area, &(LegendEntry){ _ ("miss"), builder->theme->ink, KEY_LINE }, 1, 1);
      gmdh_add_surface (&fits, area);
    }
  else
    scene_add_label (builder, &(Label){ .text = _ ("A neuron’s surface will be here once it is fitted."),
                                        .at = box_centre (area),
                                        .colour = builder->theme->muted,
                                        .max_width = area.width,
                                        .max_lines = 5,
                                        .optional = TRUE });
}

static void
set_title (const Cards *self, gboolean is_wide)
{
  SceneBuilder *builder = self->fits.builder;
  const GmdhStory *story = self->fits.story;
  size_t count = self->layer->n_candidates;
  const char *rivals = scene_printf (builder, ngettext ("%zu model competes", "%zu models compete", count), count);
  g_autofree char *fate = gmdh_story_fate (story, story->focus);

  if (is_wide && growth_fate (&story->growth, story->focus) > FATE_BORN)
    rivals = scene_printf (builder, "%s · %s", rivals,
                           self->shows_fit_error ? _ ("error on the fitting rows") : gmdh_story_criterion (story));
  if (!(builder->snapshot->is_question && story->growth.phase == GMDH_POPULATE))
    scene_set_title (builder, _ ("Layer %1$lu · %2$s"), (unsigned long) story->focus.layer + 1, rivals);
  scene_describe (builder, _ ("Each candidate’s predictions against the actual values. Neuron %1$s: %2$s"),
                  gmdh_story_name (story, story->focus).text, fate);
}

static void
build_contest (SceneBuilder *builder)
{
  g_auto (GmdhStory) story = gmdh_story_read (builder->snapshot, builder->view->selection);
  const Growth *growth = &story.growth;
  Box area = builder->area;

  if (growth->stack->n_layers == 0)
    {
      scene_add_notice (builder, _ ("There are no neurons yet. One will be born for every pair of inputs."));
      return;
    }

  const PolynomialLayer *layer = growth->stack->layers[story.focus.layer];
  int phase = (size_t) story.focus.layer + 1 == growth->stack->n_layers ? growth->phase : GMDH_DECIDE;
  gboolean is_wide = area.width >= WIDTH_FOR_SURFACE && area.width >= 1.25 * area.height;
  size_t n_dots = MIN (DOTS_IN_ALL / MIN (layer->n_candidates, MOST_CARDS), is_wide ? MOST_FIT_ROWS : 48);
  Cards self = { gmdh_fits_read (builder, &story, n_dots), layer,
                 .is_ranked = phase > GMDH_SCORE || (phase == GMDH_SCORE && growth->ends_phase),
                 .shows_fit_error = phase == GMDH_FIT };

  set_title (&self, is_wide);
  if (is_wide)
    {
      add_focus (&story, builder,
                 box_inset (box_cut_right (&area, CLAMP (area.height * 0.6, area.width * 0.27, area.width * 0.35)),
                            SPACE_TIGHT));
      box_cut_right (&area, SPACE_SNUG);
    }
  if (area.height > 2 * LEAST_CARD_HEIGHT + 2 * CUT_HEIGHT)
    gmdh_fits_add_legend (&self.fits, &area, candidate_at (&self, 0), _ ("predicted = actual"));
  if (layer->n_survivors < layer->n_candidates
      && (phase > GMDH_SELECT || (phase == GMDH_SELECT && !builder->snapshot->is_question)))
    add_parted (&self, area);
  else
    add_together (&self, area);
}

/* With classes the truth has only two values, and the bars of the ranking say more. */
static Suitability
contest_suits (const Snapshot *snapshot, const View *view)
{
  Suitability as_ranking = gmdh_ranking_plot.suits (snapshot, view);

  return pipeline_task (snapshot->setup->dataset->pipeline) == TASK_REGRESS ? as_ranking
                                                                            : MIN (as_ranking, SUITS_ON_REQUEST);
}

const Plot gmdh_contest_plot = { "contest", N_ ("Contest of the candidates"), PANEL_PLOT, contest_suits,
                                 build_contest };
