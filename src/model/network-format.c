#include "model/network-format.h"

#include "algorithms/gmdh/polynomial-format.h"
#include "algorithms/layered/layered-format.h"
#include "algorithms/memory/memory-format.h"

/* clang-format off */
const NetworkFormat *const network_formats[N_NETWORK_KINDS] = {
  [NETWORK_LAYERED] = &layered_format,
  [NETWORK_POLYNOMIAL] = &polynomial_format,
  [NETWORK_HOPFIELD] = &hopfield_format,
  [NETWORK_HAMMING] = &hamming_format,
  [NETWORK_TRACED] = &traced_format,
};
/* clang-format on */
