/* A small table while it is being made by hand: cells of text, which become a Table through the ordinary reader.
 * A Draft is shared (shared.h). Change only a fresh one or a fresh copy; copies share the rows that stay the same, so
 * a history of them is cheap. */
#pragma once

#include "dataset/prepare/pipeline.h"

#define MAX_DRAFT_ROWS ((size_t) 10000)
#define MAX_DRAFT_CELLS ((size_t) 120000)

/* The row that holds the columns' names. Data rows count from 1. */
#define DRAFT_HEADER 0

typedef struct
{
  char *name;
  GPtrArray *rows;      /* private */
  GArray *declared;     /* a Declared for each column */
  size_t grid_width;    /* as in the Table */
  gboolean mixes_words; /* its Table had labels such as 1, 2 and “more”, so a word among numbers is no slip */
} Draft;

/* No data rows. @names ends with NULL; its last is the target and the others are inputs. */
Draft *draft_new (const char *name, const char *const *names);

/* The columns keep the roles that @pipeline and @settings give them. Fails past the limits above. */
Draft *draft_from_table (const Table *table, const Pipeline *pipeline, const Settings *settings, GError **error);

Draft *draft_copy (const Draft *self);
gboolean draft_equal (const Draft *self, const Draft *other);

/* Without the header. */
size_t draft_n_rows (const Draft *self);
size_t draft_n_columns (const Draft *self);
Declared draft_declared (const Draft *self, size_t column);

/* Numbers have a decimal point. */
const char *draft_cell (const Draft *self, size_t row, size_t column);

/* Fails, naming the limits, if a draft of this size would be past them. */
gboolean draft_check_size (size_t n_rows, size_t n_columns, GError **error);

/* A number may be typed with either decimal mark. Rows are added up to @row. A column cannot lose its name. */
void draft_set_cell (Draft *self, size_t row, size_t column, const char *typed);

void draft_remove_row (Draft *self, size_t row);

/* These add an empty column and return its index: an input before the last column or the closing targets, and a target
 * at the end. */
size_t draft_add_input (Draft *self);
size_t draft_add_target (Draft *self);

/* The last two columns stay. */
void draft_remove_column (Draft *self, size_t column);

/* Reads cells as a spreadsheet copies them, and writes them from this cell on. The draft grows to hold them. */
gboolean draft_paste (Draft *self, size_t row, size_t column, const char *text, GError **error);

GString *draft_to_csv (const Draft *self);

/* Labels stay exactly as they were typed. A word among numbers is its column's `problem`. */
Table *draft_to_table (const Draft *self, Progress *progress, GError **error);

/* Undo and redo. */
typedef struct DraftHistory DraftHistory;

DraftHistory *draft_history_new (void);
void draft_history_free (DraftHistory *self);

/* NULL until the first push. */
Draft *draft_history_present (const DraftHistory *self);

/* Makes @draft the present one, and forgets what could be redone. With @amends it replaces the present one, so that a
 * whole stroke is one step. FALSE, and nothing happens, if the two are equal. */
gboolean draft_history_push (DraftHistory *self, Draft *draft, gboolean amends);

/* @steps is −1 to undo and 1 to redo. */
gboolean draft_history_can_move (const DraftHistory *self, int steps);
void draft_history_move (DraftHistory *self, int steps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Draft, shared_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DraftHistory, draft_history_free)
