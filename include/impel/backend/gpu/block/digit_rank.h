// Ordering a tile by one digit of its keys.
#pragma once

#include "../../radix_key.h"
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
    return static_cast<bits_t>(radix_bits(key) ^ flip);
  }

  IMPEL_DEVICE IMPEL_INLINE int digit(const Key& key, int place) const {
    return static_cast<int>(bits(key) >> (place * digit_bits) & (digit_values - 1));
  }

  IMPEL_DEVICE IMPEL_INLINE bool operator()(const Key& a, const Key& b) const {
    return bits(a) < bits(b);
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
template <class Key, class DigitOf>
struct wave_ranker {
  static constexpr int batch = 4;
  const Key* keys;
  int begin;
  int end;
  unsigned* counters;
  DigitOf digit_of;

  IMPEL_DEVICE IMPEL_INLINE void count() const {
    in_batches<batch>(
        begin, end, lane_index(), wave_size, [&](int i) { return keys[i]; },
        [&](int /*i*/, const Key& key) { atomicAdd(counters + digit_of(key), 1U); });
  }

  /// Whether so many lanes share a digit that atomics on it would queue.
  IMPEL_DEVICE IMPEL_INLINE bool is_crowded() const {
    const int i = begin + lane_index();
    const lane_mask peers = lanes_with_digit(i < end ? digit_of(keys[i]) : 0, ballot(i < end));
    return ballot(count_lanes(peers) > tuning::radix_crowd) != 0;
  }

  /// Once the counters hold positions: calls `place(i, key, position)` for each key.
  ///
  /// The order is stable only if lanes that meet at a counter are served in lane order. Hardware
  /// does that and no manual promises it, so the caller must check the result.
  template <class Place>
  IMPEL_DEVICE IMPEL_INLINE void rank_by_atomics(Place place) const {
    int row = begin;
    IMPEL_UNROLL_BY(1)
    for (; row + batch * wave_size <= end; row += batch * wave_size) {
      const int first = row + lane_index();
      holder<Key> held[batch];
      unsigned positions[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) held[k].set(keys[first + k * wave_size]);
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k)
        positions[k] = atomicAdd(counters + digit_of(held[k].value), 1U);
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

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
