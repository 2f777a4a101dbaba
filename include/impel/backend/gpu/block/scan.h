// Scans across a block, in which only the first threads need have a value.
#pragma once

#include "wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class T, int MaxThreads>
struct block_scan {
  static constexpr int most_waves = MaxThreads / smallest_wave;
  bare_optional<T> wave_totals[most_waves];

  /// Scans within each wave, and leaves the waves' totals for every thread to see.
  template <class Op>
  IMPEL_DEVICE IMPEL_INLINE void scan_waves(bare_optional<T>& mine, int busy_threads,
                                            const Op& op) {
    const int lanes = lesser(int{wave_size}, busy_threads - wave_index() * wave_size);
    gpu::scan_wave(mine, lanes, op);
    if (lane_index() == lanes - 1) wave_totals[wave_index()].set(mine.value);
    sync_block();
  }

  /// For one whole wave, after scan_waves: lane k gets the total of waves 0 to k.
  template <class Op>
  IMPEL_DEVICE IMPEL_INLINE bare_optional<T> scan_totals(int busy_waves, const Op& op) const {
    bare_optional<T> total;
    if (lane_index() < busy_waves) total.set(wave_totals[lane_index()].value);
    gpu::scan_wave<most_waves>(total, busy_waves, op);
    return total;
  }

  /// The fold of the busy threads' values, given to the first wave. There must be one.
  template <class Op>
  IMPEL_DEVICE IMPEL_INLINE bare_optional<T> reduce(bare_optional<T> mine, int busy_threads,
                                                    const Op& op) {
    scan_waves(mine, busy_threads, op);
    if (wave_index() != 0) return mine;
    const int busy_waves = divide_up(busy_threads, wave_size);
    return gpu::shuffle(scan_totals(busy_waves, op), busy_waves - 1);
  }

  /// The sum of the values of earlier threads.
  IMPEL_DEVICE IMPEL_INLINE T sum_before(T mine) {
    bare_optional<T> sum;
    sum.set(mine);
    scan_waves(sum, block_size(), add{});
    const T earlier = gpu::shuffle(scan_totals(wave_index(), add{}), wave_index() - 1).value;
    return sum.value - mine + (wave_index() > 0 ? earlier : T{0});
  }
};

/// A fold across a whole block, by an operator that commutes.
template <class T, int Threads>
struct block_fold {
  T wave_totals[Threads / smallest_wave];
  T total;

  /// Every thread gets the result.
  template <class Op>
  IMPEL_DEVICE IMPEL_INLINE T operator()(T mine, const Op& op) {
    constexpr int waves = Threads / wave_size;
    mine = gpu::fold_wave(mine, op);
    if (lane_index() == 0) wave_totals[wave_index()] = mine;
    sync_block();
    if (wave_index() == 0) mine = gpu::fold_wave(wave_totals[lane_index() % waves], op, waves);
    if (thread_index() == 0) total = mine;
    sync_block();
    return total;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
