// Ordering a tile by one digit of its keys, and the chained scan of the digits' counts.
#pragma once

#include "../../common/radix_key.h"
#include "scan.h"
#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

inline constexpr int digit_bits = 8;
inline constexpr int digit_values = 1 << digit_bits;

/// A key's bits in the direction of the sort.
template <class Key>
struct key_order {
  using bits_t = radix_bits_t<Key>;
  /// All ones for a descending sort.
  bits_t flip;

  IMPEL_DEVICE IMPEL_INLINE bits_t bits(const Key& key) const {
    if constexpr (std::is_same_v<Key, float>) {
      // The same as radix_bits, in half the instructions.
      const int word = gpu::bits_with_one_nan(key);
      const auto plain = static_cast<bits_t>(word);
      return ((word < 0 ? 0U - plain : plain) | (~plain & 0x80000000U)) ^ flip;
    } else {
      // Straight from memory, the key's bits would be read a byte at a time.
      const Key held = key;
      return static_cast<bits_t>(detail::radix_bits(held) ^ flip);
    }
  }

  /// Only where radix_bits_are_key.
  IMPEL_DEVICE IMPEL_INLINE Key key_of(bits_t key_bits) const {
    Key key{};
    detail::copy_bytes(key, static_cast<bits_t>(key_bits ^ bits(key)));
    return key;
  }

  IMPEL_DEVICE IMPEL_INLINE int digit(const Key& key, int place) const {
    return static_cast<int>(bits(key) >> (place * digit_bits) & (digit_values - 1));
  }
};

/// A tile is ordered as small integer keys themselves, or else as a list of where each key lies.
template <class Key, bool HasValues>
inline constexpr bool orders_keys = !HasValues && radix_bits_are_key<Key> && sizeof(Key) <= 4;

/// The lanes, among `present`, whose digit is this lane's.
IMPEL_DEVICE IMPEL_INLINE lane_mask lanes_with_digit(int digit, lane_mask present) {
  IMPEL_UNROLL
  for (int bit = 0; bit < digit_bits; ++bit) {
    const bool is_set = (digit & (1 << bit)) != 0;
    const lane_mask votes = ballot(is_set);
    present &= is_set ? votes : ~votes;
  }
  return present;
}

/// A reader that is quicker for a whole batch overloads this.
template <class DigitOf, class Key, int N>
IMPEL_DEVICE IMPEL_INLINE void read_digits(const DigitOf& digit_of,
                                           const bare_optional<Key> (&keys)[N], int (&digits)[N]) {
  IMPEL_UNROLL
  for (int k = 0; k < N; ++k) digits[k] = digit_of(keys[k].value);
}

/// One wave's stretch of a tile, and its counter for each digit. `digit_of(key)` gives the digit.
template <class Key, class Keys, class DigitOf>
struct wave_ranker {
  static constexpr int batch = 4;
  Keys keys;
  int begin;
  int end;
  unsigned* counters;
  DigitOf digit_of;

