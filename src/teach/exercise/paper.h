/* An A4 document that is written from the top down, and turns its own pages. All text is plain. */
#pragma once

#include <pango/pangocairo.h>

#define PAPER_TEXT_WIDTH 511.0

typedef struct Paper Paper;

typedef enum
{
  TYPE_TITLE,
  TYPE_HEADING,
  TYPE_BODY,
  TYPE_SMALL,
} TypeStyle;

/* Rows of n_columns texts, the headings first. */
typedef struct
{
  GPtrArray *cells;
  size_t n_columns;
  size_t n_repeated; /* a table that is too wide is cut into parts, which all begin with so many of its columns */
  gboolean is_roomy; /* to be written in by hand: it fills the line, and its cells are tall */
  const gboolean *is_blank; /* for each column: its cells are measured but left empty. May be NULL, as may the next */
  const guint *groups;      /* for each column: neighbours with the same number stay in one part if they can */
} PaperTable;

Paper *paper_new (const char *title);
void paper_free (Paper *self);

void paper_turn_page (Paper *self);

/* Narrows what follows to a column of the page, starting at @top. The next column ends it. */
void paper_set_column (Paper *self, double left, double width, double top);
double paper_get_y (const Paper *self);

void paper_add_text (Paper *self, TypeStyle style, const char *text);
void paper_add_table (Paper *self, const PaperTable *table);

/* A context whose origin is the corner of a framed space as wide as the column. Destroy it before writing on. */
cairo_t *paper_add_figure (Paper *self, double height);

/* The PDF. Nothing can be added afterwards. */
GBytes *paper_finish (Paper *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Paper, paper_free)
