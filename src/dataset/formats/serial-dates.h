/* A spreadsheet writes a date that has lost its format as a count of days. */
#pragma once

#include "dataset/formats/row-source.h"

/* Makes such counts dates if the column's name says that they are. Under any other name it only notes the doubt. */
void serial_dates_convert (Column *column, size_t position, size_t n_rows, Reading *reading);
