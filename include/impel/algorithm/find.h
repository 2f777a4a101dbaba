// Finds the first element of a kind.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <side Side, class Element, class T, class Stored>
inline constexpr bool
    can_read_ahead<mapped<answers<true, sided_function<Side, equals<Element, T>>>, Stored*>> =
        std::is_arithmetic_v<Element>&& std::is_arithmetic_v<T> && !std::is_volatile_v<Stored>;

}  // namespace detail::serial

IMPEL_OVERLOADS_BEGIN

/// The first element of [first, last) that satisfies `pred`, or `last`. `pred` may also be called
/// on later elements.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE Input find_if(Policy& policy, Input first, Input last, Predicate pred) {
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

struct find_if_door;

/// The first element that does not satisfy `pred`, or `last`.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE Input find_if_not(Policy& policy, Input first, Input last, Predicate pred) {
  return through<find_if_door>(policy, first, last, detail::answers_for<false>(policy, pred));
}

/// The first element that equals `value`, or `last`.
IMPEL_ANY_SIDE
template <class Policy, class Input, class T>
IMPEL_HOST_DEVICE Input find(Policy& policy, Input first, Input last, const T& value) {
  return through<find_if_door>(policy, first, last, equals<value_t<Input>, T>{value});
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(find_if, "[]")
IMPEL_ALGORITHM(find_if_not, "[]")
IMPEL_ALGORITHM(find, "[]")

IMPEL_NAMESPACE_END
