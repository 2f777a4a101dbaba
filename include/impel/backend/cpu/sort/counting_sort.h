// Stable sort of rows whose keys take few values: a hash table counts them, each value moves once,
// and the keys are written anew.
#pragma once

#include "distribute.h"
#include "merge_sort.h"
#include "sort_bits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Changes no row, and returns false, if the keys take too many values, or the first under
/// `fewest`, or some that differ tie. `n` fits 32 bits.
template <class Rows, class Key>
[[gnu::noinline]] bool sorted_by_counting(cpu_context& c, Rows data, index_t n, sort_bits<Key> bits,
                                          index_t fewest) {
  using values = rows<typename Rows::value_type, no_view>;
  constexpr int slot_bits = 11;
  constexpr index_t batch = 128;
  const scratch<bucket_number, cpu_context> slot_memory(c, Rows::has_values ? n : 0);
  const spare_rows<values, cpu_context> spare(c, Rows::has_values ? n : 0);
  bucket_number* const slot_of = slot_memory.data();
  radix_bits_t<Key> first;
  detail::copy_bytes(first, data.keys[0]);
  const auto home_of = [](std::uint64_t key) {
    return static_cast<bucket_number>(key * 0x9e3779b97f4a7c15U >> (64 - slot_bits));
  };
  // Empty slots hold the first key, which is found in its own slot before any of them.
  radix_bits_t<Key> patterns[1 << slot_bits];
  for (auto& pattern : patterns) pattern = first;
  std::uint32_t counts[1 << slot_bits] = {};
  Key keys[tuning::most_counted_keys + batch] = {data.keys[0]};
  bucket_number used[tuning::most_counted_keys + batch] = {home_of(first)};
  index_t kinds = 1;
  const auto probe = [&](const Key& key, radix_bits_t<Key> pattern, unsigned slot)
      __attribute__((noinline)) {
    for (; patterns[slot] != first || slot == used[0]; slot = (slot + 1) % (1U << slot_bits)) {
      if (patterns[slot] == pattern) return static_cast<bucket_number>(slot);
    }
    patterns[slot] = pattern;
    keys[kinds] = key;
    return used[kinds++] = static_cast<bucket_number>(slot);
  };
  for (index_t start = 0; start < n; start += batch) {
    const index_t size = lesser(batch, n - start);
    const auto find = [&, from = data.keys + start](index_t i) -> index_t {
      radix_bits_t<Key> pattern;
      detail::copy_bytes(pattern, from[i]);
      const bucket_number slot = home_of(pattern);
      return __builtin_expect(patterns[slot] == pattern, 1) ? slot : probe(from[i], pattern, slot);
    };
    serial::find_and_use(data + start, size, find, [&]([[maybe_unused]] index_t i, index_t slot) {
      ++counts[slot];
      if constexpr (Rows::has_values) slot_of[start + i] = static_cast<bucket_number>(slot);
    });
    if constexpr (Rows::has_values) {
      serial::fetch_rows(spare.get() + start, batch);
      serial::fetch_ahead(slot_of, start, batch, n);
      values::put_all(spare.get().keys + start, data.values + start, size);
    }
    if (kinds < fewest || kinds > tuning::most_counted_keys) return false;
  }
  serial::insertion_sort(rows<Key, bucket_number*>{keys, used}, kinds, bits);
  for (index_t k = 1; k < kinds; ++k) {
    if (!bits(keys[k - 1], keys[k])) return false;
  }
  IMPEL_NOTE_PATH("counting");
  for (std::uint32_t k = 0, start = 0; k < kinds; ++k) {
    Key* const run = data.keys + start;
    const std::uint32_t count = std::exchange(counts[used[k]], start);
    serial::visit_fetching(run, count, [run, key = keys[k]](index_t i) { run[i] = key; });
    start += count;
  }
  if constexpr (Rows::has_values)
    serial::distribute(spare.get(), n, slot_of, {data.values, {}}, counts,
                       tuning::count_lead_bytes);
  return true;
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
