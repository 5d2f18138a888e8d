/* GMDH's parameters, their defaults, and the rules of growth that follow from them. */
#pragma once

#include "algorithms/gmdh/gmdh-grower.h"

extern const Parameter *const gmdh_parameters[];

gboolean gmdh_prepare (Settings *settings, const Samples *train, const Network *first, GError **error);

/* @settings must have been prepared. */
GrowthRules gmdh_read_rules (const Settings *settings, const Samples *train);
