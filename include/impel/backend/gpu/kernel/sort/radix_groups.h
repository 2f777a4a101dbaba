// The end of a radix sort whose passes took only the leading digits: each group of keys that agree
// on those is sorted in shared memory. A short range is one group, and this is all of its sort.
#pragma once

#include "../../block/bin_sort.h"
#include "../../block/merge.h"
#include "buffers.h"
#include "radix_plan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Each block walks along its share of the range, and takes as many whole groups at a time as fit.
///
/// It may read keys that another block is moving, but relies only on their leading bits, which
/// stay the same at each position.
template <class Key, class Values>
struct sort_groups_kernel {
  using range = keyed<Key*, Values>;
  using bits_t = std::conditional_t<sizeof(Key) <= 4, unsigned, radix_bits_t<Key>>;
  static constexpr bool has_values = is_view<Values>;
  /// Other keys cannot be rebuilt from their bits.
  static constexpr bool stages_keys = !radix_bits_are_key<Key>;
  using sorter = bin_sorter<bits_t, has_values || stages_keys>;
  static constexpr int max_threads = sorter::threads;
  static constexpr int item_bytes =
      sorter::item_bytes + (stages_keys ? bytes_of<Key> : 0) + carried_bytes<Values>;
  static constexpr int resident_blocks = tuning::bin_sort_blocks;
  static constexpr int overhead = 4 * tile_memory::slack_bytes + sorter::per_thread * item_bytes;

  struct bounds {
    bits_t lowest;
    bits_t highest;
  };

  struct shared {
    typename sorter::shared bins;
    block_scan<bounds, max_threads> widest;
    bounds of_range;
    index_t ends[2];
  };

  range original;
  range spare;
  length count;
  key_order<Key> order;
  /// Null if there were no passes.
  radix_plan* plan;
  int capacity;
  /// Items for each block.
  index_t share = 0;

  static int capacity_on(context& call) {
    const int room = call.shared_bytes() - fixed_shared_bytes<sort_groups_kernel> - overhead;
    return detail::lesser(max_threads * sorter::per_thread, room / item_bytes);
  }

  /// A long range has several shares for each resident block, to even out their work.
  index_t blocks_for(context& call) const {
    const index_t resident = index_t{resident_blocks} * call.multiprocessors();
    const index_t turns =
        larger<index_t>(1, lesser<index_t>(8, count.bound / (32 * resident * capacity)));
    return lesser(divide_up(count.bound, capacity / 2), turns * resident);
  }

  grid over(index_t blocks) const {
    return {blocks, max_threads, capacity * item_bytes + overhead};
  }

  /// The keys that a tile may take, and some that tell where its groups end.
  struct window {
    int size;
    bare_optional<Key> mine[sorter::per_thread];
    bare_optional<Key> before;
    bare_optional<Key> first;
    /// The one after the window, or the last in it if it ends the share.
    bare_optional<Key> last;

    IMPEL_DEVICE IMPEL_INLINE void load(const Key* all, index_t at, index_t end, int most) {
      size = static_cast<int>(lesser<index_t>(most, end - at));
      const Key* keys = all + at;
      const Key* own = keys + sorter::first_place();
      IMPEL_UNROLL
      for (int k = 0; k < sorter::per_thread; ++k) {
        if (has(k)) mine[k].set(own[k * wave_size]);
      }
      before.set(keys[at > 0 ? -1 : 0]);
      first.set(keys[0]);
      last.set(keys[at + size == end ? size - 1 : size]);
    }

