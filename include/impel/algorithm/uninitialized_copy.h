// Copies ranges into raw memory.
#pragma once

#include "detail/transfer.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Constructs the elements at `result` from [first, last), and returns the end of the output.
/// Either range may be on the host while the other is on a GPU.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Output>
IMPEL_HOST_DEVICE Output uninitialized_copy(Policy& policy, Input first, Input last,
                                            Output result) {
  return detail::copy_until<true>(policy, first, last, result);
}

/// The same for `n` elements.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Size, class Output>
IMPEL_HOST_DEVICE Output uninitialized_copy_n(Policy& policy, Input first, Size n, Output result) {
  return detail::copy_range<true>(policy, first, detail::length_of(n), result);
}

IMPEL_OVERLOADS_END

IMPEL_CROSS_SYSTEM_ALGORITHM(uninitialized_copy, "[]o")
IMPEL_CROSS_SYSTEM_ALGORITHM(uninitialized_copy_n, "[no")

IMPEL_NAMESPACE_END
