// Unions, intersections and differences of sorted ranges.
#pragma once

#include "../core/pair.h"
#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// Returns the length of the output. The values are views, or no_view.
IMPEL_ANY_SIDE
template <set_operation Operation, class Policy, class Keys1, class Keys2, class Out, class Less,
          class Values1 = no_view, class Values2 = no_view>
IMPEL_HOST_DEVICE count_for<Policy> combine_sets(Policy& policy, Keys1 first1, Keys1 last1,
                                                 Keys2 first2, Keys2 last2, Out out, Less less,
                                                 Values1 values1 = {}, Values2 values2 = {}) {
  const auto a = detail::input_for(policy, first1, last1);
  const auto b = detail::input_for(policy, first2, last2);
  const index_t most = detail::bound_of(a.size) + detail::bound_of(b.size);
  if (most <= 0) return 0;
  auto context = context_of(policy);
  result_slot<index_t, decltype(context)> written(context);
  run_set_operation(context, choice<Operation>{}, detail::rows_of(a.view, values1), a.size,
                    detail::rows_of(b.view, values2), b.size, out,
                    detail::order_for<value_t<Keys1>, value_t<Keys2>>(policy, less),
                    written.sink());
  return detail::take_count(written, most);
}

/// The body of each operation on keys alone.
template <set_operation Operation>
struct set_algorithm {
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Output,
            class Less = less_for<Input1, Input2>>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input1 first1, Input1 last1, Input2 first2,
                                      Input2 last2, Output result, Less comp = {}) {
    return detail::advanced(result, detail::combine_sets<Operation>(
                                        policy, first1, last1, first2, last2,
                                        detail::rows_of(detail::view_for(policy, result)), comp));
  }
};

/// The body of each that takes both ranges' values.
template <set_operation Operation>
struct set_algorithm_by_key {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeysOut,
            class ValuesOut, class Less = less_for<Keys1, Keys2>>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(Policy& policy, Keys1 first1, Keys1 last1,
                                                        Keys2 first2, Keys2 last2, Values1 values1,
                                                        Values2 values2, KeysOut keys_result,
                                                        ValuesOut values_result, Less comp = {}) {
    const auto n = detail::combine_sets<Operation>(
        policy, first1, last1, first2, last2,
        detail::rows_of(detail::view_for(policy, keys_result),
                        detail::view_for(policy, values_result)),
        comp, detail::view_for(policy, values1), detail::view_for(policy, values2));
    return detail::advanced(keys_result, values_result, n);
  }
};

IMPEL_KERNELS_END
}  // namespace detail

// Both ranges are sorted by `comp`, and a key has m copies in the first and n in the second. The
// `_by_key` forms copy each value with its key. Each returns the end of its output or outputs.
// What follows the roles is a base of the struct, which gives it its `run`.

/// Of a key with m copies in the first range and n in the second, writes max(m, n): all of the
/// first range's, then the last of the second's.
/// \waits Always, for the result.
/// \scratch A few bits for each element at most.
/// \like merge
IMPEL_ALGORITHM(set_union,
                {role::sorted_start, role::end, role::sorted_start, role::end, role::united}),
    detail::set_algorithm<detail::set_operation::unite>{};

/// Of a key with m and n copies, writes the first min(m, n) of the first range.
/// \like set_union
IMPEL_ALGORITHM(set_intersection,
                {role::sorted_start, role::end, role::sorted_start, role::end, role::common}),
    detail::set_algorithm<detail::set_operation::intersect>{};

/// Of a key with m and n copies, writes the last m - n of the first range, if any.
/// \like set_union
IMPEL_ALGORITHM(set_difference,
                {role::sorted_start, role::end, role::sorted_start, role::end, role::kept}),
    detail::set_algorithm<detail::set_operation::subtract>{};

/// Of a key with m and n copies, writes the last |m - n| of the range that has more.
/// \like set_union
IMPEL_ALGORITHM(set_symmetric_difference,
                {role::sorted_start, role::end, role::sorted_start, role::end, role::united}),
    detail::set_algorithm<detail::set_operation::symmetric_difference>{};

/// set_union of the keys, with their values.
/// \return The ends of the outputs.
/// \like set_union
IMPEL_ALGORITHM(set_union_by_key, {role::sorted_start, role::end, role::sorted_start, role::end,
                                   role::beside, role::beside_second, role::united, role::united}),
    detail::set_algorithm_by_key<detail::set_operation::unite>{};

/// set_intersection of the keys, with their values.
/// \like set_union_by_key
IMPEL_ALGORITHM(set_intersection_by_key, {role::sorted_start, role::end, role::sorted_start,
                                          role::end, role::beside, role::common, role::common}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys1, class Keys2, class Values1, class KeysOut, class ValuesOut,
            class Less = less_for<Keys1, Keys2>>
  static IMPEL_HOST_DEVICE pair<KeysOut, ValuesOut> run(
      Policy& policy, Keys1 first1, Keys1 last1, Keys2 first2, Keys2 last2, Values1 values1,
      KeysOut keys_result, ValuesOut values_result, Less comp = {}) {
    const auto n = detail::combine_sets<set_operation::intersect>(
        policy, first1, last1, first2, last2,
        detail::rows_of(detail::view_for(policy, keys_result),
                        detail::view_for(policy, values_result)),
        comp, detail::view_for(policy, values1));
    return detail::advanced(keys_result, values_result, n);
  }
};

/// set_difference of the keys, with their values.
/// \like set_union_by_key
IMPEL_ALGORITHM(set_difference_by_key,
                {role::sorted_start, role::end, role::sorted_start, role::end, role::beside,
                 role::beside_second, role::kept, role::kept}),
    detail::set_algorithm_by_key<detail::set_operation::subtract>{};

/// set_symmetric_difference of the keys, with their values.
/// \like set_union_by_key
IMPEL_ALGORITHM(set_symmetric_difference_by_key,
                {role::sorted_start, role::end, role::sorted_start, role::end, role::beside,
                 role::beside_second, role::united, role::united}),
    detail::set_algorithm_by_key<detail::set_operation::symmetric_difference>{};

IMPEL_NAMESPACE_END
