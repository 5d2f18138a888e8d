/* A setting, described once. The command line's options, the set-up panel, validation and JSON all come from it. */
#pragma once

#include <glib.h>

typedef enum
{
  PARAMETER_INTEGER,
  PARAMETER_NUMBER,
  PARAMETER_SIZES,  /* whole numbers with commas between, each within the range */
  PARAMETER_CHOICE, /* one of `choices` */
  PARAMETER_FLAG,   /* "on" or "off"; a bare option on the command line */
  PARAMETER_TEXT,
} ParameterType;

#define PARAMETER_MAX_SIZES 32

typedef struct
{
  const char *value;
  const char *label; /* marked with N_() */
} ParameterChoice;

typedef struct
{
  const char *name;  /* the option without its dashes, and the key in Settings */
  const char *label; /* marked with N_(), as is `help` */
  const char *help;
  ParameterType type;
  const char *fallback; /* the default; NULL when it depends on the data or on other settings */
  double minimum, maximum;
  gboolean excludes_minimum;
  gboolean changes_shape;         /* of the network, so that weights and selections do not outlast a change of it */
  const ParameterChoice *choices; /* ends with an empty one. For a number: words allowed too, such as "auto" */

  /* It matters only while this other setting has one of these values, which have commas between. */
  struct
  {
    const char *name, *values;
  } only_when;
} Parameter;

/* Ends with NULL. It holds pointers so that several lists can share a parameter. */
typedef const Parameter *const *ParameterList;

const Parameter *parameter_find (ParameterList list, const char *name);

/* Fails with CHALKNET_ERROR_USAGE and a message that gives the range. */
gboolean parameter_check (const Parameter *self, const char *value, GError **error);

/* What is allowed, as a phrase: "a whole number from 1 to 100". NULL for free text. */
char *parameter_describe_range (const Parameter *self);

/* The same with the locale's decimal mark. */
char *parameter_describe_range_on_screen (const Parameter *self);

/* `--seed`, which the data's split and every learner share. */
extern const Parameter seed_parameter;
