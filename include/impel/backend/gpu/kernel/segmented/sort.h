// segmented_sort. One launch sorts the segments that fit a tile, as many at a time as do, and lists
// the others for a second.
#pragma once

#include "../../../common/float_order.h"
#include "long_sort.h"
#include "tile.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Values, class Segments, class Less>
struct short_sort_kernel {
  using sorter = tile_sorter<Key, Values, Less, tuning::short_segment_sort>;
  static constexpr int max_threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;

  struct shared {
    segment_tile<sorter> tile;
    unsigned job_places[sort_jobs::most_levels];
  };

  typename sorter::range rows;
  Segments segments;
  sort_jobs long_segments;
  Less less;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const auto sort_tile = [&](index_t /*first*/, index_t start, int count) {
      gpu::prefetch_items(rows.keys, start + count, block.tile.items_ahead(start, count));
      gpu::prefetch_items(rows.values, start, count);
      sorter(memory, less).sort(rows, rows, start, count, block.tile.seat(block.tile.my_segment()));
    };
    block.tile.walk(segments, sorter::capacity, sort_tile, [&](index_t start, index_t size) {
      const auto tiles = detail::divide_up(size, long_sort_kernel<Key, Values, Less>::tile_items);
      long_segments.add(start, size, static_cast<int>(tiles), block.job_places);
    });
  }
};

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
