/* The lines of a text file, as UTF-8, a buffer at a time. Every kind of line end counts. */
#pragma once

#include "dataset/formats/row-source.h"

typedef struct LineReader LineReader;

typedef struct
{
  const char *text; /* ends with a zero byte in place of its line end; lives until the next line is read */
  size_t length;
  size_t number; /* from 1 */
} Line;

/* Decodes @input by the "encoding" setting and checks all of it. */
LineReader *line_reader_new (GsfInput *input, Reading *reading, GError **error);
void line_reader_free (LineReader *self);

/* Those that are not empty. */
size_t line_reader_count (const LineReader *self);

void line_reader_rewind (LineReader *self);

/* FALSE at the end, and on failure or cancellation. */
gboolean line_reader_next (LineReader *self, Line *line);

/* Fails if line_reader_next() did. */
gboolean line_reader_check (const LineReader *self, GError **error);

/* The next line that is not blank and does not begin with @comment, without its leading blanks. */
gboolean line_reader_next_filled (LineReader *self, char comment, Line *line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LineReader, line_reader_free)
