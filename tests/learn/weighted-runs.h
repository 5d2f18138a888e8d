/* Data and runs for the tests of the weighted learners. */
#pragma once

#include "algorithms/layered/weighted-learners.h"
#include "core/random.h"

/* A learner, with what it borrows. */
typedef struct
{
  Learner *learner;
  const Cursor *cursor;
  Settings *settings;
  Samples *train;
  Network *first;
} Run;

/* @recipe is an algorithm and its settings: "adaline rate=0.1 stop=never". @first may be NULL. */
Run *run_try (const char *recipe, Samples *train, Network *first, GError **error);
Run *run_begin (const char *recipe, Samples *train, Network *first);
Run *run_whole (const char *recipe, Samples *train, Network *first);
void run_free (Run *self);

/* These pass any events on the way. */
void run_go_to (Run *self, Position position);
void run_finish (Run *self);

/* Goes to the next boundary of this size, and looks. */
Observation *run_step (Run *self, Grain grain);

Network *run_network (Run *self);
double run_accuracy (Run *self);

/* Rows of inputs and then targets, parted by semicolons. With @n_classes, the last number is a class's index. */
Samples *samples_from_text (const char *text, size_t n_inputs, size_t n_classes);

/* Inputs within ±1. Each of @n_classes belongs to the largest of that many inputs, and a @noise of the rows get
 * another. With no classes there are @n_outputs smooth, noisy targets. */
Samples *random_samples (size_t n_rows, size_t n_inputs, size_t n_outputs, size_t n_classes, double noise,
                         guint64 seed);

/* Units are parted by semicolons and layers by bars; each unit is its weights and then its bias. */
Network *network_from_text (const char *text, size_t n_inputs);

/* Compares the layers that @text, which is as above, has. */
void assert_weights (Run *self, const char *text, double tolerance);

/* @input may be n_inputs, for the bias. */
double *weight_in_layer (const Layer *layer, size_t unit, size_t input);

/* Adds @test once for each instruction set. */
void add_for_each_simd (const char *path, GTestFunc test);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Run, run_free)
