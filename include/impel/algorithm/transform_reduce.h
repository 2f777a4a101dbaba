// Folds a function of each element.
#pragma once

#include "../iterator/transform_iterator.h"
#include "reduce.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Folds `init` and `transform(x)` for each `x` of [first, last) with `op`, in `init`'s type.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Transform, class T, class Operator>
IMPEL_HOST_DEVICE returned<Policy, T> transform_reduce(Policy& policy, Input first, Input last,
                                                       Transform transform, T init, Operator op) {
  using transformed =
      transform_iterator<decltype(detail::functor_for(policy, transform)), Input, T, T>;
  if constexpr (is_overloaded<reduce_door, Policy, transformed, transformed, T, Operator>) {
    return through<reduce_door>(policy, transformed(first, detail::functor_for(policy, transform)),
                                transformed(last, detail::functor_for(policy, transform)), init,
                                op);
  } else {
    const auto in = detail::input_for(policy, first, last);
    return detail::call_reduce(policy,
                               detail::map_view(detail::functor_for(policy, transform), in.view),
                               in.size, static_cast<T&&>(init), detail::functor_for(policy, op));
  }
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(transform_reduce, "[]")

IMPEL_NAMESPACE_END
