/* GMDH's formulas, as members of an Explainer. */
#pragma once

#include "explain/explainer.h"

void gmdh_write_step (Explanation *out, const Snapshot *snapshot);
void gmdh_write_probe (Explanation *out, const Snapshot *snapshot);
