/* Scenes as files for slides. Safe on any thread. A file is replaced atomically, and not at all after a failure. */
#pragma once

#include "experiment/experiment.h"
#include "render/scene/scene.h"

/* In place of a Panel: all of them, arranged as in the window, above the status line. */
#define PANEL_SLIDE N_PANELS

#define MIN_PICTURE_SIDE 200
#define MAX_PICTURE_SIDE 8192
#define MAX_PICTURE_PAGES 500

typedef struct
{
  Panel panel;
  int width, height; /* in pixels; in a PDF, points */
  const View *view;  /* its text scale is used as it is */
} Picture;

/* The text scale with which this picture looks like the window. */
double picture_text_scale (const Picture *self, gboolean presenting);

/* Refuses, with CHALKNET_ERROR_USAGE, the sizes and file names that saving would refuse. */
gboolean picture_check (const Picture *self, const char *path, gboolean has_pages, GError **error);

/* @experiment's present step, with the parts that this picture shows. */
Snapshot *picture_snapshot (const Picture *self, Experiment *experiment, const Progress *progress);

/* Paints at the origin of @cr. FALSE if cancelled. */
gboolean picture_draw (const Picture *self, const Snapshot *snapshot, cairo_t *cr, const Progress *progress);

/* The end of @path chooses PNG, SVG or PDF; any other is CHALKNET_ERROR_USAGE. */
gboolean picture_save (const Picture *self, const Snapshot *snapshot, const char *path, Progress *progress,
                       GError **error);

/* A PDF of @snapshot's run: a page at position @first, then one for each step of @grain up to @last or the end of
 * the run, @max_pages at most. With @max_pages 0, more than MAX_PICTURE_PAGES are refused. */
gboolean picture_save_steps (const Picture *self, const Snapshot *snapshot, Position first, Position last, Grain grain,
                             size_t max_pages, const char *path, Progress *progress, GError **error);

/* A PDF whose pages, of this size in points, @draw paints and turns. */
typedef gboolean (*PagesPainter) (cairo_t *cr, gconstpointer data, Progress *progress, GError **error);
gboolean picture_save_pages (int width, int height, PagesPainter draw, gconstpointer data, const char *path,
                             Progress *progress, GError **error);
