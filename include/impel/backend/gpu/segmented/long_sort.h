// Long segments, each of which has whole tiles: all their levels of a merge sort, in one launch.
#pragma once

#include "tile_sorter.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// One tile of a long segment. At level 0 it is sorted, and at each later level it is the output of
/// a merge.
struct sort_job {
  index_t segment_start;
  index_t segment_size;
  int tile;
  /// Which counter of finished jobs the segment has.
  int counter;
};

/// The jobs, listed by level on the device, since the host does not know the segments.
struct sort_jobs {
  static constexpr int most_levels = 32;

  /// Starts as zeros, and is followed by the counters of finished jobs.
  struct header {
    unsigned tickets;
    unsigned listed[most_levels + 1];
  };

  header* counts;
  sort_job* jobs;
  /// The room at each level.
  index_t capacity;

  IMPEL_DEVICE unsigned* finished(int counter) const {
    return reinterpret_cast<unsigned*>(counts + 1) + counter;
  }

  /// For the whole block. Ends with a barrier.
  IMPEL_DEVICE IMPEL_INLINE void add(index_t start, index_t size, int tiles,
                                     unsigned (&shared_places)[most_levels]) const {
    const int levels = significant_bits(tiles - 1) + 1;
    if (thread_index() < levels) {
      shared_places[thread_index()] =
          atomicAdd(counts->listed + thread_index(), static_cast<unsigned>(tiles));
    }
    sync_block();
    IMPEL_UNROLL_BY(1)
    for (int level = 0; level < levels; ++level) {
      sort_job* list = jobs + level * capacity + shared_places[level];
      IMPEL_UNROLL_BY(1)
      for (int tile = thread_index(); tile < tiles; tile += block_size()) {
        list[tile] = {start, size, tile, static_cast<int>(shared_places[0])};
      }
    }
    sync_block();
  }
};

/// Blocks take jobs in the order of their levels, so whatever a job waits for is under way.
template <class Key, class Values, class Less>
struct long_sort_kernel {
  using sorter = tile_sorter<Key, Values, Less, tuning::long_segment_sort>;
  using range = typename sorter::range;
  static constexpr int max_threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile_items = sorter::capacity;
  static constexpr int no_job = -1;

  struct shared {
    sort_job job;
    int level;
    int merges;
    /// The jobs of all lower levels.
    unsigned earlier_jobs;
    index_t cuts[2];
  };

  range original;
  range spare;
  sort_jobs list;
  Less less;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    if (thread_index() == 0) {
      block.level = 0;
      block.earlier_jobs = 0;
    }
    IMPEL_UNROLL_BY(1)
    for (;;) {
      if (thread_index() == 0) take_job(block);
      sync_block();
      if (block.level == no_job) return;
      const index_t skipped = index_t{block.job.tile} * tile_items;
      const auto size =
          static_cast<int>(lesser<index_t>(tile_items, block.job.segment_size - skipped));
      const index_t start = block.job.segment_start + skipped;
      // The last level writes to the caller's range.
      const int levels_left = block.merges - block.level;
      if (block.level == 0) {
        prefetch_items(original.values, start, size);
        sorter(memory, less)
            .sort(original, side_of(original, spare, levels_left), start, size,
                  {0, size, thread_index()});
      } else {
        merge(block, memory, side_of(original, spare, levels_left + 1),
              side_of(original, spare, levels_left), start, size);
      }
      if (thread_index() == 0) {
        __threadfence();
        atomicAdd(list.finished(block.job.counter), 1U);
      }
    }
  }

  /// For one thread. Returns once the segment's lower levels are in memory.
  IMPEL_DEVICE IMPEL_INLINE void take_job(shared& block) const {
    const unsigned ticket = atomicAdd(&list.counts->tickets, 1U);
    IMPEL_UNROLL_BY(1)
    for (;; ++block.level) {
      const unsigned listed = list.counts->listed[block.level];
      if (listed == 0) {
        block.level = no_job;
        return;
      }
      if (ticket - block.earlier_jobs < listed) break;
      block.earlier_jobs += listed;
    }
    const sort_job job = list.jobs[block.level * list.capacity + (ticket - block.earlier_jobs)];
    const index_t tiles = divide_up(job.segment_size, tile_items);
    block.job = job;
    block.merges = significant_bits(tiles - 1);
    if (block.level == 0) return;
    while (load_relaxed(list.finished(job.counter)) < block.level * tiles) pause();
    __threadfence();
  }

  IMPEL_DEVICE IMPEL_INLINE void merge(shared& block, tile_memory memory, const range& from,
                                       const range& to, index_t start, int size) const {
    const index_t run = index_t{tile_items} << (block.level - 1);
    const index_t diagonal = index_t{block.job.tile & ((1 << block.level) - 1)} * tile_items;
    const index_t a = start - diagonal;
    const index_t left = block.job.segment_start + block.job.segment_size - a;
    const index_t a_size = lesser(run, left);
    const index_t b_size = lesser(run, left - a_size);
    if (wave_index() < 2) {
      const index_t cut = find_merge_path<true>(from.keys + a, a_size, from.keys + a + a_size,
                                                b_size, diagonal + wave_index() * size, less);
      if (lane_index() == 0) block.cuts[wave_index()] = cut;
    }
    sync_block();
    // Even a comparator that is no order must stay within both runs.
    const split<index_t> used{block.cuts[0], diagonal - block.cuts[0]};
    const index_t wanted = larger(block.cuts[1] - used.a, size - (b_size - used.b));
    const auto from_a = static_cast<int>(
        larger<index_t>(0, lesser(wanted, lesser<index_t>(size, a_size - used.a))));
    sorter(memory, less).merge(from, {a + used.a, a + a_size + used.b}, from_a, to, start, size);
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
