/* The data that is being made by hand. Each change that can be learnt from becomes the run's data. The history lasts
 * as long as the window, so other data is only one more step to undo. Its signal "changed" has no arguments. */
#pragma once

#include "app/stage/stage.h"
#include "dataset/table/table-edit-shapes.h"

#define CHALKNET_TYPE_DATA_EDITOR (data_editor_get_type ())
G_DECLARE_FINAL_TYPE (DataEditor, data_editor, CHALKNET, DATA_EDITOR, GObject)

DataEditor *data_editor_new (Stage *stage);
Stage *data_editor_get_stage (DataEditor *self);
Run *data_editor_get_run (DataEditor *self);

/* While it is open, the editor takes over whatever data the run gets. */
void data_editor_set_open (DataEditor *self, gboolean is_open);
gboolean data_editor_is_open (DataEditor *self);

/* Whether each change is trained to the end. */
void data_editor_set_trains (DataEditor *self, gboolean trains);

/* NULL if the run's data cannot be edited. Borrowed until the next "changed". */
Draft *data_editor_get_draft (DataEditor *self);

/* Why the draft is not the run's data, or why there is none; else NULL. */
const char *data_editor_get_problem (DataEditor *self);

/* Begins other data. @wishes are settings for its run, over those that carry over. */
void data_editor_start (DataEditor *self, Draft *draft, const Settings *wishes);

/* One step to undo. With @continues it joins the step before, if that was of the same stroke. */
void data_editor_change (DataEditor *self, Draft *draft, gboolean continues);

/* @steps is −1 to undo and 1 to redo. */
gboolean data_editor_can_move (DataEditor *self, int steps);
void data_editor_move (DataEditor *self, int steps);

/* What its data is called: "XOR (edited)" once it differs from what was opened. */
char *data_editor_name_draft (DataEditor *self, const Draft *draft);

/* A draft, present or replaced, that is neither in the run nor in a file; else NULL. The run guards the run's own data.
 */
Draft *data_editor_get_stranded (DataEditor *self);

/* Notes that @draft is in a file, or is not wanted. */
void data_editor_mark_saved (DataEditor *self, Draft *draft);

/* A draft that is neither in the run nor in a file, with the settings for its run. Shared (shared.h). */
typedef struct
{
  Draft *draft;
  Settings *wishes;
  gboolean is_present; /* else other data has replaced it */
} LooseDraft;

LooseDraft *loose_draft_new (Draft *draft, const Settings *wishes, gboolean is_present);

/* Appends them to @loose, oldest first. */
void data_editor_list_loose (DataEditor *self, GPtrArray *loose);

/* Puts one into the history. Give the replaced ones before the editor opens, and the present one afterwards. */
void data_editor_take_loose (DataEditor *self, const LooseDraft *loose);
