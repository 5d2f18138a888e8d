/* What the plots of scores share. They judge a network on the test rows, or without any on the training rows. */
#pragma once

#include "render/plots/common-plots.h"
#include "render/plots/responses.h"

/* Plots that are this wide put two things side by side. */
#define WIDE_ENOUGH_FOR_TWO 560.0

gboolean judges_test_rows (const SceneBuilder *builder);
Samples *judged_rows (const SceneBuilder *builder);

/* How many times the picture can afford to send a row through @network. */
size_t judged_passes (const SceneBuilder *builder, const Network *network);

/* "@subject · test rows", or how many of them if @n_used is not all. */
void judged_set_title (SceneBuilder *builder, const char *subject, size_t n_used);

/* Takes a line off the top of @area. It joins the scene's description. */
void judged_add_line (SceneBuilder *builder, Box *area, const char *text, Colour colour);

const char *judged_percentage (SceneBuilder *builder, double share);

/* The indices of @values, lowest first. */
size_t *rank_rising (const double *values, size_t count);

Suitability judged_suits (const Snapshot *snapshot, const View *view);

/* Returns how many rows it has used. */
size_t importance_add (SceneBuilder *builder, const Network *network, Box area);
