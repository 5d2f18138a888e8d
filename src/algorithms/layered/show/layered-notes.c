/* What this step has to say of a neuron: its error, that it was chosen, its vote or its net. */
#include "algorithms/layered/show/layered-labels.h"

#include <math.h>
#include <string.h>

/* Under this, a link has no room for more than its weights. */
#define ROOMY_LINK 140.0

static const char *
delta_note (const Spot *self)
{
  const LayeredPicture *picture = self->picture;
  const double *deltas = column_values (picture, self->index, VALUE_DELTAS);
  Activation activation = picture->network->layers[self->index - 1].activation;

  if (deltas == NULL || picture->network->n_layers == 1 || activation == ACTIVATION_SIGN
      || neuron_waits (picture, self->index, self->unit, VALUE_DELTAS))
    return NULL;
  /* In an update the changes need the room, unless there is plenty. */
  if (picture->now->flow == FLOW_UPDATE
      && (self->column->pitch < 80 + 60 * (self->index + 1 == picture->n_columns)
          || link_box (picture, self->index).width < ROOMY_LINK)
      && !focus_is_on (picture, self->index, self->unit))
    return NULL;
  return scene_printf (self->builder, "◀ δ %s", delta_text (picture, self->index, self->unit, 3));
}

static const char *
choice_note (const Spot *self)
{
  const double *flips = self->index == 1 ? observation_get (self->picture->now, VALUE_TRIAL_FLIPS, 0, NULL) : NULL;

  if (neuron_is_chosen (self->picture, self->index, self->unit))
    /* Translators: said of a neuron that was chosen to change its weights. */
    return scene_printf (self->builder, "◀ %s", _ ("learns"));
  if (flips != NULL && flips[self->unit] != 0)
    /* Translators: said of a neuron whose output is reversed on trial. */
    return scene_printf (self->builder, "◀ %s", _ ("flipped"));
  return NULL;
}

/* "2", or "2 → 1" if this step's update turned some. */
static const char *
count_votes (const Spot *self, int votes)
{
  const LayeredPicture *picture = self->picture;
  int after = 0;

  for (size_t unit = 0; picture->after != NULL && unit < picture->columns[1].count; unit++)
    after += is_wired (picture->network, 1, self->unit, unit) && observed (picture->after, VALUE_OUTPUTS, 0, unit) > 0;
  if (picture->after == NULL || after == votes)
    return scene_printf (self->builder, "%d", votes);
  return scene_printf (self->builder, "%d → %d", votes, after);
}

static const char *
net_note (const Spot *self)
{
  const LayeredPicture *picture = self->picture;
  const Layer *layer = &picture->network->layers[self->index - 1];
  const double *nets = column_values (picture, self->index, VALUE_NETS);
  const double *votes = observation_get (picture->now, VALUE_VOTES, 0, NULL);

  if (votes != NULL && layer->is_fixed && !isnan (votes[self->unit]))
    /* Translators: how many of Madaline's neurons vote for +1, and how many there are. */
    return scene_printf (self->builder, _ ("%1$s of %2$d say +1"), count_votes (self, (int) votes[self->unit]),
                         (int) (layer->n_inputs / MAX (picture->network->n_groups, 1)));
  if (nets == NULL || neuron_waits (picture, self->index, self->unit, VALUE_NETS)
      || layer->activation == ACTIVATION_LINEAR || picture->now->flow == FLOW_UPDATE
      || (self->index + 1 < picture->n_columns && link_box (picture, self->index + 1).width < ROOMY_LINK))
    return NULL;
  return scene_printf (
      self->builder, "net = %s",
      scene_answer (self->builder, nets[self->unit],
                    view_number (self->builder->view, nets[self->unit], weight_text (nets[self->unit])).text));
}

static Label
shortened (Label label)
{
  label.size = TEXT_SMALL;
  if (label.text != NULL && g_str_has_prefix (label.text, "◀ δ"))
    label.text += strlen ("◀ ");
  return label;
}

/* In the first free place around the node. */
static void
put_note (const Spot *self, Part part, Label label)
{
  Box box = self->box;
  gboolean is_output = self->index + 1 == self->picture->n_columns;
  double below = self->column->pitch - box.height;
  const struct
  {
    Point at;
    Align align;
    gboolean is_allowed;
  } places[] = {
    { { box_centre (box).x, box_bottom (box) + 14 }, ALIGN_CENTRE, is_output && below > 42 },
    { { box_centre (box).x, box_bottom (box) + 31 }, ALIGN_CENTRE, is_output && below > 66 },
    { { box_right (box) + SPACE_ROOMY, box_centre (box).y + 42 }, ALIGN_LEFT, is_output && self->column->pitch > 94 },
    { { box_right (box) + SPACE_ROOMY, fmin (box.y + SPACE_USUAL, box_centre (box).y - 16) }, ALIGN_LEFT, !is_output },
    { { box_right (box) + SPACE_ROOMY, fmax (box_bottom (box) - SPACE_USUAL, box_centre (box).y + 16) },
      ALIGN_LEFT,
      !is_output },
    { { box_right (box) + 68, box_centre (box).y }, ALIGN_LEFT, !is_output && label.bold },
    { { box.x - 16, box.y - 10.5 }, ALIGN_RIGHT, is_output && label.bold },
  };

  label.size = TEXT_FIGURE;
  label.plate = colour_faded (self->picture->theme->paper, 0.9);
  for (size_t i = 0; i < G_N_ELEMENTS (places); i++)
    {
      label.at = places[i].at;
      label.align = places[i].align;
      if (places[i].is_allowed
          && (spot_put (self, part, label).width > 0 || spot_put (self, part, shortened (label)).width > 0))
        return;
    }
}

static void
add_notes (const Spot *self)
{
  const Theme *theme = self->picture->theme;
  const char *delta = delta_note (self);

  put_note (self, PART_NOTE,
            (Label){ .text = delta != NULL ? delta : choice_note (self),
                     .bold = TRUE,
                     .colour = theme->delta,
                     .shows = delta != NULL ? column_quantity (self->picture, self->index, self->unit, QUANTITY_DELTA,
                                                               VALUE_DELTAS)
                                            : (Quantity){ 0 } });
  if (delta == NULL)
    put_note (self, PART_NET,
              (Label){ .text = net_note (self),
                       .colour = theme->muted,
                       .shows = column_quantity (self->picture, self->index, self->unit, QUANTITY_NET, VALUE_NETS) });
}

void
layered_add_notes (const LayeredPicture *self, size_t column)
{
  if (self->columns[column].detail == DETAIL_CARD)
    visit_neurons (self, column, add_notes);
}
