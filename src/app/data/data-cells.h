/* A Draft as a small spreadsheet. The first row has the columns' names, and an empty last row is there to type in. */
#pragma once

#include "app/data/data-editor.h"

#define CHALKNET_TYPE_DATA_CELLS (data_cells_get_type ())
G_DECLARE_FINAL_TYPE (DataCells, data_cells, CHALKNET, DATA_CELLS, GtkBox)

void data_cells_bind (DataCells *self, DataEditor *editor);
void data_cells_show (DataCells *self);

/* Takes what is being typed into the draft, as leaving the cell would. */
void data_cells_commit (DataCells *self);
