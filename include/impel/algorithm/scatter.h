// Writes elements to the positions that a map gives.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Assigns each element of [first, last) to `result[i]`, where `i` is its counterpart in `map`.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Map, class Output>
IMPEL_HOST_DEVICE void scatter(Policy& policy, Input first, Input last, Map map, Output result) {
  const auto in = detail::input_for(policy, first, last);
  const auto out = detail::elements_at(policy, result, detail::view_for(policy, map));
  detail::assign_n(policy, in.view, in.size, out);
}

/// The same where the counterpart in `stencil` satisfies `pred`, or by default is true.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Map, class Stencil, class Output,
          class Predicate = is_true>
IMPEL_HOST_DEVICE void scatter_if(Policy& policy, Input first, Input last, Map map, Stencil stencil,
                                  Output result, Predicate pred = {}) {
  const auto in = detail::input_for(policy, first, last);
  const auto out = detail::elements_at(policy, result, detail::view_for(policy, map));
  detail::assign_n_if(policy, in.view, in.size, out, detail::view_for(policy, stencil), pred);
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(scatter, "[]xH")
IMPEL_ALGORITHM(scatter_if, "[]xth")

IMPEL_NAMESPACE_END
