// Every algorithm over whole ranges: one row each, which says what its arguments are for.
#pragma once

#include "../algorithm.h"
#include "../segmented.h"
#include "../selection.h"
#include "../std_algorithms.h"
#include "../sum.h"
#include "form.h"

#define IMPEL_RANGE_ROLES(algorithm, ...)                                        \
  namespace detail::ranges {                                                     \
  template <>                                                                    \
  struct forms_of<algorithms::algorithm##_door> : first_fitting<__VA_ARGS__> {}; \
  }

// A policy is required, since lookup finds these for any of Impel's vectors, and they must leave
// alone a program's own `sort(vector)`. It is taken by its base, so these never beat a program's
// `sort(policy, vector)` either. Naming the first range makes them beat the forms on iterators.
#define IMPEL_RANGE_CALL(algorithm)                                                   \
  IMPEL_KERNELS_BEGIN                                                                 \
  template <class Derived, class Range, class... Args,                                \
            detail::ranges::if_range_call<Range, Args...> = 0>                        \
  auto algorithm(const detail::execution_policy_base<Derived>& policy, Range&& range, \
                 Args&&... args) {                                                    \
    const auto call = [](auto&&... parts) {                                           \
      return impel::algorithm(static_cast<decltype(parts)>(parts)...);                \
    };                                                                                \
    return detail::ranges::call_on_ranges<detail::algorithms::algorithm##_door>(      \
        call, call, detail::derived_cast(policy), static_cast<Range&&>(range),        \
        static_cast<Args&&>(args)...);                                                \
  }                                                                                   \
  IMPEL_KERNELS_END

#define IMPEL_RANGE_FORMS(algorithm, ...)   \
  IMPEL_RANGE_ROLES(algorithm, __VA_ARGS__) \
  IMPEL_RANGE_CALL(algorithm)

#define IMPEL_FURTHER_RANGE_FORMS(algorithm, ...) \
  IMPEL_RANGE_ROLES(algorithm, __VA_ARGS__)       \
  IMPEL_QUALIFIED_BEGIN                           \
  IMPEL_RANGE_CALL(algorithm)                     \
  IMPEL_QUALIFIED_END

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

/// One range, and what follows it.
template <role... Others>
using with = form<role::whole, Others...>;

using alone = with<>;
using paired = with<role::beside>;
using two = with<role::whole>;
using split = with<role::middle>;
using mapping = with<role::output>;
using paired_mapping = with<role::beside, role::output>;
using selecting = with<role::kept>;
using paired_selecting = with<role::beside, role::kept>;
using two_sided = with<role::kept, role::kept>;
using paired_two_sided = with<role::beside, role::kept, role::kept>;
using querying = with<role::whole, role::per_query>;

template <role Output>
using combining = with<role::whole, Output>;
template <role Output>
using combining_rows = with<role::whole, role::beside, role::beside_second, Output, Output>;

}  // namespace detail::ranges

IMPEL_RANGE_FORMS(for_each, alone)
IMPEL_RANGE_FORMS(transform, paired_mapping, mapping)
IMPEL_RANGE_FORMS(transform_if, with<role::beside, role::beside, role::output>, paired_mapping,
                  mapping)
IMPEL_RANGE_FORMS(fill, alone)
IMPEL_RANGE_FORMS(generate, alone)
IMPEL_RANGE_FORMS(sequence, alone)
IMPEL_RANGE_FORMS(tabulate, alone)
IMPEL_RANGE_FORMS(replace, alone)
IMPEL_RANGE_FORMS(replace_if, paired, alone)
IMPEL_RANGE_FORMS(replace_copy, mapping)
IMPEL_RANGE_FORMS(replace_copy_if, paired_mapping, mapping)
IMPEL_RANGE_FORMS(adjacent_difference, mapping)
IMPEL_RANGE_FORMS(swap_ranges, paired)
IMPEL_RANGE_FORMS(reverse, alone)
IMPEL_RANGE_FORMS(reverse_copy, mapping)
IMPEL_RANGE_FORMS(uninitialized_copy, mapping)
IMPEL_RANGE_FORMS(uninitialized_fill, alone)

IMPEL_RANGE_FORMS(copy, mapping)
IMPEL_RANGE_FORMS(gather, with<role::indexed, role::output>)
IMPEL_RANGE_FORMS(gather_if, with<role::beside, role::indexed, role::output>)
IMPEL_RANGE_FORMS(scatter, with<role::beside, role::scattered>)
IMPEL_RANGE_FORMS(scatter_if, with<role::beside, role::beside, role::indexed>)
IMPEL_RANGE_FORMS(shuffle, alone)
IMPEL_RANGE_FORMS(shuffle_copy, mapping)

IMPEL_RANGE_FORMS(reduce, alone)
IMPEL_RANGE_FORMS(reduce_into, with<role::single>)
IMPEL_RANGE_FORMS(transform_reduce, alone)
IMPEL_RANGE_FORMS(inner_product, paired)
IMPEL_RANGE_FORMS(count, alone)
IMPEL_RANGE_FORMS(count_if, alone)
IMPEL_RANGE_FORMS(min_element, alone)
IMPEL_RANGE_FORMS(max_element, alone)
IMPEL_RANGE_FORMS(minmax_element, alone)
IMPEL_RANGE_FORMS(reduce_by_key, paired_two_sided)

