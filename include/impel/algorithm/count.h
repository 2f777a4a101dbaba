// Counts elements.
#pragma once

#include "transform_reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <side Side, class Count, class Predicate, class Base>
inline constexpr bool is_tally<mapped<sided_function<Side, one_if<Count, Predicate>>, Base>> = true;

}  // namespace detail::serial

IMPEL_OVERLOADS_BEGIN

/// The number of elements of [first, last) that satisfy `pred`.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE returned<Policy, difference_t<Input>> count_if(Policy& policy, Input first,
                                                                 Input last, Predicate pred) {
  using total = difference_t<Input>;
  const one_if<total, decltype(detail::functor_for(policy, pred))> one{
      detail::functor_for(policy, pred)};
  return through<transform_reduce_door>(policy, first, last, one, total{0}, plus<total>{});
}

struct count_if_door;

/// The number of elements that equal `value`.
IMPEL_ANY_SIDE
template <class Policy, class Input, class T>
IMPEL_HOST_DEVICE returned<Policy, difference_t<Input>> count(Policy& policy, Input first,
                                                              Input last, const T& value) {
  return through<count_if_door>(policy, first, last, equals<value_t<Input>, T>{value});
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(count_if, "[]")
IMPEL_ALGORITHM(count, "[]")

IMPEL_NAMESPACE_END
