// Counts elements.
#pragma once

#include "reduce.h"

IMPEL_NAMESPACE_BEGIN

/// Counts the elements of [first, last) that satisfy `pred`.
/// \pre `pred` does not change its element.
/// \return Their number.
/// \cost One pass.
/// \like reduce
IMPEL_ALGORITHM(count_if, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Predicate>
  static IMPEL_HOST_DEVICE returned<Policy, difference_t<Input>> run(Policy& policy, Input first,
                                                                     Input last, Predicate pred) {
    using total = difference_t<Input>;
    const one_if<total, decltype(detail::functor_for(policy, pred))> one{
        detail::functor_for(policy, pred)};
    return call<transform_reduce_algorithm, Policy>::run(policy, first, last, one, total{0},
                                                         plus<total>{});
  }
};

/// Counts the elements that equal `value`.
/// \pre The elements can be compared with `value` by `==`.
/// \like count_if
IMPEL_ALGORITHM(count, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class T>
  static IMPEL_HOST_DEVICE returned<Policy, difference_t<Input>> run(Policy& policy, Input first,
                                                                     Input last, const T& value) {
    return call<count_if_algorithm, Policy>::run(policy, first, last,
                                                 equals<value_t<Input>, T>{value});
  }
};

IMPEL_NAMESPACE_END
