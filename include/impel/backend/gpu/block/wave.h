// Values that pass between the lanes of a wave. Every lane must take part.
#pragma once

#include "../../../core/optional_storage.h"
#include "../../common/elements.h"
#include "../call/tile_shape.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class T>
inline constexpr int words_in = static_cast<int>((sizeof(T) + 3) / 4);

template <class T>
IMPEL_DEVICE IMPEL_INLINE T shuffle(const T& mine, int source_lane) {
  unsigned words[words_in<T>] = {};
  detail::copy_bytes(words, mine);
  IMPEL_UNROLL
  for (unsigned& word : words) word = shuffle_word(word, source_lane & (wave_size - 1));
  bare_optional<T> theirs;
  detail::copy_bytes(theirs, words);
  return theirs.value;
}

IMPEL_DEVICE IMPEL_INLINE lane_mask lanes_below() { return (lane_mask{1} << lane_index()) - 1; }

/// Inclusive scan over the first `lanes` lanes, of which there are at most `Most`.
template <int Most = 64, class T, class Op>
IMPEL_DEVICE IMPEL_INLINE void scan_wave(bare_optional<T>& mine, int lanes, const Op& op) {
  const int lane = lane_index();
  IMPEL_UNROLL
  for (int distance = 1; distance < lesser(Most, int{wave_size}); distance *= 2) {
    bare_optional<T> earlier = gpu::shuffle(mine, lane - distance);
    if (lane >= distance && lane < lanes) mine.set(op(earlier.value, mine.value));
  }
}

/// The fold of the first `lanes` lanes' values, a power of two, for each of them. `op` commutes.
/// The loop stays rolled, since a fold of several words would be long to compile.
template <class T, class Op>
IMPEL_DEVICE IMPEL_INLINE T fold_wave(T mine, const Op& op, int lanes = wave_size) {
  IMPEL_UNROLL_BY(1)
  for (int distance = 1; distance < lanes; distance *= 2)
    mine = op(mine, gpu::shuffle(mine, lane_index() ^ distance));
  return mine;
}

struct add {
  template <class T>
  IMPEL_DEVICE T operator()(T a, T b) const {
    return a + b;
  }
};

template <class T>
IMPEL_DEVICE IMPEL_INLINE T sum_up_to_lane(T mine) {
  bare_optional<T> sum;
  sum.set(mine);
  gpu::scan_wave(sum, wave_size, add{});
  return sum.value;
}

/// The first lane whose `bound` is above `i`, else the last. Bounds rise from lane to lane.
IMPEL_DEVICE IMPEL_INLINE int first_lane_above(int bound, int i) {
  int lane = 0;
  IMPEL_UNROLL
  for (int step = wave_size / 2; step > 0; step /= 2) {
    if (gpu::shuffle(bound, lane + step - 1) <= i) lane += step;
  }
  return lane;
}

/// For one whole wave, whose threads each left `mine` results at the start of their own items:
/// calls `write(item, rank)` for each, where `rank` counts the wave's earlier results. Neighbouring
/// lanes get neighbouring ranks, so their writes coalesce.
template <class Write>
IMPEL_DEVICE IMPEL_INLINE void for_each_result(int mine, int per_thread, Write write) {
  const int lane = lane_index();
  const int before = sum_up_to_lane(mine) - mine;
  const int total = shuffle(before + mine, wave_size - 1);
  sync_wave();
  IMPEL_UNROLL_BY(1)
  for (int first = 0; first < total; first += wave_size) {
    const int rank = first + lane;
    int owner = 0;
    int owner_before = 0;
    IMPEL_UNROLL
    for (int step = wave_size / 2; step > 0; step /= 2) {
      if (const int theirs = shuffle(before, owner + step); theirs <= rank) {
        owner += step;
        owner_before = theirs;
      }
    }
    const int thread = thread_index() - lane + owner;
    if (rank < total) write(thread * per_thread + rank - owner_before, rank);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
