#pragma once

#include "config.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class Integer>
IMPEL_HOST_DEVICE constexpr bool is_power_of_2(Integer x) {
  return (x & (x - 1)) == 0;
}

/// The base-2 logarithm of a positive `x`, rounded up.
template <class Integer>
IMPEL_HOST_DEVICE constexpr Integer log2_ri(Integer x) {
  Integer bits = 0;
  for (Integer rest = x - 1; rest > 0; rest /= 2) ++bits;
  return bits;
}

}  // namespace detail
THRUST_NAMESPACE_END
