// The stable passes of a radix sort, each over one digit.
#pragma once

#include "../../block/radix_tile.h"
#include "buffers.h"
#include "radix_plan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Resident blocks take tile after tile, and pass after pass.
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
  static constexpr int places = digit_counts<Key>::places;
  static constexpr int ahead_kib = has_values ? 0 : tuning::radix_keys_prefetch_kib;
  /// For the gaps of two spaced tiles.
  static constexpr int extra_item_bits = orders_keys<Key, has_values> ? 0 : 1;

  struct shared : radix_shared<max_threads> {
    digit_spread spreads[places];
    radix_plan plan;
    int tile;
    unsigned written;
  };

  range original;
  range spare;
  length count;
  key_order<Key> order;
  digit_counts<Key>* totals;
  void* states;
  int per_thread;
  /// The longest group that can be sorted in shared memory, and the passes that may make groups.
  int group_capacity;
  int most_passes;
  bool is_second_round;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    make_plan(block);
    const auto step_at = [&](int slot) { return radix_step(block.plan, is_second_round, slot); };
    int slot = 0;
    if constexpr (can_halve) {
      if (block.plan.varying < 16 && step_at(0).deferred == 0 && step_at(1).ranks()) {
        IMPEL_UNROLL_BY(1)
        for (; step_at(slot).ranks(); ++slot) rank_halves(block, memory, step_at(slot));
        return;
      }
    }
    IMPEL_UNROLL_BY(1)
    for (; step_at(slot).ranks(); ++slot) rank(block, memory, step_at(slot));
    if (step_at(slot).copies_back()) copy_back(step_at(slot));
  }

  /// Every block makes the same plan, which is quicker than waiting for one to.
  IMPEL_DEVICE IMPEL_INLINE void make_plan(shared& block) const {
    const radix_plan& known = totals->plan;
    const unsigned varying = known.varying;
    const auto n = static_cast<float>(count.get());
    const bool may_defer = places > 2 && !is_second_round;
    IMPEL_UNROLL_BY(1)
    for (int place = wave_index(); may_defer && place < places; place += max_threads / wave_size) {
      const digit_spread spread = digit_spread::of(totals->counts[place], n);
      if (lane_index() == 0) block.spreads[place] = spread;
    }
    sync_block();
    if (thread_index() == 0) {
      block.plan = known;
      if (may_defer) {
        // Passes over halves are too cheap to trade for two over whole keys.
        block.plan.deferred =
            gpu::places_to_defer(block.spreads, varying, n, static_cast<float>(group_capacity),
                                 can_halve && varying < 16 ? 1 : most_passes);
        if (block_index() == 0) totals->plan.deferred = block.plan.deferred;
      }
    }
    sync_block();
  }

  /// For one thread. Only blocks that have started hold tiles, so the wait is sure to end.
  IMPEL_DEVICE IMPEL_INLINE void await_pass_before(const radix_step& step) const {
    if (step.slot == 0) return;
    const index_t n = count.get();
    const unsigned* finished = &totals->finished[step.earlier + step.slot - 1];
    while (index_t{load_relaxed(finished)} * (max_threads * per_thread) < n) pause();
    __threadfence();
  }

  /// Calls `use(index, span)` for each of this block's tiles. A tile is taken only when it can
  /// start, since later ones wait for its counts.
  template <class Use>
  IMPEL_DEVICE IMPEL_INLINE void for_each_tile(shared& block, const radix_step& step,
                                               Use use) const {
    const int pass = step.earlier + step.slot;
    const auto take_tile = [&] { return static_cast<int>(atomicAdd(&totals->tickets[pass], 1U)); };
    if (thread_index() == 0) {
      const int first = take_tile();
      await_pass_before(step);
      block.tile = first;
      block.written = 0;
    }
    for (;;) {
      sync_block();
      const int index = block.tile;
      const auto span = tile_span::of(index, max_threads * per_thread, count.get());
      if (span.size == 0) break;
      use(index, span);
      if (thread_index() == 0) {
        block.tile = take_tile();
        ++block.written;
      }
    }
    sync_block();
    if (thread_index() == 0 && block.written > 0 && step.has_next()) {
      __threadfence();
      atomicAdd(&totals->finished[pass], block.written);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE digit_chain chain_of(const radix_step& step) const {
    return {totals->counts[step.place], states, digit_chain::needs_wide_states(count.bound),
            step.earlier + step.slot};
  }

  IMPEL_DEVICE IMPEL_INLINE static auto stage_keys(const Key* keys, tile_span span,
                                                   tile_memory& memory) {
    if constexpr (orders_keys<Key, has_values>) {
      return gpu::stage_tile<Key, ahead_kib>(keys, span, memory);
    } else {
      return spaced_tile<Key>::template stage<ahead_kib>(keys, span, memory);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void rank(shared& block, tile_memory all_memory,
                                      const radix_step& step) const {
    const range from = gpu::buffer_after(original, spare, step.slot);
    const range to = gpu::buffer_after(original, spare, step.slot + 1);
    for_each_tile(block, step, [&](int index, tile_span span) {
      tile_memory memory = all_memory;
      const radix_tile<Key, has_values, max_threads> tile{
          block,
          order,
          step.place,
          count_lanes(step.deferred),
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
      tile.run(chain_of(step), per_thread, write);
    });
  }

  /// The halves go back and forth within the spare buffer, so any number of passes ends at home.
  IMPEL_DEVICE IMPEL_INLINE void rank_halves(shared& block, tile_memory all_memory,
                                             const radix_step& step) const {
    const auto halves = [&](int slot) {
      return reinterpret_cast<unsigned*>(spare.keys) + slot % 2 * round_up(count.bound, 4);
    };
    const bool is_last = step.slot + 1 == step.rankings;
    const std::uint64_t upper = block.plan.first_key_bits >> 32 << 32;
    for_each_tile(block, step, [&](int index, tile_span span) {
      tile_memory memory = all_memory;
      const unsigned* keys =
          step.slot == 0 ? gpu::stage_tile<unsigned, ahead_kib>(original.keys, span, memory)
                         : gpu::stage_tile<unsigned, ahead_kib>(halves(step.slot), span, memory);
      const radix_tile<unsigned, false, max_threads> tile{
          block, {static_cast<unsigned>(order.flip)}, step.place, 0, index, span.size,
          keys,  memory.take<unsigned>(span.size)};
      const auto write = [&](index_t position, unsigned half, int /*origin*/) {
        if (is_last) {
          original.keys[position] = static_cast<Key>(upper | half);
        } else {
          halves(step.slot + 1)[position] = half;
        }
      };
      tile.run(chain_of(step), per_thread, write);
    });
  }

  IMPEL_DEVICE IMPEL_INLINE void copy_back(const radix_step& step) const {
    if (thread_index() == 0) await_pass_before(step);
    sync_block();
    constexpr int stretch = 16 * max_threads;
    const index_t n = count.get();
    const auto copy = [](const auto* from, auto* to, int size) {
      gpu::across_block<16>(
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
