#include "learn/learner-parameters.h"

#include <glib/gi18n.h>

const Parameter stop_parameter = {
  .name = "stop",
  .label = N_ ("Stop"),
  .help = N_ ("Whether training ends by the algorithm’s own rule or only at the limit."),
  .type = PARAMETER_CHOICE,
  .fallback = "auto",
  .choices = (const ParameterChoice[]){ { "auto", N_ ("When done") }, { "never", N_ ("At the limit") }, { 0 } },
};

const Parameter stop_rule_parameter = {
  .name = "stop-rule",
  .label = N_ ("Stop rule"),
  .help = N_ ("Whether training makes sure that learning has ended, or stops at the first sign of it."),
  .type = PARAMETER_CHOICE,
  .fallback = "thorough",
  .choices = (const ParameterChoice[]){ { "thorough", N_ ("Thorough") }, { "quick", N_ ("Quick") }, { 0 } },
};

const Parameter epochs_parameter = {
  .name = "epochs",
  .label = N_ ("Epoch limit"),
  .help = N_ ("The most passes over the training rows."),
  .type = PARAMETER_INTEGER,
  .maximum = 1e9,
};

const Parameter order_parameter = {
  .name = "order",
  .label = N_ ("Row order"),
  .help = N_ ("The order in which each epoch visits the rows."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "listed", N_ ("As listed") }, { "shuffled", N_ ("Shuffled") }, { 0 } },
};

const Parameter rate_parameter = {
  .name = "rate",
  .label = N_ ("Learning rate"),
  .help = N_ ("How far each update moves the weights."),
  .type = PARAMETER_NUMBER,
  .excludes_minimum = TRUE,
  .maximum = 1000,
};
