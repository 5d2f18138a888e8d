#pragma once

#include "trainer.h"

SIMD_DECLARE (const LearnKernel, perceptron_kernel);
SIMD_DECLARE (const LearnKernel, adaline_kernel);
