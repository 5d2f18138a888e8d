#pragma once

#include "teach/homework/assignment.h"

/* The answers to @student's variant, as lines for a person or as JSON. */
GString *key_print (const Assignment *assignment, const char *student, gboolean as_json, GError **error);
