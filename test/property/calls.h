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
  picks = 4096,  ///< Its results are items of its input, and none comes twice.
  permutes = 8192 | picks,
  sorts = 8 | in_place | takes_nans | permutes,
  within_first = 16,   ///< Writes no more items than the first range has.
  within_second = 32,  ///< Writes no more items than the second range has.
  per_segment = 64,    ///< Writes an item for each segment.
  returns_element = 128,
  narrows = 256,          ///< Sorts a short range whole, and a long one in part.
  reorders_on_cpu = 512,  ///< There it may have moved items by the time that memory runs out.
  sorts_partly = 1024 | sorts | narrows | reorders_on_cpu,  ///< May have done so anywhere.
  consumes = 16384,        ///< Moves from its input, whatever the iterator.
  orders_front = 2048,     ///< Sorts the keys before their middle.
  groups = 32768,          ///< Writes one key of each kind, in any order.
  pairs = 65536,           ///< Writes pairs of positions to the map's two halves, in any order.
  repeats_places = 131072  ///< Its map repeats, and its keys are folded as values are.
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
  CALL(picks, copy_if, r.keys, r.keys_end, r.out, r.keep)                                          \
  CALL(in_place | picks, unique, r.keys, r.keys_end, r.equal)                                      \
  CALL(in_place | permutes, stable_partition, r.keys, r.keys_end, r.keep)

#define PROPERTY_SORTS(CALL)                                                                       \
  CALL(sorts, stable_sort, r.keys, r.keys_end, r.less)                                             \
  CALL(sorts, stable_sort_by_key, r.keys, r.keys_end, r.values, r.less)

#define PROPERTY_FALLING_SORTS(CALL)                                                               \
  CALL(sorts, stable_sort, r.keys, r.keys_end, r.greater)                                          \
  CALL(sorts, stable_sort_by_key, r.keys, r.keys_end, r.values, r.greater)

#define PROPERTY_MERGES(CALL)                                                                      \
  CALL(needs_order | permutes, merge, r.keys, r.keys_end, r.keys2, r.keys2_end, r.out, r.less)     \
  CALL(needs_order | within_first | within_second | picks, set_intersection, r.keys, r.keys_end,   \
       r.keys2, r.keys2_end, r.out, r.less)                                                        \
  CALL(needs_order | picks, set_union_by_key, r.keys, r.keys_end, r.keys2, r.keys2_end, r.values,  \
       r.values2, r.out, r.out2, r.less)                                                           \
  CALL(needs_order, lower_bound, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.less)

#define PROPERTY_OTHER_MERGES(CALL)                                                                \
  CALL(needs_order | permutes, merge_by_key, r.keys, r.keys_end, r.keys2, r.keys2_end, r.values,   \
       r.values2, r.out, r.out2, r.less)                                                           \
  CALL(needs_order | picks, set_union, r.keys, r.keys_end, r.keys2, r.keys2_end, r.out, r.less)    \
  CALL(needs_order | within_first | picks, set_difference, r.keys, r.keys_end, r.keys2,            \
       r.keys2_end, r.out, r.less)                                                                 \
  CALL(needs_order | picks, set_symmetric_difference, r.keys, r.keys_end, r.keys2, r.keys2_end,    \
       r.out, r.less)                                                                              \
  CALL(needs_order, upper_bound, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.less)          \
  CALL(needs_order, binary_search, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.less)

#define PROPERTY_FALLING_MERGES(CALL)                                                              \
  CALL(needs_order | permutes, merge, r.keys, r.keys_end, r.keys2, r.keys2_end, r.out, r.greater)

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
  CALL(in_place | picks, remove_if, r.keys, r.keys_end, r.keep)                                    \
  CALL(picks, copy_if, r.values, r.values_end, r.keys, r.out, r.keep)                              \
  CALL(permutes, partition_copy, r.keys, r.keys_end, r.out, r.out2, r.keep)                        \
  CALL(in_place | picks, unique_by_key, r.keys, r.keys_end, r.values, r.equal)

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
  CALL(takes_nans | narrows | picks, top_k_by_key, r.keys, r.keys_end, r.values, r.k, r.out,       \
       r.out2, r.less)                                                                             \
  CALL(takes_nans, argsort, r.keys, r.keys_end, r.map, r.less)                                     \
  CALL(sorts_partly, nth_element, r.keys, r.middle, r.keys_end, r.less)                            \
  CALL(sorts_partly | orders_front, partial_sort, r.keys, r.middle, r.keys_end, r.less)

#define PROPERTY_OTHER_RANKINGS(CALL)                                                              \
  CALL(takes_nans | narrows | picks, top_k, r.keys, r.keys_end, r.k, r.out, r.less)

#define PROPERTY_FALLING_RANKINGS(CALL)                                                            \
  CALL(takes_nans | narrows | picks, top_k, r.keys, r.keys_end, r.k, r.out, r.greater)             \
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

#define PROPERTY_GROUPS(CALL)                                                                      \
  CALL(groups, group_reduce, r.keys, r.keys_end, r.values, r.out, r.out2, r.add, r.hash, r.equal)

