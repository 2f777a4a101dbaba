// Merges two sorted ranges.
#pragma once

#include "../core/pair.h"
#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// Returns the length of the output. The values are views, or no_view.
IMPEL_ANY_SIDE
template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class Out,
          class Less>
IMPEL_HOST_DEVICE auto merge_rows(Policy& policy, Keys1 first1, Keys1 last1, Keys2 first2,
                                  Keys2 last2, Values1 values1, Values2 values2, Out out,
                                  Less less) {
  const auto a = detail::input_for(policy, first1, last1);
  const auto b = detail::input_for(policy, first2, last2);
  const auto n = a.size + b.size;
  if (detail::bound_of(n) <= 0) return n;
  auto context = context_of(policy);
  run_merge(context, detail::rows_of(a.view, values1), a.size, detail::rows_of(b.view, values2),
            b.size, out, detail::order_for<value_t<Keys1>, value_t<Keys2>>(policy, less));
  context.finish();
  return n;
}

IMPEL_KERNELS_END
}  // namespace detail

/// Merges two ranges, with the first range's elements first among equivalents.
/// \pre Both are sorted by `comp`, and no output overlaps an input.
/// \return The end of the output.
/// \waits Not under a `nosync` policy.
/// \cost One pass over both ranges.
/// \scratch A position for each block of elements at most.
IMPEL_ALGORITHM(merge,
                {role::sorted_start, role::end, role::sorted_start, role::end, role::merged}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Output,
            class Less = less_for<Input1, Input2>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input1 first1, Input1 last1, Input2 first2,
                                      Input2 last2, Output result, Less comp = {}) {
    return detail::advanced(
        result, detail::merge_rows(policy, first1, last1, first2, last2, no_view{}, no_view{},
                                   detail::rows_of(detail::view_for(policy, result)), comp));
  }
};

/// Merges the keys as merge does, and copies each value with its key.
/// \return The ends of the outputs.
/// \like merge
IMPEL_ALGORITHM(merge_by_key, {role::sorted_start, role::end, role::sorted_start, role::end,
                               role::beside, role::beside_second, role::merged, role::merged}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeysOut,
            class ValuesOut, class Less = less_for<Keys1, Keys2>>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(
      Policy& policy, Keys1 first1, Keys1 last1, Keys2 first2, Keys2 last2, Values1 values1,
      Values2 values2, KeysOut keys_result, ValuesOut values_result, Less comp = {}) {
    const auto out = detail::rows_of(detail::view_for(policy, keys_result),
                                     detail::view_for(policy, values_result));
    return detail::advanced(
        keys_result, values_result,
        detail::merge_rows(policy, first1, last1, first2, last2, detail::view_for(policy, values1),
                           detail::view_for(policy, values2), out, comp));
  }
};

IMPEL_NAMESPACE_END
