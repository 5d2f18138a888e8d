/* A table of plain text. Its signal "row-activated" has the index of the row, a guint. */
#pragma once

#include <adwaita.h>

#define CHALKNET_TYPE_TEXT_TABLE (text_table_get_type ())
G_DECLARE_FINAL_TYPE (TextTable, text_table, CHALKNET, TEXT_TABLE, AdwBin)

/* For screen readers. */
void text_table_set_name (TextTable *self, const char *name);

/* Each of @rows is a GStrv as long as @headings. */
void text_table_fill (TextTable *self, const char *const *headings, const GPtrArray *rows);

/* The same, and the last row is selected and scrolled to. */
void text_table_show (TextTable *self, const char *const *headings, const GPtrArray *rows);

/* For its signals. */
GtkSingleSelection *text_table_get_selection (TextTable *self);

/* GTK_INVALID_LIST_POSITION for none. */
guint text_table_get_selected (TextTable *self);
