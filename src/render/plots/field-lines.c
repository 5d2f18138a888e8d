/* The first layer's lines over the decision regions, with their names, handles and arrows. */
#include "explain/symbols.h"
#include "render/plots/contour.h"
#include "render/plots/field-chart.h"
#include "render/plots/neuron-line.h"
#include "render/plots/responses.h"

#include <math.h>

#define LINE_GRID 40
#define MAX_UNIT_LINES 12

typedef enum
{
  LINES_NOW,
  LINES_BEFORE, /* this step's update or edit; only those that it moved */
  LINES_IDEAL,
} Lines;

gboolean
field_has_threshold_units (const Network *network)
{
  return network != NULL && activation_is_hard (network->layers[0].activation);
}

gboolean
field_draws_every_line (const Network *network)
{
  return network != NULL && network->layers[0].n_units <= MAX_UNIT_LINES
         && (network->n_layers == 1 || field_has_threshold_units (network));
}

static void
add_line_name (const FieldChart *self, const GArray *line, Label label)
{
  static const double places[] = { 0.12, 0.88, 0.3, 0.7, 0.5 };

  label.plate = self->builder->theme->paper;
  label.optional = TRUE;
  for (size_t i = 0; i < G_N_ELEMENTS (places) && line->len > 1; i++)
    {
      label.at = g_array_index (line, Point, (guint) (places[i] * (line->len - 1)));
      if (box_contains (self->axes.box, label_measure (&label)) && scene_add_label (self->builder, &label).width > 0)
        return;
    }
}

const Network *
field_network_before_edit (const FieldChart *self)
{
  const Observation *unedited = self->builder->snapshot->unedited;

  return unedited != NULL && network_with_layers (self->network) != NULL
                 && !network_equal (unedited->network, self->network)
             ? unedited->network
             : NULL;
}

static gboolean
has_moved (const Network *before, const Network *now, size_t unit)
{
  for (int input = EDIT_BIAS; input < (int) now->n_inputs; input++)
    if (network_weight (before, 0, unit, input) != network_weight (now, 0, unit, input))
      return TRUE;
  return FALSE;
}

static void
add_handles (const FieldChart *self, const Network *network, size_t unit)
{
  const Snapshot *previewed = self->builder->snapshot->previewed;
  NeuronLine line = neuron_line (self->plane, &self->axes, network, unit);
  NeuronLine grasped =
      neuron_line (self->plane, &self->axes, previewed != NULL ? previewed->now->network : network, unit);

  neuron_line_add_handles (&line, &grasped, self->builder, symbol_for_unit (network, 0, unit).text);
}

/* Of a lone neuron, of the selected one, or of the only one that this step changes. */
static void
add_arrows (const FieldChart *self)
{
  const Network *network = self->network,
                *before = field_network_before_edit (self) == NULL ? network_before_update (self->builder) : NULL;
  Selection selection = self->builder->view->selection;
  size_t n_units = network->layers[0].n_units, n_changed = 0, unit = 0;
  NeuronLine line, old;

  for (size_t i = 0; before != NULL && i < n_units; i++)
    if (has_moved (before, network, i))
      n_changed++, unit = i;
  if (selection.kind != SELECTED_NOTHING && selection.layer == 0 && (size_t) selection.unit < n_units)
    unit = (size_t) selection.unit;
  else if (n_units > 1 && n_changed != 1)
    return;
  line = neuron_line (self->plane, &self->axes, network, unit);
  old = neuron_line (self->plane, &self->axes, before != NULL ? before : network, unit);
  neuron_line_add_arrows (&line, before != NULL && has_moved (before, network, unit) ? &old : NULL, self->builder);
}

/* Where each first-layer unit's net is 0. Derived inputs can bend these lines. */
static void
add_unit_lines (const FieldChart *self, const Network *network, Lines lines)
{
  SceneBuilder *builder = self->builder;
  Selection selection = builder->view->selection;
  int selected = selection.kind != SELECTED_NOTHING && selection.layer == 0 ? selection.unit : -1;
  const double *chosen = observation_get (builder->snapshot->now, VALUE_CHOSEN, 0, NULL);
  size_t side = (size_t) sqrt ((double) rows_affordable (network, 4, LINE_GRID * LINE_GRID));
  g_autoptr (Samples) grid = NULL;
  g_autoptr (Responses) nets = NULL;
  size_t n_named = 0;

  if (!field_draws_every_line (network) && selected < 0)
    return;
  grid = plane_grid (self->plane, side, side);
  nets = responses_new_for_layer (network, 0, TRUE, grid);
  for (size_t unit = 0; unit < nets->width; unit++)
    {
      gboolean is_marked = (int) unit == selected || (chosen != NULL && chosen[unit] != 0 && network->n_layers > 1);
      g_autoptr (GArray) line = NULL;
      Path path = { .depth = DEPTH_WIRES, .stroke = builder->theme->ink, .line_width = is_marked ? 3.5 : STROKE_FIRM };

      if ((!field_draws_every_line (network) && (int) unit != selected)
          || (lines == LINES_BEFORE && !has_moved (network, self->network, unit)))
        continue;
      line = field_contour (&(Field){ nets->outputs + unit, nets->width, side, side, self->axes.box }, 0);
      path.points = (Point *) line->data;
      path.n_points = line->len;
      if (lines != LINES_NOW)
        path = (Path){ 0,
                       DEPTH_WIRES,
                       path.points,
                       path.n_points,
                       lines == LINES_IDEAL ? builder->theme->good : builder->theme->muted,
                       .line_width = STROKE_GUIDE,
                       .dashed = TRUE };
      scene_add_path (builder, &path);
      if (lines == LINES_BEFORE && n_named++ == 0)
        /* Translators: names a line as it was before this step. */
        add_line_name (self, line,
                       (Label){ .text = _ ("before"), .size = TEXT_SMALL, .colour = builder->theme->muted });
      if (lines == LINES_NOW && plane_is_of_inputs (self->plane))
        add_handles (self, network, unit);
      if (lines == LINES_NOW && nets->width > 1)
        add_line_name (self, line, (Label){ .text = symbol_for_unit (network, 0, unit).text, .bold = TRUE });
    }
}

void
field_add_lines (const FieldChart *self, const Network *ideal)
{
  if (self->network != NULL && self->has_arrows)
    add_arrows (self);
  if (ideal != NULL)
    add_unit_lines (self, network_with_layers (ideal), LINES_IDEAL);
  if (network_with_layers (self->network) != NULL && self->network->n_classes > 0)
    {
      const Network *before = field_network_before_edit (self) ?: network_before_update (self->builder);

      if (before != NULL)
        add_unit_lines (self, before, LINES_BEFORE);
      add_unit_lines (self, network_with_layers (self->network), LINES_NOW);
    }
}
