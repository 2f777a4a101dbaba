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
  /// Zero, or one more than the start in the first run that this job or the one before it found.
  unsigned long long seam;
};

/// A segment's finished jobs in the lower half. The upper half has the level, if any, whose tiles
/// did not meet, as under a comparator that is no strict weak order.
using sort_progress = unsigned long long;

/// The jobs, listed by level on the device, since the host does not know the segments.
struct sort_jobs {
  static constexpr int most_levels = 32;

  /// Starts as zeros, and is followed by the counters of finished jobs.
  struct alignas(sort_progress) header {
    unsigned tickets;
    unsigned listed[most_levels + 1];
  };

  header* counts;
  sort_job* jobs;
  /// The room at each level.
  index_t capacity;

  IMPEL_DEVICE sort_progress* progress(int counter) const {
    return reinterpret_cast<sort_progress*>(counts + 1) + counter;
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
        list[tile] = {start, size, tile, static_cast<int>(shared_places[0]), 0};
      }
    }
    sync_block();
  }
};

/// Blocks take jobs in the order of their levels, so whatever a job waits for is under way.
///
/// After a level whose tiles did not meet, jobs do nothing, and the segment gets that level's
/// input.
template <class Key, class Values, class Less>
struct long_sort_kernel {
  using sorter = tile_sorter<Key, Values, Less, tuning::long_segment_sort>;
  using range = typename sorter::range;
  static constexpr int max_threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile_items = sorter::capacity;
  static constexpr int no_job = -1;

  enum class task { work, skip, restore };

  struct shared {
    sort_job job;
    int level;
    int merges;
    /// The jobs of all lower levels.
    unsigned earlier_jobs;
    index_t cuts[2];
    /// What the job has for its two seams, as sort_job holds one.
    unsigned long long seams[2];
    sort_job* listed;
    task next;
  };

  range original;
  range spare;
  sort_jobs list;
  Less less;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    if (thread_index() == 0) {
      block.level = 0;
      block.earlier_jobs = 0;
      take_job(block);
    }
    IMPEL_UNROLL_BY(1)
    for (;;) {
      sync_block();
      if (block.level == no_job) return;
      if (!sorter::checks || block.next == task::work) {
        work(block, memory);
      } else {
        if (block.next == task::restore) restore(block.job);
        sync_block();
      }
      gather_block_stores();
      if (thread_index() == 0 && finish_job(block)) take_job(block);
    }
  }

  /// Ends with a barrier.
  IMPEL_DEVICE IMPEL_INLINE void work(shared& block, tile_memory memory) const {
    const index_t skipped = index_t{block.job.tile} * tile_items;
    const auto size =
        static_cast<int>(detail::lesser<index_t>(tile_items, block.job.segment_size - skipped));
    const index_t start = block.job.segment_start + skipped;
    // The last level writes to the caller's range.
    const int levels_left = block.merges - block.level;
    const range to = gpu::buffer_after(original, spare, levels_left);
    if (block.level > 0)
      return merge(block, memory, gpu::buffer_after(original, spare, levels_left + 1), to, start,
                   size);
    gpu::prefetch_items(original.values, start, size);
    sorter(memory, less).sort(original, to, start, size, {0, size, thread_index()});
  }

  IMPEL_DEVICE IMPEL_INLINE void restore(const sort_job& job) const {
    IMPEL_UNROLL_BY(1)
    for (index_t i = thread_index(); i < job.segment_size; i += block_size()) {
      gpu::copy_row(spare, job.segment_start + i, original, job.segment_start + i);
    }
  }

  /// For one thread. False if the block is the segment's last, and has yet to restore it.
  IMPEL_DEVICE IMPEL_INLINE bool finish_job(shared& block) const {
    if (block.next == task::restore) return true;
    sort_progress* progress = list.progress(block.job.counter);
    unsigned long long others[2] = {};
    IMPEL_UNROLL
    for (int end = 0; end < 2; ++end) {
      if (sorter::checks && block.seams[end] != 0)
        others[end] = atomicExch(&block.listed[end].seam, block.seams[end]);
    }
    __threadfence();
    const auto differs = [&](int end) {
      return others[end] != 0 && others[end] != block.seams[end];
    };
    if (differs(0) || differs(1)) atomicOr(progress, static_cast<sort_progress>(block.level) << 32);
    const sort_progress before = atomicAdd(progress, sort_progress{1});
    if (!sorter::checks || block.level < block.merges) return true;
    const auto torn_level = static_cast<int>(before >> 32);
    const index_t jobs = (block.merges + 1) * detail::divide_up(block.job.segment_size, tile_items);
    const bool is_in_spare = torn_level > 0 && (block.merges - torn_level) % 2 == 0;
    if (!is_in_spare || static_cast<unsigned>(before) + 1 != jobs) return true;
    __threadfence();
    block.next = task::restore;
    return false;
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
    block.listed = list.jobs + block.level * list.capacity + (ticket - block.earlier_jobs);
    const sort_job job = *block.listed;
    const index_t tiles = divide_up(job.segment_size, tile_items);
    block.job = job;
    block.merges = significant_bits(tiles - 1);
    block.next = task::work;
    block.seams[0] = block.seams[1] = 0;
    if (block.level == 0) return;
    sort_progress seen = 0;
    while (static_cast<unsigned>(seen = load_relaxed(list.progress(job.counter))) <
           block.level * tiles) {
      pause();
    }
    if (seen >> 32 != 0) block.next = task::skip;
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
      const index_t cut = gpu::find_merge_path<true>(from.keys + a, a_size, from.keys + a + a_size,
                                                     b_size, diagonal + wave_index() * size, less);
      if (lane_index() == 0) block.cuts[wave_index()] = cut;
    }
    sync_block();
    // Even cuts that cross must stay within both runs.
    const split<index_t> used{block.cuts[0], diagonal - block.cuts[0]};
    const index_t wanted = detail::larger(block.cuts[1] - used.a, size - (b_size - used.b));
    const auto from_a = static_cast<int>(
        larger<index_t>(0, lesser(wanted, lesser<index_t>(size, a_size - used.a))));
    if (sorter::checks && thread_index() == 0) {
      const auto seam = static_cast<unsigned long long>(used.a) + 1;
      if (diagonal > 0) block.seams[0] = seam;
      if (diagonal + size < a_size + b_size) block.seams[1] = seam + static_cast<unsigned>(from_a);
    }
    sorter(memory, less).merge(from, {a + used.a, a + a_size + used.b}, from_a, to, start, size);
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
