/* Settings that several learners share. None has a fallback but `stop`: a learner's prepare() fills them in. */
#pragma once

#include "core/parameter.h"

extern const Parameter stop_parameter;   /* auto or never */
extern const Parameter epochs_parameter; /* from 0 */
extern const Parameter order_parameter;  /* listed or shuffled */
extern const Parameter rate_parameter;
