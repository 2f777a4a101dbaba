// Closes up the marked items of an array, a register at a time.
#pragma once

#include "lanes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// Stores a whole register, with the chosen lanes at its front, and returns how many those are.
template <class L, class Vector>
IMPEL_FLATTENED inline index_t store_chosen(void* to, const Vector& items, unsigned choice) {
  L::store(to, L::chosen_first(items, choice));
  return __builtin_popcount(choice);
}

/// Copies the items whose mark is set, or else those whose mark is clear, and returns how many.
/// `to` is raw memory with room for all `n`, and may be `from`.
template <bool Marked, class T>
index_t compact(const T* from, const mark* marks, index_t n, T* to) {
  return simd::with_registers([=](auto bytes) IMPEL_FLATTENED {
    index_t count = 0;
    index_t i = 0;
    if constexpr (bytes != 0) {
      using L = lanes_for<T, bytes>;
      using mark_lanes = std::conditional_t<L::count == 8, lanes<mark, 32>, L>;
      IMPEL_NOTE_PATH("vector compaction");
      for (; i + L::count <= n; i += L::count) {
        const unsigned choice = mark_lanes::negative(mark_lanes::load_widened(marks + i));
        count += simd::store_chosen<L>(to + count, L::load(from + i),
                                       Marked ? choice : choice ^ L::every_lane);
      }
    }
    for (; i < n; ++i) {
      __builtin_memmove(static_cast<void*>(to + count), from + i, sizeof(T));
      count += Marked ? -marks[i] : 1 + marks[i];
    }
    return count;
  });
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
