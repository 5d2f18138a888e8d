/* Where the table lies among a source's rows, and what its columns are called. */
#pragma once

#include "dataset/formats/row-source.h"

typedef enum
{
  EXPECT_ANYTHING,
  EXPECT_NUMBERS,
  EXPECT_LABELS, /* every spelling is its own label, NA too */
} Expectation;

typedef struct
{
  char *name; /* empty for none */
  Declared declared;
  Expectation expectation;
  char **missing; /* marks.h */
} Heading;

typedef struct
{
  GArray *headings;
  size_t first_line;   /* of the data */
  size_t first_column; /* those before it are empty */
  gboolean has_header;
  const char *const *missing; /* the format's own marks of a missing value, which end with NULL; or NULL */
  const char *format; /* if it declares its columns; the mark is then a point, and every row is data. Else NULL */
} Layout;

Layout *layout_new_declared (const char *format, gboolean has_header);
void layout_free (Layout *self);

/* Takes @name. */
void layout_add (Layout *self, char *name, Declared declared, Expectation expectation);

static inline Heading *
layout_heading (const Layout *self, size_t index)
{
  return &g_array_index (self->headings, Heading, index);
}

/* Looks at the first rows, and notes what it decides. */
Layout *layout_find (RowSource *source, GError **error);

/* The commonest count of at least @fewest cells among @rows, the larger of two as common; 0 when there is none. */
size_t commonest_width (const GPtrArray *rows, size_t fewest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Layout, layout_free)
