/* Dates as people write them. A date is a count of days since 1970, and a time of day is its fraction. */
#pragma once

#include "dataset/sniff/cell.h"

/* Spreadsheets count days from the end of 1899. */
#define DAYS_1900_TO_1970 25569

/* Returns one of the kinds of date, or CELL_WORD and leaves @days alone. Periods, such as 2021Q4, are words in the
 * strict notation. */
CellKind date_read (const char *text, size_t length, Notation notation, double *days);

/* NaN if there is no such date. */
double date_days (int year, int month, int day);

/* @days must lie in the years 1 to 9999. */
GDate date_of_days (double days);

/* As ISO 8601 has it, with the time when there is one. */
char *date_text (double days);
