/* What the import view and the data editor share. Safe on any thread. */
#pragma once

#include "setup.h"

/* As setup_new(), but data that the algorithm of @given refuses gets the default one, and @warning then says so. */
Setup *setup_new_or_default (Table *table, const char *source, const Settings *given, char **warning,
                             Progress *progress, GError **error);

/* Makes every setting of @list automatic. */
void settings_forget (Settings *self, ParameterList list);

/* The reading or role parameter of this name; else NULL. */
const Parameter *data_parameter_find (const char *name);

/* The first of them that @message names as an option, "--encoding"; else NULL. */
const Parameter *message_find_remedy (const char *message);

/* @message with the window's labels in place of the command line's options. */
char *message_for_window (const char *message);
