/* What a student typed, and nothing else: marks are always worked out anew. docs/homework.md gives the format. */
#pragma once

#include "core/settings.h"

#define HAND_IN_SUFFIX ".answers"
#define MAX_ANSWER_LENGTH 100 /* characters */

typedef struct
{
  char *assignment; /* its id */
  char *student;
  Settings *answers; /* by the questions' ids */
  gint64 saved;      /* seconds since 1970, by the student's clock; 0 if the file does not say */
} HandIn;

HandIn *hand_in_new (const char *assignment, const char *student);
HandIn *hand_in_parse (GBytes *bytes, const char *name, GError **error);
HandIn *hand_in_load (const char *path, GError **error);

/* With the present time. */
gboolean hand_in_save (const HandIn *self, const char *path, GError **error);
void hand_in_free (HandIn *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HandIn, hand_in_free)
