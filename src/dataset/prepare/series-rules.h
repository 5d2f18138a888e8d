/* Whether a table is a series, how far back its inputs look, and whether its level is taken out.
 * Each decision is added to the Roles' notes. */
#pragma once

#include "dataset/prepare/roles.h"

/* Sets `lags` unless they are given, once the target and the inputs are known. */
void series_rules_choose_lags (Roles *roles, const Settings *settings);

/* Sets `series`, `by_calendar` and `is_relative`, once the task is known too. */
void series_rules_choose_level (Roles *roles, const Settings *settings);
