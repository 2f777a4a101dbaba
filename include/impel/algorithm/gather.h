// Reads elements from the positions that a map gives.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Writes `input[i]` for each `i` of [map_first, map_last), and returns the end of the output.
IMPEL_ANY_SIDE
template <class Policy, class Map, class Input, class Output>
IMPEL_HOST_DEVICE Output gather(Policy& policy, Map map_first, Map map_last, Input input,
                                Output result) {
  const auto map = detail::input_for(policy, map_first, map_last);
  return detail::write_n(policy, detail::elements_at(policy, input, map.view), map.size, result);
}

/// The same where the counterpart in `stencil` satisfies `pred`, or by default is true.
IMPEL_ANY_SIDE
template <class Policy, class Map, class Stencil, class Input, class Output,
          class Predicate = is_true>
IMPEL_HOST_DEVICE Output gather_if(Policy& policy, Map map_first, Map map_last, Stencil stencil,
                                   Input input, Output result, Predicate pred = {}) {
  const auto map = detail::input_for(policy, map_first, map_last);
  return detail::write_n_if(policy, detail::elements_at(policy, input, map.view), map.size, result,
                            detail::view_for(policy, stencil), pred);
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(gather, "[]go")
IMPEL_ALGORITHM(gather_if, "[]tgo")

IMPEL_NAMESPACE_END
