/* What is given in one variant of an assignment, as JSON: its rows, its first weights, and its own settings. */
#pragma once

#include "model/json.h"
#include "teach/exercise/problem.h"

/* The choices of the algorithm that @exercise was set up with. */
Settings *variant_list_settings (const Exercise *exercise);

/* It leaves out the settings that are as in @common. */
cJSON *variant_to_json (const Exercise *exercise, const Settings *common);

/* Reads the variant @item of the assignment that is @reader's root. NULL if that fails. */
Problem *variant_read (JsonReader *reader, const cJSON *item, const Algorithm *algorithm);
