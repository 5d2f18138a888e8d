/* Who draws what: a table for each kind of network, and one for each plot. */
#pragma once

#include "render/scene/scene-builder.h"

/* How well a plot suits a snapshot. The best is the default; the earlier wins a tie, and a painter's own come first. */
typedef enum
{
  SUITS_NOT,
  SUITS_ON_REQUEST,
  SUITS_WELL,
  SUITS_BEST,
  SUITS_THIS_STEP, /* the step is about just this, as GMDH's ranking while it selects */
} Suitability;

typedef struct
{
  const char *name;  /* for --plot and lessons. A painter's plot replaces a common one of the same name */
  const char *label; /* marked with N_(), for menus; also the title unless build() sets another */
  Panel panel;       /* PANEL_PLOT or PANEL_ERROR */
  Suitability (*suits) (const Snapshot *snapshot, const View *view);
  void (*build) (SceneBuilder *builder);
  SnapshotParts needs;
  gboolean uses_pair; /* View's `pair` chooses its axes */
  gboolean uses_log;  /* View's `log_error` applies */
  Selection subject;  /* what every panel is about while this plot is chosen and nothing is selected */
} Plot;

struct NetworkPainter
{
  void (*build) (SceneBuilder *builder); /* the network's panel */
  const Plot *const *plots;              /* its own; ends with NULL, and may be NULL */
  gboolean only_own_plots;               /* the common plots say nothing about this kind */
  gboolean has_ghosts;                   /* View's `hides_ghosts` applies */
  /* Where a neuron is a model in itself: the one that the common plots are to show in place of the result, and its
   * @name. May be NULL, or return NULL. */
  Network *(*single_out) (const Snapshot *snapshot, Selection selection, Symbol *name);
};

static inline const NetworkPainter *
painter_for (const Snapshot *snapshot)
{
  return snapshot->setup->algorithm->painter;
}

/* The plots (const Plot *) that suit @snapshot in @panel, in the order for a menu. */
GPtrArray *plots_list (Panel panel, const Snapshot *snapshot, const View *view);

/* What @panel shows: the View's choice if it suits, else the default. NULL if nothing suits. */
const Plot *plot_shown (Panel panel, const Snapshot *step, const View *view);

/* Whether @plot is a common one that shows what the result answers. */
gboolean plot_shows_any_result (const Plot *plot);
