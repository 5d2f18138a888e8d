/* A forecast as a picture above a table. */
#pragma once

#include "model/forecast.h"

#include <adwaita.h>

/* No more steps than this are worth computing for it. */
#define FORECAST_VIEW_STEPS 500

#define CHALKNET_TYPE_FORECAST_VIEW (forecast_view_get_type ())
G_DECLARE_FINAL_TYPE (ForecastView, forecast_view, CHALKNET, FORECAST_VIEW, AdwBin)

/* Shows the first @n_steps of @model's @forecast, or all that it has. */
void forecast_view_show (ForecastView *self, Model *model, Forecast *forecast, size_t n_steps);
