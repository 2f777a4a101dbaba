// Calls a function on each element.
#pragma once

#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Calls `f` on each element of [first, last), in any order, and returns `last`.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Function>
IMPEL_HOST_DEVICE Iterator for_each(Policy& policy, Iterator first, Iterator last, Function f) {
  auto function = detail::functor_for(policy, static_cast<Function&&>(f));
  if constexpr (is_single_pass<Iterator>) {
    for (; first != last; ++first) function(*first);
  } else {
    detail::call_bulk(policy, detail::view_for(policy, first), detail::length_of(first, last),
                      static_cast<decltype(function)&&>(function));
  }
  return last;
}

struct for_each_door;

/// The same for `n` elements. Returns the end of the range.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Size, class Function>
IMPEL_HOST_DEVICE Iterator for_each_n(Policy& policy, Iterator first, Size n, Function f) {
  if constexpr (is_single_pass<Iterator>) {
    auto function = detail::functor_for(policy, static_cast<Function&&>(f));
    for (index_t left = detail::length_of(n); left > 0; void(--left), ++first) function(*first);
    return first;
  } else {
    const Iterator last = detail::advanced(first, detail::length_of(n));
    through<for_each_door>(policy, first, last, static_cast<Function&&>(f));
    return last;
  }
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(for_each, "[]")
IMPEL_ALGORITHM(for_each_n, "[n")

IMPEL_NAMESPACE_END
