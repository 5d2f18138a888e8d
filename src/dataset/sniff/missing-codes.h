/* Numbers that stand for a missing value, such as −200 or 9999. */
#pragma once

#include "dataset/table/table.h"

/* Empties the cells of @column that hold a number which is among its `missing`. */
void missing_codes_apply (Column *column, size_t n_rows);

/* Finds the codes that @table uses, adds them to their columns' `missing`, applies them and notes it. */
void missing_codes_find (Table *table, const Settings *settings, GPtrArray *notes);
