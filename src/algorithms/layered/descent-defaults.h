/* The defaults of any learner that descends the error of smooth layers. */
#pragma once

#include "algorithms/layered/trainer.h"

/* The hidden layers' sizes and then the output's. Returns their count. */
size_t descent_read_sizes (const Settings *settings, const Samples *train, size_t sizes[MAX_LAYERS]);

/* Suggests "hidden", "rate" and "epochs" for these activations, and a hidden layer that serves @n_outputs. */
void descent_suggest (Settings *settings, const Samples *train, Activation hidden, Activation output, size_t n_outputs);

/* Fills in the layers' first weights, and returns the rules to stop by. */
StopRules descent_plan (TrainerPlan *plan, const Settings *settings, const Samples *train);
