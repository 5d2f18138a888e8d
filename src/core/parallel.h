#pragma once

#include <glib.h>

/* @worker is below parallel_n_workers(), and no two calls at once have the same, so it can index scratch space. */
typedef void (*ParallelBody) (size_t index, size_t worker, gpointer data);

/* The number of cores, or CHALKNET_THREADS when that is set. */
size_t parallel_n_workers (void);

/* Calls @body for every index below @count, on all cores, and returns when all are done.
 * Starting a thread costs tens of microseconds, so small jobs should make one index of all their work. */
void parallel_for (size_t count, ParallelBody body, gpointer data);
