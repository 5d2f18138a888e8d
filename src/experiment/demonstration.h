/* A whole demonstration in one file: the data, settings, edits, position and that step's network. */
#pragma once

#include "experiment/experiment.h"

#define DEMONSTRATION_SUFFIX ".chalknet"

gboolean demonstration_save (const Snapshot *snapshot, const char *path, Progress *progress, GError **error);

/* Replays to the saved step. If that does not reach the saved network, as on another machine or version, the saved
 * network starts a new timeline, and @replayed is FALSE. */
Experiment *demonstration_open (const char *path, gboolean *replayed, Progress *progress, GError **error);
