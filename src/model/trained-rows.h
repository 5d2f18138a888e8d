/* Finds the rows of a file that a network has learnt, so that its scores there do not flatter it. */
#pragma once

#include "dataset/prepare/dataset.h"
#include "model/model.h"

/* Both set @is_trained, which has a place for each row of the Table. */

/* Marks those of @rows that equal one of @trained, wherever they stand; each of @trained marks one at most. Both went
 * through the same Pipeline. */
void mark_equal_rows (const Samples *rows, const Samples *trained, gboolean *is_trained);

/* A saved model keeps no rows. But if @table, split as the model's data was, gives the very error that the model
 * records, it is that data. Returns whether it is. */
gboolean mark_rows_of_saved_model (const Model *model, Table *table, gboolean *is_trained, Progress *progress);
