// The asynchronous forms of the algorithms that have headers of their own.
#pragma once

#include "../segmented.h"
#include "../selection.h"
#include "../std_algorithms.h"
#include "../sum.h"
#include "detail/call.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <>
inline constexpr bool takes_values_on_host<algorithms::histogram_door> = true;
template <>
inline constexpr bool takes_values_on_host<algorithms::segmented_exclusive_scan_door> = true;
template <>
inline constexpr bool takes_values_on_host<algorithms::segmented_reduce_door> = true;
template <>
inline constexpr bool takes_values_on_host<algorithms::shift_left_door> = true;
template <>
inline constexpr bool takes_values_on_host<algorithms::shift_right_door> = true;
template <>
inline constexpr bool takes_values_on_host<algorithms::top_k_door> = true;
template <>
inline constexpr bool takes_values_on_host<algorithms::top_k_by_key_door> = true;

}  // namespace detail

IMPEL_ASYNC(adjacent_find, 1)
IMPEL_ASYNC(argsort, 1)
IMPEL_ASYNC(for_each_segment_item, 1)
IMPEL_ASYNC(histogram, 1, 3)
IMPEL_ASYNC(includes, 1, 3)
IMPEL_ASYNC(inplace_merge, 1, 2)
IMPEL_ASYNC(lexicographical_compare, 1, 3)
IMPEL_ASYNC(move, 1)
IMPEL_ASYNC(nth_element, 1, 2)
IMPEL_ASYNC(partial_sort, 1, 2)
IMPEL_ASYNC(rotate, 1, 2)
IMPEL_ASYNC(rotate_copy, 1, 2)
IMPEL_ASYNC(run_length_encode, 1)
IMPEL_ASYNC(search, 1, 3)
IMPEL_ASYNC(segmented_exclusive_scan, 1, 3)
IMPEL_ASYNC(segmented_reduce, 1, 3)
IMPEL_ASYNC(segmented_scan, 1, 3)
IMPEL_ASYNC(segmented_sort, 1, 3)
IMPEL_ASYNC(segmented_sort_by_key, 1, 4)
IMPEL_ASYNC(shift_left, 1)
IMPEL_ASYNC(shift_right, 1)
IMPEL_ASYNC(sum, 1)
IMPEL_ASYNC(top_k, 1)
IMPEL_ASYNC(top_k_by_key, 1)

IMPEL_NAMESPACE_END
