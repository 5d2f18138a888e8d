/* Runs for the experiment's tests. */
#pragma once

#include "experiment/experiment.h"

/* @options are "name=value" with spaces between. */
Setup *test_setup (const char *source, const char *options);

/* The same position, network and signals, bit for bit. */
void assert_same_moment (Experiment *one, Experiment *other);
