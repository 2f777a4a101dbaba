// Asks for memory before it is needed. A core's own prefetcher stops at each page, and runs too
// little ahead to keep a server's memory busy.
#pragma once

#include "../tuning.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

// g++ takes a function that only prefetches to do nothing, and drops any call to it that it has not
// yet inlined.

/// Starts to bring a line into the second-level cache. `items[i]` need not exist.
template <class T>
[[gnu::always_inline]] inline void fetch([[maybe_unused]] const T* items,
                                         [[maybe_unused]] index_t i) {
#if !IMPEL_DEVICE_PASS
  const auto address = reinterpret_cast<std::intptr_t>(items) + i * index_t{sizeof(T)};
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);
#endif
}

/// Stands before a store to one of many scattered places. Intel's cores fetch the lines of stores
/// one at a time, so this halves their time; AMD's, which alone have SSE4a, overlap them unasked.
[[gnu::always_inline]] inline void expect_store([[maybe_unused]] const void* place) {
#if !IMPEL_DEVICE_PASS && !defined(__SSE4A__)
  __builtin_prefetch(place, 1, 3);
#endif
}

/// How many items ahead of a loop its array is fetched.
template <class T>
inline constexpr index_t lead = tuning::prefetch_bytes / index_t{sizeof(T)};

/// For a loop over `items[0, n)` that is about to work on `count` of them from `first`.
template <class T>
[[gnu::always_inline]] inline void fetch_ahead(const T* items, index_t first, index_t count,
                                               index_t n) {
  if (first + lead<T> >= n) return;
  constexpr index_t step = larger<index_t>(1, tuning::line_bytes / index_t{sizeof(T)});
  for (index_t k = 0; k < count; k += step) serial::fetch(items, first + lead<T> + k);
}

/// Calls `visit(i)` for each of `n` items in turn, and fetches ahead once in every `Batch`.
template <index_t Batch = 16, class T, class Visit>
IMPEL_INLINE void visit_fetching(const T* items, index_t n, const Visit& visit) {
  index_t i = 0;
  for (; i + Batch <= n; i += Batch) {
    serial::fetch_ahead(items, i, Batch, n);
    for (index_t k = 0; k < Batch; ++k) visit(i + k);
  }
  for (; i < n; ++i) visit(i);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
