// Counters in shared memory with several copies side by side, so that lanes seldom meet in a bank.
#pragma once

#include "../call/launch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The sum of one counter's `copies`, a power of two. Neighbouring counters start at different
/// copies, and so in different banks.
template <class Index>
IMPEL_DEVICE IMPEL_INLINE unsigned sum_of_copies(const unsigned* counters, Index which,
                                                 Index copies) {
  unsigned sum = 0;
  for (Index copy = 0; copy < copies; ++copy) {
    sum += counters[which * copies + ((which + copy) & (copies - 1))];
  }
  return sum;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
