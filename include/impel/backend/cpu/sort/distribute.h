// Moves rows to their buckets, in order.
#pragma once

#include "../memory/rows.h"
#include "../memory/steps.h"
#include "../memory/streaming.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

using bucket_number = std::uint16_t;

/// Copies plain rows, past the caches if it `streams`.
template <class Rows>
void copy_rows(Rows to, Rows from, index_t n, bool streams) {
  if (!streams) return to.take_all(from, n);
  serial::stream_copy(to.keys, from.keys, n * index_t{sizeof(*to.keys)});
  if constexpr (Rows::has_values)
    serial::stream_copy(to.values, from.values, n * index_t{sizeof(*to.values)});
}

/// Asks for the lines of `count` rows, or for those that lie `ahead` bytes after them.
template <class Rows>
IMPEL_INLINE void fetch_rows(Rows data, index_t count, index_t ahead = tuning::prefetch_bytes) {
  const auto fetch_items = [=](const auto* items) __attribute__((always_inline)) {
    for (index_t byte = 0; byte < count * index_t{sizeof(*items)}; byte += tuning::line_bytes)
      serial::fetch(reinterpret_cast<const char*>(items), byte + ahead);
  };
  fetch_items(data.keys);
  if constexpr (Rows::has_values) fetch_items(data.values);
}

/// Asks for the lines of the item that lies `ahead` bytes after `place`.
template <class T>
IMPEL_INLINE void expect_item(T* place, index_t ahead) {
  for (index_t byte = 0; byte < index_t{sizeof(T)}; byte += tuning::line_bytes) {
    const index_t last = reinterpret_cast<std::intptr_t>(place + 1) + ahead - 1;
    serial::expect_store(reinterpret_cast<const void*>(last + byte));
  }
}

/// in_steps over rows, which it fetches ahead.
template <class Rows, class Find, class... Use>
IMPEL_INLINE void find_and_use(Rows data, index_t n, Find find, Use... use) {
  constexpr index_t batch = 8;
  const auto fetch_batch = [=](index_t i) __attribute__((always_inline)) {
    serial::fetch_rows(data + i, batch);
  };
  serial::in_steps_after<batch>(n, fetch_batch, find, use...);
}

/// Turns the sizes of buckets into the places where they start.
template <class Count>
void place_buckets(Count* counts, index_t buckets) {
  Count start = 0;
  for (index_t bucket = 0; bucket < buckets; ++bucket)
    start += std::exchange(counts[bucket], start);
}

/// Moves `n` rows to the places of their `buckets`, and advances those. Each bucket's memory is
/// asked for `ahead` bytes early.
template <class Rows, class Buckets, class Count>
[[gnu::noinline]] void distribute(Rows from, index_t n, Buckets buckets, Rows to, Count* places,
                                  index_t ahead = tuning::line_bytes) {
  serial::find_and_use(
      from, n, [=](index_t i) { return index_t{buckets[i]}; },
      [=](index_t /*i*/, index_t& found) { found = places[found]++; },
      [=](index_t i, index_t place) {
        serial::expect_item(to.keys + place, ahead);
        if constexpr (Rows::has_values) serial::expect_item(to.values + place, ahead);
        to.take(place, from, i);
      });
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
