/* The names of columns: making them, and finding a saved Pipeline's among them. */
#pragma once

#include "dataset/prepare/pipeline.h"
#include "dataset/sniff/cell.h"

#define NO_COLUMN G_MAXSIZE

/* x1, x2, … */
char *column_name_for_position (size_t position);

/* How a list in a setting refers to this column: by its name, or by its position if the name has a comma. */
char *column_name_in_list (const char *name, size_t position);

/* The column that a user means by @typed, a name or a position from 1; NO_COLUMN when there is none. */
size_t column_names_find (char *const *names, size_t n_names, const char *typed);

/* The same, as size_t, for each of a @list with commas between, which may be NULL. Fails when one is not in @file. */
GArray *column_names_find_list (char *const *names, size_t n_names, const char *list, const char *file,
                                const char *setting, GError **error);

/* Renames the later of two equal @names to "name (2)", and so on. */
void column_names_make_unique (char **names, size_t n_names);

/* The image's width if @names are its cells row by row, r1c1, r1c2, …, r2c1, …; else 0. */
size_t column_names_grid_width (char *const *names, size_t n_names);

/* Where each of @pipeline's columns, then each of its targets, is among a file's; NO_COLUMN when it is absent. */
size_t *pipeline_locate (const Pipeline *pipeline, char *const *names, size_t n_names, gboolean has_header);

/* Whether @cell names one of @pipeline's columns or targets. */
gboolean pipeline_knows_name (const Pipeline *pipeline, const Cell *cell);

/* Whether it is one of its categories or classes. */
gboolean pipeline_knows_label (const Pipeline *pipeline, const Cell *cell);

/* Either. */
gboolean pipeline_knows_text (const Pipeline *pipeline, const Cell *cell);
