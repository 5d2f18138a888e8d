/* The fields of the model file that other files have too. */
#pragma once

#include "model/json.h"
#include "model/model.h"

/* Those of @task; null for scores without rows. */
void json_add_scores (cJSON *parent, const char *key, const Scores *scores, Task task);
Scores json_get_scores (JsonReader *reader, const cJSON *parent, const char *key);

/* These read the fields "algorithm" and "stop". */
const Algorithm *json_get_algorithm (JsonReader *reader, const cJSON *json);
StopReason json_get_stop (JsonReader *reader, const cJSON *json);
