/* How the parts of a formula are spelled in one kind of document. */
#pragma once

#include <glib.h>

/* In a pattern (formula-writer.h), a user's text stands between these two, as quote_name() spells it. */
#define NAME_OPEN '\001'
#define NAME_CLOSE '\002'

typedef struct
{
  void (*heading) (GString *body, const char *text);
  void (*sentence) (GString *body, const char *text);
  void (*equation) (GString *body, const char *pattern);
  GString *(*document) (const char *title, const GString *body);
} Typesetter;

extern const Typesetter plain_typesetter, latex_typesetter;

/* A copy on one line, in which whatever is invisible is an escape as in JSON, and so are the characters of @also. */
char *escape_invisible (const char *text, const char *also);

/* The same in quotes, unless @text is one word that no formula could mistake for a symbol of its own. */
char *quote_name (const char *text);