#define PROPERTY_JOINS(CALL)                                                                       \
  CALL(pairs, join, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.map2, r.hash, r.equal)

#define PROPERTY_OTHER_HASHING(CALL)                                                               \
  CALL(groups | picks, distinct, r.keys, r.keys_end, r.out, r.hash, r.equal)                       \
  CALL(in_place | repeats_places, scatter_reduce, r.keys, r.keys_end, r.map, r.values, r.add)      \
  CALL(plain, join_count, r.keys, r.keys_end, r.keys2, r.keys2_end, r.hash, r.equal)               \
  CALL(plain, semi_join, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.hash, r.equal)         \
  CALL(plain, anti_join, r.keys, r.keys_end, r.keys2, r.keys2_end, r.map, r.hash, r.equal)

#define PROPERTY_EXACT_SUMS(CALL)                                                                  \
  CALL(takes_nans, sum, r.keys, r.keys_end)

#define PROPERTY_SHIFTS(CALL)                                                                      \
  CALL(in_place, shift_left, r.keys, r.keys_end, r.k)                                              \
  CALL(in_place, shift_right, r.keys, r.keys_end, r.k)

#define PROPERTY_MERGES_IN_PLACE(CALL)                                                             \
  CALL(needs_order | in_place | permutes, inplace_merge, r.keys, r.middle, r.keys_end, r.less)

#define PROPERTY_STANDARD(CALL)                                                                    \
  CALL(in_place, rotate, r.keys, r.middle, r.keys_end)                                             \
  CALL(plain, rotate_copy, r.keys, r.middle, r.keys_end, r.out)                                    \
  CALL(plain, search, r.keys, r.keys_end, r.middle, r.pattern_end, r.equal)                        \
  CALL(plain, adjacent_find, r.keys, r.keys_end, r.equal)                                          \
  CALL(plain, lexicographical_compare, r.keys, r.keys_end, r.keys2, r.keys2_end, r.less)           \
  CALL(needs_order, includes, r.keys, r.keys_end, r.keys2, r.keys2_end, r.less)

#define PROPERTY_GENERATORS(CALL)                                                                  \
  CALL(in_place, generate, r.values, r.values_end, r.count_up)

// Other ways into the same primitives, which differ in how they hand on elements and answers.
#define PROPERTY_OTHER_FORMS(CALL)                                                                 \
  CALL(plain, for_each, r.keys, r.keys_end, r.change)                                              \
  CALL(plain, transform, r.keys, r.keys_end, r.values, r.out, r.chain)                             \
  CALL(plain, transform_if, r.keys, r.keys_end, r.out, r.change, r.keep)                           \
  CALL(plain, replace_copy_if, r.keys, r.keys_end, r.out, r.keep, r.init)                          \
  CALL(plain, adjacent_difference, r.values, r.values_end, r.out, r.chain)                         \
  CALL(plain, reverse_copy, r.keys, r.keys_end, r.out)                                             \
  CALL(consumes, move, r.keys, r.keys_end, r.out)                                                  \
  CALL(plain, gather_if, r.map, r.map_end, r.keys, r.values, r.out, r.keep)                        \
  CALL(plain, scatter_if, r.values, r.values_end, r.map, r.keys, r.out, r.keep)                    \
  CALL(returns_element, transform_reduce, r.values, r.values_end, r.change, r.init, r.add)         \
  CALL(returns_element, inner_product, r.keys, r.keys_end, r.values, r.init, r.add, r.chain)       \
  CALL(plain, max_element, r.keys, r.keys_end, r.less)                                             \
  CALL(plain, mismatch, r.keys, r.keys_end, r.values, r.equal)                                     \
  CALL(plain, all_of, r.keys, r.keys_end, r.keep)                                                  \
  CALL(plain, is_partitioned, r.keys, r.keys_end, r.keep)                                          \
  CALL(needs_order, partition_point, r.keys, r.keys_end, r.keep)                                   \
  CALL(needs_order, equal_range, r.keys, r.keys_end, r.init, r.less)                               \
  CALL(plain, transform_exclusive_scan, r.values, r.values_end, r.out, r.change, r.init, r.chain)  \
  CALL(plain, exclusive_scan_by_key, r.keys, r.keys_end, r.values, r.out, r.init, r.equal,         \
       r.chain)                                                                                    \
  CALL(picks, remove_copy_if, r.keys, r.keys_end, r.out, r.keep)                                   \
  CALL(in_place | permutes, stable_partition, r.values, r.values_end, r.keys, r.keep)              \
  CALL(picks, unique_copy, r.keys, r.keys_end, r.out, r.equal)                                     \
  CALL(picks, unique_by_key_copy, r.keys, r.keys_end, r.values, r.out, r.out2, r.equal)            \
  CALL(plain, unique_count, r.keys, r.keys_end, r.equal)                                           \
  CALL(needs_order | within_first | within_second | picks, set_intersection_by_key, r.keys,        \
       r.keys_end, r.keys2, r.keys2_end, r.values, r.out, r.out2, r.less)
// clang-format on

/// Names a row, on both sides and in messages.
#define PROPERTY_TEXT(algorithm, ...) #algorithm "(" #__VA_ARGS__ ")"
