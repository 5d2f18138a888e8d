/* States of the window that the gallery pictures and fitting.c measures. */
#pragma once

#include "harness.h"

typedef struct
{
  const char *name; /* NULL ends a list */
  const char *source;
  const char *algorithm;
  const char *actions; /* with spaces between; MODEL stands for the path of a scratch file */
} Tableau;

/* The pictures in docs/images, and the other dialogs and tools. */
extern const Tableau manual_tableaux[], tool_tableaux[];

/* A new window in that state. */
Run *tableau_open (const Tableau *self);
