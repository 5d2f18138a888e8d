/* A study as a file. Safe on any thread. A file is replaced atomically, and not at all after a failure. */
#pragma once

#include "experiment/study/study-results.h"

/* Refuses, with CHALKNET_ERROR_USAGE, a name that study_export() would refuse. */
gboolean study_check_export (const char *path, GError **error);

/* The end of @path chooses: .csv has the runs; .xlsx those, the results and the settings; .tex the table of results;
 * .pdf and .html a report. */
gboolean study_export (const StudyResults *results, const char *path, Progress *progress, GError **error);
