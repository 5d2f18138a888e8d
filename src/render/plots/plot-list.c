#include "render/plots/common-plots.h"

#include <string.h>

static const Plot *const common_plots[] = {
  &regions_plot,      &series_plot,        &curve_plot,     &surface_plot,
  &hidden_space_plot, &contributions_plot, &confusion_plot, &training_confusion_plot,
  &actual_plot,       &scores_plot,        &roc_plot,       &importance_plot,
  &error_plot,        &row_errors_plot,    &effects_plot,   NULL,
};

static gboolean
has_plot_named (const Plot *const *plots, const char *name)
{
  for (; plots != NULL && *plots != NULL; plots++)
    if (strcmp ((*plots)->name, name) == 0)
      return TRUE;
  return FALSE;
}

gboolean
plot_shows_any_result (const Plot *plot)
{
  for (const Plot *const *common = common_plots; *common != NULL; common++)
    if (*common == plot)
      return plot != &error_plot;
  return FALSE;
}

GPtrArray *
plots_list (Panel panel, const Snapshot *snapshot, const View *view)
{
  const NetworkPainter *painter = painter_for (snapshot);
  const Plot *const *own = painter->plots;
  const Plot *const *lists[] = { own, painter->only_own_plots ? NULL : common_plots };
  GPtrArray *plots = g_ptr_array_new ();

  for (size_t i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const Plot *const *plot = lists[i]; plot != NULL && *plot != NULL; plot++)
      if ((*plot)->panel == panel && (i == 0 || !has_plot_named (own, (*plot)->name))
          && (*plot)->suits (snapshot, view) != SUITS_NOT)
        g_ptr_array_add (plots, (gpointer) *plot);
  return plots;
}

const Plot *
plot_shown (Panel panel, const Snapshot *step, const View *view)
{
  g_autoptr (Snapshot) snapshot = view_pose (view, step);
  g_autoptr (GPtrArray) plots = plots_list (panel, snapshot, view);
  const Plot *best = NULL;

  for (guint i = 0; i < plots->len; i++)
    {
      const Plot *plot = plots->pdata[i];

      if (g_strcmp0 (plot->name, view->plots[panel]) == 0)
        return plot;
      if (best == NULL || plot->suits (snapshot, view) > best->suits (snapshot, view))
        best = plot;
    }
  return best;
}
