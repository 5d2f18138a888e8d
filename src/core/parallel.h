#pragma once

#include <glib.h>

/* @worker is below the loop's budget, and no two calls at once have the same, so it can index scratch space. */
typedef void (*ParallelBody) (size_t index, size_t worker, gpointer data);

/* How many threads the caller may use: the number of cores, or CHALKNET_THREADS when that is set. Within the body of a
 * parallel_for() it is that worker's share of the budget, so that a loop of parallel jobs does not crowd the cores. */
size_t parallel_budget (void);

/* Calls @body for every index below @count, on at most @budget threads, and returns when all are done.
 * Starting a thread costs tens of microseconds, so small jobs should have a budget of 1. */
void parallel_for (size_t count, size_t budget, ParallelBody body, gpointer data);
