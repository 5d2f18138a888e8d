/* The model file's field "pipeline". */
#pragma once

#include "dataset/prepare/pipeline.h"
#include "model/json.h"

void pipeline_write (const Pipeline *pipeline, cJSON *model);

/* NULL exactly when @reader has failed. */
Pipeline *pipeline_read (JsonReader *reader, const cJSON *model);

/* A column's marks of a missing value (marks.h), as the optional "missing" of @json. */
void marks_write (char **marks, cJSON *json);
char **marks_read (JsonReader *reader, const cJSON *json);
