/* The file formats. Each reader starts from the top of its input, and sets the Table's dialect.format. */
#pragma once

#include "line-reader.h"

Table *delimited_read (LineReader *lines, Reading *reading, GError **error);

/* Reads the file at @path in whichever format it has. @pipeline may be NULL. */
Table *table_read_path (const char *path, const Pipeline *pipeline, const Settings *settings, Progress *progress,
                        GError **error);
