/* Sentences that tell the user what was decided about their data. */
#pragma once

#include <glib.h>

GPtrArray *notes_new (void);
GPtrArray *notes_copy (const GPtrArray *notes);
void notes_add (GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF (2, 3);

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
