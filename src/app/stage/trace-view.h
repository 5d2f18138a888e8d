/* The trace table of the latest samples, following the timeline. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_TRACE_VIEW (trace_view_get_type ())
G_DECLARE_FINAL_TYPE (TraceView, trace_view, CHALKNET, TRACE_VIEW, AdwBin)

void trace_view_bind (TraceView *self, Stage *stage);
