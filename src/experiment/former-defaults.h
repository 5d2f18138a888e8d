/* What the defaults were when older demonstrations and lessons were written, so that these keep their results. */
#pragma once

#include "core/settings.h"

/* The version of both formats. It rises when a released default changes. */
#define DEFAULTS_VERSION 2

/* Marks @given as the choices of a file of @version. The mark travels with them as one more setting. */
void former_defaults_choose (Settings *given, size_t version);

/* If @settings bear such a mark, these fill in what that version used: first where a built-in set has changed its
 * suggestion, and after the suggestions everywhere else. */
void former_defaults_suggest_for_source (Settings *settings, const char *source);
void former_defaults_suggest (Settings *settings);
