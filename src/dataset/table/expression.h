/* A formula as a student types it, evaluated by muParser. */
#pragma once

#include <glib.h>

#define MAX_EXPRESSION_LENGTH 1000

typedef struct
{
  char *result;         /* the name before a leading "=", or NULL */
  GPtrArray *variables; /* their names: the short ones first, then by alphabet */
  double *values;       /* one for each, for the caller to set */
  gpointer parser;
} Expression;

/* A mistake gives a message that shows its place, and sets @place, which may be NULL, to that character, from 0. */
Expression *expression_new (const char *text, int *place, GError **error);
void expression_free (Expression *self);

double expression_evaluate (Expression *self);

/* Whether @text has logical operators, and besides them only names and brackets. */
gboolean expression_is_boolean (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Expression, expression_free)
