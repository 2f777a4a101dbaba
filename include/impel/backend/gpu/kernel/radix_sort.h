// radix_sort: least significant digit first, one launch a digit. Digits on which all keys agree
// are skipped, by a choice made on the device.
#pragma once

#include "../block/digit_look_back.h"
#include "../block/look_back.h"
#include "block_sort.h"
#include "digit_counts.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// What one pass does, given the places that vary.
struct radix_step {
  bool runs;
  /// Otherwise it only copies, to make the number of moves even.
  bool ranks;
  int from_side;
  int earlier_rankings;

  IMPEL_DEVICE radix_step(unsigned varying, int place) {
    const unsigned first_constant = ~varying & (varying + 1);
    const unsigned moving = varying | (count_lanes(varying) % 2 != 0 ? first_constant : 0U);
    const unsigned earlier = (1U << place) - 1;
    runs = (moving >> place & 1) != 0;
    ranks = (varying >> place & 1) != 0;
    from_side = count_lanes(moving & earlier) % 2;
    earlier_rankings = count_lanes(varying & earlier);
  }
};

template <class Key, class Values>
struct radix_pass_kernel {
  using range = keyed<Key*, Values>;
  using value_t = view_value_t<Values>;
  static constexpr int max_threads = tuning::radix.threads;
  static constexpr int resident_blocks = tuning::radix_blocks_per_multiprocessor;
  /// The tile is ordered as small integer keys themselves, or else as a list of origins.
  static constexpr bool orders_keys =
      !is_view<Values> && radix_bits_are_key<Key> && sizeof(Key) <= 4;
  using ordered_t = std::conditional_t<orders_keys, Key, origin_t>;
  static constexpr int item_bytes = bytes_of<Key, ordered_t> + carried_bytes<Values>;
  static_assert(max_threads >= digit_values);

  struct shared {
    unsigned counters[max_threads / smallest_wave][digit_values];
    /// From a position in the ordered tile to one in the output.
    index_t shifts[digit_values];
    origin_t digit_starts[digit_values];
    block_scan<unsigned, max_threads> tile_sums;
    block_scan<index_t, max_threads> range_sums;
    int tile;
  };

  range original;
  range spare;
  length count;
  key_order<Key> order;
  digit_counts<Key>* totals;
  void* states;
  int per_thread;
  int place;

  struct staged_tile {
    Key* keys;
    value_t* values;
    ordered_t* ordered;
    int size;
  };

  /// The keys of this thread's digit in the tile.
  struct digit_span {
    unsigned start;
    unsigned size;
  };

  IMPEL_HOST_DEVICE static bool needs_wide_states(index_t items) {
    return items >= index_t{1} << 30;
  }

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const radix_step step(totals->varying, place);
    if (!step.runs) return;
    const int index = claim_tile(&totals->started_blocks[place], block.tile);
    const auto span = tile_span::of(index, max_threads * per_thread, count.get());
    if (span.size == 0) return;
    const range to = step.from_side == 0 ? spare : original;
    const staged_tile tile = stage(step.from_side == 0 ? original : spare, span, memory);
    if (!step.ranks) return copy(tile, to, span.start);

    const auto digit_of = [this](const Key& key) { return order.digit(key, place); };
    const int begin = wave_index() * wave_size * per_thread;
    const wave_ranker<Key, decltype(digit_of)> ranker{
        tile.keys, begin, lesser(tile.size, begin + wave_size * per_thread),
        block.counters[wave_index()], digit_of};
    const auto put = [&](int i, const Key& key, unsigned position) {
      if constexpr (orders_keys) {
        tile.ordered[position] = key;
      } else {
        tile.ordered[position] = static_cast<origin_t>(i);
      }
    };

