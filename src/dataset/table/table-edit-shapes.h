/* A Draft seen as points in a plane, or as patterns on a grid. */
#pragma once

#include "dataset/table/table-edit.h"

#define MAX_DRAWN_CLASSES 10
#define MAX_DRAWN_PATTERNS 40
#define MAX_GRID_SIDE 16

/* Two inputs and a class, or one input and the number to predict. */
typedef struct
{
  size_t columns[2];
  gboolean has_classes;
  size_t class_column;
} DraftPlane;

Draft *draft_new_plane (gboolean has_classes);

/* FALSE if the draft has another shape. */
gboolean draft_find_plane (const Draft *self, DraftPlane *plane);

/* FALSE if either cell of @row holds no number. */
gboolean draft_get_point (const Draft *self, const DraftPlane *plane, size_t row, double point[2]);

void draft_add_point (Draft *self, const DraftPlane *plane, const double point[2], const char *class_name);

/* Removes the points within the ellipse that has these radii. */
void draft_erase_points (Draft *self, const DraftPlane *plane, const double centre[2], const double radii[2]);

/* The distinct names in @column, in the order of a Pipeline's classes, with new ones added until there are @at_least.
 * It stops looking once it has more than MAX_DRAWN_PATTERNS. */
GPtrArray *draft_list_classes (const Draft *self, size_t column, size_t at_least);

/* Blank patterns: a row has the cells, line by line, and then its name. */
Draft *draft_new_patterns (size_t width, size_t height, size_t n_patterns);

/* How many cells wide to draw a pattern; 0 if the draft holds no patterns, or too many. */
size_t draft_pattern_width (const Draft *self);

gboolean draft_cell_is_on (const Draft *self, size_t row, size_t column);

/* Off is written as the draft already has it: 0 or −1. */
void draft_switch_cell (Draft *self, size_t row, size_t column, gboolean is_on);
void draft_add_pattern (Draft *self);

/* A new draft. The patterns keep their top left corners. */
Draft *draft_resize_patterns (const Draft *self, size_t width, size_t height);
