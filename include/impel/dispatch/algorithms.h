// The list of algorithms: each file, and the algorithms in it. It is read once for each use.
// An algorithm has a QUALIFIED row if its struct is an IMPEL_QUALIFIED_ALGORITHM.
//
// <impel/algorithm.h> takes only the files of Thrust's algorithms. <impel/ranges.h> and
// <impel/async.h> take every file, and define the two kinds of row to declare their forms.

#ifndef IMPEL_ROW
#define IMPEL_ROW(algorithm)
#endif

#include "../algorithm/adjacent_difference.h"
IMPEL_ROW(adjacent_difference)
#include "../algorithm/binary_search.h"
IMPEL_ROW(lower_bound)
IMPEL_ROW(upper_bound)
IMPEL_ROW(binary_search)
IMPEL_ROW(equal_range)
#include "../algorithm/copy.h"
IMPEL_ROW(copy)
IMPEL_ROW(copy_n)
IMPEL_ROW(copy_if)
IMPEL_ROW(uninitialized_copy)
IMPEL_ROW(uninitialized_copy_n)
#include "../algorithm/count.h"
IMPEL_ROW(count_if)
IMPEL_ROW(count)
#include "../algorithm/extrema.h"
IMPEL_ROW(min_element)
IMPEL_ROW(max_element)
IMPEL_ROW(minmax_element)
#include "../algorithm/fill.h"
IMPEL_ROW(fill)
IMPEL_ROW(fill_n)
IMPEL_ROW(uninitialized_fill)
IMPEL_ROW(uninitialized_fill_n)
#include "../algorithm/find.h"
IMPEL_ROW(find_if)
IMPEL_ROW(find_if_not)
IMPEL_ROW(find)
IMPEL_ROW(all_of)
IMPEL_ROW(any_of)
IMPEL_ROW(none_of)
#include "../algorithm/for_each.h"
IMPEL_ROW(for_each)
IMPEL_ROW(for_each_n)
#include "../algorithm/gather.h"
IMPEL_ROW(gather)
IMPEL_ROW(gather_if)
IMPEL_ROW(scatter)
IMPEL_ROW(scatter_if)
#include "../algorithm/generate.h"
IMPEL_ROW(generate_n)
IMPEL_ROW(generate)
#include "../algorithm/merge.h"
IMPEL_ROW(merge)
IMPEL_ROW(merge_by_key)
#include "../algorithm/mismatch.h"
IMPEL_ROW(mismatch)
IMPEL_ROW(equal)
#include "../algorithm/partition.h"
IMPEL_ROW(stable_partition)
IMPEL_ROW(stable_partition_copy)
IMPEL_ROW(partition)
IMPEL_ROW(partition_copy)
IMPEL_ROW(is_partitioned)
IMPEL_ROW(partition_point)
#include "../algorithm/reduce.h"
IMPEL_ROW(reduce)
IMPEL_ROW(reduce_into)
IMPEL_ROW(reduce_by_key)
IMPEL_ROW(transform_reduce)
IMPEL_ROW(inner_product)
#include "../algorithm/remove.h"
IMPEL_ROW(remove_if)
IMPEL_ROW(remove_copy_if)
IMPEL_ROW(remove)
IMPEL_ROW(remove_copy)
#include "../algorithm/replace.h"
IMPEL_ROW(replace_if)
IMPEL_ROW(replace_copy_if)
IMPEL_ROW(replace)
IMPEL_ROW(replace_copy)
#include "../algorithm/reverse.h"
IMPEL_ROW(reverse)
IMPEL_ROW(reverse_copy)
#include "../algorithm/scan.h"
IMPEL_ROW(inclusive_scan)
IMPEL_ROW(exclusive_scan)
IMPEL_ROW(inclusive_scan_by_key)
IMPEL_ROW(exclusive_scan_by_key)
IMPEL_ROW(transform_inclusive_scan)
IMPEL_ROW(transform_exclusive_scan)
#include "../algorithm/set_operations.h"
IMPEL_ROW(set_union)
IMPEL_ROW(set_intersection)
IMPEL_ROW(set_difference)
IMPEL_ROW(set_symmetric_difference)
IMPEL_ROW(set_union_by_key)
IMPEL_ROW(set_intersection_by_key)
IMPEL_ROW(set_difference_by_key)
IMPEL_ROW(set_symmetric_difference_by_key)
#include "../algorithm/shuffle.h"
IMPEL_ROW(shuffle_copy)
IMPEL_ROW(shuffle)
#include "../algorithm/sort.h"
IMPEL_ROW(stable_sort)
IMPEL_ROW(stable_sort_by_key)
IMPEL_ROW(sort)
IMPEL_ROW(sort_by_key)
IMPEL_ROW(is_sorted_until)
IMPEL_ROW(is_sorted)
#include "../algorithm/swap_ranges.h"
IMPEL_ROW(swap_ranges)
#include "../algorithm/tabulate.h"
IMPEL_ROW(tabulate)
IMPEL_ROW(sequence)
#include "../algorithm/transform.h"
IMPEL_ROW(transform)
IMPEL_ROW(transform_if)
IMPEL_ROW(transform_n)
IMPEL_ROW(transform_if_n)
#include "../algorithm/unique.h"
IMPEL_ROW(unique)
IMPEL_ROW(unique_copy)
IMPEL_ROW(unique_by_key_copy)
IMPEL_ROW(unique_by_key)
IMPEL_ROW(unique_count)

