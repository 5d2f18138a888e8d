/* What a column's name says of its role, in English, Czech or Russian. */
#pragma once

#include "dataset/table/table.h"

/* How strongly a name claims the target. */
typedef enum
{
  CLAIM_NONE,
  CLAIM_HINT,   /* often predicted, and as often an input: price */
  CLAIM_LIKELY, /* class, diagnosis */
  CLAIM_SURE,   /* target, label */
} Claim;

typedef struct
{
  Claim claim;           /* of the name as a whole: "Class name", but not "Passenger class" */
  Claim claim_of_a_word; /* the strongest of its words */
  gboolean means_classes;
  gboolean is_argument; /* of a function: x, t, year */
  gboolean is_calendar; /* a part of a date: month */
  gboolean is_output;   /* one of several: y2, output 2 */
  char *stem;           /* "v" for V12; NULL unless the name has both letters and digits */
} ColumnWords;

/* One for each column. The names that a table without a header was given say nothing. */
ColumnWords *column_words_read (const Table *table);
void column_words_free (ColumnWords *self, size_t n_columns);

/* Whether the file is called after this column, as stackloss.csv is. */
gboolean name_is_the_title (const Table *table, const Column *column);

/* id, userId, user_id. */
gboolean name_means_identifier (const char *name);

/* no., №, index, or no name at all. */
gboolean name_means_row_number (const Column *column);
