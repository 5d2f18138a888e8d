/* Tests that are a file and what it must be read as. */
#pragma once

#include "dataset/prepare/dataset.h"

#include <math.h>

typedef struct
{
  const char *name;
  const char *file;
  const char *table;   /* as CSV, with ":text" or ":date" after the names of such columns; NULL when it is refused */
  const char *message; /* part of the refusal, of a bad cell's message or of a note; NULL when nothing may be said */
  const char *options; /* "name=value", with spaces between */
} Example;

/* Makes a file's bytes from an Example's text. */
typedef GBytes *(*Packer) (const char *text, size_t length);

/* Adds a test under @path for each of @examples, which end with an empty one. @pack may be NULL. */
void examples_add (const char *path, const Example *examples, Packer pack);

Settings *parse_options (const char *options);

/* These assert success. */
Table *table_of (const char *text, const char *options);
Dataset *dataset_of (const char *text, const char *options);

/* @before, then @repeated @count times. In it, each @ becomes the count from 1. */
char *repeat_text (const char *before, const char *repeated, size_t count);

void assert_contains (const char *text, const char *part);

/* As an Example's `message`. */
void assert_notes (const GPtrArray *notes, const char *part);
