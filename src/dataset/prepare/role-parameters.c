#include "dataset/prepare/roles.h"
#include "dataset/table/data-limits.h"

static const Parameter target_parameter = {
  .name = "target",
  .label = N_ ("Target"),
  .help = N_ ("The columns to predict: names or positions from 1, with commas between."),
  .type = PARAMETER_TEXT,
};

static const Parameter input_parameter = {
  .name = "input",
  .label = N_ ("Inputs"),
  .help = N_ ("Columns to learn from although they would be ignored."),
  .type = PARAMETER_TEXT,
};

static const Parameter ignore_parameter = {
  .name = "ignore",
  .label = N_ ("Ignored columns"),
  .help = N_ ("Columns to leave out."),
  .type = PARAMETER_TEXT,
};

static const Parameter roles_parameter = {
  .name = "roles",
  .label = N_ ("Automatic roles"),
  .help = N_ ("Whether names and cells show the target and the row counters, or the last usable column is the target."),
  .type = PARAMETER_CHOICE,
  .fallback = "evidence",
  .choices =
      (const ParameterChoice[]){ { "evidence", N_ ("On evidence") }, { "position", N_ ("By position") }, { NULL } },
};

static const Parameter task_parameter = {
  .name = "task",
  .label = N_ ("Task"),
  .help = N_ ("Whether the target is a class or a number."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "classification", N_ ("Classification") },
                                        { "regression", N_ ("Regression") },
                                        { NULL } },
};

static const Parameter scale_parameter = {
  .name = "scale",
  .label = N_ ("Scaling"),
  .help = N_ ("Whether numbers are brought to a mean of 0 and a deviation of 1. Columns of 0/1 or ±1 never are."),
  .type = PARAMETER_CHOICE,
  .fallback = "auto",
  .choices = (const ParameterChoice[]){ { "auto", N_ ("Standardise") }, { "none", N_ ("None") }, { NULL } },
};

static const Parameter test_parameter = {
  .name = "test",
  .label = N_ ("Test share"),
  .help = N_ ("The share of rows held out for testing. The default is 0.2, and 0 for a table of up to 32 rows."),
  .type = PARAMETER_NUMBER,
  .maximum = 0.9,
};

static const Parameter lags_parameter = {
  .name = "lags",
  .label = N_ ("Lags"),
  .help = N_ ("For a time series: the inputs are this many previous values of the target. A number that stands alone "
              "or beside its dates gets enough for its season, and any other table 0."),
  .type = PARAMETER_INTEGER,
  .maximum = MAX_INPUTS,
};

static const Parameter level_parameter = {
  .name = "level",
  .label = N_ ("Level"),
  .help =
      N_ ("Whether a series is learnt as differences from its last value. By default it is if it trends or wanders."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "remove", N_ ("Take out") }, { "keep", N_ ("Keep") }, { NULL } },
  /* It is decided only for a series. */
  .only_when = { "level", "remove,keep" },
};

static const Parameter calendar_parameter = {
  .name = "calendar",
  .label = N_ ("Follow the calendar"),
  .help = N_ ("Whether a series’ rows are placed by their dates, with gaps where values are missing. Otherwise each "
              "row is one step, and an empty cell is the training mean."),
  .type = PARAMETER_FLAG,
  .fallback = "on",
};

static const Parameter derive_parameter = {
  .name = "derive",
  .label = N_ ("Derived inputs"),
  .help = N_ ("Extra inputs computed from the numeric ones. With x1·x2 a Perceptron solves XOR."),
  .type = PARAMETER_CHOICE,
  .fallback = "none",
  .choices = (const ParameterChoice[]){ { "none", N_ ("None") },
                                        { "products", N_ ("Products") },
                                        { "squares", N_ ("Squares") },
                                        { "quadratic", N_ ("Squares and products") },
                                        { "sines", N_ ("Sines") },
                                        { "all", N_ ("All") },
                                        { NULL } },
};

const Parameter *const role_parameters[] = {
  &target_parameter, &input_parameter, &ignore_parameter, &roles_parameter,    &task_parameter,   &scale_parameter,
  &test_parameter,   &lags_parameter,  &level_parameter,  &calendar_parameter, &derive_parameter, NULL,
};

static const ParameterChoice role_words[] = {
  [ROLE_INPUT] = { "input", N_ ("input") },
  [ROLE_TARGET] = { "target", N_ ("target") },
  [ROLE_IGNORED] = { "ignored", N_ ("ignored") },
};

const char *
role_name (Role role)
{
  return role_words[role].value;
}

const char *
role_label (Role role)
{
  return _ (role_words[role].label);
}
