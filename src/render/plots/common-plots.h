/* The plots that work for any network, through network_respond(). */
#pragma once

#include "render/panels/painter.h"

extern const Plot regions_plot, surface_plot, curve_plot, series_plot, confusion_plot, training_confusion_plot,
    actual_plot, scores_plot, roc_plot, importance_plot, error_plot, row_errors_plot, effects_plot, hidden_space_plot,
    contributions_plot;
