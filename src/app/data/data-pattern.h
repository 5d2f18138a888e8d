/* One pattern of a Draft: its cells, which can be painted, and its name. */
#pragma once

#include "app/data/data-editor.h"

#define CHALKNET_TYPE_DATA_PATTERN (data_pattern_get_type ())
G_DECLARE_FINAL_TYPE (DataPattern, data_pattern, CHALKNET, DATA_PATTERN, GtkBox)

GtkWidget *data_pattern_new (DataEditor *editor, size_t row);
void data_pattern_show (DataPattern *self, size_t width);
