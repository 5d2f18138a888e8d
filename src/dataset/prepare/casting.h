/* The state that the rules on roles share while they decide: target-rules.c, input-rules.c and roles.c. */
#pragma once

#include "dataset/prepare/column-words.h"
#include "dataset/prepare/roles.h"

#define ROWS_FOR_A_CLASS 3

/* Why a column is no good as an input. The first that holds counts. */
typedef enum
{
  FLAW_NONE,
  FLAW_CHOSEN,
  FLAW_DECLARED,
  FLAW_ROW_NAMES,
  FLAW_MOSTLY_MISSING,
  FLAW_DATES,
  FLAW_CONSTANT,
  FLAW_ROW_NUMBERS,
  FLAW_IDENTIFIERS,
  FLAW_COUNTER,
  FLAW_MANY_LABELS,
  FLAW_NEVER_REPEATS,
  FLAW_NOT_A_LAG,
  FLAW_TIME,
} Flaw;

typedef struct
{
  Roles *roles;
  const Table *table;
  const Settings *settings;
  gboolean weighs_evidence; /* else only the rules that `--roles position` keeps apply */

  /* One of each for each column. */
  Declared *choices; /* the user's */
  Flaw *flaws;
  ColumnWords *words;

  size_t n_usable; /* columns that have no flaw, or only count the rows; once chosen, the targets are not among them */
} Casting;

static inline const ColumnSummary *
summary_of (const Casting *self, size_t column)
{
  return &self->roles->columns[column].summary;
}

static inline size_t
count_present (const Casting *self, size_t column)
{
  return self->table->n_rows - summary_of (self, column)->n_missing;
}

static inline gboolean
is_usable (const Casting *self, size_t column)
{
  return self->flaws[column] == FLAW_NONE || self->flaws[column] == FLAW_COUNTER;
}

/* input-rules.c */

Flaw casting_find_flaw (const Casting *self, size_t column);

/* Whether every column but @target that could be an input holds 0/1 or ±1. */
gboolean casting_is_pattern_table (const Casting *self, size_t target);

/* Once the targets are known: ignores the columns whose flaw has no excuse, and notes them. */
void casting_ignore_flawed (Casting *self);

/* target-rules.c */

void casting_choose_targets (Casting *self);
gboolean casting_has_rows_for_classes (const Casting *self, size_t column);

/* role-notes.c */

/* Offers the settings that give @column this @role. */
void casting_offer_role (const Casting *self, Note *note, size_t column, Role role);

/* Notes the inputs that give the target away, those that have gaps, and those that cannot be scaled. */
void casting_note_inputs (const Casting *self);
