// Sorts one tile of radix keys in shared memory, as 32-bit words.
//
// A lone small integer is its own word. Any other key stays where it is, and its word holds its
// leading bits above its origin. Where those bits tie, the keys themselves decide.
#pragma once

#include "bin_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The passes that a tile gets. Each kind can fail but the last, and costs more than the one
/// before.
enum class tile_effort {
  /// One, into bins.
  binned,
  /// Three, over the words' leading digits.
  leading,
  /// One for each digit in which the keys differ.
  thorough,
  /// The same, whatever the order in which the hardware serves lanes.
  certain
};

/// Neighbouring tiles are much alike. The effort that one failure calls for serves one tile, and
/// after failures in a row, several.
class effort_memory {
 public:
  IMPEL_DEVICE IMPEL_INLINE tile_effort after_failure(tile_effort effort) {
    tiles_left_ = tiles_left_ == tuning::bin_sort_memory + 1 ? tuning::bin_sort_memory : 1;
    return static_cast<tile_effort>(static_cast<int>(effort) + 1);
  }

  /// Only keys that are `is_wide` have a step between bins and every digit.
  IMPEL_DEVICE IMPEL_INLINE tile_effort after_success(tile_effort effort, bool is_wide) {
    if (effort == tile_effort::certain || --tiles_left_ > 0) return effort;
    tiles_left_ = tuning::bin_sort_memory + 1;
    return effort == tile_effort::thorough && is_wide ? tile_effort::leading : tile_effort::binned;
  }

 private:
  /// Until less effort is tried.
  int tiles_left_ = tuning::bin_sort_memory;
};

template <class Key, bool HasValues>
struct key_tile {
  using bits_t = std::conditional_t<sizeof(Key) <= 4, unsigned, radix_bits_t<Key>>;
  static constexpr int threads = bin_counters::threads;
  static constexpr int per_thread = tuning::bin_sort_items(sizeof(Key));
  using sorter = bin_sorter<per_thread>;
  using hand = typename sorter::hand;
  static constexpr bool has_origins = !orders_keys<Key, HasValues>;
  static constexpr int origin_bits = 13;
  static constexpr unsigned origin_mask = (1U << origin_bits) - 1;
  static_assert(threads * per_thread <= origin_mask);
  static constexpr int item_bytes = bytes_of<unsigned> + (has_origins ? bytes_of<Key> : 0);

  /// Where a tile's bits lie, and which of them may differ.
  struct extent {
    bits_t lowest;
    bits_t highest;
    bits_t differing;
  };

  struct shared {
    bin_counters counters;
    block_fold<extent, threads> widest;
  };

  shared& block;
  key_order<Key> order;
  sorter bins;
  Key* keys;
  /// Of the tile that has been distributed; 0 if there is none.
  int size = 0;
  /// Whether words that tie may stand in the wrong order.
  bool has_open_ties = false;
  /// What one tile proves to need, the next ones get at once.
  tile_effort effort = tile_effort::binned;

  /// A barrier must follow.
  IMPEL_DEVICE IMPEL_INLINE key_tile(shared& room, key_order<Key> direction, tile_memory& memory,
                                     int capacity)
      : block(room),
        order(direction),
        bins{room.counters, memory.take<unsigned>(capacity + per_thread)},
        keys(has_origins ? memory.take<Key>(capacity) : nullptr) {
    block.counters.clear();
  }