IMPEL_RANGE_FORMS(find, alone)
IMPEL_RANGE_FORMS(find_if, alone)
IMPEL_RANGE_FORMS(find_if_not, alone)
IMPEL_RANGE_FORMS(mismatch, paired)
IMPEL_RANGE_FORMS(equal, paired)
IMPEL_RANGE_FORMS(all_of, alone)
IMPEL_RANGE_FORMS(any_of, alone)
IMPEL_RANGE_FORMS(none_of, alone)
IMPEL_RANGE_FORMS(is_sorted, alone)
IMPEL_RANGE_FORMS(is_sorted_until, alone)
IMPEL_RANGE_FORMS(is_partitioned, alone)
IMPEL_RANGE_FORMS(partition_point, alone)
IMPEL_RANGE_FORMS(lower_bound, querying, alone)
IMPEL_RANGE_FORMS(upper_bound, querying, alone)
IMPEL_RANGE_FORMS(binary_search, querying, alone)
IMPEL_RANGE_FORMS(equal_range, alone)

IMPEL_RANGE_FORMS(inclusive_scan, mapping)
IMPEL_RANGE_FORMS(exclusive_scan, mapping)
IMPEL_RANGE_FORMS(inclusive_scan_by_key, paired_mapping)
IMPEL_RANGE_FORMS(exclusive_scan_by_key, paired_mapping)
IMPEL_RANGE_FORMS(transform_inclusive_scan, mapping)
IMPEL_RANGE_FORMS(transform_exclusive_scan, mapping)

IMPEL_RANGE_FORMS(copy_if, paired_selecting, selecting)
IMPEL_RANGE_FORMS(remove, alone)
IMPEL_RANGE_FORMS(remove_if, paired, alone)
IMPEL_RANGE_FORMS(remove_copy, selecting)
IMPEL_RANGE_FORMS(remove_copy_if, paired_selecting, selecting)
IMPEL_RANGE_FORMS(partition, paired, alone)
IMPEL_RANGE_FORMS(stable_partition, paired, alone)
IMPEL_RANGE_FORMS(partition_copy, paired_two_sided, two_sided)
IMPEL_RANGE_FORMS(stable_partition_copy, paired_two_sided, two_sided)
IMPEL_RANGE_FORMS(unique, alone)
IMPEL_RANGE_FORMS(unique_copy, selecting)
IMPEL_RANGE_FORMS(unique_by_key, paired)
IMPEL_RANGE_FORMS(unique_by_key_copy, paired_two_sided)
IMPEL_RANGE_FORMS(unique_count, alone)

IMPEL_RANGE_FORMS(sort, alone)
IMPEL_RANGE_FORMS(stable_sort, alone)
IMPEL_RANGE_FORMS(sort_by_key, paired)
IMPEL_RANGE_FORMS(stable_sort_by_key, paired)
IMPEL_RANGE_FORMS(merge, combining<role::merged>)
IMPEL_RANGE_FORMS(merge_by_key, combining_rows<role::merged>)
IMPEL_RANGE_FORMS(set_union, combining<role::united>)
IMPEL_RANGE_FORMS(set_intersection, combining<role::common>)
IMPEL_RANGE_FORMS(set_difference, combining<role::kept>)
IMPEL_RANGE_FORMS(set_symmetric_difference, combining<role::united>)
IMPEL_RANGE_FORMS(set_union_by_key, combining_rows<role::united>)
IMPEL_RANGE_FORMS(set_intersection_by_key,
                  with<role::whole, role::beside, role::common, role::common>)
IMPEL_RANGE_FORMS(set_difference_by_key, combining_rows<role::kept>)
IMPEL_RANGE_FORMS(set_symmetric_difference_by_key, combining_rows<role::united>)

IMPEL_FURTHER_RANGE_FORMS(sum, alone)

IMPEL_FURTHER_RANGE_FORMS(segmented_reduce, combining<role::per_segment>)
IMPEL_FURTHER_RANGE_FORMS(segmented_scan, combining<role::output>)
IMPEL_FURTHER_RANGE_FORMS(segmented_exclusive_scan, combining<role::output>)
IMPEL_FURTHER_RANGE_FORMS(segmented_sort, two)
IMPEL_FURTHER_RANGE_FORMS(segmented_sort_by_key, with<role::beside, role::whole>)
IMPEL_FURTHER_RANGE_FORMS(for_each_segment_item, alone)

IMPEL_FURTHER_RANGE_FORMS(argsort, mapping)
IMPEL_FURTHER_RANGE_FORMS(top_k, with<role::how_many, role::best>)
IMPEL_FURTHER_RANGE_FORMS(top_k_by_key, with<role::beside, role::how_many, role::best, role::best>)
IMPEL_FURTHER_RANGE_FORMS(nth_element, split)
IMPEL_FURTHER_RANGE_FORMS(partial_sort, split)
IMPEL_FURTHER_RANGE_FORMS(histogram, with<role::whole, role::bin_edges>, two)
IMPEL_FURTHER_RANGE_FORMS(run_length_encode, two_sided)

IMPEL_FURTHER_RANGE_FORMS(includes, two)
IMPEL_FURTHER_RANGE_FORMS(search, two)
IMPEL_FURTHER_RANGE_FORMS(lexicographical_compare, two)
IMPEL_FURTHER_RANGE_FORMS(adjacent_find, alone)
IMPEL_FURTHER_RANGE_FORMS(rotate, split)
IMPEL_FURTHER_RANGE_FORMS(rotate_copy, with<role::middle, role::output>)
IMPEL_FURTHER_RANGE_FORMS(inplace_merge, split)
IMPEL_FURTHER_RANGE_FORMS(move, mapping)
IMPEL_FURTHER_RANGE_FORMS(shift_left, alone)
IMPEL_FURTHER_RANGE_FORMS(shift_right, alone)

IMPEL_NAMESPACE_END

#undef IMPEL_FURTHER_RANGE_FORMS
#undef IMPEL_RANGE_FORMS
#undef IMPEL_RANGE_CALL
#undef IMPEL_RANGE_ROLES
