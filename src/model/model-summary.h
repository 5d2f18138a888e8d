/* How a run ended, as `train --json` and a study's runs report it. */
#pragma once

#include "model/json.h"
#include "model/model.h"

cJSON *model_summarise (const Model *self);

char *model_join_targets (const Model *self, const char *separator);
