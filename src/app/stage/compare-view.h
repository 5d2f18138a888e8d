/* The results of the pinned runs beside those of the present one. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_COMPARE_VIEW (compare_view_get_type ())
G_DECLARE_FINAL_TYPE (CompareView, compare_view, CHALKNET, COMPARE_VIEW, AdwBin)

/* Also adds the actions "pin" and "unpin" to @stage. */
void compare_view_bind (CompareView *self, Stage *stage);
