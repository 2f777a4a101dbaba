// Stable sort of numbers on one thread: by the quicksort where rows fit vector registers, and
// otherwise by the sample sort, which finishes them by their digits.
#pragma once

#include "counting_sort.h"
#include "sample_sort.h"
#include "splitter_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows, class Key = typename Rows::key_type>
void sort_in_lanes(context& c, Rows data, index_t n, bool descending) {
  const auto code = simd::rank_keys<Key>(descending);
  const sort_bits<Key> bits(descending);
  if (n <= longest_tagged_leaf) {
    leaf_spare<Rows> spare;
    if (!c.is_query()) quicksorter<Rows>(code, spare.get()).sort(data, n);
    return;
  }
  if (serial::finish_presorted(c, data, n, bits)) return;
  // Pivots part bare 32-bit integers as quickly as a table counts them.
  if constexpr (Rows::row_bytes > 4 || !radix_bits_are_key<Key>) {
    using counter = counting_sorter<Rows>;
    if (tuning::worth_counting <= n && n < counter::tickets_per_kind && !c.is_query()) {
      // The other ways take more scratch than this.
      const spare_rows<typename counter::ticketed, cpu_context> spare(c, Rows::has_values ? n : 0);
      if (counter::sort(data, spare.get(), n, bits)) return;
    }
  }
  if (n * Rows::row_bytes <= tuning::longest_quicksort_bytes) {
    const spare_rows<Rows, cpu_context> spare(c, n);
    if (!c.is_query()) quicksorter<Rows>(code, spare.get()).sort(data, n);
  } else if (const splitter_sorter<Rows> sorter(c, n, 1, code); !c.is_query()) {
    sorter.sort(data, [](index_t count, const auto& body) {
      for (index_t i = 0; i < count; ++i) body(0, i);
    });
  }
}

IMPEL_ANY_SIDE
template <class Key, class Values>
IMPEL_HOST_DEVICE void run_radix_sort(context& c, Key* keys, Values values, length n,
                                      bool descending) {
  using Rows = rows<Key, Values>;
  if constexpr (suits_quicksort<Rows>) {
    if (!IMPEL_ON_DEVICE())
      return serial::sort_in_lanes(c, Rows{keys, values}, c.length_of(n), descending);
  } else if constexpr (sorts_by_position<Rows>) {
    if (c.length_of(n) > tuning::longest_insertion)
      return serial::radix_sort_by_position(c, keys, values, c.length_of(n), descending);
  }
  // With rows that suit lanes, only an emulated kernel comes here.
  if constexpr (!suits_quicksort<Rows> || IMPEL_GPU_KERNELS)
    serial::run_merge_sort(c, keys, values, n, sort_bits<Key>(descending));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
