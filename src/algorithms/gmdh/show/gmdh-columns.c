/* GMDH's columns from left to right: their text, the gaps for their wires, and their crowds. */
#include "algorithms/gmdh/show/gmdh-layout.h"

#define LEAST_GAP 50.0 /* for wires, before scores give up their room */
#define WIDEST_GAP 270.0
#define END_GAP_SHARE 1.5 /* the first gap and the newest have the most to show */
#define MOST_DOTS_ACROSS 9
#define DOTS_BESIDE_COUNT 5

static void
place_names (const GmdhLayout *self, GmdhColumn *column, double widest, gboolean has_figures)
{
  double line = column->text_size * TEXT_LINE;

  if (!self->has_maps && column->node_height >= 17 && widest + 10 <= 0.8 * gmdh_layout_share (self))
    {
      column->names = NAMES_INSIDE;
      column->node_width = fmax (column->node_height, widest + 10);
    }
  else if (!has_figures && gmdh_column_has_captions (column) && widest < gmdh_layout_share (self))
    column->names = NAMES_UNDER_NODE;
  else
    column->names = has_figures && column->pitch >= 2 * line + 4 ? NAMES_OVER_FIGURE : NAMES_BEFORE_FIGURE;
}

/* Candidates that have no score yet keep room for it, so that nothing moves when it comes. */
static void
measure_text (const GmdhLayout *self, GmdhColumn *column, int layer)
{
  const size_t most_measured = 40;
  double names = 0, figures = 0;
  size_t n_measured = 0;

  for (Signal at = { layer, 0 }; at.unit < (int) column->layer->n_neurons && n_measured < most_measured; at.unit++)
    if (column->spots[at.unit].kind == SPOT_ROW)
      {
        NumberText score = gmdh_story_score (&self->story, at);

        if (column->spots[at.unit].fate != FATE_DEAD)
          names = fmax (names, text_width (gmdh_story_name (&self->story, at).text, column->text_size, TRUE));
        if (!self->is_pruned || self->builder->snapshot->is_probe)
          figures = fmax (figures, text_width (self->is_pruned ? gmdh_layout_figure (self, at) : score.text,
                                               column->text_size, TRUE));
        n_measured++;
      }
  place_names (self, column, names, figures > 0);
  if (column->names == NAMES_BEFORE_FIGURE)
    column->name_width = names + (figures > 0 ? 6 : 0);

  double text = column->name_width + fmax (figures, column->names == NAMES_OVER_FIGURE ? names : 0);
  column->figure_width = text > 0 ? text + 13 : 0;
  column->stagger *= column->node_width + column->figure_width + SPACE_TIGHT;
}

static double
gap_share (const GmdhLayout *self, size_t index)
{
  gboolean is_end = index == 0 || (index + 1 == self->n_columns && !self->is_pruned);

  return is_end ? fmax (END_GAP_SHARE, (double) self->n_columns / 4.5) : 1;
}

/* Returns the width of a gap of share 1, after the oldest columns have given up their figures as needed. */
static double
share_out_width (GmdhLayout *self, size_t n_columns, double width)
{
  double shares = self->is_pruned ? 0.5 : 0;

  for (size_t i = 0; i < n_columns; i++)
    {
      shares += gap_share (self, i);
      width -= self->columns[i].node_width + self->columns[i].figure_width;
    }
  for (size_t i = 0; i + 1 < n_columns && width < shares * LEAST_GAP; i++)
    {
      width += self->columns[i].figure_width;
      self->columns[i].figure_width = 0;
      if (self->columns[i].names != NAMES_INSIDE && gmdh_column_has_captions (&self->columns[i]))
        self->columns[i].names = NAMES_UNDER_NODE;
    }

  double gap = CLAMP (width / shares, 0, WIDEST_GAP);
  self->inputs.x += fmax (width - gap * shares, 0) / 2;
  return gap;
}

/* For what is said after the newest layer's scores. */
static double
words_width (const GmdhColumn *column)
{
  return fmax (text_width (_ ("best"), column->text_size, TRUE), text_width (_ ("dies"), column->text_size, TRUE)) + 4;
}

