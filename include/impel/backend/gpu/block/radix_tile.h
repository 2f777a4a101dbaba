// One tile's part in a radix pass: count, rank, look back, write.
#pragma once

#include "key_scale.h"
#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A staged tile with gaps, to gather from. Keys that count upwards, as indices do, bring together
/// items 256 apart in every radix pass, and without gaps those would all lie in one bank.
template <class T>
struct spaced_tile {
  /// Only items that never straddle a 16-byte word can have gaps between them.
  static constexpr bool has_gaps = alignof(T) == sizeof(T);
  static constexpr int per_word = vector_bytes / bytes_of<T>;
  static constexpr int stretch_bits = 8;

  T* room;
  /// Unused items before the first, which give the tile its source's alignment.
  int lead;

  IMPEL_DEVICE IMPEL_INLINE T& operator[](int i) const {
    if constexpr (has_gaps) {
      return room[lead + i + ((lead + i) >> stretch_bits) * per_word];
    } else {
      return room[i];
    }
  }

  /// The items are there after finish_staging.
  template <int AheadKib>
  IMPEL_DEVICE IMPEL_INLINE static spaced_tile stage(const T* all, tile_span span,
                                                     tile_memory& memory) {
    if constexpr (has_gaps) {
      const T* from = all + span.start;
      const int lead = gpu::misalignment(from) / bytes_of<T>;
      const int gaps = (lead + span.size) >> stretch_bits;
      const spaced_tile tile{memory.take<T>(span.size + gaps * per_word), lead};
      const int head = lesser(span.size, (per_word - lead) % per_word);
      const int words = (span.size - head) / per_word;
      gpu::copy_words(words, reinterpret_cast<const vector_word*>(from + head), [&](int word) {
        return reinterpret_cast<vector_word*>(detail::address_of(tile[head + word * per_word]));
      });
      const int edge = thread_index() < head ? thread_index() : thread_index() + words * per_word;
      if (edge < span.size) detail::construct(detail::address_of(tile[edge]), from[edge]);
      gpu::prefetch_ahead<AheadKib>(all, span);
      return tile;
    } else {
      return {gpu::stage_tile<T, AheadKib>(all, span, memory), 0};
    }
  }
};

template <int Threads>
struct radix_shared {
  static_assert(Threads >= digit_values);
  unsigned counters[Threads / smallest_wave][digit_values];
  /// From a position in the ordered tile to one in the output.
  index_t shifts[digit_values];
  std::uint16_t digit_starts[digit_values];
  block_scan<unsigned, Threads> tile_sums;
  block_scan<index_t, Threads> range_sums;
};

/// What all the tiles of a pass share.
struct digit_chain {
  const unsigned long long* digit_totals;
  digit_states states;
};

template <class Key, bool HasValues>
using ordered_t = std::conditional_t<orders_keys<Key, HasValues>, Key, std::uint16_t>;

template <class Key, bool HasValues, int Threads>
struct radix_tile {
  using item_t = ordered_t<Key, HasValues>;
  using keys_t = std::conditional_t<orders_keys<Key, HasValues>, const Key*, spaced_tile<Key>>;
  using reader = digit_reader<Key, can_scale<Key, HasValues>>;

  radix_shared<Threads>& block;
  reader digit_of;
  /// The bits that have had no pass, and will have none.
  int low_bits;
  int index;
  int size;
  /// Their staging has started.
  keys_t keys;
  item_t* ordered;

  /// Calls `write(position, key, origin)` for each key; `origin` is given when there are values.
  /// Those are not needed before, so they travel while the keys are ranked: it first calls
  /// `fetch_values(false)` to prefetch them, and later `fetch_values(true)` to stage them.
  template <class Write, class FetchValues>
  IMPEL_DEVICE IMPEL_INLINE void run(const digit_chain& chain, int per_thread, Write write,
                                     FetchValues fetch_values) const {
    const int begin = wave_index() * wave_size * per_thread;
    const wave_ranker<Key, keys_t, reader> ranker{keys, begin,
                                                  lesser(size, begin + wave_size * per_thread),
                                                  block.counters[wave_index()], digit_of};
    const auto put = [&](int i, const Key& key, unsigned position) {
      if constexpr (orders_keys<Key, HasValues>) {
        ordered[position] = key;
      } else {
        ordered[position] = static_cast<item_t>(i);
      }
    };

    // A second attempt rewrites the same places, if the quick ranking proved unstable.
    IMPEL_UNROLL_BY(1)
    for (bool is_retry = false;; is_retry = true) {
      for (int digit = lane_index(); digit < digit_values; digit += wave_size) {
        ranker.counters[digit] = 0;
      }
      finish_staging();
      fetch_values(false);
      ranker.count();
      sync_block();
      const digit_span mine = lay_out_digits(chain, !is_retry && index > 0);
      if (is_retry) {
        ranker.rank_by_votes(put);
      } else {
        ranker.rank_by_atomics(put);
      }
      if (!is_retry) {
        fetch_values(true);
        find_shifts(chain, mine);
      }
      finish_staging();
      const bool is_stable = write_ordered(write);
      if (!sync_block_any(!is_stable && !is_retry)) return;
    }
  }

