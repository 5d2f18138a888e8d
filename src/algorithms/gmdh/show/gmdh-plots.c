/* The ranking of a layer's candidates, and the best errors layer by layer. */
#include "algorithms/gmdh/show/gmdh-parts.h"
#include "render/plots/axes.h"

#define LEAST_BAR_PITCH 21.0
#define WIDEST_BAR_PITCH 48.0
#define CUT_GAP 10.0
#define COUNT_LINE 18.0

/* A bar that is this many times the last survivor's is cut short, so that it does not flatten the others. */
#define LONGEST_BAR 3.0

typedef struct
{
  SceneBuilder *builder;
  const GmdhStory *story;
  gboolean shows_fit; /* there are no scores yet */
  GArray *rows;       /* Signal, best first */
  double text_size, name_width, figure_width, full_scale;
} Ranking;

static double
ranked_error (const Ranking *self, Signal neuron)
{
  PolynomialNeuron shown = gmdh_story_neuron (self->story, neuron);

  return self->shows_fit ? shown.fit_error : shown.score;
}

static int
compare_errors (gconstpointer a, gconstpointer b, gpointer self)
{
  double first = ranked_error (self, *(const Signal *) a), second = ranked_error (self, *(const Signal *) b);

  return (first > second) - (first < second);
}

static const char *
ranked_figure (const Ranking *self, Signal neuron)
{
  return scene_printf (self->builder, "%s", gmdh_error_text (ranked_error (self, neuron)).text);
}

/* Keeps the best, those on either side of the cut-off line and the focus. Returns how many went. */
static size_t
thin_rows (Ranking *self, size_t room, const PolynomialLayer *layer)
{
  size_t n_gone = 0;

  for (int spares_cut = TRUE; spares_cut >= FALSE; spares_cut--)
    for (guint i = self->rows->len; i-- > 1 && self->rows->len > room;)
      {
        Signal row = g_array_index (self->rows, Signal, i);
        gboolean is_at_cut = !self->shows_fit && fabs (row.unit + 0.5 - (double) layer->n_survivors) < 1;

        if (!spares_cut || !(is_at_cut || signal_equal (row, self->story->focus)))
          {
            g_array_remove_index (self->rows, i);
            n_gone++;
          }
      }
  return n_gone;
}

static void
measure_rows (Ranking *self, double pitch, size_t n_survivors)
{
  double limit = 0;

  self->text_size = round (CLAMP (pitch * 0.55, TEXT_SMALL, 16));
  for (guint i = 0; i < self->rows->len; i++)
    {
      Signal row = g_array_index (self->rows, Signal, i);
      double error = ranked_error (self, row);

      self->name_width =
          fmax (self->name_width, text_width (gmdh_story_name (self->story, row).text, self->text_size, TRUE));
      self->figure_width = fmax (self->figure_width, text_width (ranked_figure (self, row), self->text_size, TRUE));
      self->full_scale = fmax (self->full_scale, isfinite (error) ? error : 0);
      limit = i < n_survivors ? LONGEST_BAR * error : limit;
    }
  if (limit > 0)
    self->full_scale = fmin (self->full_scale, limit);
}

