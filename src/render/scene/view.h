/* How the user wants to see a snapshot. Plain data: assign to its members freely. */
#pragma once

#include "core/number-text.h"
#include "experiment/focus.h"
#include "experiment/pinned-run.h"
#include "render/scene/theme.h"

typedef enum
{
  PANEL_NETWORK,
  PANEL_PLOT,  /* what the network does */
  PANEL_ERROR, /* how it got there: the error curves, or a neuron's weights over time */
  PANEL_PSEUDOCODE,
  PANEL_FORMULA,
  N_PANELS,
} Panel;

#define NO_PANEL N_PANELS

/* Between panels. Each is named after what lies to its right, or from DIVIDER_WORDS on, below it. */
typedef enum
{
  DIVIDER_PLOTS,
  DIVIDER_BOTH_PLOTS, /* side by side, above a comparison */
  DIVIDER_CURVE_BESIDE,
  DIVIDER_FORMULA,
  DIVIDER_WORDS,
  DIVIDER_STRIP, /* the formula under a large panel */
  DIVIDER_LARGE_FORMULA,
  DIVIDER_TABLE,
  DIVIDER_CURVE_BELOW,
  N_DIVIDERS,
} Divider;

#define MAX_ZOOM 16.0
#define MAX_DECIMALS 6

typedef struct
{
  const Theme *theme;
  double text_scale;   /* enlarges all text and lines; see view_text_scale() */
  double device_scale; /* the screen's pixels to one of ours, so that crowded wires can be drawn ahead; 0 for files */
  double corner_width; /* pixels left free at the right of the title, for the window's own buttons */
  Panel large;         /* the one that fills the stage, or NO_PANEL */
  guint hidden_panels; /* a bit for each Panel */
  double shares[N_DIVIDERS]; /* of the room, for what each is named after; 0 for the usual */
  guint64 grasped;           /* the id of the Handle that the keyboard holds, or 0 */
  Selection selection;
  double zoom;                 /* of the network; 1 fits it. Zooming makes room, and text keeps its size */
  double pan_x, pan_y;         /* 0 to 1: how far the zoomed network is scrolled */
  const char *plots[N_PANELS]; /* a Plot's name, static or interned; NULL, or one that does not suit, is the default */
  int pair[2];                 /* the Pipeline's columns on the axes; −1 to choose */
  int decimals;                /* of weights, signals and results; 0 leaves them to each picture */
  double threshold_shift;      /* how far the ROC plot's threshold is from the network's own */
  gboolean log_error;
  gboolean hides_ghosts;
  gboolean asks; /* Ask the class: this step's results are question marks */
  size_t n_pinned;
  PinnedRun *pinned[MAX_PINNED_RUNS];
} View;

/* Light, fitted, nothing selected. */
View *view_new (void);

/* For handing to another thread. */
View *view_copy (const View *self);
void view_free (View *self);

/* The large panel, the selection, the plots and their axes. The rest of a Focus belongs to the window. */
void view_set_focus (View *self, const Focus *focus);
void view_get_focus (const View *self, Focus *focus);

/* What is to be drawn of @step: itself, or while the class is asked its question (question.h). Unref it. */
Snapshot *view_pose (const View *self, const Snapshot *step);

/* @value with the chosen decimals, or @usual if none are chosen or it is whole. */
NumberText view_number (const View *self, double value, NumberText usual);

/* What suits a window of this size. When @presenting, no text is under 24 pixels at 1080 lines. */
double view_text_scale (double width, double height, gboolean presenting);

/* Keeps what is under (@x, @y) in place. All four are in pixels of the network's panel. */
void view_zoom_at (View *self, double factor, double x, double y, double width, double height);
void view_pan_by (View *self, double dx, double dy, double width, double height);

/* FALSE, and nothing changes, when there are MAX_PINNED_RUNS already. */
gboolean view_pin (View *self, PinnedRun *run);
void view_unpin (View *self, size_t index);

/* "network", "plot", "error", "pseudocode", "formula". */
const char *panel_name (Panel panel);

/* NO_PANEL for any other name, and for NULL. */
Panel panel_from_name (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (View, view_free)
