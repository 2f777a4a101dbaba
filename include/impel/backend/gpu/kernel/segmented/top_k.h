// segmented_top_k. Short segments are sorted in tiles, of which only the fronts are written. Long
// ones are streamed if their ranks are words and k is small, and else go by chunks.
#pragma once

#include "../../../common/segmented_top_k.h"
#include "bulk.h"
#include "heavy.h"
#include "stream_top_k.h"
#include "tile.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Ranks, class Segments, class Less, class Deliver>
struct short_top_k_kernel {
  using sorter = tile_sorter<view_value_t<Ranks>, int*, Less, tuning::short_segment_sort>;
  static constexpr int max_threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  using shared = segment_tile<sorter>;

  Ranks ranks;
  Segments segments;
  int longest;
  int wanted;
  Less less;
  Deliver deliver;
  /// Set if a segment is left out. It may be null.
  unsigned* has_long;

  IMPEL_DEVICE void operator()(shared& tile, tile_memory memory) const {
    const auto take_tile = [&](index_t first, index_t start, int count) {
      const auto write = [&](int segment, int place, int origin) {
        deliver(first + tile.numbers[segment], place - tile.start_of(segment), start + origin);
      };
      const int mine = tile.my_segment();
      sorter(memory, less).visit_least(ranks + start, count, tile.seat(mine), mine, wanted, write);
    };
    tile.walk(segments, longest, take_tile, [&](index_t /*start*/, index_t /*size*/) {
      if (has_long && thread_index() == 0) gpu::store_relaxed(has_long, 1U);
    });
  }
};

template <class Context, class Ranks, class Segments, class Less, class Deliver,
          if_derived<Context, context> = 0>
void run_segmented_top_k(Context& call, Ranks ranks, length n, Segments segments, index_t k,
                         Less less, Deliver deliver) {
  using rank = view_value_t<Ranks>;
  using kernel = short_top_k_kernel<Ranks, Segments, Less, Deliver>;
  const index_t longest = segments.longest_within(n.bound);
  const auto sort_short = [&](int limit, unsigned* has_long) {
    const auto wanted = static_cast<int>(lesser<index_t>(k, limit));
    gpu::launch_sorters(call,
                        detail::divide_up(n.bound + segments.count.bound, 4 * kernel::max_threads),
                        kernel{ranks, segments, limit, wanted, less, deliver, has_long});
  };
  if constexpr (std::is_unsigned_v<rank> && sizeof(rank) <= 8 &&
                operator_kind_of<Less, rank> == operator_kind::less) {
    const auto limit = static_cast<int>(
        lesser<index_t>(kernel::sorter::capacity,
                        larger<index_t>(tuning::least_streamed_items, 2 * lesser(k, longest))));
    if (k <= least_so_far<rank>::most_wanted && longest > limit) {
      const segment_streams<Ranks, Segments, Deliver> streams(call, ranks, n, segments, limit, k,
                                                              deliver);
      sort_short(limit, streams.has_long());
      return streams.launch();
    }
  }
  detail::top_k_by_chunks(call, ranks, n, segments, kernel::sorter::capacity, k, less, deliver);
  sort_short(kernel::sorter::capacity, nullptr);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
