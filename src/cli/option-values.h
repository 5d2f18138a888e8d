/* Reads the values of options that several commands have. */
#pragma once

#include "experiment/snapshot.h"

/* Fails with CHALKNET_ERROR_USAGE, saying what is @wanted. */
gboolean refuse_value (GError **error, const char *option, const char *value, const char *wanted);

/* Reads up to @limit whole numbers between @separators, and returns their count; 0 if that is not what @text is. */
size_t read_counts (const char *text, const char *separators, guint64 *counts, size_t limit);

/* A count of steps. "end" and a NULL @text give POSITION_END. */
gboolean read_step (const char *option, const char *text, guint64 *step, GError **error);

/* The value of --select. A NULL @text leaves @selection alone. */
gboolean read_selection (const char *text, Selection *selection, GError **error);
