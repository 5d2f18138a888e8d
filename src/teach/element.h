/* An XML file as a tree, in which every element knows its line. */
#pragma once

#include "core/settings.h"

typedef struct
{
  char *name;
  Settings *attributes;
  char *text;          /* each run of white space is one space, and none is at the ends; but see element_parse() */
  GPtrArray *children; /* Element */
  int line;
} Element;

/* The root of @bytes, which are UTF-8. @file_name starts the messages. The elements that @verbatim names, which ends
 * with NULL, keep the white space within their text. */
Element *element_parse (GBytes *bytes, const char *file_name, const char *const *verbatim, GError **error);
void element_free (Element *self);

/* Its first child of this name; else NULL. */
const Element *element_find (const Element *self, const char *name);

/* Sets CHALKNET_ERROR_DATA as "FILE, line N: …", and returns FALSE. */
gboolean fail_on_line (GError **error, const char *file_name, int line, const char *format, ...) G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Element, element_free)
