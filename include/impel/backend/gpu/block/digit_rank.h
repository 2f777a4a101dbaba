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
    return static_cast<bits_t>(detail::radix_bits(key) ^ flip);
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

/// One wave's stretch of a tile, and its counter for each digit. `digit_of(key)` gives the digit.
template <class Key, class Keys, class DigitOf>
struct wave_ranker {
  static constexpr int batch = 4;
  Keys keys;
  int begin;
  int end;
  unsigned* counters;
  DigitOf digit_of;

  IMPEL_DEVICE IMPEL_INLINE void count() const {
    gpu::in_batches<batch>(
        begin, end, lane_index(), wave_size, [&](int i) { return keys[i]; },
        [&](int /*i*/, const Key& key) { atomicAdd(counters + digit_of(key), 1U); });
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

  /// A position for each lane's digit. The lanes that have the hot digit, or else those that
  /// have the first lane's if they are more, take theirs together.
  IMPEL_DEVICE IMPEL_INLINE unsigned claim_together(int digit, int hot) const {
    const lane_mask with_hot = ballot(digit == hot);
    const lane_mask with_first = ballot(digit == shuffle(digit, 0));
    const lane_mask group = count_lanes(with_first) > count_lanes(with_hot) ? with_first : with_hot;
    const bool is_member = (group >> lane_index() & 1) != 0;
    const auto rank = static_cast<unsigned>(count_lanes(group & lanes_below()));
    unsigned position = 0;
    if (!is_member || rank == 0) {
      position =
          atomicAdd(counters + digit, is_member ? static_cast<unsigned>(count_lanes(group)) : 1U);
    }
    const unsigned group_start = shuffle(position, lowest_lane(group));
    return is_member ? group_start + rank : position;
  }

  /// If a whole batch has one digit, as runs of equal keys do, claims its positions at once.
  IMPEL_DEVICE IMPEL_INLINE bool claim_if_uniform(const bare_optional<Key> (&held)[batch],
                                                  unsigned (&positions)[batch]) const {
    const int digit = gpu::shuffle(digit_of(held[0].value), 0);
    bool differs = false;
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) differs |= digit_of(held[k].value) != digit;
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
    int row = begin;
    IMPEL_UNROLL_BY(1)
    for (; row + batch * wave_size <= end; row += batch * wave_size) {
      const int first = row + lane_index();
      bare_optional<Key> held[batch];
      unsigned positions[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) held[k].set(keys[first + k * wave_size]);
      if (hot == no_hot_digit) {
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) {
          positions[k] = atomicAdd(counters + digit_of(held[k].value), 1U);
        }
      } else if (!claim_if_uniform(held, positions)) {
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) positions[k] = claim_together(digit_of(held[k].value), hot);
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) place(first + k * wave_size, held[k].value, positions[k]);
    }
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

/// A word for each tile and digit: a count under a two-bit status. One thread scans each digit.
///
/// Every word ends a pass as complete, and the next pass reads that code as unknown, so the words
/// are cleared once for the whole sort.
template <class Word>
struct digit_states {
  static constexpr int count_bits = 8 * bytes_of<Word> - 2;
  static constexpr Word count_mask = (Word{1} << count_bits) - 1;
  enum status : unsigned { unknown, own_total, with_earlier };

  /// This thread's digit in the first tile.
  Word* words;
  /// The code for unknown: 0 and 2 in turn.
  unsigned base;

  IMPEL_DEVICE IMPEL_INLINE void publish(int tile, status state, index_t count) const {
    gpu::store_relaxed(
        words + index_t{tile} * digit_values,
        static_cast<Word>(Word{base + state} << count_bits | static_cast<Word>(count)));
  }

  /// How many keys go before this tile's keys of this digit. The tile is not the first.
  IMPEL_DEVICE IMPEL_INLINE index_t sum_before(int tile) const {
    constexpr int batch = tuning::radix_look_back;
    const Word rebase = Word{base} << count_bits;
    Word sum = 0;
    IMPEL_UNROLL_BY(1)
    for (int nearest = tile - 1;;) {
      Word seen[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        seen[k] = gpu::load_relaxed(words + index_t{larger(0, nearest - k)} * digit_values);
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        const Word state = (seen[k] ^ rebase) >> count_bits;
        if (state == unknown) {
          pause();
          break;
        }
        sum += seen[k] & count_mask;
        if (state == with_earlier) return static_cast<index_t>(sum);
        --nearest;
      }
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
