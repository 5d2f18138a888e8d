/* The strips that come and go: a failure, the progress of slow work, and why the run stopped. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_NOTICE_BAR (notice_bar_get_type ())
G_DECLARE_FINAL_TYPE (NoticeBar, notice_bar, CHALKNET, NOTICE_BAR, AdwBin)

void notice_bar_bind (NoticeBar *self, Stage *stage);

/* While something covers the stage, why its run stopped is not told. */
void notice_bar_set_covered (NoticeBar *self, gboolean is_covered);

/* NULL closes it. */
void notice_bar_warn (NoticeBar *self, const char *message);
