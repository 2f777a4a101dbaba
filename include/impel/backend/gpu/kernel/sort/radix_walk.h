// A block's walk along its share of a radix sort's groups, and its way with those too long for a
// tile.
#pragma once

#include "../../block/bin_sort.h"
#include "../../block/merge.h"
#include "buffers.h"
#include "radix_plan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A long group is split by its next digit into the other buffer, and the walk goes down a level to
/// take its parts. One that reaches into another block's share is left to the second round.
template <class Key, class Values>
struct group_walk {
  using range = keyed<Key*, Values>;
  using names_t = key_groups<Key, can_scale<Key, is_view<Values>>>;
  using bits_t = typename names_t::bits_t;
  static constexpr int threads = bin_counters::threads;

  struct level {
    index_t end;
    key_scale<Key> scale;
    int low_bits;
    /// All that its rows have had, which tells their buffer.
    int passes;
  };

  struct shared {
    level levels[bytes_of<Key> + 1];
    index_t edges[2];
    unsigned descent;
    unsigned differing_width;
  };

  shared& block;
  const range& original;
  const range& spare;
  key_order<Key> order;
  radix_state<Key>* state;
  index_t n;
  index_t at = 0;
  int depth = 0;
  /// Whether `at` is in a group that another block's share began.
  bool is_inside_group = false;

  IMPEL_DEVICE IMPEL_INLINE index_t end() const { return block.levels[depth].end; }

  IMPEL_DEVICE IMPEL_INLINE range rows(int more_passes = 0) const {
    return gpu::buffer_after(original, spare, block.levels[depth].passes + more_passes);
  }

  IMPEL_DEVICE IMPEL_INLINE names_t names() const {
    return {order, block.levels[depth].scale, block.levels[depth].low_bits};
  }

  /// A share starts where a group does, unless that is more than `reach` back.
  IMPEL_DEVICE IMPEL_INLINE void start(index_t share, index_t reach) {
    if (!state) {
      if (thread_index() == 0) block.levels[0] = {n, {}, 0, 0};
      sync_block();
      return;
    }
    if (wave_index() < 2) {
      const radix_plan<Key> plan = state->plan;
      const Key* keys = gpu::buffer_after(original, spare, plan.passes()).keys;
      const names_t group_of{order, plan.scale, plan.low_bits};
      index_t cut = lesser(n, share * (block_index() + wave_index()));
      bool is_inside = false;
      if (cut < n) {
        const bits_t group = group_of(keys[cut]);
        const index_t too_far = cut - reach - 1;
        const index_t start =
            gpu::first_where_by_wave(larger<index_t>(0, too_far), cut,
                                     [&](index_t i) { return group_of(keys[i]) == group; });
        is_inside = start == too_far;
        if (!is_inside) cut = start;
      }
      if (thread_index() == 0) block.edges[0] = is_inside ? ~cut : cut;
      if (thread_index() == wave_size)
        block.levels[0] = {cut, plan.scale, plan.low_bits, plan.passes()};
    }
    sync_block();
    is_inside_group = block.edges[0] < 0;
    at = is_inside_group ? ~block.edges[0] : block.edges[0];
  }

  /// At a level's end. Returns false if that ends the share.
  IMPEL_DEVICE IMPEL_INLINE bool leave_level() { return --depth >= 0; }

  /// Brings home the groups that are in order already, as those of equal keys are. The next one is
  /// split, or passed by, if it is longer than `capacity`.
  IMPEL_DEVICE IMPEL_INLINE void pass_ordered_groups(int capacity, bin_counters& counters) {
    const index_t last = end();
    const index_t descent = copy_while_ordered();
    const index_t lowest = is_inside_group ? 0 : at;
    is_inside_group = false;
    if (descent == last) {
      at = last;
      return;
    }
    if (wave_index() < 2) {
      const Key* keys = rows().keys;
      const names_t group_of = names();
      const bits_t group = group_of(keys[descent]);
      const bool seeks_end = wave_index() == 1;
      const index_t edge = gpu::first_where_by_wave(
          seeks_end ? descent : lowest,
          !seeks_end   ? descent
          : depth == 0 ? n
                       : last,
          [&](index_t i) { return (group_of(keys[i]) == group) != seeks_end; });
      if (lane_index() == 0) block.edges[wave_index()] = edge;
    }
    sync_block();
    const index_t start = block.edges[0];
    const index_t stop = block.edges[1];
    if (start < at || stop > last || stop - start > index_t{1} << 30) {
      if (thread_index() == 0) {
        atomicMax(&state->unsorted_start, ~static_cast<unsigned long long>(start));
        atomicMax(&state->unsorted_end, static_cast<unsigned long long>(stop));
      }
      at = lesser(stop, last);
      const range from = rows();
      if (from.keys == original.keys) return;
      IMPEL_UNROLL_BY(1)
      for (index_t i = descent + thread_index(); i < at; i += threads)
        gpu::copy_row(from, i, original, i);
    } else {
      at = start;
      if (stop - start > capacity) split(static_cast<int>(stop - start), counters);
    }
  }

