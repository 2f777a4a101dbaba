// The asynchronous forms of the algorithms of <impel/algorithm.h>.
//
// async::name takes what the blocking form takes, and returns a future of its result, or an event.
// Its policy may also be what `after` returns, and its arguments futures or `at_most` lengths.
#pragma once

#include "../algorithm.h"
#include "detail/call.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

template <class Policy, class Iterator>
returned<Policy, difference_t<Iterator>> distance_between(Policy& /*policy*/, Iterator first,
                                                          Iterator last) {
  if constexpr (is_deferring<Policy>) {
    return pending_count<Policy>(detail::length_of(first, last))
        .template as_value<difference_t<Iterator>>();
  } else {
    return impel::distance(first, last);
  }
}

IMPEL_OVERLOADS_END

IMPEL_DOOR(distance_between, "[]", false)

/// The length of [first, last), where either may be a future.
IMPEL_ASYNC_AS(distance, distance_between_door)

IMPEL_ASYNC(adjacent_difference)
IMPEL_ASYNC(all_of)
IMPEL_ASYNC(any_of)
IMPEL_ASYNC(binary_search)
IMPEL_ASYNC(copy)
IMPEL_ASYNC(copy_if)
IMPEL_ASYNC(copy_n)
IMPEL_ASYNC(count)
IMPEL_ASYNC(count_if)
IMPEL_ASYNC(equal)
IMPEL_ASYNC(equal_range)
IMPEL_ASYNC(exclusive_scan)
IMPEL_ASYNC(exclusive_scan_by_key)
IMPEL_ASYNC(fill)
IMPEL_ASYNC(fill_n)
IMPEL_ASYNC(find)
IMPEL_ASYNC(find_if)
IMPEL_ASYNC(find_if_not)
IMPEL_ASYNC(for_each)
IMPEL_ASYNC(for_each_n)
IMPEL_ASYNC(gather)
IMPEL_ASYNC(gather_if)
IMPEL_ASYNC(generate)
IMPEL_ASYNC(generate_n)
IMPEL_ASYNC(inclusive_scan)
IMPEL_ASYNC(inclusive_scan_by_key)
IMPEL_ASYNC(inner_product)
IMPEL_ASYNC(is_partitioned)
IMPEL_ASYNC(is_sorted)
IMPEL_ASYNC(is_sorted_until)
IMPEL_ASYNC(lower_bound)
IMPEL_ASYNC(max_element)
IMPEL_ASYNC(merge)
IMPEL_ASYNC(merge_by_key)
IMPEL_ASYNC(min_element)
IMPEL_ASYNC(minmax_element)
IMPEL_ASYNC(mismatch)
IMPEL_ASYNC(none_of)
IMPEL_ASYNC(partition)
IMPEL_ASYNC(partition_copy)
IMPEL_ASYNC(partition_point)
IMPEL_ASYNC(reduce)
IMPEL_ASYNC(reduce_by_key)
IMPEL_ASYNC(reduce_into)
IMPEL_ASYNC(remove)
IMPEL_ASYNC(remove_copy)
IMPEL_ASYNC(remove_copy_if)
IMPEL_ASYNC(remove_if)
IMPEL_ASYNC(replace)
IMPEL_ASYNC(replace_copy)
IMPEL_ASYNC(replace_copy_if)
IMPEL_ASYNC(replace_if)
IMPEL_ASYNC(reverse)
IMPEL_ASYNC(reverse_copy)
IMPEL_ASYNC(scatter)
IMPEL_ASYNC(scatter_if)
IMPEL_ASYNC(sequence)
IMPEL_ASYNC(set_difference)
IMPEL_ASYNC(set_difference_by_key)
IMPEL_ASYNC(set_intersection)
IMPEL_ASYNC(set_intersection_by_key)
IMPEL_ASYNC(set_symmetric_difference)
IMPEL_ASYNC(set_symmetric_difference_by_key)
IMPEL_ASYNC(set_union)
IMPEL_ASYNC(set_union_by_key)
IMPEL_ASYNC(shuffle)
IMPEL_ASYNC(shuffle_copy)
IMPEL_ASYNC(sort)
IMPEL_ASYNC(sort_by_key)
IMPEL_ASYNC(stable_partition)
IMPEL_ASYNC(stable_partition_copy)
IMPEL_ASYNC(stable_sort)
IMPEL_ASYNC(stable_sort_by_key)
IMPEL_ASYNC(swap_ranges)
IMPEL_ASYNC(tabulate)
IMPEL_ASYNC(transform)
IMPEL_ASYNC(transform_exclusive_scan)
IMPEL_ASYNC(transform_if)
IMPEL_ASYNC(transform_if_n)
IMPEL_ASYNC(transform_inclusive_scan)
IMPEL_ASYNC(transform_n)
IMPEL_ASYNC(transform_reduce)
IMPEL_ASYNC(uninitialized_copy)
IMPEL_ASYNC(uninitialized_copy_n)
IMPEL_ASYNC(uninitialized_fill)
IMPEL_ASYNC(uninitialized_fill_n)
IMPEL_ASYNC(unique)
IMPEL_ASYNC(unique_by_key)
IMPEL_ASYNC(unique_by_key_copy)
IMPEL_ASYNC(unique_copy)
IMPEL_ASYNC(unique_count)
IMPEL_ASYNC(upper_bound)

IMPEL_NAMESPACE_END
