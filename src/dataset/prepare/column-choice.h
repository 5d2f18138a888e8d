/* Columns as the user names them in "target", "input" and "ignore": by name, or by position from 1. */
#pragma once

#include "dataset/prepare/roles.h"

/* Sets @choices[column] to what the settings ask for, and leaves the others alone. */
gboolean column_choices_read (const Table *table, const Settings *settings, Declared *choices, GError **error);
