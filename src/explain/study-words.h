/* A study in words and tables, for every front end. All text is plain. */
#pragma once

#include "experiment/study/study-results.h"

/* The value that @cell has on @axis: "0.5", "Perceptron". */
char *study_name_value (const Study *study, size_t cell, size_t axis);

/* The same after the setting's name: "Learning rate 0.5". */
char *study_name_choice (const Study *study, size_t cell, size_t axis);

/* All of a cell's choices. */
char *study_name_cell (const Study *study, size_t cell);

/* "Seed 9, fold 2", and that with how it ended. */
char *study_name_run (const Study *study, size_t run);
char *study_describe_run (const StudyResults *results, size_t index);

/* What the cells are judged by, and one of its values. */
char *study_name_rating (const StudyResults *results);
NumberText study_format_rating (const StudyResults *results, double rating);

/* "Epochs", or what the algorithm counts in their place. */
const char *study_name_epochs (const Study *study);

char *study_make_title (const Study *study);

/* Which cell is best, and whether that may be luck. */
char *study_make_verdict (const StudyResults *results);

/* The headings, and then a row for each cell from @first on, @count at most. Each is a GStrv. */
GPtrArray *study_make_table (const StudyResults *results, size_t first, size_t count);

/* What the table's numbers are. */
const char *study_explain_table (const StudyResults *results);

/* Rows of a name and a value: the data, the plan, and the settings that all runs share. */
GPtrArray *study_list_settings (Study *study);
