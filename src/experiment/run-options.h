/* The options that `chalknet-cli` and `chalknet` share, made from the ParameterLists. Arguments are taken as UTF-8
 * whatever the locale. */
#pragma once

#include "experiment/setup.h"

typedef enum
{
  OPTIONS_READING = 1 << 0,
  OPTIONS_ROLES = 1 << 1,     /* the columns' roles */
  OPTIONS_GENERATED = 1 << 2, /* the seed, and what shapes a built-in set */
  OPTIONS_TRAINING = 1 << 3,
  OPTIONS_ALL = OPTIONS_READING | OPTIONS_ROLES | OPTIONS_GENERATED | OPTIONS_TRAINING,
} RunOptions;

/* Adds the options and their help to @context. Parsing then fills @given, which must live as long. */
void run_options_add (GOptionContext *context, RunOptions options, Settings *given);

/* Call it after parsing. Refuses a value out of range, and an option of another algorithm than the one in @given,
 * with CHALKNET_ERROR_USAGE. */
gboolean run_options_check (const Settings *given, GError **error);

/* Refuses to save to a @path that an option reads. A model (@is_model) may replace the one that it was trained on from.
 */
gboolean run_options_check_output (const Settings *given, const char *path, gboolean is_model, GError **error);

/* A sentence for each option that was given and changes nothing in this run, such as --epochs for GMDH. */
GPtrArray *run_options_list_unused (const Setup *setup, const Settings *given);
