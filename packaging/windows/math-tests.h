/* Included before every source. MinGW's own isnan() gives −1 for true, and its isfinite() goes through the x87 unit. */
#pragma once

#include <math.h>

#undef isnan
#undef isfinite
#undef isinf
#define isnan(x) __builtin_isnan (x)
#define isfinite(x) __builtin_isfinite (x)
#define isinf(x) __builtin_isinf (x)
