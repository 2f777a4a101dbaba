// segmented_sort. One launch sorts the segments that fit a tile, as many at a time as do, and lists
// the others for a second.
#pragma once

#include "../block/scan.h"
#include "long_sort.h"
#include "share.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Values, class Segments, class Less>
struct short_sort_kernel {
  using sorter = tile_sorter<Key, Values, Less>;
  static constexpr int max_threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;

  struct shared {
    segment_share share;
    block_scan<int, max_threads> sums;
    /// For each segment of the tile: its first thread, and where it ends.
    std::uint16_t first_threads[max_threads];
    std::uint16_t ends[max_threads];
    int taken;
    unsigned job_places[sort_jobs::most_levels];
  };

  typename sorter::range rows;
  Segments segments;
  sort_jobs long_segments;
  Less less;

  /// A block sorts the segments that end in its share.
  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    block.share.find(segments, block_index());
    IMPEL_UNROLL_BY(1)
    for (index_t next = block.share.ends[0].segment; next < block.share.ends[1].segment;) {
      const index_t start = segments.start_of(next);
      const int taken = fill_tile(block, next, start);
      if (taken == 0) {
        const index_t size = segments.size_of(next++);
        const auto tiles = static_cast<int>(divide_up(size, sorter::capacity));
        long_segments.add(start, size, tiles, block.job_places);
        continue;
      }
      next += taken;
      if (const int count = block.ends[taken - 1]; count > 1) {
        sorter(memory, less).sort(rows, rows, start, count, seat_among(block, taken));
      }
    }
  }

  /// Gives threads to the segments from `first` on while they last, and returns how many have them.
  IMPEL_DEVICE IMPEL_INLINE int fill_tile(shared& block, index_t first, index_t start) const {
    const index_t last = block.share.ends[1].segment - 1;
    const index_t mine = lesser(first + thread_index(), last);
    const index_t end = segments.end_of(mine);
    const auto size =
        static_cast<unsigned>(lesser<index_t>(sorter::capacity + 1, end - segments.start_of(mine)));
    const auto needed = static_cast<int>(divide_up(size, sorter::run));
    const int before = block.sums.sum_before(needed);
    block.first_threads[thread_index()] = static_cast<std::uint16_t>(before);
    block.ends[thread_index()] = static_cast<std::uint16_t>(end - start);
    const bool is_final = mine == last || thread_index() == max_threads - 1;
    if (mine == first + thread_index() && before <= max_threads) {
      if (before + needed > max_threads) {
        block.taken = thread_index();
      } else if (is_final) {
        block.taken = thread_index() + 1;
      }
    }
    sync_block();
    return block.taken;
  }

  IMPEL_DEVICE IMPEL_INLINE static sort_seat seat_among(const shared& block, int taken) {
    const int segment =
        detail::first_where(
            1, taken, [&](int later) { return block.first_threads[later] > thread_index(); }) -
        1;
    const int start = segment > 0 ? block.ends[segment - 1] : 0;
    return {start, block.ends[segment] - start, thread_index() - block.first_threads[segment]};
  }
};

template <class Key, class Values, class Segments, class Less>
void sort_light_segments(context& call, keyed<Key*, Values> rows, index_t n,
                         const Segments& segments, const Less& less) {
  using sorter = tile_sorter<Key, Values, Less>;
  // A long segment fills more than half of its tiles.
  const index_t most_tiles = n > sorter::capacity ? 2 * (n / sorter::capacity) : 0;
  const int levels = sort_jobs::merges_for(divide_up(n, sorter::capacity)) + 1;
  const scratch<Key, context> spare_keys(call, most_tiles > 0 ? n : 0);
  const spare_values<Values> spare(call, most_tiles > 0 ? n : 0);
  const scratch<sort_job, context> jobs(call, most_tiles * levels);
  const std::size_t counter_bytes = static_cast<std::size_t>(most_tiles) * sizeof(unsigned);
  const zeroed_scratch zeros(call, most_tiles > 0 ? sizeof(sort_jobs::header) + counter_bytes : 0);
  const sort_jobs list{zeros.as<sort_jobs::header>(), jobs.data(), most_tiles};

  const index_t resident = index_t{sorter::resident_blocks} * call.multiprocessors();
  const index_t blocks = lesser(divide_up(n + segments.count, 4 * sorter::threads), resident);
  launch(call, {blocks, sorter::threads, sorter::tile_bytes},
         short_sort_kernel<Key, Values, Segments, Less>{rows, segments, list, less});
  if (most_tiles == 0) return;
  launch(call, {lesser(most_tiles, resident), sorter::threads, sorter::tile_bytes},
         long_sort_kernel<Key, Values, Less>{rows, {spare_keys.data(), spare.view()}, list, less});
}

template <class Key, class Values, class Segments, class Less,
          std::enable_if_t<is_light<Key> && is_carried<Values>, int> = 0>
void run_segmented_sort(context& call, keyed<Key*, Values> rows, index_t n, Segments segments,
                        [[maybe_unused]] Less less) {
  constexpr operator_kind kind = operator_kind_of<Less, Key>;
  if constexpr (is_plain_order(kind) && infinity_bits<Key> != 0) {
    sort_light_segments(call, rows, n, segments, float_order<kind == operator_kind::greater>{});
  } else {
    sort_light_segments(call, rows, n, segments, less);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
