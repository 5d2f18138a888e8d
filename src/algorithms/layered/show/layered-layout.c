/* Where the neurons stand. It depends on the network's shape and the room, never on the step, so nothing jumps. */
#include "algorithms/layered/show/layered-picture.h"

#include <math.h>

#define CARD_PITCH 52.0
#define NODE_PITCH 9.0
#define LARGEST_NODE 104.0
#define LARGEST_ROW_NODE 44.0
#define NARROW_CARD 42.0
#define SMALL_MAP 32.0
#define STRIP_WIDTH 12.0
#define BIAS_ROOM 13.0

/* More wires than this between two columns cannot be told apart, unless the picture is zoomed. */
#define MOST_WIRES 270
#define MOST_ZOOMED_WIRES 700
#define MOST_WIRES_IN_ALL 450

/* How much text the columns may have, from all of it to none. Each gives way to the next when the links get narrow. */
typedef enum
{
  TEXT_FULL,
  TEXT_TIGHT,
  TEXT_OUTER,
  TEXT_NONE,
} TextLevel;

size_t
count_wires (const Network *network, size_t layer)
{
  return network->layers[layer].n_units * network->layers[layer].n_inputs
         / (layer > 0 ? MAX (network->n_groups, 1) : 1);
}

static gboolean
inputs_are_image (const LayeredPicture *self)
{
  size_t width = self->builder->pipeline->grid_width, count = self->network->n_inputs;

  return width > 1 && count > width && count % width == 0;
}

gboolean
inputs_are_scaled (const LayeredPicture *self)
{
  const Pipeline *pipeline = self->builder->pipeline;

  for (size_t i = 0; i < pipeline->n_features; i++)
    if (feature_is_scaled (&pipeline->features[i]))
      return TRUE;
  return FALSE;
}

static void
size_column (const LayeredPicture *self, size_t index, TextLevel level, NeuronColumn *column)
{
  Box area = self->area;
  double widest = area.width / (self->n_columns * (level == TEXT_NONE ? 2.0 : 2.8));
  double room = area.height / column->count;
  gboolean is_hidden = index > 0 && index + 1 < self->n_columns;

  column->pitch = fmin (room, 2.1 * LARGEST_NODE);
  column->stagger = 0;
  if (index == 0 && inputs_are_image (self))
    {
      column->detail = DETAIL_IMAGE;
      column->size = fmin (fmin (area.width * 0.14, widest), area.height * 0.7 * self->builder->pipeline->grid_width
                                                                 * self->builder->pipeline->grid_width / column->count);
    }
  else if (room >= CARD_PITCH && level <= TEXT_OUTER)
    {
      column->detail = DETAIL_CARD;
      column->size = index == 0 ? fmin (room - 8, level == TEXT_FULL ? 56 : 46)
                                : fmin (room - CAPTION_HEIGHT - 3, self->plane != NULL ? LARGEST_NODE : 76);
      column->size = fmin (column->size, level == TEXT_OUTER ? fmin (widest, NARROW_CARD) : widest);
    }
  else if (room >= NODE_PITCH && room < SMALL_MAP && is_hidden && self->plane != NULL && level == TEXT_FULL)
    {
      column->detail = DETAIL_ROW;
      column->pitch = area.height / (column->count + 1);
      column->size = 2 * column->pitch - 5;
      column->stagger = column->size + 3;
    }
  else if (room >= NODE_PITCH)
    {
      column->detail = DETAIL_ROW;
      column->size = fmin (fmin (room - fmin (room * 0.15, 6), index == 0 ? 20 : LARGEST_ROW_NODE), widest);
    }
  else
    {
      column->detail = DETAIL_STRIP;
      column->size = fmin (STRIP_WIDTH, widest / 2);
    }
  column->top = area.y + (area.height - column->pitch * column->count) / 2;
  if (column->detail == DETAIL_CARD && index > 0 && room < 2.1 * LARGEST_NODE)
    column->top += fmax (CAPTION_HEIGHT - (room - column->size) / 2, 0);
}

static double
widest_input_name (const LayeredPicture *self, double size)
{
  const Pipeline *pipeline = self->builder->pipeline;
  double widest = 0;

  for (size_t i = 0; i < MIN (pipeline->n_features, 200); i++)
    widest = fmax (widest, text_width (input_label (self->builder, pipeline->features[i].name), size, FALSE));
  return widest;
}

static double
widest_output_name (const LayeredPicture *self, double size)
{
  const Pipeline *pipeline = self->builder->pipeline;
  double widest = 0;

  for (size_t i = 0; i < MIN (pipeline->n_classes > 0 ? pipeline->n_classes : pipeline->n_targets, 200); i++)
    widest =
        fmax (widest, text_width (pipeline->n_classes > 0 ? pipeline->classes[i] : pipeline_output_name (pipeline, i),
                                  size, TRUE));
  return widest;
}

double
room_for_decimals (const LayeredPicture *self, int usual)
{
  return MAX (self->builder->view->decimals - usual, 0) * text_width ("0", TEXT_FIGURE, TRUE);
}

