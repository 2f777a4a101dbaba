// Counts elements.
#pragma once

#include "reduce.h"

IMPEL_NAMESPACE_BEGIN

/// The number of elements of [first, last) that satisfy `pred`.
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

/// The number of elements that equal `value`.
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
