// Reads or writes elements at the positions that a map gives.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN

/// Writes `input[i]` for each `i` of [map_first, map_last).
/// \pre `input` has random access and holds each position. The output overlaps neither it nor the
/// map.
/// \return The end of the output.
/// \waits Not under a `nosync` policy.
/// \cost One indexed access for each position. A GPU first orders a long, scattered map by region.
/// \scratch None, but for such a map: an element and 4 to 6 bytes for each position, if there is
/// room.
IMPEL_ALGORITHM(gather, {role::start, role::end, role::gathered, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Map, class Input, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Map map_first, Map map_last, Input input,
                                      Output result) {
    const auto map = detail::input_for(policy, map_first, map_last);
    return detail::write_n(policy, detail::elements_at(policy, input, map.view), map.size, result);
  }
};

/// Gathers where the counterpart in `stencil` satisfies `pred`, or by default is true. The other
/// outputs stay as they are.
/// \like gather
IMPEL_ALGORITHM(gather_if, {role::start, role::end, role::stencil, role::gathered, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Map, class Stencil, class Input, class Output,
            class Predicate = is_true>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Map map_first, Map map_last, Stencil stencil,
                                      Input input, Output result, Predicate pred = {}) {
    const auto map = detail::input_for(policy, map_first, map_last);
    return detail::write_n_if(policy, detail::elements_at(policy, input, map.view), map.size,
                              result, detail::view_for(policy, stencil), pred);
  }
};

/// Assigns each element of [first, last) to `result[i]`, where `i` is its counterpart in `map`.
/// \pre `result` has random access, holds each position and overlaps no input. No position repeats.
/// \like gather
IMPEL_ALGORITHM(scatter, {role::start, role::end, role::map, role::all_scattered}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Map, class Output>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Map map,
                                    Output result) {
    const auto in = detail::input_for(policy, first, last);
    const auto out = detail::elements_at(policy, result, detail::view_for(policy, map));
    detail::assign_n(policy, in.view, in.size, out);
  }
};

/// Scatters where the counterpart in `stencil` satisfies `pred`, or by default is true.
/// \like scatter
IMPEL_ALGORITHM(scatter_if, {role::start, role::end, role::map, role::stencil, role::scattered}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Map, class Stencil, class Output,
            class Predicate = is_true>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Map map,
                                    Stencil stencil, Output result, Predicate pred = {}) {
    const auto in = detail::input_for(policy, first, last);
    const auto out = detail::elements_at(policy, result, detail::view_for(policy, map));
    detail::assign_n_if(policy, in.view, in.size, out, detail::view_for(policy, stencil), pred);
  }
};

IMPEL_NAMESPACE_END
