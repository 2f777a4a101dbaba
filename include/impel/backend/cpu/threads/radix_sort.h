// Stable sort of numbers on several threads.
#pragma once

#include "../sort/radix_sort.h"
#include "sample_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// All threads move the rows once for each byte of the keys.
template <class Rows, class Key>
void sort_by_bytes(context& c, Rows data, index_t n, serial::sort_bits<Key> bits) {
  constexpr index_t digits = 256;
  const spare_rows<Rows, serial::cpu_context> spare(c, n);
  const bucket_table table(c, n, digits);
  if (c.is_query()) return;
  IMPEL_NOTE_PATH("shared digits");
  Rows from = data;
  Rows to = spare.get();
  for (std::size_t shift = 0; shift < 8 * sizeof(Key); shift += 8, std::swap(from, to)) {
    const auto digit_of = [=](const Key& key) { return bits.of(key) >> shift & (digits - 1); };
    table.for_each_chunk([&](index_t chunk, index_t start, index_t size) {
      const Key* const keys = from.keys + start;
      index_t* const counts = table.cleared_row_of(chunk);
      serial::visit_fetching(keys, size, [=](index_t i) { ++counts[digit_of(keys[i])]; });
    });
    table.place(digits);
    table.for_each_chunk([&](index_t chunk, index_t start, index_t size) {
      serial::scatter_by_digit(from + start, size, to, digit_of, table.row_of(chunk), digits);
    });
  }
  if (from.keys == data.keys) return;
  table.for_each_chunk([&](index_t /*chunk*/, index_t start, index_t size) {
    serial::copy_rows(data + start, from + start, size, serial::outgrow_caches<Key>(n));
  });
}

template <class Key, class Values>
void run_radix_sort(context& c, Key* keys, Values values, length n, bool descending) {
  using Rows = serial::rows<Key, Values>;
  const Rows data{keys, values};
  const index_t count = c.length_of(n);
  const serial::sort_bits<Key> bits(descending);
  if (c.stays_serial(count, tuning::worth_radix_sort)) {
    serial::context alone = c.alone();
    serial::run_radix_sort(alone, keys, values, n, descending);
  } else if constexpr (serial::suits_quicksort<Rows>) {
    if (serial::finish_presorted(c, data, count, bits)) return;
    const serial::splitter_sorter<Rows> sorter(c, count, c.width(),
                                               simd::rank_keys<Key>(descending));
    if (c.is_query()) return;
    sorter.sort(data,
                [&](index_t tasks, team::block_body body) { team(c).run_any_order(tasks, body); });
  } else if constexpr (serial::suits_digits<Rows> && serial::has_few_digits<Rows>) {
    if (!serial::finish_presorted(c, data, count, bits))
      threads::sort_by_bytes(c, data, count, bits);
  } else if constexpr (serial::sorts_by_position<Rows>) {
    serial::radix_sort_by_position(c, keys, values, count, descending);
  } else {
    threads::run_merge_sort(c, keys, values, n, bits);
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
