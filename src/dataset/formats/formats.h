/* The file formats. Each reader starts from the top of its input, and sets the Table's dialect.format. */
#pragma once

#include "dataset/formats/line-reader.h"

gboolean arff_recognise (LineReader *lines);
Table *arff_read (LineReader *lines, Reading *reading, GError **error);

gboolean snns_recognise (LineReader *lines);
Table *snns_read (LineReader *lines, Reading *reading, GError **error);

gboolean fann_recognise (LineReader *lines);
Table *fann_read (LineReader *lines, Reading *reading, GError **error);

Table *delimited_read (LineReader *lines, Reading *reading, GError **error);

/* xlsx or ods. */
Table *workbook_read (GsfInput *input, Reading *reading, GError **error);

/* Reads the file at @path in whichever format it has. @pipeline may be NULL. */
Table *table_read_path (const char *path, const Pipeline *pipeline, const Settings *settings, Progress *progress,
                        GError **error);
