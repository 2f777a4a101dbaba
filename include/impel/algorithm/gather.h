// Reads elements from the positions that a map gives.
#pragma once

#include "detail/elementwise.h"
#include "detail/predicates.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Elements>
struct element_at {
  Elements elements;

  IMPEL_ANY_SIDE
  template <class Position>
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator()(const Position& position) const {
    return elements[static_cast<index_t>(position)];
  }
};

/// A view of `input[positions[i]]`, for reading.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Positions>
IMPEL_HOST_DEVICE auto gathered(const Policy& policy, Iterator input, Positions positions) {
  require_random_access<Iterator>();
  return detail::map_view(element_at<view_for_t<Policy, Iterator>>{detail::view_for(policy, input)},
                          positions);
}

}  // namespace detail

IMPEL_OVERLOADS_BEGIN

/// Writes `input[i]` for each `i` of [map_first, map_last), and returns the end of the output.
IMPEL_ANY_SIDE
template <class Policy, class Map, class Input, class Output>
IMPEL_HOST_DEVICE Output gather(Policy& policy, Map map_first, Map map_last, Input input,
                                Output result) {
  const auto map = detail::input_for(policy, map_first, map_last);
  return detail::write_n(policy, detail::gathered(policy, input, map.view), map.size, result);
}

/// The same where the counterpart in `stencil` satisfies `pred`, or by default is true.
IMPEL_ANY_SIDE
template <class Policy, class Map, class Stencil, class Input, class Output,
          class Predicate = is_true>
IMPEL_HOST_DEVICE Output gather_if(Policy& policy, Map map_first, Map map_last, Stencil stencil,
                                   Input input, Output result, Predicate pred = {}) {
  const auto map = detail::input_for(policy, map_first, map_last);
  return detail::write_n_if(policy, detail::gathered(policy, input, map.view), map.size, result,
                            detail::view_for(policy, stencil), pred);
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(gather)
IMPEL_ALGORITHM(gather_if)

IMPEL_NAMESPACE_END
