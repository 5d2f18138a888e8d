/* The end of a series with what follows it, in the target's own units. */
#pragma once

#include "model/forecast.h"
#include "render/plots/axes.h"

typedef struct
{
  const Series *series;
  const char *name;
  size_t first, end;        /* the steps of the past that are shown */
  size_t first_test;        /* the steps from here to `end` are shaded; 0 for none */
  const double *predicted;  /* for each of those steps, from the ones before it; may be NULL */
  const Forecast *forecast; /* may be NULL */
  size_t n_ahead;           /* how many of its steps are shown, or left room for */
} SeriesChart;

/* Fills the builder's area. The horizontal axis of the result counts steps. */
Axes series_chart_add (SceneBuilder *builder, const SeriesChart *chart);

/* A picture of the first @n_ahead steps of @forecast, which is of numbers, that needs no run. */
Scene *forecast_scene_new (const Forecast *forecast, size_t n_ahead, const char *name, const View *view, double width,
                           double height);
