// Constructs copies of one value in raw memory.
#pragma once

#include "fill.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Constructs each element of [first, last) from `value`.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class T>
IMPEL_HOST_DEVICE void uninitialized_fill(Policy& policy, Iterator first, Iterator last,
                                          const T& value) {
  detail::fill_range<true>(policy, first, detail::length_of(first, last), value);
}

/// The same for `n` elements. Returns the end of the range.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Size, class T>
IMPEL_HOST_DEVICE Iterator uninitialized_fill_n(Policy& policy, Iterator first, Size n,
                                                const T& value) {
  return detail::fill_range<true>(policy, first, detail::length_of(n), value);
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(uninitialized_fill, "[]")
IMPEL_ALGORITHM(uninitialized_fill_n, "[n")

IMPEL_NAMESPACE_END
