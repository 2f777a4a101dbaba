// Merges two sorted neighbouring ranges.
#pragma once

#include "detail/calls.h"
#include "detail/ranking.h"

IMPEL_NAMESPACE_BEGIN

/// Merges [first, middle) and [middle, last), with the first's elements first among equivalents.
/// \pre Both are sorted by `comp`. A `middle` outside the range throws `std::invalid_argument`.
/// \cost Two passes.
/// \scratch A copy of the range.
/// \like merge
IMPEL_QUALIFIED_ALGORITHM(inplace_merge, {role::sorted_start, role::middle, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator middle, Iterator last,
                                    Less comp = {}) {
    using T = value_t<Iterator>;
    const divided_length n = detail::lengths_of("inplace_merge", first, middle, last);
    const index_t back = n.whole - n.front;
    if (n.front == 0 || back == 0) return;
    auto context = context_of(policy);
    using context_t = decltype(context);
    const auto view = detail::view_for(policy, first);
    if constexpr (is_light<T>) {
      as_array<view_for_t<Policy, Iterator>, context_t, false> copies(context, view, n.whole);
      T* items = copies.take();
      run_merge(context, detail::rows_of(items), n.front, detail::rows_of(items + n.front), back,
                detail::rows_of(view), detail::order_for<T, T>(policy, comp));
      copies.dismiss();
    } else {
      // A merge copies, so it is given positions.
      as_array<view_for_t<Policy, Iterator>, context_t, is_random_access<Iterator>> array(
          context, view, n.whole);
      rearrangement<decltype(array.take()), context_t> moves(context, n.whole);
      const auto items = array.take();
      run_merge(context, detail::rows_of(indices{0}), n.front, detail::rows_of(indices{n.front}),
                back, detail::rows_of(moves.order()), detail::ranking_of(policy, items, comp).less);
      moves.apply(items);
      array.give_back();
    }
    context.finish();
  }
};

IMPEL_NAMESPACE_END
