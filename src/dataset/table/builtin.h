/* The data sets that come with the program. Wherever a file's path is taken, "builtin:NAME" names one, and
 * "formula:TEXT" makes one. */
#pragma once

#include "dataset/table/table.h"

#define BUILTIN_PREFIX "builtin:"
#define FORMULA_PREFIX "formula:"

typedef enum
{
  BUILTIN_GATE,
  BUILTIN_GENERATED,
  BUILTIN_REAL,
  BUILTIN_PATTERNS,
} BuiltinGroup;

typedef struct Builtin Builtin;

struct Builtin
{
  const char *name;
  const char *label; /* marked with N_(), as is `summary` */
  const char *summary;
  BuiltinGroup group;
  ParameterList parameters; /* those of builtin_parameters that shape it */
  /* NULL for a formula, and for a set that is the resource datasets/NAME.csv. Its parameters are checked and filled in.
   */
  Table *(*generate) (const char *title, const Settings *settings);
};

/* coding, range, points, noise. */
extern const Parameter *const builtin_parameters[];

size_t builtin_count (void);
const Builtin *builtin_at (size_t index);

/* The set that @source names; NULL for a path or an unknown name. */
const Builtin *builtin_for_source (const char *source);

/* A setting that suits a set, or any set that has it if `set` is NULL. A list ends with an empty one. */
typedef struct
{
  const char *set, *name, *value;
} Suggestion;

/* Adds to @settings what suits this set, where nothing is chosen yet. @algorithms_own may be NULL. */
void builtin_suggest (const Builtin *self, const Suggestion *algorithms_own, Settings *settings);

/* FALSE for a set, even an unknown one, and for a formula. */
gboolean source_is_path (const char *source);

/* Reads a path, "builtin:NAME" or "formula:TEXT". */
Table *table_read_source (const char *source, const Settings *settings, Progress *progress, GError **error);
