// segmented_sort. One launch sorts the segments that fit a tile, as many at a time as do, and lists
// the others for a second.
#pragma once

#include "../../../common/float_order.h"
#include "../../block/scan.h"
#include "long_sort.h"
#include "share.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Values, class Segments, class Less>
struct short_sort_kernel {
  using sorter = tile_sorter<Key, Values, Less, tuning::short_segment_sort>;
  static constexpr int max_threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  /// Segments that a thread looks at for each tile, so that empty ones leave few threads idle.
  static constexpr int batch = 4;

  struct shared {
    segment_share share;
    block_scan<int, max_threads> sums;
    /// The tile's segments, and how many of them have items.
    int taken;
    int seated;
    /// For each of the latter: its first thread, and where it ends.
    std::uint16_t first_threads[max_threads];
    std::uint16_t ends[max_threads];
    unsigned job_places[sort_jobs::most_levels];
  };

  typename sorter::range rows;
  Segments segments;
  sort_jobs long_segments;
  Less less;

  /// A block sorts the segments that end in its share.
  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    block.share.find(segments, block_index());
    const segment_cut& limit = block.share.ends[1];
    IMPEL_UNROLL_BY(1)
    for (index_t next = block.share.ends[0].segment; next < limit.segment;) {
      const index_t start = segments.start_of(next);
      fill_tile(block, next, start);
      next += block.taken;
      if (block.seated > 0) {
        const int count = block.ends[block.seated - 1];
        const auto ahead = static_cast<int>(lesser<index_t>(count, limit.item - start - count));
        gpu::prefetch_items(rows.keys, start + count, ahead);
        gpu::prefetch_items(rows.values, start, count);
        sorter(memory, less).sort(rows, rows, start, count, seat_in(block));
      } else if (next < limit.segment && segments.size_of(next) > sorter::capacity) {
        const index_t size = segments.size_of(next++);
        const auto tiles = detail::divide_up(size, long_sort_kernel<Key, Values, Less>::tile_items);
        long_segments.add(start, size, static_cast<int>(tiles), block.job_places);
      }
    }
  }

  /// Gives threads to the segments from `first` on, while they last. Ends with a barrier.
  IMPEL_DEVICE IMPEL_INLINE void fill_tile(shared& block, index_t first, index_t start) const {
    // One sum counts threads in its lower half, and segments that have items in its upper half.
    constexpr int one_segment = 1 << 16;
    const auto window = static_cast<int>(
        detail::lesser<index_t>(batch * max_threads, block.share.ends[1].segment - first));
    int edges[batch + 1];
    IMPEL_UNROLL
    for (int k = 0; k <= batch; ++k) {
      const index_t edge = segments.start_of(first + lesser(window, thread_index() * batch + k));
      edges[k] = static_cast<int>(detail::lesser<index_t>(sorter::capacity + 1, edge - start));
    }
    int needs[batch];
    int sum = 0;
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) {
      const int size = edges[k + 1] - edges[k];
      needs[k] = size > 0 ? one_segment + detail::divide_up(size, sorter::run) : 0;
      sum += needs[k];
    }
    int before = block.sums.sum_before(sum);
    const auto fits = [](int total) { return (total & (one_segment - 1)) <= max_threads; };
    const auto close_tile = [&](int taken) {
      block.taken = taken;
      block.seated = before >> 16;
    };
    IMPEL_UNROLL
    for (int k = 0; k < batch; before += needs[k++]) {
      if (needs[k] == 0 || !fits(before)) continue;
      if (fits(before + needs[k])) {
        block.first_threads[before >> 16] = static_cast<std::uint16_t>(before);
        block.ends[before >> 16] = static_cast<std::uint16_t>(edges[k + 1]);
      } else {
        close_tile(thread_index() * batch + k);
      }
    }
    if (thread_index() == max_threads - 1 && fits(before)) close_tile(window);
    sync_block();
  }

  IMPEL_DEVICE IMPEL_INLINE static sort_seat seat_in(const shared& block) {
    const auto is_later = [&](int other) { return block.first_threads[other] > thread_index(); };
    const int segment = detail::first_where(1, block.seated, is_later) - 1;
    const int start = segment > 0 ? block.ends[segment - 1] : 0;
    return {start, block.ends[segment] - start, thread_index() - block.first_threads[segment]};
  }
};

/// Both kernels keep their blocks until the work is done.
template <class Kernel>
void launch_sorters(context& call, index_t useful_blocks, const Kernel& kernel) {
  const index_t resident = index_t{resident_blocks<Kernel>} * call.multiprocessors();
  gpu::launch(call,
              {lesser(useful_blocks, resident), Kernel::max_threads, Kernel::sorter::tile_bytes},
              kernel);
}

template <class Key, class Values, class Segments, class Less>
void sort_light_segments(context& call, keyed<Key*, Values> rows, index_t n,
                         const Segments& segments, const Less& less) {
  using short_sort = short_sort_kernel<Key, Values, Segments, Less>;
  using long_sort = long_sort_kernel<Key, Values, Less>;
  // A long segment's last tile may be nearly empty.
  const index_t most_long = n / (short_sort::sorter::capacity + 1);
  const index_t most_tiles = most_long > 0 ? n / long_sort::tile_items + most_long : 0;
  const int levels = detail::bit_width(detail::divide_up(n, long_sort::tile_items) - 1) + 1;
  const spare_rows<keyed<Key*, Values>, context> spare(call, levels > 1 ? n : 0);
  const scratch<sort_job, context> jobs(call, most_tiles * levels);
  const std::size_t counter_bytes = static_cast<std::size_t>(most_tiles) * sizeof(sort_progress);
  const zeroed_scratch zeros(call, most_tiles > 0 ? sizeof(sort_jobs::header) + counter_bytes : 0);
  const sort_jobs list{zeros.as<sort_jobs::header>(), jobs.data(), most_tiles};

  gpu::launch_sorters(call,
                      detail::divide_up(n + segments.count.bound, 4 * short_sort::max_threads),
                      short_sort{rows, segments, list, less});
  if (most_tiles == 0) return;
  gpu::launch_sorters(call, most_tiles, long_sort{rows, spare.get(), list, less});
}

template <class Key, class Values, class Segments, class Less,
          std::enable_if_t<is_light<Key> && is_carried<Values>, int> = 0>
void run_segmented_sort(context& call, keyed<Key*, Values> rows, length n, Segments segments,
                        Less less) {
  gpu::sort_light_segments(call, rows, n.bound, segments, detail::with_nan_in_order<Key>(less));
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
