// Finds the order that would sort a range.
#pragma once

#include "detail/calls.h"
#include "detail/positions.h"
#include "detail/ranking.h"

IMPEL_NAMESPACE_BEGIN

/// Writes the positions of the elements of [first, last) in the order that stable_sort would put
/// them in. The elements stay where they are.
/// \pre The ranges have random access, and `comp` is a strict weak order. An output whose type
/// cannot hold the positions throws `std::invalid_argument`.
/// \return The end of the output.
/// \scratch A copy of the keys, and what sort_by_key takes.
/// \like stable_sort
IMPEL_QUALIFIED_ALGORITHM(argsort, {role::start, role::end, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Less = less_for<Input>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Less comp = {}) {
    detail::require_random_access<Input>();
    using out = view_for_t<Policy, Output>;
    using position = value_t<Output>;
    const auto n = detail::length_of(first, last);
    const index_t most = detail::bound_of(n);
    if (most <= 0) return result;
    detail::require_room_for_positions<Output>("argsort", most);
    auto context = context_of(policy);
    const auto order = detail::ranking_of(policy, detail::view_for(policy, first), comp);
    if constexpr (std::is_pointer_v<out> && std::is_integral_v<position>) {
      detail::sort_positions(context, order.ranks, order.less, indices{}, n,
                             detail::view_for(policy, result));
    } else {
      const scratch<index_t, decltype(context)> sorted(context, most);
      detail::sort_positions(context, order.ranks, order.less, indices{}, n, sorted.data());
      run_copy(context, sorted.data(), n, detail::view_for(policy, result));
    }
    context.finish();
    return detail::advanced(result, n);
  }
};

IMPEL_NAMESPACE_END
