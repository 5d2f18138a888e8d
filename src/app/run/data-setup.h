/* What loads, the import view and the data editor share. Safe on any thread. */
#pragma once

#include "experiment/setup.h"

/* A copy of @given that names an algorithm: its own, the built-in set's, or one that takes any data. */
Settings *settings_with_an_algorithm (const Settings *given, const char *source);

/* As setup_new(), or setup_load() if @table is NULL. Data that the algorithm of @given refuses gets the default one,
 * and @warning then says so. */
Setup *setup_new_or_default (Table *table, const char *source, const Settings *given, char **warning,
                             Progress *progress, GError **error);

/* Makes every setting of @list automatic. */
void settings_forget (Settings *self, ParameterList list);

/* The reading or role parameter of this name; else NULL. */
const Parameter *data_parameter_find (const char *name);
