// Keeps the first element of each run of equal neighbours.
#pragma once

#include "../core/pair.h"
#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Equal>
struct by_key {
  Equal equal;

  IMPEL_ANY_SIDE
  template <class A, class B>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(A&& a, B&& b) const {
    return static_cast<bool>(equal(impel::get<0>(a), impel::get<0>(b)));
  }
};

IMPEL_ANY_SIDE
template <class Policy, class Equal>
IMPEL_HOST_DEVICE auto run_heads_by(const Policy& policy, Equal same) {
  return keep_run_heads<decltype(detail::functor_for(policy, same))>{
      detail::functor_for(policy, same)};
}

}  // namespace detail

/// Moves the first element of each run of neighbours that are `same` to the front.
/// \like remove_if
IMPEL_ALGORITHM(unique, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Equal = equal_for<Iterator>>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Equal same = {}) {
    return detail::select_in_place(policy, first, last, detail::run_heads_by(policy, same));
  }
};

/// Copies the first element of each run of neighbours that are `same`.
/// \like copy_if
IMPEL_ALGORITHM(unique_copy, {role::start, role::end, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Equal = equal_for<Input>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Equal same = {}) {
    const auto in = detail::input_for(policy, first, last);
    return detail::advanced(
        result, detail::call_select(policy, in.view, in.size, detail::run_heads_by(policy, same),
                                    detail::view_for(policy, result)));
  }
};

/// Copies the first key of each run of keys, with its value.
/// \pre The outputs have room for each run, and do not overlap the inputs.
/// \return The ends of the outputs.
/// \like copy_if
IMPEL_ALGORITHM(unique_by_key_copy,
                {role::start, role::end, role::beside, role::kept, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut,
            class Equal = equal_for<Keys>>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(
      Policy& policy, Keys keys_first, Keys keys_last, Values values_first, KeysOut keys_result,
      ValuesOut values_result, Equal same = {}) {
    const auto keys = detail::input_for(policy, keys_first, keys_last);
    const keep_run_heads<by_key<decltype(detail::functor_for(policy, same))>> heads{
        {detail::functor_for(policy, same)}};
    const auto kept = detail::call_select(
        policy, detail::zip_views(keys.view, detail::view_for(policy, values_first)), keys.size,
        heads,
        detail::zip_views(detail::view_for(policy, keys_result),
                          detail::view_for(policy, values_result)));
    return detail::advanced(keys_result, values_result, kept);
  }
};

/// Moves the first key of each run of keys to the front, with its value.
/// \return The new ends of the keys and the values.
/// \like remove_if
IMPEL_ALGORITHM(unique_by_key, {role::start, role::end, role::rewritten}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Equal = equal_for<Keys>>
  static IMPEL_HOST_DEVICE pair<Keys, Values> run(Policy& policy, Keys keys_first, Keys keys_last,
                                                  Values values_first, Equal same = {}) {
    detail::require_multi_pass<Keys>();
    return unique_by_key_copy_algorithm::run(policy, keys_first, keys_last, values_first,
                                             keys_first, values_first, same);
  }
};

/// Counts the runs of neighbours that are `same`.
/// \pre `same` does not change the elements.
/// \like count_if
IMPEL_ALGORITHM(unique_count, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Equal = equal_for<Input>>
  static IMPEL_HOST_DEVICE returned<Policy, difference_t<Input>> run(Policy& policy, Input first,
                                                                     Input last, Equal same = {}) {
    using total = difference_t<Input>;
    const auto in = detail::input_for(policy, first, last);
    if (detail::bound_of(in.size) <= 0) return total{0};
    auto differs = detail::answers_for<false>(policy, same);
    const auto heads =
        detail::map_view(one_if<total, decltype(differs)>{differs}, in.view, in.view + 1);
    return detail::none_if_empty(detail::call_reduce(policy, heads, in.size - 1, total{1},
                                                     detail::functor_for(policy, plus<total>{})),
                                 in.size);
  }
};

IMPEL_NAMESPACE_END