#ifdef IMPEL_QUALIFIED_ROW
#include "../algorithm/argsort.h"
IMPEL_QUALIFIED_ROW(argsort)
#include "../algorithm/comparisons.h"
IMPEL_QUALIFIED_ROW(includes)
IMPEL_QUALIFIED_ROW(lexicographical_compare)
#include "../algorithm/fast_shuffle.h"
IMPEL_QUALIFIED_ROW(fast_shuffle)
#include "../algorithm/group.h"
IMPEL_QUALIFIED_ROW(group_reduce)
IMPEL_QUALIFIED_ROW(distinct)
IMPEL_QUALIFIED_ROW(scatter_reduce)
#include "../algorithm/histogram.h"
IMPEL_QUALIFIED_ROW(histogram)
#include "../algorithm/inplace_merge.h"
IMPEL_QUALIFIED_ROW(inplace_merge)
#include "../algorithm/join.h"
IMPEL_QUALIFIED_ROW(join_count)
IMPEL_QUALIFIED_ROW(join)
IMPEL_QUALIFIED_ROW(semi_join)
IMPEL_QUALIFIED_ROW(anti_join)
#include "../algorithm/move.h"
IMPEL_QUALIFIED_ROW(move)
IMPEL_QUALIFIED_ROW(rotate)
IMPEL_QUALIFIED_ROW(rotate_copy)
IMPEL_QUALIFIED_ROW(shift_left)
IMPEL_QUALIFIED_ROW(shift_right)
#include "../algorithm/partial_sort.h"
IMPEL_QUALIFIED_ROW(nth_element)
IMPEL_QUALIFIED_ROW(partial_sort)
#include "../algorithm/run_length_encode.h"
IMPEL_QUALIFIED_ROW(run_length_encode)
#include "../algorithm/search.h"
IMPEL_QUALIFIED_ROW(search)
IMPEL_QUALIFIED_ROW(adjacent_find)
#include "../algorithm/segmented.h"
IMPEL_QUALIFIED_ROW(segmented_reduce)
IMPEL_QUALIFIED_ROW(segmented_scan)
IMPEL_QUALIFIED_ROW(segmented_exclusive_scan)
IMPEL_QUALIFIED_ROW(segmented_sort)
IMPEL_QUALIFIED_ROW(segmented_sort_by_key)
IMPEL_QUALIFIED_ROW(segmented_top_k)
IMPEL_QUALIFIED_ROW(for_each_segment_item)
IMPEL_QUALIFIED_ROW(counts_to_offsets)
#include "../algorithm/sort_by.h"
IMPEL_QUALIFIED_ROW(sort_by)
#include "../algorithm/sum.h"
IMPEL_QUALIFIED_ROW(sum)
#include "../algorithm/top_k.h"
IMPEL_QUALIFIED_ROW(top_k)
IMPEL_QUALIFIED_ROW(top_k_by_key)
#undef IMPEL_QUALIFIED_ROW
#endif

#undef IMPEL_ROW
