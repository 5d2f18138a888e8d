/* The parts of a run as JSON, for demonstrations. A reader returns something to free even when it has failed. */
#pragma once

#include "experiment/move.h"
#include "experiment/pinned-run.h"
#include "model/json.h"

/* Doubles count exactly up to here. */
#define MAX_WHOLE_NUMBER ((size_t) 1 << 53)

/* Base64 of little-endian doubles: exact, and a third of the size of a list. */
void json_add_packed (cJSON *parent, const char *key, const double *numbers, size_t count);
GArray *json_get_packed (JsonReader *reader, const cJSON *item, const char *key);

/* An object of texts. The path of the first weights means nothing elsewhere, and is left out. */
cJSON *json_add_settings (cJSON *parent, const char *key, const Settings *settings);
Settings *json_get_settings (JsonReader *reader, const cJSON *item, const char *key);

/* The points of @curve up to @last. */
void json_add_curve (cJSON *parent, const char *key, const GArray *curve, Position last);
GArray *json_get_curve (JsonReader *reader, const cJSON *item, const char *key);

void json_add_waypoints (cJSON *parent, const char *key, const GPtrArray *waypoints);
GPtrArray *json_get_waypoints (JsonReader *reader, const cJSON *item, const char *key);

/* @runs, a list of PinnedRun, may be NULL. */
void json_add_pinned_runs (cJSON *parent, const char *key, const GPtrArray *runs);
GPtrArray *json_get_pinned_runs (JsonReader *reader, const cJSON *item, const char *key);

/* The moves that make @edits, a list of TimedEdit, and then the seek @last. */
void json_add_moves (cJSON *parent, const char *key, const GArray *edits, const Move *last);
GArray *json_get_moves (JsonReader *reader, const cJSON *item, const char *key, Move *last);
