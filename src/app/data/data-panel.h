/* The side panel in which data is made: a drawing or a table of the editor's draft. */
#pragma once

#include "app/data/data-editor.h"

#define CHALKNET_TYPE_DATA_PANEL (data_panel_get_type ())
G_DECLARE_FINAL_TYPE (DataPanel, data_panel, CHALKNET, DATA_PANEL, AdwBin)

/* The editor is open while the panel is in the window. */
DataPanel *data_panel_new (DataEditor *editor);

/* Shows the table or, if the draft has one, the drawing, and gives it the focus. */
void data_panel_turn_to (DataPanel *self, gboolean table);

/* Takes what is being typed into the draft. */
void data_panel_commit (DataPanel *self);
