/* The window's actions for making data. docs/own-data.md lists them. */
#pragma once

#include "app/data/data-editor.h"

typedef struct DataActions DataActions;

/* Adds them to the window of @stage. Call it after window_keys_install(), so that its Undo key is asked first. */
DataActions *data_actions_new (Stage *stage);
void data_actions_free (DataActions *self);

DataEditor *data_actions_get_editor (DataActions *self);

/* Brings back the LooseDrafts of an earlier window, and with @opens the panel. */
void data_actions_resume (DataActions *self, const GPtrArray *drafts, gboolean opens);
