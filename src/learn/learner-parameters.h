/* Settings that several learners share. A learner's prepare() fills in those without a fallback. */
#pragma once

#include "core/parameter.h"

extern const Parameter stop_parameter;      /* auto or never */
extern const Parameter stop_rule_parameter; /* thorough or quick */
extern const Parameter epochs_parameter;    /* from 0 */
extern const Parameter order_parameter;     /* listed or shuffled */
extern const Parameter rate_parameter;