static void
make_room_for_text (const LayeredPicture *self, size_t index, TextLevel level, NeuronColumn *column)
{
  double longest_name = self->builder->visible.width * (level == TEXT_FULL ? 0.17 : 0.13);
  gboolean is_card = column->detail == DETAIL_CARD;

  column->before = index > 0 && !is_card ? fmin (BIAS_ROOM, column->size + 2) : 0;
  column->after = index > 0 && column->detail == DETAIL_STRIP ? column->size + 2 : 0;
  if (level == TEXT_NONE || column->pitch < ROW_PITCH || column->detail == DETAIL_IMAGE)
    return;
  if (index == 0)
    {
      column->name_size = is_card ? TEXT_LARGE : column->pitch >= 20 ? TEXT_NORMAL : TEXT_SMALL;
      while (column->name_size > (is_card ? TEXT_FIGURE : TEXT_SMALL)
             && widest_input_name (self, column->name_size) > longest_name)
        column->name_size--;
      column->before = fmin (widest_input_name (self, column->name_size), longest_name) + (is_card ? 10 : 54);
      if (is_card && inputs_are_scaled (self))
        column->before = fmax (column->before, text_width (raw_text (self->builder, -88.88), TEXT_FIGURE, FALSE) + 4);
    }
  else if (index + 1 == self->n_columns && is_card)
    column->after =
        fmax (fmin (widest_output_name (self, TEXT_NORMAL) + 22, longest_name), 104 + 2 * room_for_decimals (self, 2))
        + 10;
  else if (index + 1 == self->n_columns)
    column->after = fmin (widest_output_name (self, TEXT_NORMAL), longest_name) + 112;
  else if (!is_card && level <= TEXT_TIGHT)
    column->after = level > TEXT_FULL ? 76 : self->network->n_outputs > 1 ? 126 : 112;
}

/* Returns the width that is left for each link. */
static double
size_columns (LayeredPicture *self, TextLevel level)
{
  double spare = self->area.width;

  for (size_t i = 0; i < self->n_columns; i++)
    {
      NeuronColumn *column = &self->columns[i];

      column->count = i == 0 ? self->network->n_inputs : self->network->layers[i - 1].n_units;
      size_column (self, i, level, column);
      make_room_for_text (self, i, level, column);
      spare -= column->before + column->stagger + column->size + column->after;
    }
  return spare / (self->n_columns - 1);
}

static Link
choose_link (const LayeredPicture *self, size_t index, size_t *wires_left)
{
  const NeuronColumn *from = &self->columns[index - 1], *to = &self->columns[index];
  size_t n_wires = count_wires (self->network, index - 1);
  Box box = link_box (self, index);

  if (from->detail == DETAIL_IMAGE)
    return box.width * box.height / to->count >= 18 * 18 ? LINK_IMAGES : LINK_MATRIX;
  if (n_wires > MIN (self->builder->view->zoom >= 2 ? MOST_ZOOMED_WIRES : MOST_WIRES, *wires_left)
      || fmin (from->pitch, to->pitch) < 3)
    return LINK_MATRIX;
  *wires_left -= n_wires;
  return LINK_WIRES;
}

void
layered_lay_out (LayeredPicture *self)
{
  static const double narrowest_link[] = { [TEXT_FULL] = 150, [TEXT_TIGHT] = 105, [TEXT_OUTER] = 36 };
  size_t wires_left = self->builder->view->zoom >= 2 ? 2 * MOST_WIRES_IN_ALL : MOST_WIRES_IN_ALL;
  TextLevel level = TEXT_FULL;
  double link, x, lent = 0;

  while ((link = size_columns (self, level)) < (level < TEXT_NONE ? narrowest_link[level] : -INFINITY))
    level++;
  link = CLAMP (link, 1, (self->columns[0].detail == DETAIL_IMAGE ? 900 : 460) * self->builder->view->zoom);
  /* Pictures of weights gain more from room than wires do. */
  if (self->columns[0].detail == DETAIL_IMAGE)
    lent = fmax (link - narrowest_link[TEXT_FULL], 0);
  x = self->area.x + fmax (size_columns (self, level) - link, 0) * (self->n_columns - 1) / 2;
  for (size_t i = 0; i < self->n_columns; i++)
    {
      NeuronColumn *column = &self->columns[i];

      column->x = x + column->before;
      x = column_right (column) + column->after + link + (i == 0 ? lent * (self->n_columns - 2) : -lent);
      if (i > 0)
        column->link = choose_link (self, i, &wires_left);
    }
}

Box
neuron_box (const NeuronColumn *column, size_t unit)
{
  Point centre = { column->x + column->stagger * (unit % 2) + column->size / 2,
                   column->top + (unit + 0.5) * column->pitch };

  return box_around (centre, column->size, column->detail == DETAIL_STRIP ? column->pitch : column->size);
}

Box
link_box (const LayeredPicture *self, size_t column)
{
  const NeuronColumn *from = &self->columns[column - 1], *to = &self->columns[column];
  double left = column_right (from) + from->after;

  return (Box){ left, self->area.y, to->x - to->before - left, self->area.height };
}
