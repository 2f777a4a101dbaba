// radix_sort: one read that counts every digit, then a pass for each digit that matters, least
// significant first, and a sort in shared memory for the digits that the plan defers.
#pragma once

#include "digit_counts.h"
#include "radix_groups.h"
#include "radix_pass.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Values>
void sort_by_passes(context& call, sort_groups_kernel<Key, Values> groups) {
  const length count = groups.count;
  using pass = radix_pass_kernel<Key, Values>;
  const tile_shape shape = gpu::shape_tiles<pass>(call, pass::tiles, count.bound, pass::item_bytes,
                                                  pass::extra_item_bits);
  const index_t tiles = shape.tiles(count.bound);
  const index_t resident = index_t{pass::resident_blocks} * call.multiprocessors();

  // Keys that travel as halves need two aligned arrays in it.
  const spare_rows<keyed<Key*, Values>, context> spare(call, round_up(count.bound, 4));
  const std::size_t state_bytes = digit_states::must_be_wide(count.bound) ? 8 : 4;
  const std::size_t states_at = round_up(sizeof(radix_state<Key>), runtime_alignment);
  const zeroed_scratch zeros(
      call, states_at + static_cast<std::size_t>(tiles) * digit_values * state_bytes);
  groups.spare = spare.get();
  groups.state = zeros.as<radix_state<Key>>();
  const bool is_short = count.bound <= tuning::radix_short_groups * groups.capacity;
  groups.reach =
      is_short ? count.bound
               : larger<index_t>(2 * groups.capacity, count.bound / 4 / call.multiprocessors());

  const group_limits limits = gpu::count_digits<Key>(
      call, groups.original.keys, count, groups.order, groups.state, pass::groupings,
      {groups.capacity, groups.reach, groups.cost_in_passes, 0});
  const auto run_round = [&](int round) {
    gpu::launch(
        call, {lesser(tiles, resident), shape.threads, larger(shape.bytes, pass::least_bytes)},
        pass{groups.original, groups.spare, count, groups.order, groups.state,
             zeros.as<unsigned>() + states_at / sizeof(unsigned), shape.per_thread, limits, round});
  };
  run_round(0);
  if (pass::groupings == 0) return;
  const index_t blocks = groups.blocks_for(call);
  groups.share = divide_up(count.bound, blocks);
  gpu::launch(call, groups.over(blocks), groups);
  if (!is_short) run_round(1);
}

template <class Key, class Values, std::enable_if_t<is_carried<Values>, int> = 0>
void run_radix_sort(context& call, Key* keys, Values values, length count, bool descending) {
  using bits_t = radix_bits_t<Key>;
  using sort_groups = sort_groups_kernel<Key, Values>;
  if (count.bound < 2) return;
  const key_order<Key> order{descending ? static_cast<bits_t>(~bits_t{0}) : bits_t{0}};
  const auto capacity =
      static_cast<int>(detail::lesser<index_t>(count.bound, sort_groups::capacity_on(call)));
  const sort_groups groups{{keys, values}, {}, count, order, nullptr, capacity};
  if (count.bound == capacity) {
    gpu::launch(call, groups.over(1), groups);
  } else {
    gpu::sort_by_passes(call, groups);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
