// <thrust/random/detail/erfcinv.h>: HIP has this function in kernels, and rocThrust on the host.
#pragma once

#include "../../detail/common.h"

#include "../../detail/hide_macros.h"

#include "../../../../impel/random/normal_distribution.h"

#if IMPEL_HIP_KERNELS
__host__ inline double erfcinv(double y) {
  if (y == 0 || y == 2) return (1 - y) * std::numeric_limits<double>::infinity();
  if (!(y > 0 && y < 2)) return std::numeric_limits<double>::quiet_NaN();
  using THRUST_NS_QUALIFIER::detail::randomness::inverse_erfc;
  return y <= 1 ? inverse_erfc(y) : -inverse_erfc(2 - y);
}
#endif

#include "../../detail/restore_macros.h"
