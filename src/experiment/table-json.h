/* A Table inside a JSON file. It is stored typed, so that no later change to the readers can alter it. */
#pragma once

#include "dataset/table/table.h"
#include "model/json.h"

cJSON *table_to_json (const Table *table);

/* NULL if @reader has failed. */
Table *table_from_json (JsonReader *reader, const cJSON *json);
