/* One panel of one snapshot, laid out. Shared (shared.h) and immutable; every function here is safe on any thread.
 * Sizes and places are in pixels from the panel's top left corner. */
#pragma once

#include "explain/quantity.h"
#include "render/scene/view.h"

#include <cairo.h>

typedef struct Scene Scene;

/* What a click on some part of a scene means. */
typedef struct
{
  enum
  {
    HIT_NOTHING,
    HIT_SELECTION, /* select `selection` */
    HIT_POSITION,  /* seek to `position` */
    HIT_EDIT,      /* make `edit`, such as flipping a cell of a memory's cue */
    HIT_ROW,       /* a plotted point: `table_row` of the Table */
  } kind;
  Selection selection;
  Position position;
  Edit edit;
  size_t table_row;
  const char *tip; /* plain text for a tooltip and for screen readers, owned by the scene; may be NULL */
} Hit;

/* The work is bounded whatever the data's size. NULL only if @progress, which may be NULL, was cancelled.
 * @snapshot should have SNAPSHOT_BEFORE, and the parts that scene_parts_needed() names. */
Scene *scene_build (Panel panel, const Snapshot *snapshot, const View *view, double width, double height,
                    const Progress *progress);

/* What to ask the experiment for, to show @view of a run like @snapshot's, which may be NULL. */
SnapshotParts scene_parts_needed (const Snapshot *snapshot, const View *view);

/* Paints the whole panel, its background included. */
void scene_draw (const Scene *self, cairo_t *cr);

/* The moment @time, from 0 to 1, of the change from @from, which may be NULL, to @to. Pass time as it runs: the
 * easing is done here. At 1 it is scene_draw (@to). */
void scene_draw_blend (const Scene *from, const Scene *to, double time, cairo_t *cr);

/* In whole pixels. */
void scene_get_size (const Scene *self, double *width, double *height);

/* A sentence for screen readers. */
const char *scene_description (const Scene *self);

/* The label that shows the quantity of @wanted's identity: its name and value, with its middle in @x and @y, which is
 * where a student would type it. NULL if there is none. The scene of the same step, unasked, has a withheld value. */
const Quantity *scene_find_quantity (const Scene *self, const Quantity *wanted, double *x, double *y);

Hit scene_hit (const Scene *self, double x, double y);

/* Fills @raw, a raw row (pipeline.h), with the input that a plot shows at this place. FALSE if it shows none. */
gboolean scene_input_at (const Scene *self, double x, double y, double *raw);

/* For the keyboard: the neuron or edge @steps after @selection (before it, if negative), going round.
 * From nothing, 1 is the first and −1 the last. With @neurons_only, edges are passed over. */
Hit scene_next_selection (const Scene *self, Selection selection, int steps, gboolean neurons_only);

gboolean selection_equal (Selection a, Selection b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scene, shared_unref)
