#include "network-format.h"

#include "layered-format.h"
#include "polynomial-format.h"

const NetworkFormat *const network_formats[N_NETWORK_KINDS] = {
  [NETWORK_LAYERED] = &layered_format,
  [NETWORK_POLYNOMIAL] = &polynomial_format,
};
