// One pass of a radix sort: moves rows to the buckets of their digits, in order.
#pragma once

#include "../memory/rows.h"
#include "../memory/streaming.h"
#include "radix_digits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class Rows>
IMPEL_INLINE void expect_row(Rows to, index_t place) {
  serial::expect_store(to.keys + place);
  if constexpr (Rows::has_values) serial::expect_store(to.values + place);
}

/// Moves `n` rows to the places of their buckets, and advances those.
template <class Rows, class Key, class Digit, class Count>
void scatter_directly(Rows from, index_t n, Rows to, sort_bits<Key> bits, Digit which,
                      Count* places) {
  IMPEL_HOST_UNROLL
  for (index_t i = 0; i < n; ++i) {
    const Key key = from.keys[i];
    const Count place = places[which.of(bits.of(key))]++;
    serial::expect_row(to, place);
    detail::construct(to.keys + place, key);
    if constexpr (Rows::has_values) Rows::put(to.values + place, from.values[i]);
  }
}

template <class Rows, class Key = typename Rows::key_type>
inline constexpr index_t group_rows = detail::larger<index_t>(Rows::has_values ? 16
                                                                               : 128 / sizeof(Key),
                                                              64 / sizeof(Key));

template <class Rows>
IMPEL_INLINE void stream_group(Rows to, Rows from) {
  serial::stream_bytes<group_rows<Rows> * sizeof(*to.keys)>(to.keys, from.keys);
  if constexpr (Rows::has_values) {
    serial::stream_bytes<group_rows<Rows> * sizeof(*to.values)>(to.values, from.values);
  }
}

/// scatter_directly for long ranges: it gathers a group of each bucket's rows on `cache_buffer`,
/// and writes whole cache lines.
template <class Rows, class Key, class Digit>
[[gnu::noinline]] void scatter_in_groups(Rows from, index_t n, Rows to, sort_bits<Key> bits,
                                         Digit which, index_t* places, Rows cache_buffer) {
  constexpr index_t group = group_rows<Rows>;
  IMPEL_NOTE_PATH("write combining");
  // A row's slot in its group is the same as its place's, so that whole groups are aligned.
  std::uint32_t next_slots[most_buckets];
  for (index_t bucket = 0; bucket < which.buckets(); ++bucket) {
    next_slots[bucket] = static_cast<std::uint32_t>(bucket * group + places[bucket] % group);
  }
  // A bucket's first group may begin with rows that another bucket or thread writes.
  const auto write_until = [&](index_t bucket, index_t end) {
    const index_t start = bucket * group + (places[bucket] & (group - 1));
    const Rows target = to + std::exchange(places[bucket], places[bucket] + end - start);
    if (end - start == group) return serial::stream_group(target, cache_buffer + start);
    target.take_all(cache_buffer + start, end - start);
  };
  const auto gather = [&](const Key& key, [[maybe_unused]] index_t i)
      __attribute__((always_inline)) {
    const std::size_t bucket = which.of(bits.of(key));
    std::uint32_t slot = next_slots[bucket];
    serial::expect_row(cache_buffer, slot);
    detail::construct(cache_buffer.keys + slot, key);
    if constexpr (Rows::has_values) Rows::put(cache_buffer.values + slot, from.values[i]);
    if (__builtin_expect(++slot % group == 0, 0)) {
      write_until(static_cast<index_t>(bucket), slot);
      slot -= group;
    }
    next_slots[bucket] = slot;
  };
  index_t i = 0;
  for (; i + 4 <= n; i += 4) {
    serial::fetch(from.keys, i + lead<Key>);
    if constexpr (Rows::has_values) serial::fetch(from.values, i + lead<Key>);
    // Keys that are read early are ready when a full group has upset the branch predictor.
    const Key keys[] = {from.keys[i], from.keys[i + 1], from.keys[i + 2], from.keys[i + 3]};
    IMPEL_HOST_UNROLL
    for (index_t k = 0; k < 4; ++k) gather(keys[k], i + k);
  }
  for (; i < n; ++i) gather(from.keys[i], i);
  for (index_t bucket = 0; bucket < which.buckets(); ++bucket)
    write_until(bucket, next_slots[bucket]);
  end_streaming();
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
