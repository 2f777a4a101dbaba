// The splitters of a short sort, where a whole device is quicker to compare every pair of a sample
// than one block is to sort it.
#pragma once

#include "split.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Each block holds its segment's sample, and a wave ranks one of its keys at a time.
template <class Key, class Less>
struct short_sample_kernel {
  static constexpr int max_threads = tuning::short_sample_threads;
  using shared = no_shared;

  split_level level;
  const Key* keys;
  int samples;
  int blocks_per_segment;
  Less less;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory memory) const {
    const int segment = block_index() / blocks_per_segment;
    const int block = block_index() % blocks_per_segment;
    const row_span rows = level.segment(segment);
    if (rows.size() == 0) return;
    const segment_sample taken(rows, segment, samples);
    Key* room = memory.take<Key>(samples);
    taken.stage(keys, room);
    if (block == 0) level.start_split(segment, true);
    sync_block();

    const auto* sample = reinterpret_cast<const aligned_item<Key>*>(room);
    constexpr int waves = max_threads / wave_size;
    IMPEL_UNROLL_BY(1)
    for (int i = block * waves + wave_index(); i < taken.size; i += blocks_per_segment * waves) {
      aligned_item<Key> key = sample[i];
      int before = 0;
      IMPEL_UNROLL_BY(2)
      for (int j = lane_index(); j < i; j += wave_size) {
        aligned_item<Key> other = sample[j];
        before += detail::holds(less, key.item.value, other.item.value) ? 0 : 1;
      }
      IMPEL_UNROLL_BY(2)
      for (int j = i + 1 + lane_index(); j < taken.size; j += wave_size) {
        aligned_item<Key> other = sample[j];
        before += detail::holds(less, other.item.value, key.item.value) ? 1 : 0;
      }
      const int rank = gpu::shuffle(gpu::sum_up_to_lane(before), wave_size - 1);
      // A sample shorter than the list of splitters gives several.
      IMPEL_UNROLL_BY(1)
      for (int splitter = larger(0, divide_up(rank * level.ways, taken.size) - 1) + lane_index();
           splitter < level.ways - 1 && taken.rank_of(splitter, level.ways) == rank;
           splitter += wave_size) {
        level.splitters_of(segment)[splitter] = taken.position(i);
      }
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
