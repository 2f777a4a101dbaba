// The calls that are tested, each written once for both Impel and the oracle.
//
// A row is CALL(traits, algorithm, arguments...). `r` holds the ranges and the functors. Rows that
// differ only in where their ranges lie share their code, so they cost nothing to compile.
#pragma once

namespace property {

enum call_trait : unsigned {
  plain = 0,
  in_place = 1,     ///< Writes to the keys or the values.
  needs_order = 2,  ///< Takes sorted keys, which may start again at their middle.
  takes_nans = 4,
  sorts = 8 | in_place | takes_nans,
  within_first = 16,   ///< Writes no more items than the first range has.
  within_second = 32,  ///< Writes no more items than the second range has.
  per_segment = 64,    ///< Writes an item for each segment.
  returns_element = 128,
  narrows = 256,          ///< Sorts a short range whole, and a long one in part.
  reorders_on_cpu = 512,  ///< There it may have moved items by the time that memory runs out.
  sorts_partly = 1024 | sorts | narrows | reorders_on_cpu,  ///< May have done so anywhere.
  orders_front = 2048                                       ///< Sorts the keys before their middle.
};

}  // namespace property

// clang-format off
#define PROPERTY_ELEMENTWISE(CALL)                                                                 \
  CALL(plain, transform, r.keys, r.keys_end, r.out, r.change)                                      \
  CALL(in_place, transform, r.keys, r.keys_end, r.keys, r.change)                                  \
  CALL(plain, copy, r.keys, r.keys_end, r.out)                                                     \
  CALL(plain, find_if, r.keys, r.keys_end, r.keep)

#define PROPERTY_FOLDS(CALL)                                                                       \
  CALL(returns_element, reduce, r.values, r.values_end, r.init, r.add)                             \
  CALL(plain, minmax_element, r.keys, r.keys_end, r.less)                                          \
  CALL(plain, inclusive_scan, r.values, r.values_end, r.out, r.chain)                              \
  CALL(in_place, inclusive_scan, r.values, r.values_end, r.values, r.chain)                        \
  CALL(in_place, exclusive_scan, r.values, r.values_end, r.values, r.init, r.chain)

#define PROPERTY_KEYED_FOLDS(CALL)                                                                 \
  CALL(plain, reduce_by_key, r.keys, r.keys_end, r.values, r.out, r.out2, r.equal, r.chain)        \
  CALL(plain, inclusive_scan_by_key, r.keys, r.keys_end, r.values, r.out, r.equal, r.chain)        \
  CALL(in_place, inclusive_scan_by_key, r.keys, r.keys_end, r.values, r.keys, r.equal, r.chain)    \
  CALL(in_place, exclusive_scan_by_key, r.keys, r.keys_end, r.values, r.values, r.init, r.equal,   \
       r.chain)

#define PROPERTY_SELECTIONS(CALL)                                                                  \
  CALL(plain, copy_if, r.keys, r.keys_end, r.out, r.keep)                                          \
  CALL(in_place, unique, r.keys, r.keys_end, r.equal)                                              \
  CALL(in_place, stable_partition, r.keys, r.keys_end, r.keep)

#define PROPERTY_SORTS(CALL)                                                                       \
  CALL(sorts, stable_sort, r.keys, r.keys_end, r.less)                                             \
  CALL(sorts, stable_sort_by_key, r.keys, r.keys_end, r.values, r.less)

#define PROPERTY_FALLING_SORTS(CALL)                                                               \
  CALL(sorts, stable_sort, r.keys, r.keys_end, r.greater)                                          \
  CALL(sorts, stable_sort_by_key, r.keys, r.keys_end, r.values, r.greater)

#define PROPERTY_MERGES(CALL)                                                                      \
  CALL(needs_order, merge, r.keys, r.keys_end, r.keys2, r.keys2_end, r.out, r.less)                \
  CALL(needs_order | within_first | within_second, set_intersection, r.keys, r.keys_end, r.keys2,  \
       r.keys2_end, r.out, r.less)                                                                 \
  CALL(needs_order, set_union_by_key, r.keys, r.keys_end, r.keys2, r.keys2_end, r.values,          \
       r.values2, r.out, r.out2, r.less)                                                           \
  CALL(needs_order, lower_bound, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.less)

#define PROPERTY_OTHER_MERGES(CALL)                                                                \
  CALL(needs_order, merge_by_key, r.keys, r.keys_end, r.keys2, r.keys2_end, r.values, r.values2,   \
       r.out, r.out2, r.less)                                                                      \
  CALL(needs_order, set_union, r.keys, r.keys_end, r.keys2, r.keys2_end, r.out, r.less)            \
  CALL(needs_order | within_first, set_difference, r.keys, r.keys_end, r.keys2, r.keys2_end,       \
       r.out, r.less)                                                                              \
  CALL(needs_order, set_symmetric_difference, r.keys, r.keys_end, r.keys2, r.keys2_end, r.out,     \
       r.less)                                                                                     \
  CALL(needs_order, upper_bound, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.less)          \
  CALL(needs_order, binary_search, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.less)

#define PROPERTY_FALLING_MERGES(CALL)                                                              \
  CALL(needs_order, merge, r.keys, r.keys_end, r.keys2, r.keys2_end, r.out, r.greater)