static void
add_bar (const Ranking *self, Signal neuron, Box row)
{
  SceneBuilder *builder = self->builder;
  const GmdhStory *story = self->story;
  Fate fate = growth_fate (&story->growth, neuron);
  gboolean is_dead = fate == FATE_DIES || fate == FATE_DEAD, is_focus = signal_equal (neuron, story->focus);
  Colour colour = gmdh_fate_colour (builder->theme, is_dead ? FATE_DIES : fate);
  double share = self->full_scale > 0 ? ranked_error (self, neuron) / self->full_scale : 0, y = box_centre (row).y;
  double left = row.x + self->name_width + SPACE_WIDE, height = fmin (row.height * 0.68, 26);
  Box bar = { left, y - height / 2,
              fmax ((box_right (row) - left - self->figure_width - SPACE_ROOMY) * fmin (share, 1), 2), height };
  Label label = { .id = gmdh_item (story, GMDH_NAME, neuron, 0),
                  .text = scene_printf (builder, "%s", gmdh_story_name (story, neuron).text),
                  .at = { left - 8, y },
                  .align = ALIGN_RIGHT,
                  .size = self->text_size,
                  .bold = is_focus,
                  .optional = TRUE };

  if (is_focus)
    scene_add_node (builder, &(Node){ item_id (GMDH_WORD, 0, 0, 0), DEPTH_BACK, .shape = SHAPE_BOX, .box = row,
                                      .corner = 5, .fill = builder->theme->highlight });
  scene_add_node (builder, &(Node){ .id = gmdh_item (story, GMDH_BODY, neuron, 0),
                                    .shape = SHAPE_BOX,
                                    .box = bar,
                                    .corner = CORNER_BAR,
                                    .fill = colour_mix (builder->theme->paper, colour,
                                                        is_dead           ? 0.2
                                                        : self->shows_fit ? 0.4
                                                                          : 0.8),
                                    .stroke = is_dead ? colour : (Colour){ 0 },
                                    .line_width = STROKE_FRAME });
  if (share > 1)
    scene_add_node (builder, &(Node){ .shape = SHAPE_BOX,
                                      .box = { box_right (bar) - 14, bar.y - SPACE_HAIR, 5, height + 4 },
                                      .fill = is_focus ? builder->theme->highlight : builder->theme->paper });
  scene_add_label (builder, &label);
  label.id = gmdh_item (story, GMDH_FIGURE, neuron, 0);
  label.text = ranked_figure (self, neuron);
  label.at.x = box_right (bar) + SPACE_SNUG;
  label.align = ALIGN_LEFT;
  scene_add_label (builder, &label);
  scene_add_target (builder, row, gmdh_hit (builder, story, neuron));
}

/* Three dots where rows are left out. */
static void
add_gap_mark (SceneBuilder *builder, Point at)
{
  const Point dots[] = { { at.x - 7, at.y }, at, { at.x + 7, at.y } };

  scene_add_markers (builder,
                     &(Markers){ DEPTH_FRONT, dots, G_N_ELEMENTS (dots), .size = 3.5, .fill = builder->theme->ink });
}

static void
add_bars (Ranking *self, const PolynomialLayer *layer)
{
  SceneBuilder *builder = self->builder;
  Box area = builder->area;
  gboolean is_whole = self->rows->len == layer->n_neurons;
  gboolean has_cut = is_whole && !self->shows_fit && layer->n_survivors < layer->n_neurons;
  size_t n_unlisted = is_whole ? layer->n_candidates - layer->n_neurons : 0;

  if (n_unlisted > 0 || self->rows->len * LEAST_BAR_PITCH > area.height - CUT_GAP)
    {
      Box foot = box_cut_bottom (&area, COUNT_LINE);

      n_unlisted += thin_rows (self, (size_t) fmax ((area.height - CUT_GAP) / (LEAST_BAR_PITCH + 2), 1), layer);
      scene_add_label (
          builder, &(Label){ .text = scene_printf (builder, ngettext ("%zu more", "%zu more", n_unlisted), n_unlisted),
                             .at = box_centre (foot),
                             .size = TEXT_SMALL,
                             .colour = builder->theme->muted,
                             .optional = TRUE });
    }

  double pitch = fmin ((area.height - CUT_GAP) / self->rows->len, WIDEST_BAR_PITCH);
  measure_rows (self, pitch, layer->n_survivors);
  for (guint i = 0; i < self->rows->len; i++)
    {
      Signal row = g_array_index (self->rows, Signal, i);

      if (has_cut && (size_t) row.unit >= layer->n_survivors)
        {
          gmdh_add_cut_line (builder, item_id (GMDH_CUT, 0, 0, 0),
                             (Point){ area.x, box_centre (box_cut_top (&area, CUT_GAP)).y }, area.width);
          has_cut = FALSE;
        }
      if (i > 0 && is_whole && !self->shows_fit && row.unit > g_array_index (self->rows, Signal, i - 1).unit + 1)
        add_gap_mark (builder, (Point){ area.x + self->name_width + 24, area.y });
      add_bar (self, row, box_cut_top (&area, pitch));
    }
}

