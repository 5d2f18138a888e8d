/* A time of day or a duration, which is read as a number of hours. */
#pragma once

#include "dataset/sniff/cell.h"

#define HOURS_A_DAY 24

/* 8:45, 8:45:30 pm, 1:02.5 (minutes), "2 days 08:45:00" or ISO 8601's PT8H45M. Returns one of the kinds of time, or
 * CELL_WORD and leaves @hours alone. */
CellKind time_read (const char *text, size_t length, double *hours);

/* As 08:45:30. */
char *time_text (double hours);
