// Finds the first element of a kind, or asks whether there is one.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN

/// Finds the first element of [first, last) that satisfies `pred`.
/// \pre `pred` may also be called on later elements, and twice on some.
/// \return Its position, or `last`.
/// \waits Always, for the result.
/// \cost One pass, which stops soon after the match.
/// \scratch A few bytes.
IMPEL_ALGORITHM(find_if, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Predicate>
  static IMPEL_HOST_DEVICE Input run(Policy& policy, Input first, Input last, Predicate pred) {
    const auto test = detail::answers_for<true>(policy, pred);
    if constexpr (is_single_pass<Input>) {
      while (first != last && !test(*first)) ++first;
      return first;
    } else {
      return detail::advanced(
          first, detail::call_find(policy, detail::map_view(test, detail::view_for(policy, first)),
                                   detail::length_of(first, last)));
    }
  }
};

/// Finds the first element that does not satisfy `pred`.
/// \like find_if
IMPEL_ALGORITHM(find_if_not, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Predicate>
  static IMPEL_HOST_DEVICE Input run(Policy& policy, Input first, Input last, Predicate pred) {
    return call<find_if_algorithm, Policy>::run(policy, first, last,
                                                detail::answers_for<false>(policy, pred));
  }
};

/// Finds the first element that equals `value`.
/// \pre The elements can be compared with `value` by `==`.
/// \like find_if
IMPEL_ALGORITHM(find, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class T>
  static IMPEL_HOST_DEVICE Input run(Policy& policy, Input first, Input last, const T& value) {
    return call<find_if_algorithm, Policy>::run(policy, first, last,
                                                equals<value_t<Input>, T>{value});
  }
};

/// Tests the elements of [first, last) with `pred`.
/// \return Whether every one satisfies it, which is true of an empty range.
/// \like find_if
IMPEL_ALGORITHM(all_of, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Predicate>
  static IMPEL_HOST_DEVICE returned<Policy, bool> run(Policy& policy, Input first, Input last,
                                                      Predicate pred) {
    return call<find_if_not_algorithm, Policy>::run(policy, first, last, pred) == last;
  }
};

/// Tests the elements of [first, last) with `pred`.
/// \return Whether some element satisfies it.
/// \like find_if
IMPEL_ALGORITHM(any_of, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Predicate>
  static IMPEL_HOST_DEVICE returned<Policy, bool> run(Policy& policy, Input first, Input last,
                                                      Predicate pred) {
    return call<find_if_algorithm, Policy>::run(policy, first, last, pred) != last;
  }
};

/// Tests the elements of [first, last) with `pred`.
/// \return Whether no element satisfies it.
/// \like find_if
IMPEL_ALGORITHM(none_of, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Predicate>
  static IMPEL_HOST_DEVICE returned<Policy, bool> run(Policy& policy, Input first, Input last,
                                                      Predicate pred) {
    return !call<any_of_algorithm, Policy>::run(policy, first, last, pred);
  }
};

IMPEL_NAMESPACE_END