static void
build_ranking (SceneBuilder *builder)
{
  g_auto (GmdhStory) story = gmdh_story_read (builder->snapshot, builder->view->selection);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Signal));
  const PolynomialStack *stack = story.growth.stack;
  gboolean is_newest = story.focus.layer + 1 == (int) stack->n_layers;
  Ranking self = { builder, &story, is_newest && story.growth.phase == GMDH_FIT, rows };
  gboolean is_asked = is_newest && story.asks_focus;

  for (Signal at = { story.focus.layer, 0 };
       stack->n_layers > 0 && !is_asked && at.unit < (int) stack->layers[at.layer]->n_neurons; at.unit++)
    if (growth_fate (&story.growth, at) >= (self.shows_fit ? FATE_FITTED : FATE_SCORED))
      g_array_append_val (rows, at);
  if (rows->len == 0)
    {
      scene_add_notice (builder, _ ("The candidates will be ranked here once they have their errors."));
      return;
    }
  if (self.shows_fit)
    g_array_sort_with_data (rows, compare_errors, &self);
  scene_set_title (builder, _ ("Layer %1$lu · %2$s"), (unsigned long) story.focus.layer + 1,
                   self.shows_fit ? _ ("error on the fitting rows") : gmdh_story_criterion (&story));
  scene_describe (builder, _ ("The best candidate is %1$s, with %2$s."),
                  gmdh_story_name (&story, g_array_index (rows, Signal, 0)).text,
                  ranked_figure (&self, g_array_index (rows, Signal, 0)));
  add_bars (&self, stack->layers[story.focus.layer]);
}

static Suitability
ranking_suits (const Snapshot *snapshot, const View *view)
{
  g_auto (Growth) growth = growth_read (snapshot->now, view->selection.output);

  if (growth.is_model)
    return SUITS_NOT;
  if (growth.phase < GMDH_FIT || growth.phase > GMDH_FREEZE)
    return SUITS_ON_REQUEST;
  return growth.stack->layers[growth.stack->n_layers - 1]->n_candidates > 1 ? SUITS_THIS_STEP : SUITS_ON_REQUEST;
}

const Plot gmdh_ranking_plot = { "ranking", N_ ("Ranking of the candidates"), PANEL_PLOT, ranking_suits,
                                 build_ranking };

static size_t
count_scored_layers (const SceneBuilder *builder, const Growth *growth)
{
  gboolean is_known = growth->phase > GMDH_SCORE || (growth->phase == GMDH_SCORE && growth->ends_phase);

  return growth->stack->n_layers - (growth->stack->n_layers > 0 && !is_known);
}

static void
add_series (SceneBuilder *builder, const Axes *axes, const double *errors, size_t count, const LegendEntry *look,
            int part)
{
  Point before = { 0 };

  for (size_t layer = 0; layer < count; layer++)
    {
      Point at = axes_place (axes, (double) layer + 1, CLAMP (errors[layer], axes->y.low, axes->y.high));
      double size = look->key == KEY_FILLED ? 10 : 7;

      if (layer > 0)
        scene_add_curve (builder, &(Curve){ .id = item_id (GMDH_WIRE, (gint64) layer, 0, part),
                                            .from = before,
                                            .to = at,
                                            .straight = TRUE,
                                            .colour = look->colour,
                                            .line_width = STROKE_SERIES,
                                            .dashed = look->key == KEY_DASHES });
      scene_add_node (builder, &(Node){ .id = item_id (GMDH_BODY, (gint64) layer, 0, part),
                                        .shape = look->shape,
                                        .box = box_around (at, size, size),
                                        .fill = look->colour });
      scene_reserve_line (builder, (Point[]){ layer > 0 ? before : at, at }, 2);
      scene_reserve (builder, box_around (at, size + 4, size + 4));
      before = at;
    }
}

