/* The pictures of a study. In their Hits, HIT_ROW is the cell `table_row` and HIT_POSITION the run `position`. */
#pragma once

#include "explain/study-words.h"
#include "render/scene/scene-builder.h"

#define NO_RUN G_MAXSIZE

typedef struct
{
  const StudyResults *results;
  size_t cell;      /* the chosen one, or NO_CELL */
  size_t run;       /* the ringed one, or NO_RUN */
  size_t first_row; /* of the table, if no cell is chosen */
} StudyPicture;

typedef void (*StudyPainter) (SceneBuilder *builder, const StudyPicture *picture);

/* Median errors with bands: a line for each value of the first axis, a chart for each of the second. */
void study_paint_curves (SceneBuilder *builder, const StudyPicture *picture);
void study_paint_heat_map (SceneBuilder *builder, const StudyPicture *picture);

/* As many rows as fit, the chosen one among them. */
void study_paint_table (SceneBuilder *builder, const StudyPicture *picture);

/* A dot for each run of the chosen cell. */
void study_paint_runs (SceneBuilder *builder, const StudyPicture *picture);

Scene *study_scene_new (StudyPainter paint, const StudyPicture *picture, const View *view, double width, double height);

/* Whether the runs are judged by their accuracy. */
gboolean study_scores_in_percent (const StudyResults *results);

/* The same in all pictures. */
Colour study_colour_of (const SceneBuilder *builder, const Study *study, size_t cell);

/* Frees @text, and returns a copy that lives as long as the scene. */
const char *scene_take_text (SceneBuilder *builder, char *text);
