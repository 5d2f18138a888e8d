/* The XML files inside a workbook, read as a stream. Names come without their namespace's prefix. */
#pragma once

#include "dataset/formats/archive.h"

typedef struct
{
  const char **names, **values;
} XmlAttributes;

/* Either may be NULL. Each returns whether to go on. */
typedef struct
{
  gboolean (*start) (gpointer data, const char *element, const XmlAttributes *attributes);
  gboolean (*end) (gpointer data, const char *element);
  GString *text; /* if not NULL, it gains the text of the elements that `holds_text` names */
  const char *const *holds_text, *const *skipped; /* skipped elements are passed over with all that is in them */
  gboolean is_optional;                           /* an absent or empty member is no failure */
} XmlHandler;

/* NULL when absent. */
const char *xml_attribute (const XmlAttributes *self, const char *name);

/* @otherwise when absent or no whole number. */
size_t xml_count (const XmlAttributes *self, const char *name, size_t otherwise);

/* Whether it is "1" or "true". */
gboolean xml_is_true (const char *text);

/* Fails when the member is absent or damaged. Being stopped by @handler is no failure, but leaves the checksum
 * untested. */
gboolean xml_part_read (const Archive *archive, const char *path, const XmlHandler *handler, gpointer data,
                        Reading *reading, GError **error);

gboolean fail_damaged_workbook (const Reading *reading, GError **error);
