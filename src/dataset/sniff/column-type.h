/* What a column is, judged by the kinds of its cells, and what the user is told about that. */
#pragma once

#include "dataset/sniff/column-builder.h"

/* What the cells so far show it to be. */
ColumnType column_builder_type (const ColumnBuilder *self, const Settings *settings);

/* Once all its @n_rows are there as values: finds whether its dashes and bounds are labels after all. */
void column_builder_review (ColumnBuilder *self, size_t n_rows);

/* Gives @column, which has its name and type, its problem if a cell does not fit, or notes why it is text. */
void column_builder_explain (const ColumnBuilder *self, Column *column, size_t position, Reading *reading);

/* One note for each free way of writing a number that @columns use. */
void columns_note_notations (const ColumnBuilder *columns, char *const *names, size_t n_columns, Reading *reading);
