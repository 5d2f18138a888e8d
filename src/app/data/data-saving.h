/* Saving data as a workbook or CSV, and asking before a draft is lost with the window. */
#pragma once

#include "app/data/data-editor.h"

/* Saves the draft while the editor is open, and otherwise the run's data. With a NULL @path it asks where. */
void data_save (DataEditor *editor, const char *path);

/* Whether the window must stay for now, because the user is being asked about a draft that would be lost. */
gboolean data_ask_before_closing (DataEditor *editor);
