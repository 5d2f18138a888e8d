/* A run as one row of the table of results. Safe on any thread. */
#pragma once

#include "experiment/pinned-run.h"

/* Both end with NULL, and are as long as each other. */
char **run_summary_headings (void);
char **run_summary_cells (const PinnedRun *run, gboolean is_present);
