/* What was decided about a user's data, why, and how to decide otherwise. The import view shows each Note as a row
 * with a button for each Remedy, and the command line prints it with their options. */
#pragma once

#include "core/remedy.h"

/* Shared (shared.h), and immutable once the function that added it has returned. */
typedef struct
{
  char *text;           /* whole translated sentences: the decision and its reason. It names no option */
  GPtrArray *remedies;  /* of Remedy; may be empty */
  gboolean is_question; /* the evidence conflicts, so the window asks before it goes on */
} Note;

Note *note_new (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Offers another decision, as remedy_new() takes it:
 *   note_offer (notes_add (notes, …), _ ("Keep as measured"), "missing", "none", NULL); */
void note_offer (Note *self, const char *label, const char *name, ...) G_GNUC_NULL_TERMINATED;

/* The same for a setting that is a list with commas between: @item joins what @given has there. */
void note_offer_item (Note *self, const char *label, const Settings *given, const char *name, const char *item);

/* The text, then each remedy with its options. */
char *note_with_options (const Note *self);

/* Refuses the data with the note's text, and returns FALSE. */
gboolean note_fail (const Note *self, GError **error);

/* Arrays of Note. */
GPtrArray *notes_new (void);
GPtrArray *notes_copy (const GPtrArray *notes);
Note *notes_add (GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean notes_have_question (const GPtrArray *notes);

static inline const Note *
notes_get (const GPtrArray *notes, size_t index)
{
  return notes->pdata[index];
}

/* A user's text, cut short and put on one line, so that it can stand in a sentence. */
char *excerpt (const char *text, gssize length);

/* The first few of many names, quoted and with commas between. Start it as { 0 }. */
typedef struct
{
  size_t count;
  char text[640];
} NameList;

void name_list_add (NameList *self, const char *name);

/* Says what becomes of the gaps in these input columns. */
void notes_add_missing (GPtrArray *notes, const NameList *numbers, const NameList *categories);
