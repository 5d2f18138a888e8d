/* What is too large to learn from on a laptop. Input past a limit is refused before it is stored. */
#pragma once

#include <glib.h>

#define MAX_FILE_BYTES ((size_t) 512 << 20)
#define MAX_LINE_BYTES ((size_t) 16 << 20)
#define MAX_ROWS ((size_t) 5000000)
#define MAX_INPUTS ((size_t) 5000)
#define MAX_CLASSES ((size_t) 5000)
#define MAX_COLUMNS ((size_t) 16384)
#define MAX_CELLS ((size_t) 100000000)

/* Fails, naming the limit, when a table of this size is past one. @name is the file's. */
gboolean check_table_size (const char *name, size_t n_rows, size_t n_columns, GError **error);

/* The same for @n_lines, a few of which may be titles and notes. */
gboolean check_expected_size (const char *name, size_t n_lines, size_t n_columns, GError **error);

/* The same for the rows once they are a network's inputs and outputs. */
gboolean check_encoded_size (const char *name, size_t n_rows, size_t n_inputs, size_t n_outputs, GError **error);

/* Whether @size bytes could be had now. Asking first turns a lack of memory from a crash into a message. */
gboolean check_memory (const char *name, size_t size, GError **error);

gboolean fail_file_size (const char *name, GError **error);
gboolean fail_line_length (const char *name, GError **error);
gboolean fail_unpacked_size (const char *name, GError **error);
gboolean fail_memory (const char *name, GError **error);