#define PROPERTY_DERIVED(CALL)                                                                     \
  CALL(in_place, fill, r.values, r.values_end, r.init)                                             \
  CALL(in_place, replace_if, r.keys, r.keys_end, r.keep, r.init)                                   \
  CALL(in_place, reverse, r.keys, r.keys_end)                                                      \
  CALL(in_place, swap_ranges, r.keys, r.keys_end, r.values)                                        \
  CALL(in_place, adjacent_difference, r.values, r.values_end, r.values, r.chain)                   \
  CALL(plain, gather, r.map, r.map_end, r.keys, r.out)                                             \
  CALL(plain, scatter, r.keys, r.keys_end, r.map, r.out)                                           \
  CALL(plain, count_if, r.keys, r.keys_end, r.keep)                                                \
  CALL(plain, is_sorted_until, r.keys, r.keys_end, r.less)                                         \
  CALL(in_place, remove_if, r.keys, r.keys_end, r.keep)                                            \
  CALL(plain, copy_if, r.values, r.values_end, r.keys, r.out, r.keep)                              \
  CALL(plain, partition_copy, r.keys, r.keys_end, r.out, r.out2, r.keep)                           \
  CALL(in_place, unique_by_key, r.keys, r.keys_end, r.values, r.equal)

#define PROPERTY_SEGMENTS(CALL)                                                                    \
  CALL(per_segment, segmented_reduce, r.values, r.values_end, r.offsets, r.offsets_end, r.out,     \
       r.init, r.chain)                                                                            \
  CALL(within_first, segmented_scan, r.values, r.values_end, r.offsets, r.offsets_end, r.out,      \
       r.chain)                                                                                    \
  CALL(in_place, segmented_scan, r.values, r.values_end, r.offsets, r.offsets_end, r.values,       \
       r.chain)                                                                                    \
  CALL(sorts | reorders_on_cpu, segmented_sort_by_key, r.keys, r.keys_end, r.values, r.offsets,    \
       r.offsets_end, r.less)

#define PROPERTY_OTHER_SEGMENTS(CALL)                                                              \
  CALL(in_place, segmented_exclusive_scan, r.values, r.values_end, r.offsets, r.offsets_end,       \
       r.values, r.init, r.chain)                                                                  \
  CALL(sorts | reorders_on_cpu, segmented_sort, r.keys, r.keys_end, r.offsets, r.offsets_end,      \
       r.less)

#define PROPERTY_SEGMENT_ITEMS(CALL)                                                               \
  CALL(plain, for_each_segment_item, r.offsets, r.offsets_end, r.visit)

#define PROPERTY_RANKINGS(CALL)                                                                    \
  CALL(takes_nans | narrows, top_k_by_key, r.keys, r.keys_end, r.values, r.k, r.out, r.out2,       \
       r.less)                                                                                     \
  CALL(takes_nans, argsort, r.keys, r.keys_end, r.map, r.less)                                     \
  CALL(sorts_partly, nth_element, r.keys, r.middle, r.keys_end, r.less)                            \
  CALL(sorts_partly | orders_front, partial_sort, r.keys, r.middle, r.keys_end, r.less)

#define PROPERTY_OTHER_RANKINGS(CALL)                                                              \
  CALL(takes_nans | narrows, top_k, r.keys, r.keys_end, r.k, r.out, r.less)

#define PROPERTY_FALLING_RANKINGS(CALL)                                                            \
  CALL(takes_nans | narrows, top_k, r.keys, r.keys_end, r.k, r.out, r.greater)                     \
  CALL(sorts | reorders_on_cpu, segmented_sort, r.keys, r.keys_end, r.offsets, r.offsets_end,      \
       r.greater)

#define PROPERTY_RUN_LENGTHS(CALL)                                                                 \
  CALL(plain, run_length_encode, r.keys, r.keys_end, r.out, r.map, r.equal)

#define PROPERTY_EVEN_BINS(CALL)                                                                   \
  CALL(plain, histogram, r.keys, r.keys_end, r.counts, r.counts_end, r.lower, r.upper)

#define PROPERTY_NUMBERED_BINS(CALL)                                                               \
  CALL(plain, histogram, r.keys, r.keys_end, r.counts, r.counts_end)

#define PROPERTY_BINS_WITH_EDGES(CALL)                                                             \
  CALL(plain, histogram, r.keys, r.keys_end, r.counts, r.counts_end, r.keys2)

#define PROPERTY_EXACT_SUMS(CALL)                                                                  \
  CALL(takes_nans, sum, r.keys, r.keys_end)

#define PROPERTY_SHIFTS(CALL)                                                                      \
  CALL(in_place, shift_left, r.keys, r.keys_end, r.k)                                              \
  CALL(in_place, shift_right, r.keys, r.keys_end, r.k)

#define PROPERTY_STANDARD(CALL)                                                                    \
  CALL(needs_order | in_place, inplace_merge, r.keys, r.middle, r.keys_end, r.less)                \
  CALL(in_place, rotate, r.keys, r.middle, r.keys_end)                                             \
  CALL(plain, rotate_copy, r.keys, r.middle, r.keys_end, r.out)                                    \
  CALL(plain, search, r.keys, r.keys_end, r.middle, r.pattern_end, r.equal)                        \
  CALL(plain, adjacent_find, r.keys, r.keys_end, r.equal)                                          \
  CALL(plain, lexicographical_compare, r.keys, r.keys_end, r.keys2, r.keys2_end, r.less)           \
  CALL(needs_order, includes, r.keys, r.keys_end, r.keys2, r.keys2_end, r.less)
// clang-format on

/// Names a row, on both sides and in messages.
#define PROPERTY_TEXT(algorithm, ...) #algorithm "(" #__VA_ARGS__ ")"
