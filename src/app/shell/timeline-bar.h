/* Where the run stands, in words and on a slider with the marks of its events. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_TIMELINE_BAR (timeline_bar_get_type ())
G_DECLARE_FINAL_TYPE (TimelineBar, timeline_bar, CHALKNET, TIMELINE_BAR, AdwBin)

void timeline_bar_bind (TimelineBar *self, Stage *stage);
