// merge_sort, for narrow keys alone: sorted tiles, then passes that merge two runs, or four if the
// range is long.
#pragma once

#include "../merge.h"
#include "block_sort.h"
#include "merge_four.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Less>
void merge_sort(context& call, Key* keys, length count, const Less& less) {
  using range = keyed<Key*>;
  using sort_tiles = block_sort_kernel<Key, Less>;
  using merge_pass = merge_kernel<range, range, range, Less>;
  tile_shape shape = sort_tiles::shape_for(call, count.bound);
  if (count.bound > shape.items()) {
    // While multiprocessors are idle, shorter tiles gain more than the further passes cost.
    const index_t share = divide_up(count.bound, call.multiprocessors());
    constexpr index_t least = index_t{tuning::block_sort_least_items} * sort_tiles::max_threads;
    shape = sort_tiles::shape_for(call, larger(share, least));
  }
  const index_t tiles = shape.tiles(count.bound);
  const scratch<Key, context> spare(call, tiles > 1 ? count.bound : 0);
  const int doublings = detail::bit_width(tiles - 1);
  const passes_of_four<Key, Less> fours(call, count.bound, shape.items());
  const int of_four = fours.are_worthwhile() ? doublings / 2 : 0;
  const int of_two = doublings - 2 * of_four;
  const grid merges{tiles, shape.threads,
                    shape.items() * merge_pass::item_bytes +
                        gpu::tile_overhead(merge_pass::item_bytes) +
                        merge_pass::seams_t::bytes(shape.threads)};
  const cut_scratch<merge_pass> cuts(call, merges, of_two);

  // Start in the buffer that makes the last pass end in the caller's range.
  Key* const buffers[2] = {keys, spare.data()};
  int current = (of_two + of_four) % 2;
  gpu::launch(call, shape.over(count.bound),
              sort_tiles{buffers[0], count, buffers[current], less, shape.per_thread});

  for (int made = 0; made < of_two; ++made, current ^= 1) {
    const range from{buffers[current]};
    merge_pass pass{from,
                    from,
                    {buffers[current ^ 1]},
                    {{{from.keys, count, from.keys, count, less, shape.items(), 1 << made}}},
                    shape.per_thread};
    cuts.prepare(call, pass.cuts, made);
    gpu::launch(call, merges, pass);
  }
  for (int made = 0; made < of_four; ++made, current ^= 1) {
    fours.merge(call, buffers[current], buffers[current ^ 1], count, less,
                index_t{shape.items()} << (of_two + 2 * made));
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
