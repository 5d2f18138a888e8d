/* Drawing patterns for a memory to store: the size of the grid, and every pattern. */
#pragma once

#include "app/data/data-editor.h"

#define CHALKNET_TYPE_DATA_PATTERNS (data_patterns_get_type ())
G_DECLARE_FINAL_TYPE (DataPatterns, data_patterns, CHALKNET, DATA_PATTERNS, GtkBox)

void data_patterns_bind (DataPatterns *self, DataEditor *editor);

/* FALSE if the editor's draft holds no patterns. */
gboolean data_patterns_show (DataPatterns *self);
