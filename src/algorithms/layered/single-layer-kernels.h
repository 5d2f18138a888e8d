#pragma once

#include "algorithms/layered/trainer.h"

SIMD_DECLARE (const LearnKernel, perceptron_kernel);
SIMD_DECLARE (const LearnKernel, adaline_kernel);
