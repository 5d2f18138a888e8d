/* A separate test file. Its rows are appended to the training file's Table, so that whatever keeps the data keeps
 * them too. */
#pragma once

#include "dataset/table/table.h"

/* @self, which has no test rows, and then those of @test. Columns are matched by name, or by position where either has
 * no header. Fails if one is absent or of another type. */
Table *table_join_test_rows (const Table *self, const Table *test, GError **error);

/* The reverse. */
Table *table_training_part (Table *self);
Table *table_test_part (const Table *self);
