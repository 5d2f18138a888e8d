/* Typed columns: what every file format ends in. A Table is shared (shared.h) and immutable once built. */
#pragma once

#include "core/progress.h"
#include "dataset/table/notes.h"

#define TABLE_NO_LABEL G_MAXUINT32

typedef enum
{
  COLUMN_NUMBER,
  COLUMN_TEXT,
  COLUMN_DATE,
} ColumnType;

/* What the file's format says of a column, where it says anything. */
typedef enum
{
  DECLARED_NOTHING,
  DECLARED_INPUT,
  DECLARED_TARGET,
  DECLARED_IGNORED,
  DECLARED_ROW_NAMES,
} Declared;

typedef struct
{
  double value;
  char *text;
} Spelling;

typedef struct
{
  char *name;
  ColumnType type;
  Declared declared;
  double *numbers; /* for numbers, and for dates as days since 1970; NaN is missing */
  guint32 *codes;  /* for text: an index into `labels`, or TABLE_NO_LABEL */
  char **labels;   /* ends with NULL */
  size_t n_labels;
  Spelling *spellings; /* how the numbers were typed, when there are few distinct ones */
  size_t n_spellings;
  gboolean is_unnamed; /* the header has an empty cell here */
  char **missing;      /* marks.h; they are applied already */
  Note *problem;       /* on a bad cell, which matters only if the column is used; else NULL */
} Column;

/* How the file was read, in the words of reading_parameters. What does not apply to its format is NULL. */
typedef struct
{
  const char *format; /* "text", "xlsx", "ods", "arff", "orange", "fann" or "snns"; NULL for a Table made otherwise */
  char *encoding;
  char *delimiter;
  const char *decimal;
  const char *header;
  char *sheet;
  char **sheets; /* all of a workbook's; ends with NULL */
} Dialect;

typedef struct
{
  char *name; /* for messages and titles: the file's base name, or a built-in set's label */
  size_t n_rows;
  size_t n_test_rows; /* the last of them, when they came from a test file (test-rows.h) */
  size_t n_columns;
  Column *columns;
  gboolean has_header;
  size_t grid_width;  /* when not 0, the inputs of a row are an image this wide */
  GArray *empty_rows; /* of guint32: for each empty row that was skipped, the row that follows it; NULL for none */
  Dialect dialect;
  GPtrArray *notes; /* of Note: what the reader decided */
} Table;

/* Zeroed columns for the caller to fill with g_malloc()ed members, which the Table then owns. */
Table *table_new (const char *name, size_t n_rows, size_t n_columns);

/* The settings that decide how a file becomes a Table. */
extern const Parameter *const reading_parameters[];

/* Reads any supported format. The parameters above are taken from @settings, which may be NULL. */
Table *table_read_file (const char *path, const Settings *settings, Progress *progress, GError **error);
Table *table_read_bytes (GBytes *bytes, const char *name, const Settings *settings, Progress *progress, GError **error);

/* Where @row stands among the rows of the file, counting the empty ones. */
size_t table_row_place (const Table *self, size_t row);

GString *table_to_csv (const Table *self);

gboolean column_is_missing (const Column *self, size_t row);

/* A cell as a file would have it: a decimal point, an ISO date, and "" for what is missing. */
char *column_cell_text (const Column *self, size_t row);

/* "number", "text" or "date", and the same translated. */
const char *column_type_name (ColumnType type);
const char *column_type_label (ColumnType type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Table, shared_unref)
