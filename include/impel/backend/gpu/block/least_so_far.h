// The least few of any number of unsigned ranks, in one read by one block.
//
// Ranks below the worst of the best so far are collected, and sorted only when they fill a tile.
// Random ranks fill about two tiles, and falling ones cost a tile's sort for each.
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

  least_entries<entry> least;
  int count;

  /// For the whole block. Puts the `wanted` least of `ranks[0..size)` in order, or all if they are
  /// fewer, and returns their number. `size` is below 2^30. Starts and ends with a barrier.
  template <class Ranks>
  IMPEL_DEVICE IMPEL_INLINE int select(const Ranks& ranks, int size, int wanted) {
    sync_block();
    if (size <= 0) return 0;
    int held = lesser(size, int{capacity});
    IMPEL_UNROLL
    for (int i = thread_index(); i < capacity; i += threads) {
      if (i < held) least.entries[i] = entry_of(ranks[i], i);
    }
    sync_block();
    int next = held + thread_index() - round;
    unsigned suspects = 0;
    IMPEL_UNROLL_BY(1)
    for (int kept = 0; held > kept;) {
      least.sort(held, wanted);
      kept = lesser(held, wanted);
      if (size <= capacity) return kept;
      if (thread_index() == 0) count = kept;
      const entry limit = least.entries[kept - 1];
      sync_block();
      // A round whose suspects overflow the tile goes on after the sort.
      IMPEL_UNROLL_BY(1)
      while (!sync_block_any(collect(ranks, next, limit, suspects)) &&
             next - thread_index() + round < size) {
        next += round;
        suspects = find_suspects(ranks, next, size, limit);
      }
      held = lesser(count, int{capacity});
    }
    sync_block();
    return wanted;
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

  /// A bit for each of this thread's ranks that is below the limit.
  template <class Ranks>
  IMPEL_DEVICE IMPEL_INLINE static unsigned find_suspects(const Ranks& ranks, int first, int size,
                                                          entry limit) {
    // A later rank that ties with the limit's is beyond it.
    const auto worst = static_cast<Rank>(limit >> 32);
    unsigned suspects = 0;
    // Spare lanes read the last rank: a branch around each load would keep them apart.
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      const int i = first + k * threads;
      const bool is_below = ranks[lesser(i, size - 1)] < worst;
      suspects |= unsigned{is_below && i < size} << k;
    }
    return suspects;
  }

  /// Adds the suspects that are still below the limit. Returns whether some found no room.
  template <class Ranks>
  IMPEL_DEVICE IMPEL_INLINE bool collect(const Ranks& ranks, int first, entry limit,
                                         unsigned& suspects) {
    IMPEL_UNROLL_BY(1)
    for (; suspects != 0; suspects &= suspects - 1) {
      const int i = first + lowest_lane(suspects) * threads;
      const entry found = entry_of(ranks[i], i);
      if (found > limit) continue;
      const int place = atomicAdd(&count, 1);
      if (place >= capacity) return true;
      least.entries[place] = found;
    }
    return false;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
