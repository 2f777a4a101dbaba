// Reverses a range.
#pragma once

#include "../iterator/reverse_iterator.h"
#include "swap_ranges.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE auto backwards_from(Iterator last) {
  static_assert(has_traversal<Iterator, bidirectional_traversal_tag>,
                "impel: reversing needs bidirectional iterators; copy the range into a vector.");
  if constexpr (is_open<Iterator>) {
    return last.backwards();
  } else {
    return reverse_iterator<Iterator>(last);
  }
}

}  // namespace detail

/// Reverses [first, last) in place.
/// \pre The iterators can go backwards.
/// \cost One swap for each two elements.
/// \like fill
IMPEL_ALGORITHM(reverse, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last) {
    const auto backwards = detail::backwards_from(last);
    call<swap_ranges_algorithm, Policy>::run(
        policy, first, detail::advanced(first, detail::length_of(first, last) / 2), backwards);
  }
};

/// Copies [first, last) in reverse order.
/// \pre The input's iterators can go backwards, and the output does not overlap it.
/// \cost One read and one write of each element.
/// \like transform
IMPEL_ALGORITHM(reverse_copy, {role::start, role::end, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Iterator first, Iterator last,
                                      Output result) {
    return detail::write_n(policy, detail::view_for(policy, detail::backwards_from(last)),
                           detail::length_of(first, last), result);
  }
};

IMPEL_NAMESPACE_END
