/* The model file's field "pipeline". */
#pragma once

#include "dataset/prepare/pipeline.h"
#include "model/json.h"

void pipeline_write (const Pipeline *pipeline, cJSON *model);

/* NULL exactly when @reader has failed. */
Pipeline *pipeline_read (JsonReader *reader, const cJSON *model);
