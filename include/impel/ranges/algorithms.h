// Every algorithm over whole ranges.
#pragma once

#include "../algorithm.h"
#include "../segmented.h"
#include "../selection.h"
#include "../std_algorithms.h"
#include "../sum.h"
#include "form.h"

// Each form takes what the form on iterators does, with a range for each `first, last` or lone
// start, and throws std::invalid_argument if their lengths do not fit.
//
// A policy is required, since lookup finds these for any of Impel's vectors, and they must leave
// alone a program's own `sort(vector)`. It is taken by its base, so these never beat a program's
// `sort(policy, vector)` either. Naming the first range makes them beat the forms on iterators.
#define IMPEL_RANGE_FORM(algorithm)                                                   \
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

IMPEL_NAMESPACE_BEGIN

IMPEL_RANGE_FORM(for_each)
IMPEL_RANGE_FORM(transform)
IMPEL_RANGE_FORM(transform_if)
IMPEL_RANGE_FORM(fill)
IMPEL_RANGE_FORM(generate)
IMPEL_RANGE_FORM(sequence)
IMPEL_RANGE_FORM(tabulate)
IMPEL_RANGE_FORM(replace)
IMPEL_RANGE_FORM(replace_if)
IMPEL_RANGE_FORM(replace_copy)
IMPEL_RANGE_FORM(replace_copy_if)
IMPEL_RANGE_FORM(adjacent_difference)
IMPEL_RANGE_FORM(swap_ranges)
IMPEL_RANGE_FORM(reverse)
IMPEL_RANGE_FORM(reverse_copy)
IMPEL_RANGE_FORM(uninitialized_copy)
IMPEL_RANGE_FORM(uninitialized_fill)

IMPEL_RANGE_FORM(copy)
IMPEL_RANGE_FORM(gather)
IMPEL_RANGE_FORM(gather_if)
IMPEL_RANGE_FORM(scatter)
IMPEL_RANGE_FORM(scatter_if)
IMPEL_RANGE_FORM(shuffle)
IMPEL_RANGE_FORM(shuffle_copy)

IMPEL_RANGE_FORM(reduce)
IMPEL_RANGE_FORM(reduce_into)
IMPEL_RANGE_FORM(transform_reduce)
IMPEL_RANGE_FORM(inner_product)
IMPEL_RANGE_FORM(count)
IMPEL_RANGE_FORM(count_if)
IMPEL_RANGE_FORM(min_element)
IMPEL_RANGE_FORM(max_element)
IMPEL_RANGE_FORM(minmax_element)
IMPEL_RANGE_FORM(reduce_by_key)

IMPEL_RANGE_FORM(find)
IMPEL_RANGE_FORM(find_if)
IMPEL_RANGE_FORM(find_if_not)
IMPEL_RANGE_FORM(mismatch)
IMPEL_RANGE_FORM(equal)
IMPEL_RANGE_FORM(all_of)
IMPEL_RANGE_FORM(any_of)
IMPEL_RANGE_FORM(none_of)
IMPEL_RANGE_FORM(is_sorted)
IMPEL_RANGE_FORM(is_sorted_until)
IMPEL_RANGE_FORM(is_partitioned)
IMPEL_RANGE_FORM(partition_point)
IMPEL_RANGE_FORM(lower_bound)
IMPEL_RANGE_FORM(upper_bound)
IMPEL_RANGE_FORM(binary_search)
IMPEL_RANGE_FORM(equal_range)

IMPEL_RANGE_FORM(inclusive_scan)
IMPEL_RANGE_FORM(exclusive_scan)
IMPEL_RANGE_FORM(inclusive_scan_by_key)
IMPEL_RANGE_FORM(exclusive_scan_by_key)
IMPEL_RANGE_FORM(transform_inclusive_scan)
IMPEL_RANGE_FORM(transform_exclusive_scan)

IMPEL_RANGE_FORM(copy_if)
IMPEL_RANGE_FORM(remove)
IMPEL_RANGE_FORM(remove_if)
IMPEL_RANGE_FORM(remove_copy)
IMPEL_RANGE_FORM(remove_copy_if)
IMPEL_RANGE_FORM(partition)
IMPEL_RANGE_FORM(stable_partition)
IMPEL_RANGE_FORM(partition_copy)
IMPEL_RANGE_FORM(stable_partition_copy)
IMPEL_RANGE_FORM(unique)
IMPEL_RANGE_FORM(unique_copy)
IMPEL_RANGE_FORM(unique_by_key)
IMPEL_RANGE_FORM(unique_by_key_copy)
IMPEL_RANGE_FORM(unique_count)

IMPEL_RANGE_FORM(sort)
IMPEL_RANGE_FORM(stable_sort)
IMPEL_RANGE_FORM(sort_by_key)
IMPEL_RANGE_FORM(stable_sort_by_key)
IMPEL_RANGE_FORM(merge)
IMPEL_RANGE_FORM(merge_by_key)
IMPEL_RANGE_FORM(set_union)
IMPEL_RANGE_FORM(set_intersection)
IMPEL_RANGE_FORM(set_difference)
IMPEL_RANGE_FORM(set_symmetric_difference)
IMPEL_RANGE_FORM(set_union_by_key)
IMPEL_RANGE_FORM(set_intersection_by_key)
IMPEL_RANGE_FORM(set_difference_by_key)
IMPEL_RANGE_FORM(set_symmetric_difference_by_key)

IMPEL_QUALIFIED_BEGIN

IMPEL_RANGE_FORM(sum)

IMPEL_RANGE_FORM(segmented_reduce)
IMPEL_RANGE_FORM(segmented_scan)
IMPEL_RANGE_FORM(segmented_exclusive_scan)
IMPEL_RANGE_FORM(segmented_sort)
IMPEL_RANGE_FORM(segmented_sort_by_key)
IMPEL_RANGE_FORM(for_each_segment_item)

IMPEL_RANGE_FORM(argsort)
IMPEL_RANGE_FORM(top_k)
IMPEL_RANGE_FORM(top_k_by_key)
IMPEL_RANGE_FORM(nth_element)
IMPEL_RANGE_FORM(partial_sort)
IMPEL_RANGE_FORM(histogram)
IMPEL_RANGE_FORM(run_length_encode)

IMPEL_RANGE_FORM(includes)
IMPEL_RANGE_FORM(search)
IMPEL_RANGE_FORM(lexicographical_compare)
IMPEL_RANGE_FORM(adjacent_find)
IMPEL_RANGE_FORM(rotate)
IMPEL_RANGE_FORM(rotate_copy)
IMPEL_RANGE_FORM(inplace_merge)
IMPEL_RANGE_FORM(move)
IMPEL_RANGE_FORM(shift_left)
IMPEL_RANGE_FORM(shift_right)

IMPEL_QUALIFIED_END
IMPEL_NAMESPACE_END

#undef IMPEL_RANGE_FORM
