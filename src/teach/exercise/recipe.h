/* What an exercise on each algorithm is made of. */
#pragma once

#include "core/random.h"
#include "explain/trace.h"

#define MAX_EXERCISE_ROWS 12
#define MAX_EXERCISE_INPUTS 9

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* An exercise's data. */
typedef struct
{
  size_t n_rows, n_inputs;
  double inputs[MAX_EXERCISE_ROWS][MAX_EXERCISE_INPUTS];
  double targets[MAX_EXERCISE_ROWS];      /* once it is worked out, a class is what the network is trained to */
  const char *labels[MAX_EXERCISE_ROWS];  /* in place of the targets, where not NULL */
  const char *names[MAX_EXERCISE_INPUTS]; /* may be NULL, as may the next */
  const char *target_name;
  gboolean is_regression;
  gboolean is_rescaled; /* taken from a data set, but in other units */
} Rows;

typedef struct Problem Problem;

struct Recipe
{
  const char *task, *rule;     /* marked with N_(); the rule is that of `settings` */
  const char *const *settings; /* "name", "value", …, NULL */
  void (*invent) (Rows *rows, Random *random);
  void (*pose) (Problem *problem, const Snapshot *end); /* describes its questions: see posing.h */
  const char *const *free_options;    /* besides the rate and the like, those that leave the rule true; may be NULL */
  const char *const *network_options; /* those that say what the network is; may be NULL */
  gboolean takes_any_option;          /* other options are not refused, and the window's formulas replace the rule */
  size_t max_rows, max_inputs, max_classes; /* taken from a data set */
  gboolean needs_most;                      /* and a data set with fewer rows or inputs will not do */
  gboolean has_cells;                       /* the inputs are on (1) or off */
  double cell_off;
  size_t n_trace_rows;                        /* at most */
  double weight_step;                         /* first weights are multiples of it; 0 if there are none */
  int weight_steps;                           /* up to so many either side of 0 */
  gboolean limits_rate;                       /* learns by the delta rule, so long inputs need a smaller rate */
  const char *pictured_phase;                 /* the sheet shows the network after this phase; NULL for the start */
  gboolean (*is_clear) (const Snapshot *end); /* whether the run ends in a plain answer; may be NULL */
  void (*describe_givens) (GString *text, const Snapshot *end); /* appends what else a student needs; may be NULL */
  char *(*describe_answer) (const Snapshot *end);               /* the key's last line; may be NULL */
  void (*add_columns) (Trace *trace, const Snapshot *end);      /* for results on the way; may be NULL */
  gboolean (*is_close_call) (const Observation *step);          /* whether it could hang on a rounding; may be NULL */
  const Recipe *other_rule;                                     /* the algorithm's next recipe; may be NULL */
};

/* Two figures this near might be told apart differently by a student who rounds. */
#define TOO_CLOSE 1e-3

/* For recipes: the gate whose outputs are the bits of @truth, with its rows in any order. */
void invent_gate (Rows *rows, Random *random, guint truth, double low);

/* For recipes: whether one of the first layer's thresholds, or the choice of its least sure unit, is a close call. */
gboolean has_close_net (const Observation *step);

/* Of an algorithm's recipes, the one for the "rule" in @options, else the first. */
const Recipe *recipe_find (const Algorithm *algorithm, const Settings *options);

/* Whether the recipe itself gives this option this value. */
gboolean recipe_sets (const Recipe *self, const char *name, const char *value);
