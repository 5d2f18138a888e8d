/* Which of a text column's spellings are one label. */
#pragma once

#include "dataset/formats/row-source.h"

/* Packed, because a column of names has one for each row. */
typedef struct
{
  char *text;
  guint32 line;       /* of the first */
  guint32 count : 24; /* MAX_ROWS fits */
  guint32 kind : 8;   /* a CellKind */
} SeenLabel;

/* Gives @column its labels, taking their text, and renumbers its codes, which are indexes into @labels. */
void labels_settle (GArray *labels, gboolean exact, Column *column, size_t n_rows, Reading *reading);

/* "FILE, line N, column “NAME”: CAUSE" */
Note *describe_bad_cell (const Reading *reading, size_t line, const Column *column, const char *cause);
