// Exchanges the elements of two ranges.
#pragma once

#include "../core/swap.h"
#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class First, class Second>
struct swap_at {
  First first;
  Second second;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i) const {
    detail::swap_values(first[i], second[i]);
  }
};

}  // namespace detail

/// Swaps each element of [first1, last1) with its counterpart at `first2`.
/// \pre The ranges do not overlap.
/// \return The end of the second range.
/// \cost One swap for each pair.
/// \like transform
IMPEL_ALGORITHM(swap_ranges, {role::start, role::end, role::rewritten}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator1, class Iterator2>
  static IMPEL_HOST_DEVICE Iterator2 run(Policy& policy, Iterator1 first1, Iterator1 last1,
                                         Iterator2 first2) {
    const auto n = detail::length_of(first1, last1);
    using step = swap_at<view_for_t<Policy, Iterator1>, view_for_t<Policy, Iterator2>>;
    detail::for_each_index(
        policy, n, step{detail::view_for(policy, first1), detail::view_for(policy, first2)});
    return detail::advanced(first2, n);
  }
};

IMPEL_NAMESPACE_END
