/* One command of chalknet-cli. Add it to `commands` in command-list.c. */
#pragma once

#include "experiment/experiment.h"
#include "experiment/run-options.h"

typedef struct Command Command;

typedef struct
{
  const Command *command;
  char **words;    /* the command's name and all that follows it */
  char **operands; /* after parsing: what is not an option; ends with NULL */
  Settings *given; /* after parsing: the command's RunOptions */
  char *output;    /* after parsing: the path of -o, or NULL */
} Invocation;

struct Command
{
  const char *name;
  const char *usage;   /* "DATA --algorithm NAME [-o MODEL]" */
  const char *summary; /* marked with N_(), as is `output_help` */
  size_t min_operands, max_operands;
  RunOptions options;
  const char *output_help; /* what -o does; NULL if there is no -o */

  /* Begins with invocation_parse(). The error's code decides the exit status. */
  gboolean (*run) (Invocation *invocation, GError **error);
  gboolean saves_model; /* so -o may name the file of --weights */
};

/* Ends with NULL; in the order of the help. */
extern const Command *const commands[];

/* @entries, which may be NULL, are the command's own options, with descriptions marked with N_(). Take text as
 * G_OPTION_ARG_FILENAME, so that it does not depend on the locale. Checks the path of -o. */
gboolean invocation_parse (Invocation *self, const GOptionEntry *entries, GError **error);
void invocation_clear (Invocation *self);

/* Refuses a @path that cannot be written or that would replace an input. Call it for every output before the work, so
 * that a long run is not lost to a mistyped path. */
gboolean invocation_check_output (const Invocation *self, const char *path, GError **error);

/* Writes @text to the file of -o, or without one to standard output. */
gboolean invocation_write (const Invocation *self, const GString *text, GError **error);

/* Loads @source with the given options, and prints the notes on it. */
Setup *invocation_load (const Invocation *self, const char *source, GError **error);

/* Trains to the end, with a progress bar. */
void train_to_end (Experiment *experiment);

/* Fails with CHALKNET_ERROR_DIVERGED, saying what happened and what to try. */
gboolean refuse_divergence (const Snapshot *snapshot, GError **error);

/* All three for the first operand: the end of its run, unless that diverged. */
Snapshot *invocation_train (const Invocation *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Invocation, invocation_clear)
