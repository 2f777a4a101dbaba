// Stable sort of numbers on one thread.
#pragma once

#include "counting_sort.h"
#include "sample_sort.h"
#include "splitter_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows>
inline constexpr bool suits_digits =
    Rows::plain&& Rows::row_bytes <= tuning::heaviest_radix_row_bytes;

template <class Rows, class Key = typename Rows::key_type>
void sort_numbers(context& c, Rows data, index_t n, bool descending) {
  const sort_bits<Key> bits(descending);
  if constexpr (suits_quicksort<Rows>) {
    if (leaf_spare<Rows> spare; n <= longest_tagged_leaf) {
      if (!c.is_query())
        quicksorter<Rows>(simd::rank_keys<Key>(descending), spare.get()).sort(data, n);
      return;
    }
  }
  if (n > tuning::longest_insertion && serial::finish_presorted(c, data, n, bits)) return;
  // Pivots part bare 32-bit integers, or a very few kinds, as quickly as a table counts them.
  constexpr bool has_pivots = suits_quicksort<Rows>;
  if constexpr (has_pivots ? Rows::row_bytes > 4 || !radix_bits_are_key<Key>
                           : sizeof(Key) == 4 || sizeof(Key) == 8) {
    // A query can pass it by, since the other ways take more scratch.
    if (tuning::worth_counting <= n && n <= UINT32_MAX && !c.is_query() &&
        serial::sorted_by_counting(c, data, n, bits, has_pivots ? tuning::fewest_counted_keys : 2))
      return;
  }
  // One pass is all that keys of a byte need, in a cache or not.
  const index_t longest = has_pivots         ? tuning::longest_quicksort_bytes
                          : sizeof(Key) == 1 ? UINT32_MAX
                                             : 2 * tuning::bucket_bytes;
  if (n * Rows::row_bytes > longest)
    return serial::sort_by_splitters(c, lone_crew{}, data, n, descending);
  const spare_rows<Rows, cpu_context> spare(c, n > tuning::longest_insertion ? n : 0);
  if (!c.is_query()) serial::sort_in_cache(data, spare.get(), n, descending);
}

IMPEL_ANY_SIDE
template <class Key, class Values>
IMPEL_HOST_DEVICE void run_radix_sort(context& c, Key* keys, Values values, length n,
                                      bool descending) {
  using Rows = rows<Key, Values>;
  if constexpr (on_host && suits_digits<Rows>) {
    if (!IMPEL_ON_DEVICE())
      return serial::sort_numbers(c, Rows{keys, values}, c.length_of(n), descending);
  }
  // With rows that suit digits, only a kernel comes here.
  if constexpr (!suits_digits<Rows> || IMPEL_GPU_KERNELS)
    serial::run_merge_sort(c, keys, values, n, sort_bits<Key>(descending));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
