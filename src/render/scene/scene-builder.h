/* How painters and plots make a scene. Everything that is passed in is copied. */
#pragma once

#include "explain/explanation.h"
#include "render/scene/items.h"
#include "render/scene/scene.h"

typedef struct
{
  const Snapshot *snapshot; /* from view_pose() */
  const Pipeline *pipeline;
  const View *view;
  const Theme *theme;
  const Progress *progress; /* long work may end early once it is cancelled; the scene is then thrown away */
  /* Where to draw, in units: the panel without its margins and title. A zoomed network's area is larger than the
   * panel, and what falls outside is left out here, so painters need not know of zoom. */
  Box area;
  Box visible;     /* the part of `area` that is on screen */
  double key_size; /* of the text of legends and headings */
  Scene *scene;
} SceneBuilder;

/* A panel to fill, for pictures that are no Panel. @snapshot may be NULL. */
SceneBuilder *scene_builder_new (const Snapshot *snapshot, const View *view, double width, double height,
                                 const Progress *progress);

/* Frees @self. */
Scene *scene_builder_finish (SceneBuilder *self);

/* Enlarges everything but the title by @factor, for a drawing that would be lost in its panel; `area` shrinks to
 * match. Call it before adding anything. */
void scene_magnify (SceneBuilder *self, double factor);

/* The panel's heading, and the sentence for screen readers that every scene needs. */
void scene_set_title (SceneBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void scene_describe (SceneBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Formats text that lives as long as the scene. */
const char *scene_printf (SceneBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Whether the class is asked for @value, or its neuron's turn is still to come. */
gboolean scene_withholds (const SceneBuilder *self, double value);

/* A copy of @text, which is @value written out; "?" if that is withheld. */
const char *scene_answer (SceneBuilder *self, double value, const char *text);

/* The step's formula and status line, without the results while the class is asked. */
Explanation *scene_explain (const SceneBuilder *self);
const char *scene_status (SceneBuilder *self);

void scene_add_node (SceneBuilder *self, const Node *node);
void scene_add_curve (SceneBuilder *self, const Curve *curve);
void scene_add_path (SceneBuilder *self, const Path *path);
void scene_add_markers (SceneBuilder *self, const Markers *markers);
void scene_add_image (SceneBuilder *self, const Image *image);

/* Returns the room that it took, which has no width if it was left out. */
Box scene_add_label (SceneBuilder *self, const Label *label);

/* Adds @label in the first free place around @point that lies within @bounds. It keeps off lines where it can. */
void scene_add_label_near (SceneBuilder *self, Label label, Point point, Box bounds);

/* The room that @label would take. */
Box label_measure (const Label *label);
double text_width (const char *text, double size, gboolean bold);

/* The largest size, from @size down to TEXT_SMALL, at which @text fits @width. */
double text_size_to_fit (const char *text, double size, gboolean bold, double width);

/* A sentence in the middle of the area, for when there is nothing to draw. */
void scene_add_notice (SceneBuilder *self, const char *text);

/* Keeps later optional labels off @box. */
void scene_reserve (SceneBuilder *self, Box box);

/* Makes scene_add_label_near() avoid a line through these points. */
void scene_reserve_line (SceneBuilder *self, const Point *points, size_t n_points);

/* Cuts what is added from now on, except labels, to @box. NULL ends that. */
void scene_clip (SceneBuilder *self, const Box *box);

/* What can be clicked. Boxes win over curves, and later boxes over earlier ones. The keyboard visits selections in
 * the order of adding. */
void scene_add_target (SceneBuilder *self, Box box, Hit hit);
void scene_add_curve_target (SceneBuilder *self, const Curve *curve, Hit hit);

/* A matrix of weights over @box: the cell in row r and column c is the edge from input c to unit r of @layer. */
void scene_add_matrix_target (SceneBuilder *self, Box box, int layer, size_t n_units, size_t n_inputs);

/* The place @share of the way along. */
Point curve_point (const Curve *curve, double share);