  /// The keys of this thread's digit in the tile.
  struct digit_span {
    unsigned start;
    unsigned size;
  };

  /// Turns the waves' counts into their first positions.
  IMPEL_DEVICE IMPEL_INLINE digit_span lay_out_digits(const digit_chain& chain,
                                                      bool publishes) const {
    constexpr int waves = Threads / wave_size;
    const int digit = thread_index();
    unsigned before[waves] = {};
    unsigned total = 0;
    if (digit < digit_values) {
      IMPEL_UNROLL
      for (int wave = 0; wave < waves; ++wave) {
        before[wave] = total;
        total += block.counters[wave][digit];
      }
      if (publishes) chain.states.publish(index, digit_states::own_total, total);
    }
    const unsigned start = block.tile_sums.sum_before(total);
    if (digit < digit_values) {
      IMPEL_UNROLL
      for (int wave = 0; wave < waves; ++wave) block.counters[wave][digit] = start + before[wave];
      block.digit_starts[digit] = static_cast<std::uint16_t>(start);
    }
    sync_block();
    return {start, total};
  }

  IMPEL_DEVICE IMPEL_INLINE void find_shifts(const digit_chain& chain, digit_span mine) const {
    const int digit = thread_index();
    index_t before = 0;
    if (index == 0) {
      before = block.range_sums.sum_before(
          digit < digit_values ? static_cast<index_t>(chain.digit_totals[digit]) : 0);
    }
    if (digit >= digit_values) return;
    if (index > 0) before = chain.states.sum_before(index);
    chain.states.publish(index, digit_states::with_earlier, before + mine.size);
    block.shifts[digit] = before - mine.start;
  }

  /// Returns whether this thread's part of the ordered tile was stable.
  template <class Write>
  IMPEL_DEVICE IMPEL_INLINE bool write_ordered(Write& write) const {
    constexpr int batch = 4;
    bool is_stable = true;
    int first = 0;
    IMPEL_UNROLL_BY(1)
    for (; first + batch * Threads <= size; first += batch * Threads)
      is_stable &= write_batch<batch>(first + thread_index(), write);
    IMPEL_UNROLL_BY(1)
    for (int i = first + thread_index(); i < size; i += Threads)
      is_stable &= write_batch<1>(i, write);
    return is_stable;
  }

  template <int Batch, class Write>
  IMPEL_DEVICE IMPEL_INLINE bool write_batch(int first, Write& write) const {
    bool is_stable = true;
    item_t items[Batch];
    item_t previous[Batch];
    bare_optional<Key> held[Batch];
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) {
      const int i = first + k * Threads;
      items[k] = ordered[i];
      previous[k] = ordered[k > 0 ? i - 1 : larger(i - 1, 0)];
      if constexpr (orders_keys<Key, HasValues>) {
        held[k].set(items[k]);
      } else {
        held[k].set(keys[items[k]]);
      }
    }
    int digits[Batch];
    digit_of(held, digits);
    index_t positions[Batch];
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) {
      const int i = first + k * Threads;
      positions[k] = block.shifts[digits[k]] + i;
      if constexpr (orders_keys<Key, HasValues>) {
        // The tile came sorted by the lower digits, and a stable pass adds this one to them.
        const unsigned sorted_bits = ~0U >> (32 - digit_bits - digit_of.shift) & ~0U << low_bits;
        is_stable &= (digit_of.order.bits(previous[k]) & sorted_bits) <=
                     (digit_of.order.bits(items[k]) & sorted_bits);
      } else {
        const bool starts_digit = block.digit_starts[digits[k]] == i;
        is_stable &= previous[k] < items[k] || starts_digit;
      }
    }
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k)
      write(positions[k], held[k].value,
            orders_keys<Key, HasValues> ? 0 : static_cast<int>(items[k]));
    return is_stable;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
