/* The data of "formula:TEXT". A Boolean formula gives its truth table in the "coding". Any other is sampled at "points"
 * places within the "range", with "noise". */
#pragma once

#include "dataset/table/table.h"

/* @settings are checked and filled in. */
Table *formula_table_new (const char *text, const Settings *settings, Progress *progress, GError **error);
