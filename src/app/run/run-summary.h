/* A run as one row of the table of results. Safe on any thread. */
#pragma once

#include "experiment/snapshot.h"

/* The algorithm, its rate and the settings that were chosen by hand: "Adaline · rate 0.5". */
char *run_summary_name (const Setup *setup);

/* Both end with NULL, and are as long as each other. */
char **run_summary_headings (void);
char **run_summary_cells (const Snapshot *snapshot, const char *name, Scores train, Scores test);
