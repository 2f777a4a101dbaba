// The least of each short segment: tiles of segments are sorted, and only their fronts are written.
#pragma once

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

  IMPEL_DEVICE void operator()(shared& tile, tile_memory memory) const {
    const auto take_tile = [&](index_t first, index_t start, int count) {
      const auto write = [&](int segment, int place, int origin) {
        deliver(first + tile.numbers[segment], place - tile.start_of(segment), start + origin);
      };
      const int mine = tile.my_segment();
      sorter(memory, less).visit_least(ranks + start, count, tile.seat(mine), mine, wanted, write);
    };
    tile.walk(segments, longest, take_tile, [](index_t /*start*/, index_t /*size*/) {});
  }
};

template <class Context, class Rank, if_derived<Context, context> = 0>
index_t longest_short_segment(Context& /*call*/, type_box<Rank> /*rank*/, index_t /*n*/,
                              index_t k) {
  constexpr index_t capacity =
      tile_sorter<Rank, int*, less<>, tuning::short_segment_sort>::capacity;
  return lesser(capacity, larger(tuning::sorted_segment_items,
                                 lesser(k, capacity) * tuning::sorted_segment_multiple));
}

template <class Context, class Ranks, class Segments, class Less, class Deliver,
          if_derived<Context, context> = 0>
void run_short_top_k(Context& call, Ranks ranks, length n, Segments segments, index_t longest,
                     index_t k, Less less, Deliver deliver) {
  using kernel = short_top_k_kernel<Ranks, Segments, Less, Deliver>;
  gpu::launch_sorters(call,
                      detail::divide_up(n.bound + segments.count.bound, 4 * kernel::max_threads),
                      kernel{ranks, segments, static_cast<int>(longest),
                             static_cast<int>(lesser(k, longest)), less, deliver});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
