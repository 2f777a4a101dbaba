// Hands the results that a wave has left in a tile to neighbouring lanes.
#pragma once

#include "wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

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
