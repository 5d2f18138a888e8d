/* What the text of one cell means. */
#pragma once

#include <glib.h>

/* The text of a workbook's formula that no spreadsheet has computed yet. It must not pass for a missing value. */
#define UNCOMPUTED_FORMULA "=…"

typedef enum
{
  STORED_TEXT,
  STORED_NUMBER, /* a workbook knows its value */
  STORED_DATE,
  STORED_TIME, /* in days */
} Stored;

typedef struct
{
  const char *text; /* trimmed UTF-8 that need not end with a zero byte; a placeholder for a stored value */
  guint32 length;
  Stored stored;
  double value; /* unless it is stored as text */
} Cell;

typedef enum
{
  CELL_PLAIN_NUMBER, /* the same under either decimal mark */
  CELL_NUMBER,       /* only under the given mark */
  CELL_TIED_DECIMAL, /* 1.234: the given mark is its decimal mark, but could group thousands */
  CELL_TIED_GROUPED, /* 1,234: the other mark groups its thousands, but could be the decimal mark */
  CELL_MISSING,
  CELL_DATE,
  CELL_DATE_DAY_FIRST,   /* 31/01/2024 */
  CELL_DATE_MONTH_FIRST, /* 01/31/2024 */
  CELL_OTHER_MARK,       /* a number only under the other mark */
  CELL_ODD_NEGATIVE,     /* (5) or 5-, which are negative in accounts but not in a list of grades */
  CELL_UNCOMPUTED,       /* UNCOMPUTED_FORMULA */
  CELL_WORD,

  /* The free notation. What these are depends on the rest of their column. */
  CELL_MARK,         /* a dash, dots or the like, which are a gap among numbers */
  CELL_BOUND,        /* <1 or ≥5; its value is the nearest that it allows at its precision: 0 and 5 */
  CELL_OPEN_END,     /* 3+ */
  CELL_TIME,         /* 8:45; its value is in hours */
  CELL_TIME_IN_FULL, /* 8:45:30 */
  CELL_TIME_VAGUE,   /* 59:30, which may be minutes */
  N_CELL_KINDS,
} CellKind;

typedef struct
{
  char decimal;
  gboolean month_first; /* how to take 01/02/2024 */
  gboolean is_strict;   /* the free notation's cells are words, and a time is a date */
} Notation;

void cell_trim (Cell *self);

static inline void
cell_set_text (Cell *self, const char *text, size_t length)
{
  *self = (Cell){ .text = text, .length = length };
  /* Most cells begin and end with a printable ASCII character. */
  if (length > 0 && ((gint8) text[0] <= ' ' || (gint8) text[length - 1] <= ' '))
    cell_trim (self);
}

static inline Cell
cell_from_text (const char *text, size_t length)
{
  Cell self;

  cell_set_text (&self, text, length);
  return self;
}

static inline Cell
cell_from_value (Stored stored, double value)
{
  return (Cell){ .text = "0", .length = 1, .stored = stored, .value = value };
}

/* @value is NaN unless the cell is a number, a date, a bound or a time. */
CellKind cell_read (const Cell *self, Notation notation, double *value);

/* For the first look at a file: whether it is a number, under either mark, a date or a time. */
gboolean cell_is_value (const Cell *self);

/* Whether it can only be a name or a label. */
gboolean cell_is_word (const Cell *self);

/* In normal form C. */
char *cell_dup_text (const Cell *self);

/* NA, null and the like. */
gboolean text_means_missing (const char *text, size_t length, gboolean in_any_case);

/* What two spellings share when they differ only in letter case. */
char *text_fold (const char *text);

/* What they share when they differ also in a final full stop or in the letters' width. */
char *text_fold_loosely (const char *text);

static inline gboolean
cell_kind_is_number (CellKind kind)
{
  return kind <= CELL_TIED_GROUPED;
}
