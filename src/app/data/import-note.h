/* A sentence of the import view, with a button for each way to change what it says. Its signal "remedy-chosen" has
 * the Remedy, as a pointer. */
#pragma once

#include "app/data/import-preview.h"

#include <gtk/gtk.h>

#define CHALKNET_TYPE_IMPORT_NOTE (import_note_get_type ())
G_DECLARE_FINAL_TYPE (ImportNote, import_note, CHALKNET, IMPORT_NOTE, GtkBox)

/* The buttons go beside the text or below it, as the box's orientation says. A NULL @text hides the widget. */
void import_note_set_text (ImportNote *self, const char *text);

/* Adds a button, unless @remedy could have no effect on @preview. */
void import_note_offer (ImportNote *self, Remedy *remedy, const Preview *preview);

/* Both at once. */
void import_note_show (ImportNote *self, const Note *note, const Preview *preview);
