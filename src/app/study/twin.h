/* A second run beside that of the first stage, which steps whenever the first does. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_TWIN (twin_get_type ())
G_DECLARE_FINAL_TYPE (Twin, twin, CHALKNET, TWIN, GObject)

/* Adds a run, and so a stage, to the window of @first. */
Twin *twin_new (Stage *first);

/* NULL hides its stage. */
void twin_show (Twin *self, Setup *setup);
