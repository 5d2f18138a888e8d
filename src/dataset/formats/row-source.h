/* Rows of cells, as every format delivers them, and what their readers share. */
#pragma once

#include "dataset/prepare/pipeline.h"
#include "dataset/sniff/cell.h"

#include <gsf/gsf.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GsfInput, g_object_unref)

/* One file being read. */
typedef struct
{
  const char *name;
  const Settings *settings;
  const Pipeline *pipeline; /* the saved one that the file is meant for, or NULL */
  Progress *progress;
  GPtrArray *notes;
} Reading;

typedef struct
{
  size_t line; /* from 1 */
  size_t n_cells;
  const Cell *cells;
  size_t
      n_other_lines; /* above it, that are no rows even when empty: comments, hidden rows, the rest of a quoted cell */
} Row;

/* Returns whether to go on. The row lives until it returns. */
typedef gboolean (*RowHandler) (const Row *row, gpointer data);

typedef struct RowSource RowSource;

/* A source can be scanned again, so a file never has to be held as cells. */
struct RowSource
{
  /* Gives @handler each row, from the first. Being stopped by it is no failure. */
  gboolean (*scan) (RowSource *self, RowHandler handler, gpointer data, GError **error);
  Reading *reading;
  size_t expected_rows; /* or a few more; 0 when unknown */
  size_t n_comments;    /* the lines that the last scan passed over */
  char separator;       /* a space for runs of blanks; 0 when there is none */
  gboolean is_sheet;    /* its rows end at their last filled cell */
};

size_t row_count_filled (const Row *self);

/* The number of cells up to the last filled one. */
size_t row_extent (const Row *self);

gboolean row_is_empty (const Row *self);

/* @self must not be empty. */
const Cell *row_first_filled (const Row *self);

/* An empty cell past the row's end. */
const Cell *row_cell (const Row *self, size_t index);

/* Release it with g_free(). */
Row *row_copy (const Row *self);

/* Copies of up to @limit of the first rows that are not empty; fewer when they are very wide. */
GPtrArray *row_source_peek (RowSource *self, size_t limit, GError **error);

/* Whether @item is in the list that @setting holds. */
gboolean reading_lists (const Reading *self, const char *setting, const char *item);

/* Lets @note undo the skipping of @rows, which is a word of the "keep" setting. */
void reading_offer_to_keep (const Reading *self, Note *note, const char *rows);

/* Sets @error to "FILE, line N: …". */
gboolean reading_fail_at (const Reading *self, size_t line, GError **error, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

gboolean reading_fail_no_rows (const Reading *self, GError **error);
