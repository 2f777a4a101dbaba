// Prefix sums of a function of each element.
#pragma once

#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// inclusive_scan of `transform(x)`, in the type that `transform` returns.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Output, class Transform, class Operator>
IMPEL_HOST_DEVICE Output transform_inclusive_scan(Policy& policy, Input first, Input last,
                                                  Output result, Transform transform, Operator op) {
  const auto in = detail::input_for(policy, first, last);
  auto values = detail::map_view(detail::functor_for(policy, transform), in.view);
  return detail::call_scan(policy, values, in.size, result,
                           unseeded<view_value_t<decltype(values)>>{}, op);
}

/// The same from `init`, in its type.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Output, class Transform, class T, class Operator>
IMPEL_HOST_DEVICE Output transform_inclusive_scan(Policy& policy, Input first, Input last,
                                                  Output result, Transform transform, T init,
                                                  Operator op) {
  const auto in = detail::input_for(policy, first, last);
  return detail::call_scan(policy,
                           detail::map_view(detail::functor_for(policy, transform), in.view),
                           in.size, result, seeded<T, false>{init}, op);
}

/// exclusive_scan of `transform(x)`, in `init`'s type.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Output, class Transform, class T, class Operator>
IMPEL_HOST_DEVICE Output transform_exclusive_scan(Policy& policy, Input first, Input last,
                                                  Output result, Transform transform, T init,
                                                  Operator op) {
  const auto in = detail::input_for(policy, first, last);
  return detail::call_scan(policy,
                           detail::map_view(detail::functor_for(policy, transform), in.view),
                           in.size, result, seeded<T, true>{init}, op);
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(transform_inclusive_scan, "[]O")
IMPEL_ALGORITHM(transform_exclusive_scan, "[]O")

IMPEL_NAMESPACE_END