  /// The first half of a sort, of the first `held` of each thread's keys, of which `member` is one.
  /// Without `is_measured` it trusts `range`. It gives up on crowded bins if it `shuns_crowds`.
  IMPEL_DEVICE IMPEL_INLINE void distribute(const bare_optional<Key> (&own)[per_thread], int held,
                                            const Key& member, extent range, bool is_measured,
                                            bool shuns_crowds) {
    // The last tile's keys are still being read.
    if constexpr (has_origins) sync_block();
    bits_t bits[per_thread];
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      bits[k] = order.bits(own[k].value);
      if (has_origins && k < held) detail::construct(keys + origin_of(k), own[k].value);
    }
    if (is_measured) range = measure(bits, held, order.bits(member));
    hand mine;
    unsigned lowest = static_cast<unsigned>(range.lowest);
    auto span = static_cast<unsigned>(range.highest - range.lowest);
    if constexpr (has_origins) {
      const int alike = lowest_bit(range.differing);
      const int dropped =
          larger(alike, gpu::width_of(range.highest - range.lowest) + origin_bits - 32);
      has_open_ties = dropped > alike;
      const auto word_of = [&](bits_t key_bits) {
        return static_cast<unsigned>((key_bits - range.lowest) >> dropped) << origin_bits;
      };
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k)
        mine[k] = word_of(bits[k]) + static_cast<unsigned>(origin_of(k));
      lowest = 0;
      span = word_of(range.highest) | origin_mask;
    } else {
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k) mine[k] = bits[k];
    }
    make_passes(mine, held, range, lowest, span, shuns_crowds);
  }

  /// The second half. Returns false if the tile must be distributed again, with more effort.
  IMPEL_DEVICE IMPEL_INLINE bool settle() {
    const bool is_exchanged = effort < tile_effort::thorough;
    if (is_exchanged && !bins.settle(size)) return false;
    if (effort == tile_effort::certain) has_open_ties = false;
    // Short runs of ties are put right as they are read. Long ones are mostly of equal keys.
    const auto has_run_of = [&](int length) {
      const int first = thread_index() * per_thread;
      return sync_block_any(first + length <= size &&
                            ties(bins.words[first], bins.words[first + length - 1]));
    };
    if (effort != tile_effort::thorough &&
        !(has_origins && has_open_ties && has_run_of(per_thread)))
      return true;
    if (!is_in_order()) return is_exchanged && !has_run_of(4 * per_thread);
    has_open_ties = false;
    return true;
  }

  /// Calls `use(place, key, origin)` for each key. Waves get whole cache lines of places, if the
  /// tile starts `lead` items into one.
  template <class Use>
  IMPEL_DEVICE IMPEL_INLINE void for_each_key(int lead, Use use) const {
    const int first = thread_index() - lead;
    if constexpr (has_origins) {
      // Words that tie are few, so they wait for a loop of their own.
      unsigned tied = 0;
      IMPEL_UNROLL
      for (int step = 0; step <= per_thread; ++step) {
        const int i = first + step * threads;
        if ((step == 0 && first < 0) || first >= size - step * threads) continue;
        const unsigned word = bins.words[i];
        if (has_open_ties && lesser(word ^ bins.words[step == 0 ? larger(i - 1, 0) : i - 1],
                                    word ^ bins.words[i + 1]) <= origin_mask) {
          tied |= 1U << step;
        } else {
          use(i, keys[word & origin_mask], static_cast<int>(word & origin_mask));
        }
      }
      IMPEL_UNROLL_BY(1)
      for (; tied != 0; tied &= tied - 1) {
        const int i = first + lowest_lane(tied) * threads;
        const unsigned word = bins.words[i];
        const Key key = keys[word & origin_mask];
        use(place_among_ties(i, word, key), key, static_cast<int>(word & origin_mask));
      }
    } else {
      IMPEL_UNROLL
      for (int step = 0; step <= per_thread * threads; step += threads) {
        if ((step == 0 && first < 0) || first >= size - step) continue;
        use(first + step, order.key_of(static_cast<radix_bits_t<Key>>(bins.words[first + step])),
            0);
      }
    }
  }

 private:
  IMPEL_DEVICE IMPEL_INLINE static int origin_of(int k) {
    return sorter::first_place() + k * wave_size;
  }

  /// 0 if there is none.
  IMPEL_DEVICE IMPEL_INLINE static int lowest_bit(bits_t bits) {
    return gpu::width_of((bits & (~bits + 1)) >> 1);
  }

  /// Nearly `bins / span` as a fraction of 2^32, for a span that has its highest bit set. A line's
  /// guess and one of Newton's steps are quicker than a division, and never give too much.
  IMPEL_DEVICE IMPEL_INLINE static unsigned bins_per_word(unsigned span) {
    const unsigned parts = (span >> 20) + 1;
    const unsigned guess = 11565 - parts * 7710 / 4096;
    return ((1U << 25) - parts * guess) / 4096 * guess / (4096 * 4096 / bin_counters::bins);
  }

  IMPEL_DEVICE IMPEL_INLINE static bool ties(unsigned a, unsigned b) {
    return (a ^ b) <= origin_mask;
  }

  IMPEL_DEVICE IMPEL_INLINE bits_t bits_of(unsigned word) const {
    if constexpr (has_origins) {
      return order.bits(keys[word & origin_mask]);
    } else {
      return word;
    }
  }

  IMPEL_DEVICE IMPEL_INLINE extent measure(const bits_t (&bits)[per_thread], int held,
                                           bits_t member) const {
    const auto widen = [](const extent& a, const extent& b) {
      return extent{detail::lesser(a.lowest, b.lowest), detail::larger(a.highest, b.highest),
                    a.differing | b.differing};
    };
    extent own{member, member, 0};
    IMPEL_UNROLL
    for (int k = 0; k < per_thread; ++k) {
      if (k < held) own = widen(own, {bits[k], bits[k], bits[k] ^ member});
    }
    return block.widest(own, widen);
  }

  /// The words lie from `lowest` to `span` above it.
  IMPEL_DEVICE IMPEL_INLINE void make_passes(hand& mine, int held, const extent& range,
                                             unsigned lowest, unsigned span, bool shuns_crowds) {
    const unsigned stretch = 1U << (32 - gpu::width_of(span | 1));
    const unsigned to_bins = bins_per_word((span | 1) * stretch);
    const bool is_busy = ballot(held > 0) != 0;
    // The bits that are still to have a pass, of the keys less `base` or else of the words.
    bits_t left = 0;
    bits_t base = 0;
    IMPEL_UNROLL_BY(1)
    for (;;) {
      if (effort != tile_effort::binned && left == 0) left = plan_digits(range, base);
      const int shift = lowest_bit(left);
      hand slot_of;
      if (is_busy) {
        const unsigned of_wave = bin_counters::of_wave(wave_index());
        if (effort == tile_effort::binned) {
          IMPEL_UNROLL
          for (int k = 0; k < per_thread; ++k)
            slot_of[k] =
                static_cast<unsigned>(std::uint64_t{(mine[k] - lowest) * stretch} * to_bins >> 32);
        } else if (effort == tile_effort::leading) {
          IMPEL_UNROLL
          for (int k = 0; k < per_thread; ++k)
            slot_of[k] = of_wave + ((mine[k] - lowest) * stretch >> shift & (digit_values - 1));
        } else {
          IMPEL_UNROLL
          for (int k = 0; k < per_thread; ++k) {
            const bits_t bits = bits_of(k < held ? mine[k] : 0) - base;
            slot_of[k] = of_wave + (static_cast<unsigned>(bits >> shift) & (digit_values - 1));
          }
        }
        IMPEL_UNROLL
        for (int k = 0; k < per_thread; ++k)
          slot_of[k] = k < held ? slot_of[k] : bin_counters::of_no_word();
        bins.count(slot_of);
      }
      block.counters.lay_out(effort != tile_effort::binned);
      size = block.counters.size;
      unsigned crowding = effort == tile_effort::binned ? block.counters.crowding : 0;
      // Lone keys that have a bin to each value are in order, however many they are.
      if (!has_origins && span < bin_counters::bins / 16 * 15) crowding = 0;
      if (crowding == 0 && is_busy) bins.place(mine, held, slot_of, effort == tile_effort::certain);
      if (thread_index() < per_thread) bins.words[size + thread_index()] = ~0U;
      sync_block();
      block.counters.clear();
      if (crowding == 0) {
        left = left >> shift >> digit_bits << digit_bits << shift;
        if (left == 0) return;
        IMPEL_UNROLL
        for (int k = 0; k < per_thread; ++k) {
          if (k < held) mine[k] = bins.words[origin_of(k)];
        }
      }
      sync_block();
      if (crowding == 0) continue;
      if (shuns_crowds) {
        size = 0;
        return;
      }
      effort = tile_effort::leading;
    }
  }

  /// Returns the bits for the passes to take. It is thorough if that takes little longer.
  IMPEL_DEVICE IMPEL_INLINE bits_t plan_digits(const extent& range, bits_t& base) {
    // Below the top of the range, bits that agree in the keys still agree without `base`.
    const int top = gpu::width_of((range.highest - range.lowest) >> 1);
    base = range.lowest >> top << top;
    const bits_t all = (range.differing & ((bits_t{1} << top) - 1)) |
                       bits_t{((range.highest - base) >> top) > 1 ? 3U : 1U} << top;
    int passes = 0;
    IMPEL_UNROLL_BY(1)
    for (bits_t left = all; left != 0; ++passes) {
      const int shift = lowest_bit(left);
      left = left >> shift >> digit_bits << digit_bits << shift;
    }
    if (effort == tile_effort::leading && passes <= 4) effort = tile_effort::thorough;
    return effort == tile_effort::leading ? 0xffffff00U : all;
  }

  IMPEL_DEVICE IMPEL_INLINE bool is_in_order() const {
    bool descends = false;
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index() + 1; i < size; i += threads) {
      const unsigned before = bins.words[i - 1];
      const unsigned word = bins.words[i];
      if (has_origins && has_open_ties && ties(before, word) && bits_of(before) != bits_of(word)) {
        descends |= bits_of(word) < bits_of(before);
      } else {
        descends |= word < before;
      }
    }
    return !sync_block_any(descends);
  }

  /// The words that tie with word `i` are in the order of their origins.
  IMPEL_DEVICE IMPEL_INLINE int place_among_ties(int i, unsigned word, const Key& key) const {
    int place = i;
    IMPEL_UNROLL_BY(1)
    for (int j = i - 1; j >= 0 && ties(word, bins.words[j]); --j)
      place -= order.bits(key) < bits_of(bins.words[j]) ? 1 : 0;
    IMPEL_UNROLL_BY(1)
    for (int j = i + 1; j < size && ties(word, bins.words[j]); ++j)
      place += bits_of(bins.words[j]) < order.bits(key) ? 1 : 0;
    return place;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
