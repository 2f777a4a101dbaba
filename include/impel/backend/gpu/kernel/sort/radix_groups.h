// The end of a radix sort whose passes took only the leading digits: each group of keys that agree
// on those is sorted in shared memory. A short range is one group, and this is all of its sort.
#pragma once

#include "../../block/key_tile.h"
#include "radix_walk.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Each block walks along its share of the range, and takes as many whole groups at a time as fit.
///
/// It may read keys that another block is moving, but relies only on their groups, which stay the
/// same at each position.
template <class Key, class Values>
struct sort_groups_kernel {
  using range = keyed<Key*, Values>;
  using walk = group_walk<Key, Values>;
  using bits_t = typename walk::bits_t;
  static constexpr bool has_values = is_view<Values>;
  using tile_t = key_tile<Key, has_values>;
  using sorter = typename tile_t::sorter;
  static constexpr int max_threads = tile_t::threads;
  static constexpr int per_thread = tile_t::per_thread;
  static constexpr int item_bytes = tile_t::item_bytes + carried_bytes<Values>;
  /// Passes over lone floats are quick, while their tiles are no quicker than those of pairs.
  static constexpr float cost_in_passes = std::is_same_v<Key, float> && !has_values ? 2.1F : 1.2F;
  static constexpr int resident_blocks = tuning::bin_sort_blocks;
  static constexpr int overhead = 4 * tile_memory::slack_bytes + per_thread * bytes_of<unsigned>;

  struct shared {
    typename tile_t::shared tile;
    typename walk::shared levels;
  };

  range original;
  range spare;
  length count;
  key_order<Key> order;
  /// Null if there were no passes.
  radix_state<Key>* state;
  int capacity;
  /// Items for each block, and how far back a share may start so as not to cut a group.
  index_t share = 0;
  index_t reach = 0;

  static int capacity_on(context& call) {
    const int room = call.shared_bytes() - fixed_shared_bytes<sort_groups_kernel> - overhead;
    return detail::lesser(max_threads * per_thread, room / item_bytes);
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
    bare_optional<Key> mine[per_thread];
    bare_optional<Key> first;
    /// The one after the window, or the last in it if it ends the level.
    bare_optional<Key> last;

    IMPEL_DEVICE IMPEL_INLINE void load(const Key* all, index_t at, index_t end, int most) {
      size = static_cast<int>(lesser<index_t>(most, end - at));
      const Key* keys = all + at;
      const Key* own = keys + sorter::first_place();
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k) {
        if (has(k)) mine[k].set(own[k * wave_size]);
      }
      first.set(keys[0]);
      last.set(keys[at + size == end ? size - 1 : size]);
    }

    IMPEL_DEVICE IMPEL_INLINE bool has(int k) const {
      return k * wave_size < size - sorter::first_place();
    }

    /// How many of this thread's keys are in the groups up to `highest`. Those come first, so
    /// only one wave need look at all of its keys.
    IMPEL_DEVICE IMPEL_INLINE int count_up_to(const typename walk::names_t& group_of,
                                              bits_t highest) const {
      const auto is_in = [&](int k) { return has(k) && group_of(mine[k].value) <= highest; };
      if (ballot(!is_in(per_thread - 1)) == 0) return per_thread;
      if (!is_in(0)) return 0;
      int held = 1;
      IMPEL_UNROLL
      for (int k = 1; k < per_thread; ++k) held += is_in(k) ? 1 : 0;
      return held;
    }
  };

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    if (state && state->plan.low_bits == 0) return;
    tile_t tile(block.tile, order, memory, capacity);
    walk groups{block.levels, original, spare, order, state, count.get()};
    groups.start(share, reach);
    // Groups of plain bits tell where their keys lie, if only roughly.
    bool measures = !state || groups.names().is_scaled();
    bool hopes_for_order = state && state->plan.may_be_ordered;
    IMPEL_UNROLL_BY(1)
    for (effort_memory recent;;) {
      const range from = groups.rows();
      const index_t at = groups.at;
      const index_t end = groups.end();
      // A tile is settled and written while the next one's keys are on their way.
      window next{};
      if (at < end) next.load(from.keys, at, end, capacity);
      const auto* values = stage_values(from, at - tile.size, tile.size, memory);
      if (tile.size > 0) {
        const bool is_settled = tile.settle();
        // The barrier also covers the clearing of the tile's counters.
        if (has_values || tile.effort == tile_effort::certain) finish_staging();
        if (!is_settled) {
          groups.at -= tile.size;
          tile.size = 0;
          if (measures) tile.effort = recent.after_failure(tile.effort);
          measures = true;
          continue;
        }
        tile.effort = recent.after_success(tile.effort, sizeof(Key) > 4);
      }
      write(tile, values, at - tile.size);
      tile.size = 0;
      if (at >= end) {
        if (groups.leave_level()) continue;
        return;
      }
      const auto group_of = groups.names();
      const bool is_last = at + next.size == end;
      const bits_t first = group_of(next.first.value);
      const bits_t last = group_of(next.last.value);
      const bool is_long = groups.is_inside_group || (first == last && !is_last);
      prefetch_after(from, at + next.size, end);
      if (!is_long) {
        const bits_t highest = !state ? ~bits_t{0} : is_last ? last : last - 1;
        const int low_bits = group_of.low_bits;
        tile.distribute(next.mine, next.count_up_to(group_of, highest), next.first.value,
                        {first << low_bits, ((highest + 1) << low_bits) - 1, ~bits_t{0}}, measures,
                        hopes_for_order || !measures);
        groups.at += tile.size;
        if (tile.size > 0) continue;
        measures = true;
        if (!hopes_for_order) continue;
      }
      if constexpr (sizeof(Key) > 2) {
        groups.pass_ordered_groups(capacity, block.tile.counters);
        if (!is_long && groups.at < at + next.size) hopes_for_order = false;
      }
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void prefetch_after(const range& from, index_t at, index_t end) const {
    const auto size = static_cast<int>(lesser<index_t>(capacity, end - at));
    gpu::prefetch_items(from.keys, at, size);
    gpu::prefetch_items(from.values, at, size);
  }

  IMPEL_DEVICE IMPEL_INLINE static auto* stage_values([[maybe_unused]] const range& from,
                                                      [[maybe_unused]] index_t at,
                                                      [[maybe_unused]] int size,
                                                      [[maybe_unused]] tile_memory memory) {
    view_value_t<Values>* values = nullptr;
    if constexpr (has_values)
      values = gpu::start_staging(from.values + at, size, memory.take<view_value_t<Values>>(size));
    return values;
  }

  IMPEL_DEVICE IMPEL_INLINE void write(const tile_t& tile,
                                       [[maybe_unused]] const view_value_t<Values>* values,
                                       index_t at) const {
    const range home = gpu::rows_from(original, at);
    tile.for_each_key(static_cast<int>(at) & (smallest_wave - 1),
                      [&](int place, const Key& key, [[maybe_unused]] int origin) {
                        detail::construct(home.keys + place, key);
                        if constexpr (has_values)
                          detail::construct(home.values + place, values[origin]);
                      });
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
