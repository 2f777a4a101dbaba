// Searches a sorted range, for one value or for many.
#pragma once

#include "../backend/common/search_steps.h"
#include "../core/pair.h"
#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class View, class T, class Less>
struct searcher {
  View view;
  length n;
  T value;
  Less less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE index_t lower() const {
    return detail::first_where(
        index_t{0}, n.get(),
        not_before<View, fetched_t<T>, Less>{view, detail::value_now(value), less});
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE index_t upper(index_t from) const {
    return detail::first_where(
        from, n.get(), after<View, fetched_t<T>, Less>{view, detail::value_now(value), less});
  }
};

template <search_result Result, class Searcher>
struct one_search {
  Searcher search;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE index_t operator()() const {
    if constexpr (Result == search_result::lower_bound) {
      return search.lower();
    } else if constexpr (Result == search_result::upper_bound) {
      return search.upper(0);
    } else {
      const index_t at = search.lower();
      return at < search.n.get() &&
                     !detail::holds(search.less, detail::value_now(search.value), search.view[at])
                 ? 1
                 : 0;
    }
  }
};

template <class Searcher>
struct both_searches {
  Searcher search;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE position_pair operator()() const {
    const index_t lower = search.lower();
    return {lower, search.upper(lower)};
  }
};

IMPEL_ANY_SIDE
template <class Policy, class Iterator, class T, class Less>
IMPEL_HOST_DEVICE auto searcher_for(const Policy& policy, Iterator first, Iterator last,
                                    const T& value, Less less) {
  const auto order = detail::order_for<value_t<Iterator>, fetched_t<T>>(policy, less);
  return searcher<view_for_t<Policy, Iterator>, T, answers<true, plain_t<decltype(order)>>>{
      detail::view_for(policy, first), detail::length_of(first, last), value, {order}};
}

template <class Iterator, class T>
using less_with = typename default_order<value_t<Iterator>, fetched_t<T>>::type;

IMPEL_KERNELS_BEGIN

/// The body of lower_bound, upper_bound and binary_search.
template <search_result Result>
struct sorted_search {
  template <class Policy, class Iterator>
  using answer =
      std::conditional_t<Result == search_result::contains, returned<Policy, bool>, Iterator>;

  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class T, class Less = less_with<Iterator, T>>
  static IMPEL_HOST_DEVICE answer<Policy, Iterator> run(Policy& policy, Iterator first,
                                                        Iterator last, const T& value,
                                                        Less comp = {}) {
    auto search = detail::searcher_for(policy, first, last, value, comp);
    count_for<Policy> found = 0;
    if (search.n.bound > 0) {
      found = detail::as_count(
          detail::compute<index_t>(policy, one_search<Result, decltype(search)>{search}), search.n);
    }
    if constexpr (Result == search_result::contains) {
      return found != 0;
    } else {
      return detail::advanced(first, found);
    }
  }

  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Input, class Output,
            class Less = less_for<Iterator, Input>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Iterator first, Iterator last,
                                      Input values_first, Input values_last, Output result,
                                      Less comp = {}) {
    const auto queries = detail::input_for(policy, values_first, values_last);
    if (detail::bound_of(queries.size) <= 0) return result;
    auto context = context_of(policy);
    run_search(context, choice<Result>{}, detail::view_for(policy, first),
               detail::length_of(first, last), queries.view, queries.size,
               detail::view_for(policy, result),
               detail::order_for<value_t<Iterator>, value_t<Input>>(policy, comp));
    context.finish();
    return detail::advanced(result, queries.size);
  }
};

IMPEL_KERNELS_END
}  // namespace detail

// These three take one `value`, or [values_first, values_last) and an output. Then they write each
// value's answer, with a position for an element, and return the end of the output.
// What follows the roles is a base of the struct, which gives it its `run`s.

/// Finds the first element of [first, last) that is not before `value`.
/// \pre The range is sorted by `comp`.
/// \return Its position, or `last`. For a range of values, the end of the output.
/// \waits For one value, always. For a range of them, not under a `nosync` policy.
/// \cost About log2(n) comparisons for each value, and fewer if the values come in order.
/// \scratch None, but for an index of samples when a GPU has many values.
IMPEL_ALGORITHM(lower_bound,
                {role::sorted_start, role::end, role::start, role::end, role::per_query},
                {role::sorted_start, role::end}),
    detail::sorted_search<detail::search_result::lower_bound>{};

/// Finds the first element of [first, last) that is after `value`.
/// \like lower_bound
IMPEL_ALGORITHM(upper_bound,
                {role::sorted_start, role::end, role::start, role::end, role::per_query},
                {role::sorted_start, role::end}),
    detail::sorted_search<detail::search_result::upper_bound>{};

/// Looks in [first, last) for an element that is equivalent to `value`.
/// \return Whether there is one. For a range of values, the end of the output.
/// \like lower_bound
IMPEL_ALGORITHM(binary_search,
                {role::sorted_start, role::end, role::start, role::end, role::per_query},
                {role::sorted_start, role::end}),
    detail::sorted_search<detail::search_result::contains>{};

/// Finds the elements of [first, last) that are equivalent to `value`.
/// \return Their lower and upper bounds.
/// \waits Always, for the result.
/// \cost Two binary searches.
/// \scratch None.
/// \like lower_bound
IMPEL_ALGORITHM(equal_range, {role::sorted_start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class T, class Less = less_with<Iterator, T>>
  static IMPEL_HOST_DEVICE pair<Iterator, Iterator> run(
      Policy& policy, Iterator first, Iterator last, const T& value, Less comp = {}) {
    auto search = detail::searcher_for(policy, first, last, value, comp);
    if (search.n.bound <= 0) return {first, first};
    const auto found =
        detail::compute<position_pair>(policy, both_searches<decltype(search)>{search});
    return detail::advanced_to_both(first, found, search.n);
  }
};

IMPEL_NAMESPACE_END