    // A second attempt rewrites the same places, if the quick ranking proved unstable.
    IMPEL_UNROLL_BY(1)
    for (bool is_retry = false;; is_retry = true) {
      for (int digit = lane_index(); digit < digit_values; digit += wave_size) {
        ranker.counters[digit] = 0;
      }
      finish_staging();
      ranker.count();
      sync_block();
      const digit_span mine = lay_out_digits(block, [&](unsigned size) {
        if (!is_retry && index > 0) {
          with_states(step, [&](auto chain) { chain.publish(index, chain.own_total, size); });
        }
      });
      if (is_retry || ranker.is_crowded()) {
        ranker.rank_by_votes(put);
      } else {
        ranker.rank_by_atomics(put);
      }
      if (!is_retry) find_shifts(block, step, index, mine);
      sync_block();
      const bool is_stable = write(block, tile, to);
      if (is_retry || !sync_block_any(!is_stable)) return;
    }
  }

  IMPEL_DEVICE IMPEL_INLINE staged_tile stage(const range& from, tile_span span,
                                              tile_memory& memory) const {
    staged_tile tile{start_staging(from.keys + span.start, span.size, memory.take<Key>(span.size)),
                     nullptr, memory.take<ordered_t>(span.size), span.size};
    if constexpr (is_view<Values>) {
      tile.values =
          start_staging(from.values + span.start, span.size, memory.take<value_t>(span.size));
    }
    return tile;
  }

  IMPEL_DEVICE IMPEL_INLINE static void copy(const staged_tile& tile, const range& to,
                                             index_t start) {
    finish_staging();
    IMPEL_UNROLL_BY(2)
    for (int i = thread_index(); i < tile.size; i += max_threads) {
      detail::construct(to.keys + start + i, tile.keys[i]);
      if constexpr (is_view<Values>) detail::construct(to.values + start + i, tile.values[i]);
    }
  }

  template <class Use>
  IMPEL_DEVICE IMPEL_INLINE void with_states(const radix_step& step, Use use) const {
    const unsigned base = step.earlier_rankings % 2 != 0 ? 2 : 0;
    if (needs_wide_states(count.bound)) {
      use(digit_states<std::uint64_t>{static_cast<std::uint64_t*>(states) + thread_index(), base});
    } else {
      use(digit_states<unsigned>{static_cast<unsigned*>(states) + thread_index(), base});
    }
  }

  /// Turns the waves' counts into their first positions. `counted` hears each digit's total early.
  template <class Counted>
  IMPEL_DEVICE IMPEL_INLINE digit_span lay_out_digits(shared& block, Counted counted) const {
    constexpr int waves = max_threads / wave_size;
    const int digit = thread_index();
    unsigned before[waves];
    unsigned size = 0;
    if (digit < digit_values) {
      IMPEL_UNROLL
      for (int wave = 0; wave < waves; ++wave) {
        before[wave] = size;
        size += block.counters[wave][digit];
      }
      counted(size);
    }
    const unsigned start = block.tile_sums.sum_before(size);
    if (digit < digit_values) {
      IMPEL_UNROLL
      for (int wave = 0; wave < waves; ++wave) block.counters[wave][digit] = start + before[wave];
      block.digit_starts[digit] = static_cast<origin_t>(start);
    }
    sync_block();
    return {start, size};
  }

  IMPEL_DEVICE IMPEL_INLINE void find_shifts(shared& block, const radix_step& step, int index,
                                             digit_span mine) const {
    const int digit = thread_index();
    index_t before = 0;
    if (index == 0) {
      before = block.range_sums.sum_before(
          digit < digit_values ? static_cast<index_t>(totals->counts[place][digit]) : 0);
    }
    if (digit >= digit_values) return;
    with_states(step, [&](auto chain) {
      if (index > 0) before = chain.sum_before(index);
      chain.publish(index, chain.with_earlier, before + mine.size);
    });
    block.shifts[digit] = before - mine.start;
  }

  /// Writes the ordered tile, and returns whether this thread's part of it was stable.
  IMPEL_DEVICE IMPEL_INLINE bool write(const shared& block, const staged_tile& tile,
                                       const range& to) const {
    bool is_stable = true;
    IMPEL_UNROLL_BY(4)
    for (int i = thread_index(); i < tile.size; i += max_threads) {
      const ordered_t item = tile.ordered[i];
      const ordered_t previous = tile.ordered[larger(i - 1, 0)];
      if constexpr (orders_keys) {
        // The tile came sorted by the lower digits, and a stable pass adds this one to them.
        const int unsorted_bits = 32 - (place + 1) * digit_bits;
        is_stable &= unsigned{order.bits(previous)} << unsorted_bits <= unsigned{order.bits(item)}
                                                                            << unsorted_bits;
        to.keys[block.shifts[order.digit(item, place)] + i] = item;
      } else {
        const Key key = tile.keys[item];
        const int digit = order.digit(key, place);
        is_stable &= (previous < item) | (block.digit_starts[digit] == i);
        const index_t position = block.shifts[digit] + i;
        detail::construct(to.keys + position, key);
        if constexpr (is_view<Values>) detail::construct(to.values + position, tile.values[item]);
      }
    }
    return is_stable;
  }
};

template <class Key, class Values, std::enable_if_t<is_carried<Values>, int> = 0>
void run_radix_sort(context& call, Key* keys, Values values, length count, bool descending) {
  using bits_t = radix_bits_t<Key>;
  using pass = radix_pass_kernel<Key, Values>;
  using sort_alone = block_sort_kernel<Key, Values, key_order<Key>>;
  if (count.bound < 2) return;
  const key_order<Key> order{descending ? static_cast<bits_t>(~bits_t{0}) : bits_t{0}};
  const keyed<Key*, Values> data{keys, values};
  if (const tile_shape one = sort_alone::shape_for(call, count.bound); one.items() >= count.bound) {
    return launch(call, one.over(count.bound), sort_alone{data, count, data, order});
  }

  const tile_shape shape = shape_tiles<pass>(call, tuning::radix, count.bound, pass::item_bytes);
  const scratch<Key, context> spare_keys(call, count.bound);
  const spare_values<Values> spare(call, count.bound);
  const std::size_t state_bytes = pass::needs_wide_states(count.bound) ? 8 : 4;
  const auto state_count = static_cast<std::size_t>(shape.tiles(count.bound)) * digit_values;
  const std::size_t states_at = round_up(sizeof(digit_counts<Key>), runtime_alignment);
  const zeroed_scratch zeros(call, states_at + state_count * state_bytes);
  auto* totals = zeros.as<digit_counts<Key>>();

  count_digits<Key>(call, keys, count, order, totals);
  for (int place = 0; place < digit_counts<Key>::passes; ++place) {
    launch(call, shape.over(count.bound),
           pass{data,
                {spare_keys.data(), spare.view()},
                count,
                order,
                totals,
                zeros.as<char>() + states_at,
                shape.per_thread,
                place});
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
