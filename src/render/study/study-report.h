/* The report on a study: its verdict, settings, plots and table. */
#pragma once

#include "experiment/study/study-results.h"

gboolean study_report_save_pdf (const StudyResults *results, const char *path, Progress *progress, GError **error);
gboolean study_report_save_html (const StudyResults *results, const char *path, Progress *progress, GError **error);
