#pragma once

#include <glib.h>

/* libFuzzer's entry point. It aborts on a fault, and returns 0. */
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);
