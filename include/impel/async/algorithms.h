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
IMPEL_ASYNC_AS(distance, distance_between_door, 1)

IMPEL_ASYNC(adjacent_difference, 1)
IMPEL_ASYNC(all_of, 1)
IMPEL_ASYNC(any_of, 1)
IMPEL_ASYNC(binary_search, 1, 3)
IMPEL_ASYNC(copy, 1)
IMPEL_ASYNC(copy_if, 1)
IMPEL_ASYNC(copy_n, )
IMPEL_ASYNC(count, 1)
IMPEL_ASYNC(count_if, 1)
IMPEL_ASYNC(equal, 1)
IMPEL_ASYNC(equal_range, 1)
IMPEL_ASYNC(exclusive_scan, 1)
IMPEL_ASYNC(exclusive_scan_by_key, 1)
IMPEL_ASYNC(fill, 1)
IMPEL_ASYNC(fill_n, )
IMPEL_ASYNC(find, 1)
IMPEL_ASYNC(find_if, 1)
IMPEL_ASYNC(find_if_not, 1)
IMPEL_ASYNC(for_each, 1)
IMPEL_ASYNC(for_each_n, )
IMPEL_ASYNC(gather, 1)
IMPEL_ASYNC(gather_if, 1)
IMPEL_ASYNC(generate, 1)
IMPEL_ASYNC(generate_n, )
IMPEL_ASYNC(inclusive_scan, 1)
IMPEL_ASYNC(inclusive_scan_by_key, 1)
IMPEL_ASYNC(inner_product, 1)
IMPEL_ASYNC(is_partitioned, 1)
IMPEL_ASYNC(is_sorted, 1)
IMPEL_ASYNC(is_sorted_until, 1)
IMPEL_ASYNC(lower_bound, 1, 3)
IMPEL_ASYNC(max_element, 1)
IMPEL_ASYNC(merge, 1, 3)
IMPEL_ASYNC(merge_by_key, 1, 3)
IMPEL_ASYNC(min_element, 1)
IMPEL_ASYNC(minmax_element, 1)
IMPEL_ASYNC(mismatch, 1)
IMPEL_ASYNC(none_of, 1)
IMPEL_ASYNC(partition, 1)
IMPEL_ASYNC(partition_copy, 1)
IMPEL_ASYNC(partition_point, 1)
IMPEL_ASYNC(reduce, 1)
IMPEL_ASYNC(reduce_by_key, 1)
IMPEL_ASYNC(reduce_into, 1)
IMPEL_ASYNC(remove, 1)
IMPEL_ASYNC(remove_copy, 1)
IMPEL_ASYNC(remove_copy_if, 1)
IMPEL_ASYNC(remove_if, 1)
IMPEL_ASYNC(replace, 1)
IMPEL_ASYNC(replace_copy, 1)
IMPEL_ASYNC(replace_copy_if, 1)
IMPEL_ASYNC(replace_if, 1)
IMPEL_ASYNC(reverse, 1)
IMPEL_ASYNC(reverse_copy, 1)
IMPEL_ASYNC(scatter, 1)
IMPEL_ASYNC(scatter_if, 1)
IMPEL_ASYNC(sequence, 1)
IMPEL_ASYNC(set_difference, 1, 3)
IMPEL_ASYNC(set_difference_by_key, 1, 3)
IMPEL_ASYNC(set_intersection, 1, 3)
IMPEL_ASYNC(set_intersection_by_key, 1, 3)
IMPEL_ASYNC(set_symmetric_difference, 1, 3)
IMPEL_ASYNC(set_symmetric_difference_by_key, 1, 3)
IMPEL_ASYNC(set_union, 1, 3)
IMPEL_ASYNC(set_union_by_key, 1, 3)
IMPEL_ASYNC(shuffle, 1)
IMPEL_ASYNC(shuffle_copy, 1)
IMPEL_ASYNC(sort, 1)
IMPEL_ASYNC(sort_by_key, 1)
IMPEL_ASYNC(stable_partition, 1)
IMPEL_ASYNC(stable_partition_copy, 1)
IMPEL_ASYNC(stable_sort, 1)
IMPEL_ASYNC(stable_sort_by_key, 1)
IMPEL_ASYNC(swap_ranges, 1)
IMPEL_ASYNC(tabulate, 1)
IMPEL_ASYNC(transform, 1)
IMPEL_ASYNC(transform_exclusive_scan, 1)
IMPEL_ASYNC(transform_if, 1)
IMPEL_ASYNC(transform_if_n, )
IMPEL_ASYNC(transform_inclusive_scan, 1)
IMPEL_ASYNC(transform_n, )
IMPEL_ASYNC(transform_reduce, 1)
IMPEL_ASYNC(uninitialized_copy, 1)
IMPEL_ASYNC(uninitialized_copy_n, )
IMPEL_ASYNC(uninitialized_fill, 1)
IMPEL_ASYNC(uninitialized_fill_n, )
IMPEL_ASYNC(unique, 1)
IMPEL_ASYNC(unique_by_key, 1)
IMPEL_ASYNC(unique_by_key_copy, 1)
IMPEL_ASYNC(unique_copy, 1)
IMPEL_ASYNC(unique_count, 1)
IMPEL_ASYNC(upper_bound, 1, 3)

IMPEL_NAMESPACE_END