  /// This lane's keys in the rows from `row` on, and their digits.
  IMPEL_DEVICE IMPEL_INLINE void read(int row, bare_optional<Key> (&held)[batch],
                                      int (&digits)[batch]) const {
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) held[k].set(keys[row + lane_index() + k * wave_size]);
    read_digits(digit_of, held, digits);
  }

  IMPEL_DEVICE IMPEL_INLINE void count() const {
    int row = begin;
    IMPEL_UNROLL_BY(1)
    for (; row + batch * wave_size <= end; row += batch * wave_size) {
      bare_optional<Key> held[batch];
      int digits[batch];
      read(row, held, digits);
      IMPEL_UNROLL
      for (const int digit : digits) atomicAdd(counters + digit, 1U);
    }
    IMPEL_UNROLL_BY(1)
    for (int i = row + lane_index(); i < end; i += wave_size)
      atomicAdd(counters + digit_of(keys[i]), 1U);
  }

  static constexpr int no_hot_digit = -1;

  /// A digit that so many lanes of the first row share that atomics on it would queue, or
  /// no_hot_digit.
  IMPEL_DEVICE IMPEL_INLINE int hot_digit() const {
    const int i = begin + lane_index();
    const int digit = i < end ? digit_of(keys[i]) : 0;
    const int peers = count_lanes(lanes_with_digit(digit, ballot(i < end)));
    const lane_mask hot_lanes = ballot(peers > tuning::radix_hot_lanes);
    return hot_lanes == 0 ? no_hot_digit : shuffle(digit, lowest_lane(hot_lanes));
  }

  /// If a whole batch has one digit other than `hot`, as runs of equal keys do, claims its
  /// positions at once.
  IMPEL_DEVICE IMPEL_INLINE bool claim_if_uniform(const int (&digits)[batch], int hot,
                                                  unsigned (&positions)[batch]) const {
    const int digit = gpu::shuffle(digits[0], 0);
    bool differs = digit == hot;
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) differs |= digits[k] != digit;
    if (ballot(differs) != 0) return false;
    const unsigned start = shuffle(
        lane_index() == 0 ? atomicAdd(counters + digit, unsigned{batch * wave_size}) : 0U, 0);
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k)
      positions[k] = start + static_cast<unsigned>(k * wave_size + lane_index());
    return true;
  }

  /// Once the counters hold positions: calls `place(i, key, position)` for each key.
  ///
  /// The order is stable only if lanes that meet at a counter are served in lane order. Hardware
  /// does that and no manual promises it, so the caller must check the result.
  template <class Place>
  IMPEL_DEVICE IMPEL_INLINE void rank_by_atomics(Place place) const {
    const int hot = hot_digit();
    // The hot digit's counter lies in a register meanwhile.
    unsigned next_hot = counters[larger(hot, 0)];
    int row = begin;
    IMPEL_UNROLL_BY(1)
    for (; row + batch * wave_size <= end; row += batch * wave_size) {
      const int first = row + lane_index();
      bare_optional<Key> held[batch];
      int digits[batch];
      unsigned positions[batch];
      read(row, held, digits);
      if (hot == no_hot_digit) {
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) positions[k] = atomicAdd(counters + digits[k], 1U);
      } else if (!claim_if_uniform(digits, hot, positions)) {
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) {
          const lane_mask hot_lanes = ballot(digits[k] == hot);
          positions[k] = next_hot + static_cast<unsigned>(count_lanes(hot_lanes & lanes_below()));
          next_hot += static_cast<unsigned>(count_lanes(hot_lanes));
          if (digits[k] != hot) positions[k] = atomicAdd(counters + digits[k], 1U);
        }
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) place(first + k * wave_size, held[k].value, positions[k]);
    }
    sync_wave();
    if (hot != no_hot_digit && lane_index() == 0) counters[hot] = next_hot;
    sync_wave();
    IMPEL_UNROLL_BY(1)
    for (int i = row + lane_index(); i < end; i += wave_size) {
      place(i, keys[i], atomicAdd(counters + digit_of(keys[i]), 1U));
    }
  }

  /// The same, always stable, for several times the instructions.
  template <class Place>
  IMPEL_DEVICE IMPEL_INLINE void rank_by_votes(Place place) const {
    IMPEL_UNROLL_BY(1)
    for (int row = begin; row < end; row += wave_size) {
      const int i = row + lane_index();
      const Key key = keys[lesser(i, end - 1)];
      const int digit = digit_of(key);
      const lane_mask peers = lanes_with_digit(digit, ballot(i < end));
      const auto rank = static_cast<unsigned>(count_lanes(peers & lanes_below()));
      const unsigned first = counters[digit];
      sync_wave();
      if (i < end && rank == 0) counters[digit] = first + static_cast<unsigned>(count_lanes(peers));
      sync_wave();
      if (i < end) place(i, key, first + rank);
    }
  }
};

/// A word for each tile and digit: a count above a two-bit status. One thread scans each digit.
///
/// Every word ends a pass as complete, and the next pass reads that code as unknown, so the words
/// are cleared once for the whole sort.
struct digit_states {
  enum status : unsigned { unknown, own_total, with_earlier };

  unsigned* halves;
  /// Whether a word has two of them, the low one first.
  bool is_wide;
  /// The code for unknown: 0 and 2 in turn.
  unsigned base;

  IMPEL_HOST_DEVICE static bool must_be_wide(index_t items) { return items >= index_t{1} << 30; }

  IMPEL_DEVICE IMPEL_INLINE unsigned* word_of(int tile) const {
    const int width = is_wide ? 2 : 1;
    return halves + thread_index() * width + index_t{tile} * (digit_values * width);
  }

  IMPEL_DEVICE IMPEL_INLINE void publish(int tile, status state, index_t count) const {
    const std::uint64_t word = static_cast<std::uint64_t>(count) << 2 | (state ^ base);
    if (is_wide) {
      gpu::store_relaxed(reinterpret_cast<std::uint64_t*>(word_of(tile)), word);
    } else {
      gpu::store_relaxed(word_of(tile), static_cast<unsigned>(word));
    }
  }

  /// How many keys go before this tile's keys of this digit. The tile is not the first.
  IMPEL_DEVICE IMPEL_INLINE index_t sum_before(int tile) const {
    constexpr int batch = tuning::radix_look_back;
    // A tile's own total fits the low half of any word, as does that of all tiles in flight.
    unsigned sum = 0;
    IMPEL_UNROLL_BY(1)
    for (int nearest = tile - 1;;) {
      unsigned seen[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) seen[k] = gpu::load_relaxed(word_of(larger(0, nearest - k)));
      unsigned word = seen[0] ^ base;
      IMPEL_UNROLL
      for (int k = 1; k <= batch; ++k) {
        if ((word & 3) != own_total) continue;
        sum += word >> 2;
        --nearest;
        if (k < batch) word = seen[k] ^ base;
      }
      if ((word & 3) == unknown) pause();
      if ((word & 3) != with_earlier) continue;
      const std::uint64_t whole =
          is_wide ? gpu::load_relaxed(reinterpret_cast<std::uint64_t*>(word_of(nearest))) : word;
      return static_cast<index_t>(sum + (whole >> 2));
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
