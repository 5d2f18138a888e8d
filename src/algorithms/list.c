/* The list in meson.build, as an array. */
#include "algorithms/names.h"
#include "learn/algorithm.h"

#define DECLARE(name) extern const Algorithm name##_algorithm;
#define ADDRESS(name) &name##_algorithm,

FOR_EACH_ALGORITHM (DECLARE)

const Algorithm *const algorithm_list[] = { FOR_EACH_ALGORITHM (ADDRESS) NULL };
