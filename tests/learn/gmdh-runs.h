/* Data and runs for GMDH's tests. */
#pragma once

#include "algorithms/gmdh/gmdh.h"
#include "core/random.h"

/* Fills a row's inputs and returns its target. */
typedef double (*Law) (Random *random, double *x, size_t n_inputs);

/* A smooth function of all the inputs, with noise. */
double noisy_law (Random *random, double *x, size_t n_inputs);

Samples *samples_from_law (Law law, size_t n_rows, size_t n_inputs, guint64 seed);

/* noisy_law() cut into three classes. */
Samples *three_classes (size_t n_rows, size_t n_inputs, guint64 seed);

/* A learner at the start. @options are like "survivors=4 hold=off". */
Learner *gmdh_begin (const Samples *train, const char *options);
Learner *gmdh_finish (const Samples *train, const char *options);
void gmdh_go_to (Learner *learner, Position position);

/* The network with all its neurons, dead ones too. */
PolynomialNetwork *gmdh_whole_network (Learner *learner);

/* What a finished run of one output makes of one row of at most 7 inputs. */
double gmdh_predict (Learner *learner, const double *x);
