// Finds the least and the greatest element.
#pragma once

#include "../core/pair.h"
#include "detail/extremes.h"

IMPEL_NAMESPACE_BEGIN

/// The first of the least elements of [first, last), or `last` if there are none. As in one loop
/// from the start, a NaN wins if it comes first, and is otherwise passed over.
IMPEL_ALGORITHM(min_element, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Less comp = {}) {
    return detail::extreme_element<false>(policy, first, last, comp);
  }
};

/// The first of the greatest elements.
IMPEL_ALGORITHM(max_element, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Less comp = {}) {
    return detail::extreme_element<true>(policy, first, last, comp);
  }
};

/// Both, in one pass. Unlike std::minmax_element, it gives the first of the greatest.
IMPEL_ALGORITHM(minmax_element, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE pair<Iterator, Iterator> run(Policy& policy, Iterator first,
                                                        Iterator last, Less comp = {}) {
    const auto n = detail::length_of(first, last);
    if (bound_of(n) <= 0) return {first, first};
    const auto view = detail::view_for(policy, first);
    const auto order = detail::functor_for(policy, comp);
    const two_contests<view_for_t<Policy, Iterator>, plain_t<decltype(order)>> rules{
        {view, view, order}, {view, view, {order}}};
    using T = value_t<Iterator>;
    auto low = detail::entry_test<T, Less>(rules.least);
    auto high = detail::entry_test<T, Less>(rules.greatest);
    const entering_both<contender_for<T>, decltype(low), decltype(high)> enter{{low}, {high}};
    const auto winners =
        detail::hold_contest(policy, view, n, enter, two_contenders<contender_for<T>>{}, rules);
    return {detail::advanced(first, detail::position_in(winners, n, position_of_either<false>{})),
            detail::advanced(first, detail::position_in(winners, n, position_of_either<true>{}))};
  }
};

IMPEL_NAMESPACE_END
