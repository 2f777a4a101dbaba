// The least few of any number of unsigned ranks, in one read by one block.
//
// Ranks below the worst of the best so far are collected, and sorted when they fill a tile. While
// that limit lets most ranks pass, each thread first gives only its best, which tightens it.
#pragma once

#include "least_entries.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Lies in shared memory.
template <class Rank>
struct least_so_far {
  /// A rank above its index, so that no two are equal.
  using entry = std::conditional_t<sizeof(Rank) <= 4, std::uint64_t, uint128>;
  static constexpr int threads = least_entries<entry>::threads;
  static constexpr int capacity = least_entries<entry>::capacity;
  static constexpr int most_wanted = capacity / 2;
  static constexpr int per_thread = 16;
  static constexpr int round = threads * per_thread;
  static constexpr unsigned whole_round = (1U << per_thread) - 1;

  least_entries<entry> least;
  int count;

  /// For the whole block. Puts the `wanted` least of `ranks[0..size)` in order, or all if they are
  /// fewer, and returns their number. `size` is below 2^30. Has a barrier before and after.
  template <class Ranks>
  IMPEL_DEVICE IMPEL_INLINE int select(const Ranks& ranks, int size, int wanted) {
    sync_block();
    if (thread_index() == 0) count = 0;
    sync_block();
    entry limit = ~entry{0};
    int kept = 0;
    // This thread's ranks in the round that are neither collected nor ruled out.
    unsigned open = whole_round;
    bool is_fresh = true;
    IMPEL_UNROLL_BY(1)
    for (int first = 0; first < size;) {
      open = collect(ranks, first + thread_index(), size, limit, open,
                     is_fresh && wanted <= threads / 2);
      is_fresh = !sync_block_any(open != 0);
      if (is_fresh) {
        open = whole_round;
        first += round;
        if (first < size) continue;
      }
      const int held = lesser(count, int{capacity});
      if (held == kept) break;
      least.sort(held, wanted);
      kept = lesser(held, wanted);
      if (kept == wanted) limit = least.entries[kept - 1];
      if (thread_index() == 0) count = kept;
      sync_block();
    }
    return kept;
  }

  IMPEL_DEVICE IMPEL_INLINE Rank rank_at(int place) const {
    return static_cast<Rank>(least.entries[place] >> 32);
  }

  IMPEL_DEVICE IMPEL_INLINE int index_at(int place) const {
    return static_cast<int>(static_cast<unsigned>(least.entries[place]));
  }

 private:
  IMPEL_DEVICE IMPEL_INLINE static entry entry_of(Rank rank, int i) {
    return entry{rank} << 32 | static_cast<unsigned>(i);
  }

  /// Adds this thread's `open` ranks that are below the limit, or if `may_wait` just the best of
  /// many. Returns those that are left, for after a sort.
  template <class Ranks>
  IMPEL_DEVICE IMPEL_INLINE unsigned collect(const Ranks& ranks, int first, int size, entry limit,
                                             unsigned open, bool may_wait) {
    unsigned below = 0;
    entry best = limit;
    // Spare lanes read the last rank: a branch around each load would keep them apart.
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const int i = first + k * threads;
      const entry found = entry_of(ranks[lesser(i, size - 1)], i);
      below |= unsigned{found < limit && i < size} << k;
      best = found < best && i < size ? found : best;
    }
    open &= below;
    if (open == 0) return 0;
    unsigned adding = open;
    if (may_wait && count_lanes(open) > per_thread / 4)
      adding = 1U << (static_cast<unsigned>(best) - static_cast<unsigned>(first)) / threads;
    IMPEL_UNROLL_BY(1)
    for (int place = atomicAdd(&count, count_lanes(adding)); adding != 0 && place < capacity;
         ++place) {
      const int k = lowest_lane(adding);
      least.entries[place] = entry_of(ranks[first + k * threads], first + k * threads);
      adding ^= 1U << k;
      open ^= 1U << k;
    }
    return open;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