static void
place_across (GmdhLayout *self)
{
  size_t n_standing = self->is_pruned ? self->story.growth.stack->n_kept : self->n_columns;
  const GmdhColumn *last = &self->columns[n_standing - 1];
  double tail =
      self->is_pruned ? self->output.width : fmax (last->stagger, fmin (words_width (last), self->rows.width / 7));
  double gap = share_out_width (self, n_standing, self->rows.width - tail - 2), x = box_right (self->inputs);

  for (size_t i = 0; i < n_standing; i++)
    {
      GmdhColumn *column = &self->columns[i];

      column->gap = gap * gap_share (self, i);
      x += column->gap;
      column->x = x + column->node_width / 2;
      column->room = gap + column->node_width + (i > 0 ? fmin (column->figure_width, column[-1].figure_width) : 0) - 8;
      x += column->node_width + column->figure_width;
    }
  self->output.x = x + gap / 2;

  /* A dropped layer lies under the output. */
  if (n_standing < self->n_columns)
    {
      self->columns[n_standing].room = fmin (self->output.width, last->room);
      self->columns[n_standing].x =
          fmax (box_centre (self->output).x, last->x + last->room / 2 + 8 + self->columns[n_standing].room / 2);
    }
  for (GmdhColumn *column = self->columns; column < self->columns + self->n_columns; column++)
    column->room = fmax (fmin (column->room, 2 * (box_right (self->rows) - column->x)), 0);
}

/* Returns the room for the dots. */
static Box
place_count (const GmdhLayout *self, GmdhColumn *column)
{
  Box dots = column->crowd;

  if (column->n_abreast > 0)
    {
      double n_lines = fmax (floor ((dots.height - GMDH_COUNT_LINE) / column->dot_pitch), 1);

      dots.width = fmin (ceil ((double) column->n_crowd / n_lines), (double) column->n_abreast) * column->dot_pitch;
      dots.x = fmin (column->x - column->node_width / 2, box_right (self->rows) - dots.width);
      column->count = box_cut_bottom (&dots, GMDH_COUNT_LINE);
      return dots;
    }
  dots.width = fmin (column->room - (column->room > 50 ? 12 : 2), MOST_DOTS_ACROSS * GMDH_DOT_PITCH);
  dots.x = column->x + column->stagger / 2 - dots.width / 2;
  if (gmdh_layout_counts_beside (self))
    {
      dots.width = (double) MIN (column->n_crowd, DOTS_BESIDE_COUNT) * GMDH_DOT_PITCH;
      dots.x = column->x + column->node_width / 2 - dots.width;
      column->count = (Box){ box_right (dots) + SPACE_USUAL, dots.y,
                             fmin (column->room / 2, box_right (self->rows) - box_right (dots)), dots.height };
      column->count_align = ALIGN_LEFT;
      return dots;
    }
  column->count = box_cut_bottom (&dots, GMDH_COUNT_LINE);
  column->count = box_around (box_centre (column->count), column->room, GMDH_COUNT_LINE);
  return dots;
}

static void
place_crowd (const GmdhLayout *self, GmdhColumn *column)
{
  Box dots = place_count (self, column);
  size_t across = (size_t) fmax (dots.width / column->dot_pitch + 0.01, 1), place = 0;
  size_t n_lines = (size_t) fmax (dots.height / column->dot_pitch, 0);
  size_t n_dots = MIN (across * n_lines, column->n_crowd);
  /* The pruned come first, and must leave places for the dead. */
  gboolean has_dead =
      self->is_pruned && n_dots < column->n_crowd && column->layer->n_neurons > column->layer->n_survivors + n_dots;

  for (GmdhSpot *spot = column->spots; spot < column->spots + column->layer->n_neurons; spot++)
    if (spot->kind == SPOT_ROW)
      spot->at.x = column->x + (spot->is_behind ? column->stagger : 0);
    else if (place < n_dots && (spot->fate == FATE_DEAD || !has_dead || 2 * place + 1 < n_dots))
      {
        size_t line = place / across;
        double from_middle = (double) (place % across) - (double) (MIN (across, n_dots) - 1) / 2;

        spot->kind = SPOT_DOT;
        spot->at = (Point){ box_centre (dots).x + from_middle * column->dot_pitch,
                            dots.y + SPACE_HAIR + ((double) line + 0.5) * column->dot_pitch };
        place++;
      }
    else
      spot->at = box_centre (dots);
}

void
gmdh_place_columns (GmdhLayout *self)
{
  for (size_t i = 0; i < self->n_columns; i++)
    measure_text (self, &self->columns[i], (int) i);
  place_across (self);
  for (size_t i = 0; i < self->n_columns; i++)
    place_crowd (self, &self->columns[i]);
}
