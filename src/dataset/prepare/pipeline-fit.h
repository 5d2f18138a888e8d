#pragma once

#include "dataset/prepare/matching-private.h"
#include "dataset/prepare/roles.h"
#include "dataset/prepare/split.h"

/* Builds a Pipeline for @roles from the training rows of @split, and returns it matched to their Table. */
Matching *pipeline_fit (const Roles *roles, const Split *split, const Settings *settings, Progress *progress,
                        GError **error);
