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

IMPEL_ASYNC(adjacent_find)
IMPEL_ASYNC(argsort)
IMPEL_ASYNC(for_each_segment_item)
IMPEL_ASYNC(histogram)
IMPEL_ASYNC(includes)
IMPEL_ASYNC(inplace_merge)
IMPEL_ASYNC(lexicographical_compare)
IMPEL_ASYNC(move)
IMPEL_ASYNC(nth_element)
IMPEL_ASYNC(partial_sort)
IMPEL_ASYNC(rotate)
IMPEL_ASYNC(rotate_copy)
IMPEL_ASYNC(run_length_encode)
IMPEL_ASYNC(search)
IMPEL_ASYNC(segmented_exclusive_scan)
IMPEL_ASYNC(segmented_reduce)
IMPEL_ASYNC(segmented_scan)
IMPEL_ASYNC(segmented_sort)
IMPEL_ASYNC(segmented_sort_by_key)
IMPEL_ASYNC(shift_left)
IMPEL_ASYNC(shift_right)
IMPEL_ASYNC(sum)
IMPEL_ASYNC(top_k)
IMPEL_ASYNC(top_k_by_key)

IMPEL_NAMESPACE_END
