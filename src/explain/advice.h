/* What to try after a run has finished: the first rule of the learner's table that the run's facts bear out. */
#pragma once

#include "experiment/snapshot.h"

/* What is known of every run. */
typedef enum
{
  FACT_CONVERGED = 1 << 0,
  FACT_DIVERGED = 1 << 1,
  FACT_AT_LIMIT = 1 << 2,
  FACT_FITS = 1 << 3,          /* the training rows score well */
  FACT_WORSE_ON_TEST = 1 << 4, /* by far */
  FACT_MANY_WEIGHTS = 1 << 5,  /* for its rows: even a linear network could learn their noise */
  FIRST_OWN_FACT = 1 << 6,
} Fact;

typedef struct
{
  const char *name;
  guint needs, unless; /* facts: all of the first hold, and none of the second */
  const char *text;    /* marked with N_(); a %s stands for the number */

  /* How to follow it, if settings do: one gets a word or a number, and others become automatic. */
  const char *setting;
  const char *word;
  double (*number) (const Snapshot *end);
  const char *resets; /* with commas between them. A new "algorithm" resets all of the old one's but the seed */
} AdviceRule;

typedef struct
{
  guint (*find_facts) (const Snapshot *end); /* its own */
  const AdviceRule *rules;                   /* the last needs nothing */
} Adviser;

const AdviceRule *advice_choose (const Snapshot *end);
char *advice_to_text (const AdviceRule *rule, const Snapshot *end);

/* The settings with which to run again; NULL if @rule names none. */
Settings *advice_follow (const AdviceRule *rule, const Snapshot *end);
