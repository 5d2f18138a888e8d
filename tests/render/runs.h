/* Runs to draw, for the tests and the benchmark of pictures. */
#pragma once

#include "experiment/experiment.h"

/* From a built-in set's name or, if it has a line break, a CSV text; then "name", "value", …, NULL. */
Experiment *run_new (const char *data, const char *algorithm, ...) G_GNUC_NULL_TERMINATED;

/* Seeded rows of @n_inputs numbers and a class, or with no @n_classes a number. @grid_width may be 0. */
Table *random_table (size_t n_rows, size_t n_inputs, size_t n_classes, size_t grid_width);
Experiment *run_new_for_table (Table *table, const Settings *settings);

/* At @position, with all that any plot needs. */
Snapshot *run_snapshot_at (Experiment *experiment, Position position);
