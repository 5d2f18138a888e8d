/* One thing done to a run: a step, a jump or an edit. The window, lessons, pictures and demonstrations all speak in
 * these. In a file a move is a name with attributes, which count from 1; docs/teaching.md lists them. */
#pragma once

#include "experiment/experiment.h"

typedef enum
{
  MOVE_STEP,
  MOVE_BACK,
  MOVE_SEEK,
  MOVE_RUN,
  MOVE_TO_PHASE,
  MOVE_EDIT,
  MOVE_UNDO,
  MOVE_REDO,
} MoveKind;

/* Write one in place, as in `&(Move){ MOVE_STEP, .grain = GRAIN_EPOCH }`. It then borrows its phase and edits. */
typedef struct
{
  MoveKind kind;
  Grain grain;       /* STEP and BACK: the size of a step */
  guint64 count;     /* and how many; 0 is one too */
  Position position; /* SEEK */
  size_t turn;       /* and the Turn there; 0 for the whole phase */
  Until until;       /* RUN */
  const char *phase; /* TO_PHASE: goes through the next phase of this name */
  const Edit *edits; /* EDIT: they are of one kind, and are made and undone together */
  size_t n_edits;
} Move;

/* A copy owns its phase and edits, as does a parsed move. */
Move *move_copy (const Move *self);
void move_free (Move *self);

/* Whether @name is that of a move: "step", "back", "go", "edit", "undo" or "redo". */
gboolean move_is_named (const char *name);

/* @name is that of a move. Fails with CHALKNET_ERROR_DATA, saying what is wrong with @attributes. */
Move *move_parse (const char *name, const Settings *attributes, GError **error);

/* Fills @attributes and returns the name. Parsing them gives the same move, bit for bit. */
const char *move_print (const Move *self, Settings *attributes);

/* Fails, with CHALKNET_ERROR_USAGE or _DATA, for an edit that is refused and for a phase that never comes. Being cut
 * short by @interrupt, which may be NULL, is no failure. */
gboolean move_apply (const Move *self, Experiment *experiment, const Progress *interrupt, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Move, move_free)
