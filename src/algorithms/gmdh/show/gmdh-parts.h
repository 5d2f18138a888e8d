/* The parts of GMDH's picture of its network, and its plots. */
#pragma once

#include "algorithms/gmdh/show/gmdh-layout.h"
#include "render/panels/painter.h"

void gmdh_add_inputs (const GmdhLayout *layout);
void gmdh_add_wires (const GmdhLayout *layout);
void gmdh_add_neurons (const GmdhLayout *layout);

/* Whether each neuron can hold a map of its response. */
gboolean gmdh_can_map (const SceneBuilder *builder);

typedef struct GmdhMaps GmdhMaps;

GmdhMaps *gmdh_maps_new (const GmdhLayout *layout);
void gmdh_maps_free (GmdhMaps *self);

/* Draws @neuron's response in @body, which is to be added next and may lose its fill. */
void gmdh_maps_fill (const GmdhMaps *self, const GmdhLayout *layout, Signal neuron, Node *body, gboolean is_faint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GmdhMaps, gmdh_maps_free)

/* The colour that goes with a fate, strong enough for text. */
Colour gmdh_fate_colour (const Theme *theme, Fate fate);

/* When a neuron's change begins within a step's animation. */
double gmdh_delay (const GmdhLayout *layout, Signal neuron);

/* A click on @neuron selects it; its tip has the polynomial, the score and the fate. */
Hit gmdh_hit (SceneBuilder *builder, const GmdhStory *story, Signal neuron);

/* The dashed line between those that live and those that die. */
void gmdh_add_cut_line (SceneBuilder *builder, ItemId id, Point from, double width);

extern const Plot gmdh_contest_plot, gmdh_candidate_plot, gmdh_ranking_plot, gmdh_pairs_plot, gmdh_layers_plot;
