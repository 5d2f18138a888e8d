#include "dataset/sniff/missing-codes.h"

#include "core/number-text.h"
#include "dataset/table/marks.h"

#include <math.h>

#define MAX_CODES 8

/* With fewer different measurements, there is no telling a code from one more class. */
#define FEWEST_VALUES 5
#define MOST_CLASSES 10

#define FAR_IN_RANGES 2
#define FAR_IN_DEVIATIONS 3

/* How much a number looks like a code. */
typedef enum
{
  LOOK_ORDINARY,
  LOOK_ROUND, /* −1, −200, −1000, 888, or the end of a 16-bit counter */
  LOOK_NINES, /* −9, 99, 999.9, 9998 */
} Look;

static Look
look_of (double value)
{
  double size = fabs (value);

  if ((value > -9 && value < 99) || !(size < 1e12))
    return value == -1 ? LOOK_ROUND : LOOK_ORDINARY;

  guint64 digits = (guint64) (size * 100 + 0.5), nines = 9;
  if ((double) digits / 100 != size)
    return LOOK_ORDINARY;

  gboolean ends_with_zero = digits % 1000 == 0;
  while (digits % 10 == 0)
    digits /= 10;
  if (ends_with_zero)
    return value <= -100 && digits < 10 ? LOOK_ROUND : LOOK_ORDINARY;
  while (nines < digits)
    nines = nines * 10 + 9;
  if (digits == nines || (nines >= 999 && size == (double) digits && nines - digits <= 2))
    return LOOK_NINES;
  if (size == (double) digits && nines >= 999 && (digits == nines / 9 * 8 || digits == nines / 9 * 7))
    return LOOK_ROUND;
  return value == G_MININT16 || size == G_MAXINT16 || value == G_MAXUINT16 ? LOOK_ROUND : LOOK_ORDINARY;
}

/* A column's ordinary numbers. */
typedef struct
{
  double low, high, deviation;
  size_t n_values; /* different ones, counted no further than MOST_CLASSES + 1 */
  gboolean may_be_classes;
} Measurements;

static Measurements
measure (const Table *table, const Column *column)
{
  Measurements self = { .low = INFINITY, .high = -INFINITY };
  double seen[MOST_CLASSES + 1], count = 0, sum = 0, squares = 0;

  for (const double *value = column->numbers; value < column->numbers + table->n_rows; value++)
    if (!isnan (*value) && look_of (*value) == LOOK_ORDINARY)
      {
        size_t index = 0;

        while (self.n_values <= MOST_CLASSES && index < self.n_values && seen[index] != *value)
          index++;
        if (index == self.n_values)
          seen[self.n_values++] = *value;
        self.low = MIN (self.low, *value);
        self.high = MAX (self.high, *value);
        sum += *value - seen[0];
        squares += (*value - seen[0]) * (*value - seen[0]);
        count++;
      }
  self.deviation = sqrt (MAX (squares - sum * sum / MAX (count, 1), 0) / MAX (count, 1));
  self.may_be_classes = self.n_values <= MOST_CLASSES
                        && (column->declared == DECLARED_TARGET || column == &table->columns[table->n_columns - 1]);
  return self;
}

/* Not above zero for a number that lies among the measurements. */
static double
distance (const Measurements *self, double code)
{
  return MAX (self->low - code, code - self->high);
}

/* On the evidence of its own column. A capped sensor's readings run up to the cap, so it is not far. */
static gboolean
stands_out (const Measurements *self, double code, size_t count)
{
  gboolean is_nines = look_of (code) == LOOK_NINES, is_only_negative = code < 0 && self->low >= 0;

  if (self->n_values < FEWEST_VALUES || self->may_be_classes || count < (code < 0 ? 2 : 3))
    return FALSE;
  if (code < 0 && is_nines && is_only_negative)
    return TRUE;
  if (code < -1 && (is_nines || is_only_negative))
    return distance (self, code) >= FAR_IN_DEVIATIONS * self->deviation;
  return distance (self, code) >= FAR_IN_RANGES * (self->high - self->low) && (code < 0 || code >= 2 * self->high);
}

