// Packs short segments into a block's tiles, as many at a time as it has threads for.
#pragma once

#include "../../block/scan.h"
#include "share.h"
#include "tile_sorter.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Lies in shared memory.
template <class Sorter>
struct segment_tile {
  static constexpr int threads = Sorter::threads;
  /// Segments that a thread looks at for each tile, so that empty ones leave few threads idle.
  static constexpr int batch = 4;

  segment_share share;
  block_scan<int, threads> sums;
  /// The tile's segments, and how many of them have items.
  int taken;
  int seated;
  /// For each of the latter: its number among the former, its first thread, and where it ends.
  std::uint16_t numbers[threads];
  std::uint16_t first_threads[threads];
  std::uint16_t ends[threads];

  /// For the whole block, which takes the segments that end in its share. Those of up to `longest`
  /// items, which is at least 64, go to `take_tile(first segment, start, count)`, which must have a
  /// barrier after its last use of this. Each of the others goes to `take_long(start, size)`.
  template <class Segments, class TakeTile, class TakeLong>
  IMPEL_DEVICE IMPEL_INLINE void walk(const Segments& segments, int longest, TakeTile take_tile,
                                      TakeLong take_long) {
    share.find(segments, block_index());
    const segment_cut& limit = share.ends[1];
    IMPEL_UNROLL_BY(1)
    for (index_t next = share.ends[0].segment; next < limit.segment;) {
      const index_t first = next;
      const index_t start = segments.start_of(first);
      fill(segments, longest, first, start);
      next += taken;
      if (seated > 0) {
        take_tile(first, start, int{ends[seated - 1]});
      } else if (next < limit.segment && segments.size_of(next) > longest) {
        take_long(start, segments.size_of(next++));
      }
    }
  }

  /// About how many items the block's next tile has.
  IMPEL_DEVICE IMPEL_INLINE int items_ahead(index_t start, int count) const {
    return static_cast<int>(lesser<index_t>(count, share.ends[1].item - start - count));
  }

  /// Which of the segments with items this thread works on.
  IMPEL_DEVICE IMPEL_INLINE int my_segment() const {
    const auto is_later = [&](int other) { return first_threads[other] > thread_index(); };
    return detail::first_where(1, seated, is_later) - 1;
  }

  IMPEL_DEVICE IMPEL_INLINE int start_of(int segment) const {
    return segment > 0 ? ends[segment - 1] : 0;
  }

  IMPEL_DEVICE IMPEL_INLINE sort_seat seat(int segment) const {
    const int start = start_of(segment);
    return {start, ends[segment] - start, thread_index() - first_threads[segment]};
  }

 private:
  /// Gives threads to the segments from `first` on, while they last. Ends with a barrier.
  template <class Segments>
  IMPEL_DEVICE IMPEL_INLINE void fill(const Segments& segments, int longest, index_t first,
                                      index_t start) {
    // One sum counts threads in its lower half, and segments that have items in its upper half.
    constexpr int one_segment = 1 << 16;
    const auto window =
        static_cast<int>(detail::lesser<index_t>(batch * threads, share.ends[1].segment - first));
    int edges[batch + 1];
    IMPEL_UNROLL
    for (int k = 0; k <= batch; ++k) {
      const index_t edge = segments.start_of(first + lesser(window, thread_index() * batch + k));
      edges[k] = static_cast<int>(detail::lesser<index_t>(Sorter::capacity + 1, edge - start));
    }
    int needs[batch];
    int sum = 0;
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) {
      const int size = edges[k + 1] - edges[k];
      const int seats = size > longest ? threads + 1 : detail::divide_up(size, Sorter::run);
      needs[k] = size > 0 ? one_segment + seats : 0;
      sum += needs[k];
    }
    int before = sums.sum_before(sum);
    const auto fits = [](int total) { return (total & (one_segment - 1)) <= threads; };
    const auto close_tile = [&](int segments_taken) {
      taken = segments_taken;
      seated = before >> 16;
    };
    IMPEL_UNROLL
    for (int k = 0; k < batch; before += needs[k++]) {
      if (needs[k] == 0 || !fits(before)) continue;
      if (fits(before + needs[k])) {
        first_threads[before >> 16] = static_cast<std::uint16_t>(before);
        numbers[before >> 16] = static_cast<std::uint16_t>(thread_index() * batch + k);
        ends[before >> 16] = static_cast<std::uint16_t>(edges[k + 1]);
      } else {
        close_tile(thread_index() * batch + k);
      }
    }
    if (thread_index() == threads - 1 && fits(before)) close_tile(window);
    sync_block();
  }
};

/// Kernels that sort tiles keep their blocks until the work is done.
template <class Kernel>
void launch_sorters(context& call, index_t useful_blocks, const Kernel& kernel) {
  const index_t resident = index_t{resident_blocks<Kernel>} * call.multiprocessors();
  gpu::launch(call,
              {lesser(useful_blocks, resident), Kernel::max_threads, Kernel::sorter::tile_bytes},
              kernel);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