 private:
  /// Returns the first place whose key is less than the one before it, or the level's end.
  IMPEL_DEVICE IMPEL_INLINE index_t copy_while_ordered() const {
    constexpr int batch = 4;
    constexpr unsigned none = ~0U;
    const range from = rows();
    const index_t last = end();
    sync_block();
    if (thread_index() == 0) block.descent = none;
    sync_block();
    IMPEL_UNROLL_BY(1)
    for (index_t first = at; first < last; first += batch * threads) {
      const auto size = static_cast<int>(lesser<index_t>(batch * threads, last - first));
      const range here = gpu::rows_from(from, first);
      const range home = gpu::rows_from(original, first);
      const int earliest = first == at && !is_inside_group ? 0 : -1;
      const auto ahead = static_cast<int>(lesser<index_t>(size, last - first - size));
      const bool is_away = from.keys != original.keys;
      gpu::prefetch_items(here.keys, size, ahead);
      if (is_away) gpu::prefetch_items(here.values, size, ahead);
      unsigned descent = none;
      bare_optional<Key> before[batch];
      bare_optional<Key> held[batch];
      gpu::load_batch<threads>(here.keys, thread_index(), size, held);
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k)
        before[k].set(
            here.keys[larger(lesser(thread_index() + k * threads, size - 1) - 1, earliest)]);
      IMPEL_UNROLL
      for (int k = batch - 1; k >= 0; --k) {
        const int i = lesser(thread_index() + k * threads, size - 1);
        if (order.bits(held[k].value) < order.bits(before[k].value))
          descent = static_cast<unsigned>(i);
      }
      if (is_away) {
        gpu::copy_items<batch, threads>(here.keys, size, home.keys);
        if constexpr (is_view<Values>)
          gpu::copy_items<batch, threads>(here.values, size, home.values);
      }
      if (descent != none) atomicMin(&block.descent, descent);
      if (sync_block_any(descent != none)) return first + block.descent;
    }
    return last;
  }

  /// A stable pass over the highest bits that differ within the group at `at`. Each wave has a
  /// stretch, and writes its rows straight to their places.
  IMPEL_DEVICE IMPEL_INLINE void split(int size, bin_counters& counters) {
    constexpr int waves = threads / wave_size;
    const range from = gpu::rows_from(rows(), at);
    const range to = gpu::rows_from(rows(1), at);
    if (thread_index() == 0) block.differing_width = 0;
    sync_block();
    const bits_t member = order.bits(from.keys[0]);
    bits_t differing = 0;
    IMPEL_UNROLL_BY(1)
    for (int first = thread_index(); first < size; first += 4 * threads) {
      bare_optional<Key> held[4];
      gpu::load_batch<threads>(from.keys, first, size, held);
      IMPEL_UNROLL
      for (const bare_optional<Key>& key : held) differing |= order.bits(key.value) ^ member;
    }
    atomicMax(&block.differing_width, static_cast<unsigned>(gpu::width_of(differing)));
    sync_block();

    const int low_bits = larger(0, static_cast<int>(block.differing_width) - digit_bits);
    const int stretch = round_up(divide_up(size, waves), wave_size);
    const int begin = lesser(size, wave_index() * stretch);
    const wave_ranker<Key, const Key*, digit_reader<Key, false>> ranker{
        from.keys,
        begin,
        lesser(size, begin + stretch),
        &counters[bin_counters::of_wave(wave_index())],
        {order, {}, low_bits}};
    ranker.count();
    counters.lay_out(true);
    ranker.rank_by_votes([&](int i, const Key& key, unsigned position) {
      detail::construct(to.keys + position, key);
      if constexpr (is_view<Values>) detail::construct(to.values + position, from.values[i]);
    });
    sync_block();
    counters.clear();
    if (thread_index() == 0)
      block.levels[depth + 1] = {at + size, {}, low_bits, block.levels[depth].passes + 1};
    ++depth;
    sync_block();
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
