/* Rows of text with a separator between their cells. */
#pragma once

#include "dataset/formats/line-reader.h"

/* The separator of a file that has one column. */
#define NO_SEPARATOR '\0'

typedef struct
{
  RowSource source;
  LineReader *lines;
  gboolean is_wrapped; /* each line is in quotes, as a spreadsheet saves what it took for one column */
  gboolean is_trial;   /* a broken line ends the scan and is no failure */
} Delimited;

Delimited delimited_new (LineReader *lines, Reading *reading, char separator, gboolean is_wrapped);

/* Whether @line is one cell in quotes. */
gboolean line_is_wrapped (const Line *line);

/* What a first line such as Excel's "sep=;" names; NO_SEPARATOR for any other line. */
char separator_announced (const Line *line);

/* Takes the "delimiter" setting or the announced separator, or finds the one that fits the first lines best. */
gboolean separator_choose (LineReader *lines, Reading *reading, char *separator, gboolean *is_wrapped, GError **error);

/* As the "delimiter" setting has it. */
char *separator_name (char separator);
