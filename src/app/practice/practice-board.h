/* A Practice's picture, with an entry in the place of the current question. Clicks and Enter go to the window's
 * practice actions.
 *
 * Signals:
 *   typed   the current question's draft has changed */
#pragma once

#include "render/scene/view.h"
#include "teach/exercise/practice.h"

#include <adwaita.h>

#define CHALKNET_TYPE_PRACTICE_BOARD (practice_board_get_type ())
G_DECLARE_FINAL_TYPE (PracticeBoard, practice_board, CHALKNET, PRACTICE_BOARD, AdwBin)

/* Call it again whenever either has changed. */
void practice_board_show (PracticeBoard *self, Practice *practice, const View *view);

/* Selects the entry's text for typing over. FALSE if there is no number to type. */
gboolean practice_board_take_focus (PracticeBoard *self);