/* Less will do once another column has shown that the file uses the code. */
static gboolean
lies_outside (const Measurements *self, double code)
{
  if (self->n_values < (fabs (code) >= 99 ? 2 : FEWEST_VALUES) || self->may_be_classes)
    return FALSE;
  return (code < 0 && self->low >= 0) || distance (self, code) >= FAR_IN_DEVIATIONS * self->deviation;
}

typedef struct
{
  double values[MAX_CODES];
  size_t counts[MAX_CODES];
  size_t length;
} Codes;

static void
codes_count (Codes *self, double value)
{
  size_t index = 0;

  while (index < self->length && self->values[index] != value)
    index++;
  if (index == MAX_CODES)
    return;
  self->length = MAX (self->length, index + 1);
  self->values[index] = value;
  self->counts[index]++;
}

/* This is all the time that most columns take. */
static gboolean
ends_with_code (const Column *column, size_t n_rows)
{
  double low = INFINITY, high = -INFINITY;

  for (size_t row = 0; row < n_rows; row++)
    {
      low = column->numbers[row] < low ? column->numbers[row] : low;
      high = column->numbers[row] > high ? column->numbers[row] : high;
    }
  return look_of (low) != LOOK_ORDINARY || look_of (high) != LOOK_ORDINARY;
}

static void
gather_codes (const Table *table, const Column *column, Codes *found)
{
  Measurements measurements = measure (table, column);
  Codes outside = { 0 };

  for (size_t row = 0; row < table->n_rows; row++)
    if (distance (&measurements, column->numbers[row]) > 0)
      codes_count (&outside, column->numbers[row]);
  for (size_t i = 0; i < outside.length; i++)
    if (stands_out (&measurements, outside.values[i], outside.counts[i]))
      codes_count (found, outside.values[i]);
}

/* Returns whether there was any. */
static gboolean
empty_cells (Column *column, size_t n_rows, double code)
{
  gboolean has_any = FALSE;

  for (size_t row = 0; row < n_rows; row++)
    if (column->numbers[row] == code)
      {
        column->numbers[row] = NAN;
        has_any = TRUE;
      }
  for (size_t i = 0; i < column->n_spellings; i++)
    if (column->spellings[i].value == code)
      {
        g_free (column->spellings[i].text);
        column->spellings[i] = column->spellings[--column->n_spellings];
        break;
      }
  return has_any;
}

void
missing_codes_apply (Column *column, size_t n_rows)
{
  g_autoptr (GArray) codes = marks_get_codes (column->missing);

  for (guint i = 0; column->type == COLUMN_NUMBER && i < codes->len; i++)
    empty_cells (column, n_rows, g_array_index (codes, double, i));
}

/* A column that happens not to hold a code learns it too, for the rows that a model will meet later. */
static void
apply_everywhere (Table *table, const Codes *codes, NameList *holders)
{
  for (Column *column = table->columns; column < table->columns + table->n_columns; column++)
    {
      Measurements measurements = column->type == COLUMN_NUMBER ? measure (table, column) : (Measurements){ 0 };

      for (size_t i = 0; i < codes->length; i++)
        if (lies_outside (&measurements, codes->values[i]))
          {
            marks_add (&column->missing, number_exact (codes->values[i]).text);
            if (empty_cells (column, table->n_rows, codes->values[i]))
              name_list_add (&holders[i], column->name);
          }
    }
}

void
missing_codes_find (Table *table, const Settings *settings, GPtrArray *notes)
{
  Codes codes = { 0 };
  NameList holders[MAX_CODES] = { 0 };

  for (const Column *column = table->columns; column < table->columns + table->n_columns; column++)
    if (column->type == COLUMN_NUMBER && ends_with_code (column, table->n_rows))
      gather_codes (table, column, &codes);
  if (codes.length > 0)
    apply_everywhere (table, &codes, holders);
  for (size_t i = 0; i < codes.length; i++)
    if (holders[i].count > 0)
      note_offer_item (
          notes_add (notes,
                     /* Translators: a number such as −200, and a list of columns. */
                     _ ("%s is read as a code for a missing value in %s, because it recurs far outside the "
                        "measurements."),
                     number_rounded (codes.values[i], 15).text, holders[i].text),
          _ ("Keep as measured"), settings, "missing", "none");
}