static void
add_note (SceneBuilder *builder, const Axes *axes, Point at, const char *text, Colour colour)
{
  Label label = { .text = text,
                  .size = TEXT_FIGURE,
                  .bold = TRUE,
                  .colour = colour,
                  .plate = colour_faded (builder->theme->paper, 0.8) };

  scene_add_label_near (builder, label, at, axes->box);
}

/* Rings the best kept layer, and crosses out a dropped one. */
static void
add_verdicts (SceneBuilder *builder, const GmdhStory *story, const Axes *axes, const double *scores, size_t count)
{
  const Theme *theme = builder->theme;
  gboolean has_dropped = growth_fate (&story->growth, (Signal){ (int) count - 1, 0 }) == FATE_DROPPED && count > 1;
  size_t best = count - 1 - has_dropped;
  Point at = axes_place (axes, (double) best + 1, CLAMP (scores[best], axes->y.low, axes->y.high));

  scene_add_node (builder, &(Node){ .id = item_id (GMDH_WORD, 0, 0, 0),
                                    .box = box_around (at, 18, 18),
                                    .stroke = theme->good,
                                    .line_width = STROKE_GUIDE });
  add_note (builder, axes, at, scene_printf (builder, "%s", gmdh_error_text (scores[best]).text), theme->good);
  scene_describe (builder, _ ("The best score of layer %1$zu is %2$s."), best + 1, gmdh_error_text (scores[best]).text);
  if (!has_dropped)
    return;
  at = axes_place (axes, (double) count, CLAMP (scores[count - 1], axes->y.low, axes->y.high));
  scene_add_node (builder, &(Node){ .id = item_id (GMDH_CROSS, 0, 0, 0),
                                    .shape = SHAPE_CROSS,
                                    .box = box_around (at, 14, 14),
                                    .stroke = theme->bad,
                                    .line_width = STROKE_ANSWER });
  add_note (builder, axes, at, _ ("dropped"), theme->bad);
}

static void
add_seek_targets (SceneBuilder *builder, const Axes *axes)
{
  const GArray *curve = builder->snapshot->curve;

  for (guint i = 0; i < curve->len; i++)
    {
      const CurvePoint *point = &g_array_index (curve, CurvePoint, i);
      double left = axes_place (axes, (double) point->epoch - 0.5, axes->y.low).x;
      double right = axes_place (axes, (double) point->epoch + 0.5, axes->y.low).x;

      if (point->epoch > 0 && (double) point->epoch <= axes->x.high)
        scene_add_target (builder, (Box){ left, axes->box.y, right - left, axes->box.height },
                          (Hit){ HIT_POSITION, .position = point->position,
                                 .tip = scene_printf (builder, _ ("Layer %zu"), (size_t) point->epoch) });
    }
}

