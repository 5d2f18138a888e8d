#include "dataset/formats/serial-dates.h"

#include "dataset/sniff/column-names.h"
#include "dataset/sniff/date-text.h"
#include "dataset/table/marks.h"

#include <math.h>

#define SERIAL_1954 20000
#define SERIAL_2009 40000
#define SERIAL_2036 50000
#define SERIAL_2064 60000

static gboolean
is_within (const Column *column, size_t n_rows, double low, double high, gboolean in_whole_days)
{
  gboolean has_value = FALSE;

  for (const double *value = column->numbers; value < column->numbers + n_rows; value++)
    if (*value < low || *value > high || (in_whole_days && *value > floor (*value)))
      return FALSE;
    else
      has_value |= !isnan (*value);
  return has_value;
}

static gboolean
is_called_date (const Column *column)
{
  g_autofree char *name = text_fold (column->name);

  name[strcspn (name, " _")] = '\0';
  return g_strv_contains ((const char *const[]){ "date", "datum", "дата", NULL }, name);
}

void
serial_dates_convert (Column *column, size_t position, size_t n_rows, Reading *reading)
{
  g_autofree char *reference = column_name_in_list (column->name, position);

  if (column->type != COLUMN_NUMBER || marks_have (column->missing, MARK_ANY_WORD, strlen (MARK_ANY_WORD))
      || !is_within (column, n_rows, SERIAL_1954, SERIAL_2064, FALSE))
    return;
  if (is_called_date (column))
    {
      column->type = COLUMN_DATE;
      for (size_t row = 0; row < n_rows; row++)
        column->numbers[row] -= DAYS_1900_TO_1970;
      note_offer_item (
          notes_add (reading->notes,
                     _ ("The numbers in column “%s” are read as a spreadsheet’s dates, because of its name."),
                     column->name),
          _ ("Keep as numbers"), reading->settings, "numbers", reference);
    }
  else if (is_within (column, n_rows, SERIAL_2009, SERIAL_2036, TRUE))
    note_offer_item (
        notes_add (reading->notes, _ ("The numbers in column “%s” may be a spreadsheet’s dates."), column->name),
        _ ("Ignore the column"), reading->settings, "ignore", reference);
}
