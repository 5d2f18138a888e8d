/* One run on screen: its View, its own actions, and its panels (panels.h) as its child. A window can hold several.
 * Widgets within it reach the actions as "stage.NAME".
 *
 * Signals:
 *   view-changed
 *   shown-as-saved  (const OnScreen *): a demonstration has opened
 *   plot-pressed    gboolean (const double *raw, gboolean dragging): the plot was pressed or dragged over at this raw
 *                   row. Return TRUE to claim it; otherwise that input is tried */
#pragma once

#include "app/run/run.h"
#include "render/scene/view.h"

#include <adwaita.h>

#define CHALKNET_TYPE_STAGE (stage_get_type ())
G_DECLARE_FINAL_TYPE (Stage, stage, CHALKNET, STAGE, AdwBin)

Stage *stage_new (Run *run);
Run *stage_get_run (Stage *self);
GActionMap *stage_get_actions (Stage *self);
GtkWindow *stage_get_window (Stage *self);

/* To change the view, change what this returns and then call stage_view_changed(). */
View *stage_get_view (Stage *self);
void stage_view_changed (Stage *self);

/* Asks for these parts in the snapshots, besides those that the panels need. */
void stage_want_parts (Stage *self, SnapshotParts parts, gboolean wanted);