    IMPEL_DEVICE IMPEL_INLINE bool has(int k) const {
      return k * wave_size < size - sorter::first_place();
    }
  };

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    index_t at = 0;
    index_t end = count.get();
    bits_t low_bits = 0;
    range from = original;
    if (plan) {
      if (plan->deferred == 0) return;
      low_bits = (bits_t{1} << (count_lanes(plan->deferred) * digit_bits)) - 1;
      from = gpu::buffer_after(original, spare, count_lanes(plan->varying & ~plan->deferred));
      find_share(block, from.keys, low_bits);
      at = block.ends[0];
      end = block.ends[1];
    }
    const sorter tile(block.bins, memory, capacity);
    // A tile is settled while the next one's keys are on their way.
    IMPEL_UNROLL_BY(1)
    for (int unsettled = 0;;) {
      window next{};
      if (at < end) next.load(from.keys, at, end, capacity);
      if (unsettled > 0) settle_and_write(tile, from, at - unsettled, unsettled, memory);
      if (at >= end) return;
      typename sorter::hand mine;
      IMPEL_UNROLL
      for (int k = 0; k < sorter::per_thread; ++k) mine[k] = order.bits(next.mine[k].value);
      bounds held{};
      if (plan) {
        const bool is_last = at + next.size == end;
        const bits_t first = order.bits(next.first.value) | low_bits;
        const bits_t last = order.bits(next.last.value) | low_bits;
        const bool continues = at > 0 && (order.bits(next.before.value) | low_bits) == first;
        prefetch_after(from, at + next.size, end);
        if (continues || (first == last && !is_last)) {
          const bits_t member = order.bits(continues ? next.before.value : next.first.value);
          at = pass_long_group(from, at, next.size, low_bits, member);
          unsettled = 0;
          continue;
        }
        held = {first - low_bits, is_last ? last : last - low_bits - 1};
      } else {
        held = find_bounds(block, mine, next);
      }
      unsettled = tile.distribute(mine, {held.lowest, held.highest},
                                  [&](int k) { return next.has(k) && mine[k] <= held.highest; });
      at += unsettled;
    }
  }

  /// A share starts where a group does, unless that group is too long for a tile.
  IMPEL_DEVICE IMPEL_INLINE void find_share(shared& block, const Key* keys, bits_t low_bits) const {
    const index_t n = count.get();
    if (wave_index() < 2) {
      index_t cut = lesser(n, share * (block_index() + wave_index()));
      if (cut < n) {
        const bits_t group = order.bits(keys[cut]) | low_bits;
        const index_t too_far = cut - capacity - 1;
        const index_t start = gpu::first_where_by_wave(
            larger<index_t>(0, too_far), cut,
            [&](index_t i) { return (order.bits(keys[i]) | low_bits) == group; });
        if (start > too_far) cut = start;
      }
      if (lane_index() == 0) block.ends[wave_index()] = cut;
    }
    sync_block();
  }

  IMPEL_DEVICE IMPEL_INLINE void prefetch_after(const range& from, index_t at, index_t end) const {
    const auto size = static_cast<int>(lesser<index_t>(capacity, end - at));
    gpu::prefetch_items(from.keys, at, size);
    gpu::prefetch_items(from.values, at, size);
  }

  IMPEL_DEVICE IMPEL_INLINE bounds find_bounds(shared& block, const typename sorter::hand& mine,
                                               const window& keys) const {
    const auto widen = [](const bounds& a, const bounds& b) {
      return bounds{detail::lesser(a.lowest, b.lowest), detail::larger(a.highest, b.highest)};
    };
    bare_optional<bounds> own;
    own.set(bounds{~bits_t{0}, 0});
    IMPEL_UNROLL
    for (int k = 0; k < sorter::per_thread; ++k) {
      if (keys.has(k)) own.set(widen(own.value, {mine[k], mine[k]}));
    }
    own = block.widest.reduce(own, max_threads, widen);
    if (thread_index() == 0) block.of_range = own.value;
    sync_block();
    return block.of_range;
  }

  IMPEL_DEVICE IMPEL_INLINE void settle_and_write(const sorter& tile, const range& from, index_t at,
                                                  int size,
                                                  [[maybe_unused]] tile_memory memory) const {
    [[maybe_unused]] const Key* keys = nullptr;
    [[maybe_unused]] const view_value_t<Values>* values = nullptr;
    if constexpr (stages_keys)
      keys = gpu::start_staging(from.keys + at, size, memory.take<Key>(size));
    if constexpr (has_values) {
      values = gpu::start_staging(from.values + at, size, memory.take<view_value_t<Values>>(size));
    }
    tile.settle(size);
    if constexpr (stages_keys || has_values) finish_staging();
    // Waves write whole cache lines.
    const int lead = static_cast<int>(at) & (smallest_wave - 1);
    const int mine = thread_index() - lead;
    IMPEL_UNROLL
    for (int step = 0; step <= sorter::per_thread * max_threads; step += max_threads) {
      if ((step == 0 && mine < 0) || mine >= size - step) continue;
      const auto item = tile[mine + step];
      if constexpr (stages_keys) {
        detail::construct(original.keys + at + mine + step, keys[item.origin]);
      } else {
        (original.keys + at + mine)[step] = order.key_of(static_cast<radix_bits_t<Key>>(item.bits));
      }
      if constexpr (has_values)
        detail::construct(original.values + at + mine + step, values[item.origin]);
    }
  }

  /// A long group is in order if its keys are equal; else it asks for a second round of passes.
  /// Returns where it ends, or `most` items on.
  IMPEL_DEVICE IMPEL_INLINE index_t pass_long_group(const range& from, index_t at, int most,
                                                    bits_t low_bits, bits_t member) const {
    const index_t end = gpu::first_where_by_wave(at, at + most, [&](index_t i) {
      return (order.bits(from.keys[i]) | low_bits) != (member | low_bits);
    });
    bool differs = false;
    gpu::across_block<4>(
        static_cast<int>(end - at), [&](int i) { return from.keys[at + i]; },
        [&](int i, const Key& key) {
          differs |= order.bits(key) != member;
          if (from.keys == original.keys) return;
          detail::construct(original.keys + at + i, key);
          if constexpr (has_values)
            detail::construct(original.values + at + i, from.values[at + i]);
        });
    if (differs) store_relaxed(&plan->needs_second_round, 1U);
    return end;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
