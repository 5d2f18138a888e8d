/* One choice of the import view: how to read the data, or what to learn from it. It starts as automatic, and shows
 * what was decided. Its signal "chosen" has the value, a string, which is NULL for automatic. */
#pragma once

#include "app/data/import-preview.h"

#define CHALKNET_TYPE_IMPORT_CHOICE (import_choice_get_type ())
G_DECLARE_FINAL_TYPE (ImportChoice, import_choice, CHALKNET, IMPORT_CHOICE, GtkBox)

typedef enum
{
  CHOICE_QUESTION, /* without a label, as a heading asks for it */
  CHOICE_USUAL,
  CHOICE_RARE, /* shown only once it is set, as by a note's button, or could mend the problem */
} ChoiceKind;

/* The widget's name is the parameter's. */
GtkWidget *import_choice_new (const Parameter *parameter, ChoiceKind kind);

/* Hides it if it means nothing for this data. It stands out and takes the focus while it is @remedy. */
void import_choice_show (ImportChoice *self, const Preview *preview, const Parameter *remedy);
