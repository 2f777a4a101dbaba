// Calls a function on each element.
#pragma once

#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN

/// Calls `f` on each element of [first, last), in any order.
/// \pre Calls of `f` do not race with each other. It may change its element.
/// \return `last`.
/// \waits Not under a `nosync` policy.
/// \cost One call for each element.
/// \scratch None.
IMPEL_ALGORITHM(for_each, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Function>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last, Function f) {
    auto function = detail::functor_for(policy, static_cast<Function&&>(f));
    if constexpr (is_single_pass<Iterator>) {
      for (; first != last; ++first) function(*first);
    } else {
      detail::call_bulk(policy, detail::view_for(policy, first), detail::length_of(first, last),
                        static_cast<decltype(function)&&>(function));
    }
    return last;
  }
};

/// Calls `f` on each of the `n` elements from `first`, in any order.
/// \return `first + n`.
/// \like for_each
IMPEL_ALGORITHM(for_each_n, {role::start, role::size}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Size, class Function>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Size n, Function f) {
    if constexpr (is_single_pass<Iterator>) {
      auto function = detail::functor_for(policy, static_cast<Function&&>(f));
      for (index_t left = detail::length_of(n); left > 0; void(--left), ++first) function(*first);
      return first;
    } else {
      const Iterator last = detail::advanced(first, detail::length_of(n));
      call<for_each_algorithm, Policy>::run(policy, first, last, static_cast<Function&&>(f));
      return last;
    }
  }
};

IMPEL_NAMESPACE_END
