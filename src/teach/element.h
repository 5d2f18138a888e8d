/* An XML file as a tree, in which every element knows its line. */
#pragma once

#include "core/settings.h"

typedef struct
{
  char *name;
  Settings *attributes;
  char *text;          /* with each run of white space as one space, and none at the ends */
  GPtrArray *children; /* Element */
  int line;
} Element;

/* The root of @bytes, which are UTF-8. @file_name starts the messages. */
Element *element_parse (GBytes *bytes, const char *file_name, GError **error);
void element_free (Element *self);

/* Sets CHALKNET_ERROR_DATA as "FILE, line N: …", and returns FALSE. */
gboolean fail_on_line (GError **error, const char *file_name, int line, const char *format, ...) G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Element, element_free)
