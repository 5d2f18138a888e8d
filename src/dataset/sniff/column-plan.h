/* What is known of each column before its cells are read. */
#pragma once

#include "dataset/sniff/layout.h"

/* Names @layout's columns, and gives its headings what the settings and a saved Pipeline say of them. */
char **column_plan_make (Layout *layout, const Reading *reading, GError **error);

/* Whether codes of missing values are to be looked for. */
gboolean column_plan_seeks_codes (const Reading *reading);

/* Whether a number must be written plainly: the "notation" setting, or else the saved Pipeline's. */
gboolean column_plan_is_strict (const Reading *reading);
