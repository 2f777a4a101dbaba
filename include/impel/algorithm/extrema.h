// Finds the least and the greatest element.
#pragma once

#include "../backend/arg_min.h"
#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Less>
IMPEL_HOST_DEVICE Iterator first_least_of(Policy& policy, Iterator first, Iterator last,
                                          Less less) {
  const length n = detail::length_of(first, last);
  if (n.bound <= 0) return first;
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> position(context);
  run_arg_min(context, detail::view_for(policy, first), n, type_box<value_t<Iterator>>{}, less,
              position.sink());
  return detail::advanced(first, detail::as_count(position.take(), n));
}

IMPEL_KERNELS_END
}  // namespace detail

/// Finds the first of the least elements of [first, last). As in one loop from the start, a NaN
/// wins if it comes first, and is otherwise passed over.
/// \pre `comp` is a strict weak order, but for NaNs.
/// \return Its position, or `last` if the range is empty.
/// \cost One pass.
/// \like reduce
IMPEL_ALGORITHM(min_element, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Less comp = {}) {
    return detail::first_least_of(policy, first, last, detail::functor_for(policy, comp));
  }
};

/// Finds the first of the greatest elements.
/// \like min_element
IMPEL_ALGORITHM(max_element, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Less comp = {}) {
    using order = flipped<decltype(detail::functor_for(policy, comp))>;
    return detail::first_least_of(policy, first, last, order{detail::functor_for(policy, comp)});
  }
};

/// Finds both in one pass. Unlike std::minmax_element, it gives the first of the greatest.
/// \return The positions of the least and of the greatest.
/// \like min_element
IMPEL_ALGORITHM(minmax_element, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE pair<Iterator, Iterator> run(Policy& policy, Iterator first,
                                                        Iterator last, Less comp = {}) {
    const length n = detail::length_of(first, last);
    if (n.bound <= 0) return {first, first};
    auto context = context_of(policy);
    result_slot<position_pair, decltype(context)> positions(context);
    run_arg_min_max(context, detail::view_for(policy, first), n, type_box<value_t<Iterator>>{},
                    detail::functor_for(policy, comp), positions.sink());
    return detail::advanced_to_both(first, positions.take(), n);
  }
};

IMPEL_NAMESPACE_END
