// radix_sort: one read that counts every digit, then a pass for each digit that matters, least
// significant first.
#pragma once

#include "digit_counts.h"
#include "elementwise.h"
#include "radix_pass.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Values>
void sort_by_passes(context& call, keyed<Key*, Values> data, length count, key_order<Key> order) {
  using pass = radix_pass_kernel<Key, Values>;
  constexpr int passes = digit_counts<Key>::passes;
  const tile_shape shape =
      shape_tiles<pass>(call, pass::limits, count.bound, pass::item_bytes, pass::extra_item_bits);
  const index_t tiles = shape.tiles(count.bound);
  // Wide keys often skip passes, and a launch with no work costs little if its blocks are few.
  const index_t resident = index_t{pass::resident_blocks} * call.multiprocessors();
  const index_t blocks = sizeof(Key) >= 8 ? lesser(tiles, resident) : tiles;

  const scratch<Key, context> spare_keys(call, round_up(count.bound, 4));
  const spare_values<Values> spare(call, count.bound);
  const std::size_t state_bytes = digit_chain::needs_wide_states(count.bound) ? 8 : 4;
  const std::size_t states_at = round_up(sizeof(digit_counts<Key>), runtime_alignment);
  const zeroed_scratch zeros(
      call, states_at + static_cast<std::size_t>(tiles) * digit_values * state_bytes);
  auto* totals = zeros.as<digit_counts<Key>>();
  const auto run_round = [&](int first_launch) {
    for (int slot = 0; slot < passes; ++slot) {
      launch(call, {blocks, shape.threads, shape.bytes},
             pass{data,
                  {spare_keys.data(), spare.view()},
                  count,
                  order,
                  totals,
                  zeros.as<char>() + states_at,
                  shape.per_thread,
                  blocks == tiles,
                  first_launch + slot});
    }
  };

  count_digits<Key>(call, data.keys, count, order, totals);
  if constexpr (sizeof(Key) >= 8) {
    if (count.bound >= tuning::long_sort_per_multiprocessor * call.multiprocessors()) {
      using planner = defer_digits_kernel<Key>;
      launch(call, {1, planner::max_threads}, planner{data.keys, count, order, totals});
      run_round(0);
      run_bulk(call, indices{}, length(count.bound, &totals->items_to_settle),
               settle_ties<Key, Values>{data, order, totals});
      return run_round(passes);
    }
  }
  run_round(0);
}

template <class Key, class Values, std::enable_if_t<is_carried<Values>, int> = 0>
void run_radix_sort(context& call, Key* keys, Values values, length count, bool descending) {
  using bits_t = radix_bits_t<Key>;
  using sort_alone = block_sort_kernel<Key, Values, key_order<Key>>;
  if (count.bound < 2) return;
  const key_order<Key> order{descending ? static_cast<bits_t>(~bits_t{0}) : bits_t{0}};
  const keyed<Key*, Values> data{keys, values};
  if (const tile_shape one = sort_alone::shape_for(call, count.bound); one.items() >= count.bound) {
    launch(call, one.over(count.bound), sort_alone{data, count, data, order, one.per_thread});
  } else {
    sort_by_passes(call, data, count, order);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
