/* What is looked at: by a page of a lesson, by a saved demonstration, by a picture. In a file it is the attributes of
 * "show", which docs/teaching.md lists. view_set_focus() applies it. */
#pragma once

#include "experiment/snapshot.h"

/* Plain data. The strings are static or interned, and NULL where there is no wish. */
typedef struct
{
  const char *part;  /* of the window, to frame: "network", "formula"… */
  const char *large; /* the panel that fills the stage, or "none"; without a wish it is the framed one */
  Selection selection;
  Grain grain;              /* the step size; 0 to leave it */
  const char *plot, *curve; /* the Plots of the upper and the lower panel */
  int across, up;           /* the Pipeline's columns on the axes, from 1; 0 to choose */
  gboolean log_error;
  const char *table; /* the open table: "trace" or "compare" */
} Focus;

/* @attributes may be NULL. Fails with CHALKNET_ERROR_DATA, saying what is wrong with them. */
gboolean focus_parse (Focus *self, const Settings *attributes, GError **error);

/* Adds to @attributes all that differs from an empty Focus. */
void focus_print (const Focus *self, Settings *attributes);
