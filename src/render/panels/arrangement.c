#include "render/panels/arrangement.h"

#include <math.h>

/* In units: the heights that the panels of words need for a step's whole formula, beside each other and as a strip. */
#define WORDS_HEIGHT 170.0
#define STRIP_HEIGHT 128.0

typedef struct
{
  Arrangement result;
  const View *view;
  double gap;
} Arranger;

typedef struct
{
  Box near, far; /* left and right, or above and below */
} Halves;

static gboolean
shows (const Arranger *self, Panel panel)
{
  guint all = (1U << N_PANELS) - 1, hidden = self->view->hidden_panels & all;

  return hidden == all ? panel == PANEL_NETWORK : !(hidden & 1U << panel);
}

/* A side that is not wanted leaves its room to the other. */
static Halves
split (Arranger *self, Box whole, Divider divider, double usual_share, gboolean has_near, gboolean has_far)
{
  Seam *seam = &self->result.seams[divider];
  double wish = self->view->shares[divider];
  Halves halves = { whole };

  if (!has_near || !has_far || whole.width <= 0)
    return (Halves){ has_near ? whole : (Box){ 0 }, has_far ? whole : (Box){ 0 } };
  seam->whole = whole;
  seam->is_upright = divider < DIVIDER_WORDS;
  seam->share = wish > 0 ? CLAMP (wish, MIN_SHARE, MAX_SHARE) : usual_share;
  halves.far = seam->is_upright ? box_cut_right (&halves.near, round (whole.width * seam->share))
                                : box_cut_bottom (&halves.near, round (whole.height * seam->share));
  seam->gap = seam->is_upright ? box_cut_right (&halves.near, self->gap) : box_cut_bottom (&halves.near, self->gap);
  return halves;
}

static void
place_pair (Arranger *self, Box whole, Divider divider, double usual_share, Panel near, Panel far)
{
  Halves halves = split (self, whole, divider, usual_share, shows (self, near), shows (self, far));

  self->result.panels[near] = halves.near;
  self->result.panels[far] = halves.far;
}

static double
share_for_height (const Arranger *self, Box area, double height, double least)
{
  return CLAMP (height * self->view->text_scale / area.height, least, 0.4);
}

/* Without the network, the plots stand side by side in its place. */
static void
arrange_all (Arranger *self, Box area)
{
  gboolean has_network = shows (self, PANEL_NETWORK);
  gboolean has_plots = shows (self, PANEL_PLOT) || shows (self, PANEL_ERROR);
  gboolean has_words = shows (self, PANEL_PSEUDOCODE) || shows (self, PANEL_FORMULA);
  Halves columns = split (self, area, DIVIDER_PLOTS, 0.285, TRUE, has_network && has_plots);
  Halves rows = split (self, columns.near, DIVIDER_WORDS, share_for_height (self, area, WORDS_HEIGHT, 0.3),
                       has_network || has_plots, has_words);

  place_pair (self, rows.far, DIVIDER_FORMULA, 0.58, PANEL_PSEUDOCODE, PANEL_FORMULA);
  if (has_network)
    {
      self->result.panels[PANEL_NETWORK] = rows.near;
      place_pair (self, columns.far, DIVIDER_CURVE_BELOW, 0.41, PANEL_PLOT, PANEL_ERROR);
    }
  else
    place_pair (self, rows.near, DIVIDER_CURVE_BESIDE, 0.45, PANEL_PLOT, PANEL_ERROR);
}

/* A formula says little without the network that it is about, so that stays above it. */
static void
arrange_large (Arranger *self, Box area, Panel large)
{
  gboolean is_formula = large == PANEL_FORMULA;
  Halves rows = is_formula ? split (self, area, DIVIDER_LARGE_FORMULA, 0.45, shows (self, PANEL_NETWORK), TRUE)
                           : split (self, area, DIVIDER_STRIP, share_for_height (self, area, STRIP_HEIGHT, 0.15), TRUE,
                                    shows (self, PANEL_FORMULA));

  self->result.panels[is_formula ? PANEL_NETWORK : large] = rows.near;
  self->result.panels[PANEL_FORMULA] = rows.far;
}

/* The table has the whole width. A comparison is about the error curves, so they stay above it. */
static void
arrange_with_table (Arranger *self, Box area, gboolean compares)
{
  Halves rows = split (self, area, DIVIDER_TABLE, compares ? 0.34 : 0.4, TRUE, TRUE), columns, plots;
  gboolean has_plot = shows (self, PANEL_PLOT), has_curves = compares && shows (self, PANEL_ERROR);

  self->result.table = rows.far;
  if (self->view->large != NO_PANEL)
    {
      self->result.panels[self->view->large] = rows.near;
      return;
    }
  columns = split (self, rows.near, has_curves ? DIVIDER_BOTH_PLOTS : DIVIDER_PLOTS, has_curves ? 0.61 : 0.285,
                   shows (self, PANEL_NETWORK) || !(has_plot || has_curves), has_plot || has_curves);
  plots = split (self, columns.far, DIVIDER_CURVE_BESIDE, 0.525, has_plot, has_curves);
  self->result.panels[PANEL_NETWORK] = columns.near;
  self->result.panels[PANEL_PLOT] = plots.near;
  self->result.panels[PANEL_ERROR] = plots.far;
}

Arrangement
arrange_panels (const View *view, OpenTable table, Box area, double gap)
{
  Arranger self = { .view = view, .gap = gap };

  if (table != OPEN_TABLE_NONE)
    arrange_with_table (&self, area, table == OPEN_TABLE_COMPARE);
  else if (view->large != NO_PANEL)
    arrange_large (&self, area, view->large);
  else
    arrange_all (&self, area);
  return self.result;
}

double
seam_share_at (const Seam *self, Point place)
{
  double share = self->is_upright ? (box_right (self->whole) - place.x - self->gap.width / 2) / self->whole.width
                                  : (box_bottom (self->whole) - place.y - self->gap.height / 2) / self->whole.height;

  return CLAMP (share, MIN_SHARE, MAX_SHARE);
}
