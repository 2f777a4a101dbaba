// One stable pass of a radix sort, over one digit.
#pragma once

#include "../block/radix_tile.h"
#include "block_sort.h"
#include "radix_plan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Either each tile has its block, or resident blocks take tile after tile.
template <class Key, class Values>
struct radix_pass_kernel {
  using range = keyed<Key*, Values>;
  using value_t = view_value_t<Values>;
  static constexpr bool has_values = is_view<Values>;
  static constexpr tuning::tile_limits limits =
      has_values ? tuning::radix_pairs : tuning::radix_keys;
  static constexpr int max_threads = limits.threads;
  static constexpr int resident_blocks = limits.resident_blocks;
  static constexpr int item_bytes =
      bytes_of<Key, ordered_t<Key, has_values>> + carried_bytes<Values>;
  /// 64-bit integers whose upper halves all agree travel as their lower halves.
  static constexpr bool can_halve = !has_values && std::is_integral_v<Key> && sizeof(Key) == 8;
  static constexpr int ahead_kib = has_values ? 0 : tuning::radix_keys_prefetch_kib;
  /// For the gaps of two spaced tiles.
  static constexpr int extra_item_bits = orders_keys<Key, has_values> ? 0 : 1;
  using shared = radix_shared<max_threads>;

  range original;
  range spare;
  length count;
  key_order<Key> order;
  digit_counts<Key>* totals;
  void* states;
  int per_thread;
  bool has_tile_each;
  int launch;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const radix_step step(*totals, launch);
    if constexpr (can_halve) {
      if (totals->varying < 16 && totals->deferred == 0 && step.rankings > 1) {
        if (step.ranks()) rank_halves(block, memory, step);
        return;
      }
    }
    if (step.ranks()) rank(block, memory, step);
    if (step.copies_back()) copy_back();
  }

  /// Calls `use(index, span, tickets)` for each of this block's tiles.
  template <class Use>
  IMPEL_DEVICE IMPEL_INLINE void for_each_tile(shared& block, Use use) const {
    const bool takes_tickets = !(has_tile_each && blocks_start_in_order);
    tile_tickets tickets{takes_tickets ? &totals->tickets[launch] : nullptr, block.tile};
    tickets.ask();
    tickets.share();
    sync_block();
    if (has_tile_each) tickets.counter = nullptr;
    do {
      const int index = takes_tickets ? block.tile : block_index();
      const auto span = tile_span::of(index, max_threads * per_thread, count.get());
      if (span.size == 0) return;
      use(index, span, tickets);
    } while (!has_tile_each);
  }

  IMPEL_DEVICE IMPEL_INLINE digit_chain chain_of(const radix_step& step) const {
    return {totals->counts[step.place], states, digit_chain::needs_wide_states(count.bound),
            step.slot};
  }

  /// Field by field, since choosing between the members would move the kernel to local memory.
  IMPEL_DEVICE IMPEL_INLINE range side(int which) const {
    const auto pick = [which](auto first, auto second) { return which % 2 == 0 ? first : second; };
    return {pick(original.keys, spare.keys), pick(original.values, spare.values)};
  }

  IMPEL_DEVICE IMPEL_INLINE static auto stage_keys(const Key* keys, tile_span span,
                                                   tile_memory& memory) {
    if constexpr (orders_keys<Key, has_values>) {
      return stage_tile<Key, ahead_kib>(keys, span, memory);
    } else {
      return spaced_tile<Key>::template stage<ahead_kib>(keys, span, memory);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void rank(shared& block, tile_memory all_memory,
                                      const radix_step& step) const {
    const range from = side(step.slot);
    const range to = side(step.slot + 1);
    for_each_tile(block, [&](int index, tile_span span, tile_tickets& tickets) {
      tile_memory memory = all_memory;
      const radix_tile<Key, has_values, max_threads> tile{
          block,
          order,
          step.place,
          index,
          span.size,
          stage_keys(from.keys, span, memory),
          memory.take<ordered_t<Key, has_values>>(span.size)};
      [[maybe_unused]] spaced_tile<value_t> values{};
      if constexpr (has_values)
        values = spaced_tile<value_t>::template stage<ahead_kib>(from.values, span, memory);
      const auto write = [&](index_t position, const Key& key, [[maybe_unused]] int origin) {
        detail::construct(to.keys + position, key);
        if constexpr (has_values) detail::construct(to.values + position, values[origin]);
      };
      tile.run(chain_of(step), per_thread, write, tickets);
    });
  }

  /// The halves go back and forth within the spare side, so any number of passes ends at home.
  IMPEL_DEVICE IMPEL_INLINE void rank_halves(shared& block, tile_memory all_memory,
                                             const radix_step& step) const {
    const auto halves = [&](int slot) {
      return reinterpret_cast<unsigned*>(spare.keys) + slot % 2 * round_up(count.bound, 4);
    };
    const bool is_last = step.slot + 1 == step.rankings;
    const std::uint64_t upper = totals->first_key_bits >> 32 << 32;
    for_each_tile(block, [&](int index, tile_span span, tile_tickets& tickets) {
      tile_memory memory = all_memory;
      const unsigned* keys = step.slot == 0
                                 ? stage_tile<unsigned, ahead_kib>(original.keys, span, memory)
                                 : stage_tile<unsigned, ahead_kib>(halves(step.slot), span, memory);
      const radix_tile<unsigned, false, max_threads> tile{
          block, {static_cast<unsigned>(order.flip)}, step.place, index, span.size,
          keys,  memory.take<unsigned>(span.size)};
      const auto write = [&](index_t position, unsigned half, int /*origin*/) {
        if (is_last) {
          original.keys[position] = static_cast<Key>(upper | half);
        } else {
          halves(step.slot + 1)[position] = half;
        }
      };
      tile.run(chain_of(step), per_thread, write, tickets);
    });
  }

  IMPEL_DEVICE IMPEL_INLINE void copy_back() const {
    constexpr int stretch = 16 * max_threads;
    const index_t n = count.get();
    const auto copy = [](const auto* from, auto* to, int size) {
      across_block<16>(
          size, [&](int i) { return from[i]; },
          [&](int i, const auto& item) { detail::construct(to + i, item); });
    };
    IMPEL_UNROLL_BY(1)
    for (index_t at = index_t{block_index()} * stretch; at < n;
         at += index_t{block_count()} * stretch) {
      const auto size = static_cast<int>(lesser<index_t>(stretch, n - at));
      copy(spare.keys + at, original.keys + at, size);
      if constexpr (has_values) copy(spare.values + at, original.values + at, size);
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
