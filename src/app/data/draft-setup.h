/* How a draft of the data's editor becomes a run: which settings it gets, and the Setup that they make. */
#pragma once

#include "app/run/run.h"
#include "dataset/table/table-edit-shapes.h"

/* It owns its members. */
typedef struct
{
  Draft *draft;
  char *name; /* for the data */
  Settings *given;
  gboolean is_other_data; /* than the run has */
  Setup *setup;
  char *warning; /* may be NULL */
} DraftSetup;

/* Fills in `setup` and `warning`, on any thread. */
gboolean draft_setup_make (DraftSetup *self, Progress *progress, GError **error);
void draft_setup_clear (DraftSetup *self);

/* How the run is set up, without what a draft holds itself: the reading, and the columns' roles. */
Settings *draft_settings_to_keep (const Setup *setup);

/* For a draft that changes the data of @edited, or with NULL for one that begins other data. */
Settings *draft_settings (Run *run, const Setup *edited, const Settings *wishes);

gboolean setups_have_same_roles (const Setup *one, const Setup *other);
