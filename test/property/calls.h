// The calls that are tested, each written once for both Impel and the oracle.
//
// A row is CALL(traits, algorithm, arguments...). `r` holds the ranges and the functors. Rows that
// differ only in where their ranges lie share their code, so they cost nothing to compile.
#pragma once

namespace property {

enum call_trait : unsigned {
  plain = 0,
  in_place = 1,       ///< Writes to the keys or the values.
  needs_order = 2,    ///< Takes sorted keys.
  sorts = 4 | 1,      ///< Its keys may be NaNs.
  within_first = 8,   ///< Writes no more items than the first range has.
  within_second = 16  ///< Writes no more items than the second range has.
};

}  // namespace property

// clang-format off
#define PROPERTY_ELEMENTWISE(CALL)                                                                 \
  CALL(plain, transform, r.keys, r.keys_end, r.out, r.change)                                      \
  CALL(in_place, transform, r.keys, r.keys_end, r.keys, r.change)                                  \
  CALL(plain, copy, r.keys, r.keys_end, r.out)                                                     \
  CALL(plain, find_if, r.keys, r.keys_end, r.keep)

#define PROPERTY_FOLDS(CALL)                                                                       \
  CALL(plain, reduce, r.values, r.values_end, r.init, r.add)                                       \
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
// clang-format on

/// Names a row, on both sides and in messages.
#define PROPERTY_TEXT(algorithm, ...) #algorithm "(" #__VA_ARGS__ ")"
