/* The heights at which GMDH's neurons stand: by birth, by rank, or as the finished model. */
#include "algorithms/gmdh/show/gmdh-layout.h"

#define CUT_GAP 23.0
#define LEAST_PITCH 21.0 /* of rows that hold their names */
#define GOOD_PITCH 25.0
#define FINE_PITCH 36.0 /* more losers get rows only while all have this much */
#define WIDEST_PITCH 170.0
#define LARGEST_NODE 64.0
#define LARGEST_MAP 130.0
#define USUAL_LOSER_ROWS 2
#define MOST_LOSER_ROWS 6
#define LARGEST_DOT_PITCH 26.0
#define MOST_ABREAST 14
#define MOST_CROWD_LINES 3

static void
size_nodes (const GmdhLayout *self, GmdhColumn *column, double pitch)
{
  double largest = fmin (self->has_maps ? LARGEST_MAP : LARGEST_NODE, gmdh_layout_share (self) / 2.2 + 3);
  double largest_text =
      gmdh_layout_share (self) > 150 || (self->is_pruned && !self->has_maps) ? TEXT_LARGE : TEXT_NORMAL;

  if (gmdh_layout_share (self) > 240 && pitch > 64)
    largest_text = 20;
  column->pitch = pitch;
  column->node_width = column->node_height = fmax (fmin (fmax (pitch * 0.78, fmin (pitch * 0.89, 34)), largest), 3);
  column->text_size = round (CLAMP (column->node_height * 0.63, TEXT_SMALL, largest_text));
}

static double
crowd_height (const GmdhLayout *self, const GmdhColumn *column, size_t count)
{
  if (count > 0 && column->n_abreast > 0)
    return GMDH_COUNT_LINE + 2
           + column->dot_pitch * fmin (ceil ((double) count / (double) column->n_abreast), MOST_CROWD_LINES);
  return count == 0 ? 0 : GMDH_COUNT_LINE + 2 + (gmdh_layout_counts_beside (self) ? 0 : GMDH_DOT_PITCH);
}

/* The focus always has a row: the last one, if its rank earns it none. */
static void
choose_rows (const GmdhLayout *self, GmdhColumn *column, size_t n_rows)
{
  Signal focus = self->story.focus;
  gboolean takes_last = column == &self->columns[focus.layer] && (size_t) focus.unit >= n_rows;

  for (size_t rank = 0; rank < n_rows; rank++)
    column->spots[takes_last && rank + 1 == n_rows ? (size_t) focus.unit : rank].kind = SPOT_ROW;
  column->n_crowd = column->layer->n_candidates - n_rows;
}

static void
place_by_birth (const GmdhLayout *self, GmdhColumn *column)
{
  const PolynomialLayer *layer = column->layer;
  Box area = self->rows;
  size_t place = 0;

  if ((double) (layer->n_candidates + 1) / 2 * LEAST_PITCH > area.height)
    column->crowd = box_cut_bottom (&area, crowd_height (self, column, layer->n_candidates));

  size_t n_rows = (size_t) CLAMP (2 * area.height / LEAST_PITCH - 1, 1, (double) layer->n_neurons);
  gboolean interlocks = (double) n_rows * GOOD_PITCH > area.height;
  double step = fmin (area.height / (double) (n_rows + interlocks), WIDEST_PITCH);

  size_nodes (self, column, interlocks ? 2 * step * 0.94 : step);
  choose_rows (self, column, n_rows);
  column->stagger = interlocks;
  for (size_t i = 0; i < layer->n_neurons; i++)
    {
      GmdhSpot *spot = &column->spots[layer->birth_order[i]];

      if (spot->kind == SPOT_ROW)
        {
          spot->at.y = box_centre (area).y + ((double) place - (double) (n_rows - 1) / 2) * step;
          spot->is_behind = interlocks && place % 2 == 1;
          place++;
        }
    }
}