/* Until there is a curve: how the rows are shared out. */
static void
add_row_counts (SceneBuilder *builder)
{
  const Theme *theme = builder->theme;
  const Observation *now = builder->snapshot->now;
  const char *names[] = { _ ("fitting rows"), _ ("selection rows"), _ ("test rows") };
  const Colour colours[] = { theme->muted, theme->good, theme->negative };
  const double counts[] = { observation_get_number (now, GMDH_VALUE_FITTING_ROWS),
                            observation_get_number (now, GMDH_VALUE_SELECTION_ROWS),
                            (double) builder->snapshot->setup->dataset->test->n_rows };
  double most = fmax (fmax (counts[0], counts[1]), fmax (counts[2], 1));
  Box area = builder->area;

  scene_set_title (builder, "%s", _ ("How the rows are used"));
  scene_describe (builder, "%s: %.0f; %s: %.0f; %s: %.0f.", names[0], counts[0], names[1], counts[1], names[2],
                  counts[2]);
  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      Box row = box_cut_top (&area, fmin (builder->area.height / 3, 64)), caption = box_cut_top (&row, 19);

      scene_add_label (builder,
                       &(Label){ .text = scene_printf (builder, "%s: %s", names[i], number_fixed (counts[i], 0).text),
                                 .at = { caption.x, box_centre (caption).y },
                                 .align = ALIGN_LEFT,
                                 .max_width = caption.width,
                                 .optional = TRUE });
      scene_add_node (builder, &(Node){ .shape = SHAPE_BOX,
                                        .box = { row.x, row.y, fmax (row.width * counts[i] / most, 1),
                                                 fmax (row.height * 0.65, 1) },
                                        .corner = CORNER_BAR,
                                        .fill = colour_mix (theme->paper, colours[i], 0.7) });
    }
}

static void
build_layers (SceneBuilder *builder)
{
  g_auto (GmdhStory) story = gmdh_story_read (builder->snapshot, builder->view->selection);
  size_t count = count_scored_layers (builder, &story.growth);
  double scores[POLYNOMIAL_MAX_LAYERS], fit_errors[POLYNOMIAL_MAX_LAYERS];
  LegendEntry looks[] = {
    { story.growth.criterion == CRITERION_REGULARITY ? _ ("selection rows") : _ ("score"), builder->theme->good,
      KEY_FILLED, SHAPE_CIRCLE },
    { _ ("fitting rows"), builder->theme->muted, KEY_DASHES, SHAPE_BOX },
  };
  Axis x = { _ ("layer"), 0.6, (double) MAX (count, 4) + 0.4, .whole = TRUE };
  Axis y = { NULL, AXIS_EMPTY, .logarithmic = builder->view->log_error, .rounds_out = TRUE, .has_grid = TRUE };
  Box area = builder->area;

  if (count == 0)
    {
      add_row_counts (builder);
      return;
    }
  for (size_t layer = 0; layer < count; layer++)
    {
      PolynomialNeuron best = gmdh_story_neuron (&story, (Signal){ (int) layer, 0 });

      axis_include (&y, scores[layer] = best.score);
      axis_include (&y, fit_errors[layer] = best.fit_error);
    }
  if (!y.logarithmic)
    {
      /* Room for the notes, and no magnifying of a difference too small to matter. */
      double margin = y.high > 0 ? fmax ((y.high - y.low) * 0.2, y.high * 0.05) : 1;

      /* The ring around an error of nearly 0 would cover the layer's number. */
      y.rounds_out = y.low > margin / 4;
      y.low = y.rounds_out ? fmax (y.low - margin, 0) : -0.1 * (y.high + margin);
      y.high += margin * 1.5;
    }
  legend_add (builder, &area, looks, G_N_ELEMENTS (looks), (size_t) (area.height / 70));

  Axes axes = axes_add (builder, area, x, y);
  add_series (builder, &axes, fit_errors, count, &looks[1], 1);
  add_series (builder, &axes, scores, count, &looks[0], 0);
  add_seek_targets (builder, &axes);
  add_verdicts (builder, &story, &axes, scores, count);
}

static Suitability
layers_suits (const Snapshot *snapshot, const View *view)
{
  if (observation_get (snapshot->now, GMDH_VALUE_STOPS, 0, NULL) == NULL)
    return SUITS_NOT;
  return view->n_pinned > 0 ? SUITS_ON_REQUEST : SUITS_BEST;
}

const Plot gmdh_layers_plot = { "layers",        N_ ("Best error by layer"), PANEL_ERROR, layers_suits, build_layers,
                                .uses_log = TRUE };
