// merge_sort: sorted tiles, then passes that double the runs.
#pragma once

#include "block_sort.h"
#include "merge.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Values, class Less,
          std::enable_if_t<is_light<Key> && is_carried<Values>, int> = 0>
void run_merge_sort(context& call, Key* keys, Values values, length count, Less less) {
  using range = keyed<Key*, Values>;
  using sort_tiles = block_sort_kernel<Key, Values, Less>;
  using merge_pass = merge_kernel<range, range, range, Less>;
  if (count.bound < 2) return;
  tile_shape shape = sort_tiles::shape_for(call, count.bound);
  const index_t tiles = shape.tiles(count.bound);
  const scratch<Key, context> spare_keys(call, tiles > 1 ? count.bound : 0);
  const spare_values<Values> spare(call, tiles > 1 ? count.bound : 0);
  const scratch<split<index_t>, context> list(call, merge_pass::cuts_t::list_size(call, tiles));

  // Start on the side that makes the last pass end in the caller's range.
  const range sides[2] = {{keys, values}, {spare_keys.data(), spare.view()}};
  int side = 0;
  for (index_t run = 1; run < tiles; run *= 2) side ^= 1;
  launch(call, shape.over(count.bound),
         sort_tiles{sides[0], count, sides[side], less, shape.per_thread});

  shape.bytes = shape.items() * merge_pass::item_bytes + tile_overhead(merge_pass::item_bytes);
  for (int run = 1; run < tiles; run *= 2, side ^= 1) {
    const range from = sides[side];
    merge_pass pass{from,
                    from,
                    sides[side ^ 1],
                    {{from.keys, count, from.keys, count, less, shape.items(), run}},
                    shape.per_thread};
    pass.cuts.make_list(call, tiles, list.data());
    launch(call, shape.over(count.bound), pass);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