static size_t
count_loser_rows (const GmdhLayout *self, const GmdhColumn *column)
{
  const PolynomialLayer *layer = column->layer;
  size_t n_losers = layer->n_candidates - layer->n_survivors;
  double room = self->rows.height - CUT_GAP, n_survivors = (double) layer->n_survivors;

  if (n_losers <= 2 || (double) layer->n_candidates * GOOD_PITCH <= room)
    return MIN (n_losers, layer->n_neurons - layer->n_survivors);
  room -= crowd_height (self, column, n_losers);

  double count = fmax (fmin (room / GOOD_PITCH - n_survivors, USUAL_LOSER_ROWS), room / FINE_PITCH - n_survivors);
  return (size_t) CLAMP (count, 1, (double) MIN (MOST_LOSER_ROWS, n_losers - 2));
}

static void
place_by_rank (const GmdhLayout *self, GmdhColumn *column)
{
  const PolynomialLayer *layer = column->layer;
  gboolean has_losers = layer->n_neurons > layer->n_survivors
                        && !(self->builder->view->hides_ghosts && column->spots[layer->n_survivors].fate == FATE_DEAD);
  size_t n_rows = layer->n_survivors + (has_losers ? count_loser_rows (self, column) : 0);

  if (has_losers)
    choose_rows (self, column, n_rows);

  double below = has_losers ? CUT_GAP + crowd_height (self, column, column->n_crowd) : 0;
  double pitch = CLAMP ((self->rows.height - below) / (double) n_rows, 0, WIDEST_PITCH);
  double y = box_centre (self->rows).y - (pitch * (double) n_rows + below) / 2;

  size_nodes (self, column, pitch);
  for (size_t rank = 0; rank < layer->n_neurons; rank++)
    {
      if (rank == layer->n_survivors && has_losers)
        {
          column->cut_y = y + CUT_GAP - 3;
          y += CUT_GAP;
        }
      if (rank < layer->n_survivors || column->spots[rank].kind == SPOT_ROW)
        {
          column->spots[rank].kind = SPOT_ROW;
          column->spots[rank].at.y = y + pitch / 2;
          y += pitch;
        }
    }
  column->crowd = (Box){ .y = y, .height = crowd_height (self, column, column->n_crowd) };
}

/* The model spreads out, and all else sinks to the foot of its column. */
static void
place_model (const GmdhLayout *self, GmdhColumn *column, Box graveyard)
{
  size_t n_rows = 0, place = 0;

  for (size_t rank = 0; rank < column->layer->n_neurons; rank++)
    n_rows += column->spots[rank].fate >= FATE_ANCESTOR;

  double pitch = fmin (self->rows.height / (double) MAX (n_rows, 1), WIDEST_PITCH);
  double caption = self->has_maps && pitch >= GMDH_CAPTION + 20 ? GMDH_CAPTION : 0;

  size_nodes (self, column, fmin (pitch, (pitch - caption) / 0.78));
  column->pitch = pitch;
  for (size_t rank = 0; rank < column->layer->n_neurons; rank++)
    if (column->spots[rank].fate >= FATE_ANCESTOR)
      {
        column->spots[rank].kind = SPOT_ROW;
        column->spots[rank].at.y = box_centre (self->rows).y + ((double) place++ - (double) (n_rows - 1) / 2) * pitch;
      }
  column->crowd = graveyard;
  column->n_crowd = graveyard.height > 0 ? column->layer->n_candidates - n_rows : 0;
}

/* No candidate may fold away before it is seen to die. */
static void
spread_crowd (const GmdhLayout *self, GmdhColumn *column)
{
  double width = gmdh_layout_share (self) * 1.1;
  double n_losers = (double) (column->layer->n_candidates - column->layer->n_survivors);

  column->dot_pitch =
      CLAMP (fmin (self->rows.height / 19, width * MOST_CROWD_LINES / n_losers), GMDH_DOT_PITCH, LARGEST_DOT_PITCH);
  column->n_abreast = (size_t) CLAMP (width / column->dot_pitch, 1, MOST_ABREAST);
}

void
gmdh_place_rows (const GmdhLayout *self, GmdhColumn *column, Box graveyard)
{
  if (self->is_ranked && self->story.growth.phase <= GMDH_SELECT && column + 1 == self->columns + self->n_columns)
    spread_crowd (self, column);
  if (self->is_pruned)
    place_model (self, column, graveyard);
  else if (self->is_ranked || column + 1 < self->columns + self->n_columns)
    place_by_rank (self, column);
  else
    place_by_birth (self, column);
}
