/* An exercise's few rows: taken from a data set, and made into a Table. */
#pragma once

#include "dataset/prepare/dataset.h"
#include "teach/exercise/recipe.h"

/* Draws as many training rows and inputs as @recipe allows. A table that is small enough stays whole and in its order.
 * The result borrows @dataset's names. */
void rows_draw (Rows *self, const Dataset *dataset, const Recipe *recipe, Random *random);

/* The inputs, then the target. @settings gets what makes a run take these columns just as they are. */
Table *rows_to_table (const Rows *self, Settings *settings, GError **error);

/* The largest ‖x‖², with the bias's 1. */
double rows_longest (const Rows *self);

/* Writes the cells that are off, 0 or −1, as @off. */
void rows_recode_cells (Rows *self, double off);
