/* The learning rate on a logarithmic slider, with a mark where learning can begin to diverge. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_RATE_SLIDER (rate_slider_get_type ())
G_DECLARE_FINAL_TYPE (RateSlider, rate_slider, CHALKNET, RATE_SLIDER, AdwBin)

GtkWidget *rate_slider_new (Run *run, const Parameter *parameter);
void rate_slider_show (RateSlider *self, const Snapshot *snapshot);
