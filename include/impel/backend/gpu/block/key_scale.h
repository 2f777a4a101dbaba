// A map from keys to 32-bit positions that keeps their order, fitted to the keys at hand.
//
// The leading bits of real keys, and of integers from a narrow range, say little. The leading bits
// of their positions spread them evenly, so that fewer passes make short groups.
#pragma once

#include "digit_rank.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// A key's distance from an origin becomes a float of at least 1, whose bits are the position. Up
/// to 2 they rise in a line, and over several powers of two as a logarithm does. Rounding keeps
/// order.
template <class Key>
struct key_scale {
  static constexpr bool is_real = std::is_floating_point_v<Key>;
  using number = std::conditional_t<is_real, Key,
                                    std::conditional_t<sizeof(Key) <= 4, unsigned, std::uint64_t>>;
  /// A line, and two ever steeper logarithms.
  static constexpr int curves = 3;
  static constexpr int places = bytes_of<unsigned>;

  static constexpr unsigned one = 0x3f800000;

  number origin;
  float slope;
  int top;
  /// 0 if there is no scale.
  unsigned factor;
  unsigned offset;

  IMPEL_DEVICE IMPEL_INLINE static number number_of(const Key& key) {
    if constexpr (is_real) {
      return key;
    } else {
      return static_cast<number>(detail::radix_bits(key));
    }
  }

  /// Leaves a margin at each end, for keys that the sample missed.
  IMPEL_DEVICE IMPEL_INLINE static key_scale between(number lowest, number highest, int curve,
                                                     bool descending) {
    const unsigned factor = curve == 0 ? 512 : curve == 1 ? 96 : 24;
    const unsigned steps = curve == 0 ? ~0U / 512 : curve == 1 ? ~0U / 96 : ~0U / 24;
    const auto after = [](unsigned some_steps) {
      float value = 0;
      detail::copy_bytes(value, one + some_steps);
      return value;
    };
    const float low = after(steps / 18);
    const float unit = static_cast<float>(highest - lowest) / (after(steps - steps / 18) - low);
    // Within these limits, it does not matter whether subnormal numbers count as zeros.
    if (!(unit > 1e-20F && unit < 1e30F)) return {};
    const auto margin = static_cast<number>((low - 1) * unit);
    return {lowest - (is_real ? margin : detail::lesser(lowest, margin)), 1 / unit,
            static_cast<int>(one + steps), descending ? 0U - factor : factor,
            descending ? one * factor - 1 : 0U - one * factor};
  }

  IMPEL_DEVICE IMPEL_INLINE bool exists() const { return factor != 0; }

  /// NaNs come out at the top.
  IMPEL_DEVICE IMPEL_INLINE unsigned position(const Key& key) const {
    const number value = is_real ? number_of(key) : detail::larger(number_of(key), origin);
    const float free = __builtin_fmaf(static_cast<float>(value - origin), slope, 1.0F);
    int bits = 0;
    if constexpr (is_real) {
      bits = larger(gpu::bits_with_one_nan(free), int{one});
    } else {
      detail::copy_bytes(bits, free);
    }
    return static_cast<unsigned>(lesser(bits, top)) * factor + offset;
  }
};

/// Passes over lone 4-byte integers are too cheap to gain by a scale.
template <class Key, bool HasValues>
inline constexpr bool can_scale = sizeof(Key) == 8 ||
                                  (sizeof(Key) == 4 && (HasValues || !radix_bits_are_key<Key>));

/// Reads one digit of a key's bits, or of its position if there is a scale.
template <class Key, bool CanScale>
struct digit_reader {
  key_order<Key> order;
  key_scale<Key> scale;
  int shift;

  template <int N>
  IMPEL_DEVICE IMPEL_INLINE void operator()(const bare_optional<Key> (&keys)[N],
                                            int (&digits)[N]) const {
    if constexpr (CanScale) {
      if (scale.exists()) {
        IMPEL_UNROLL
        for (int k = 0; k < N; ++k)
          digits[k] = static_cast<int>(scale.position(keys[k].value) >> shift & (digit_values - 1));
        return;
      }
    }
    IMPEL_UNROLL
    for (int k = 0; k < N; ++k)
      digits[k] = static_cast<int>(order.bits(keys[k].value) >> shift & (digit_values - 1));
  }

  IMPEL_DEVICE IMPEL_INLINE int operator()(const Key& key) const {
    bare_optional<Key> keys[1];
    int digits[1];
    keys[0].set(key);
    (*this)(keys, digits);
    return digits[0];
  }
};

/// One branch serves the whole batch.
template <class Key, bool CanScale, int N>
IMPEL_DEVICE IMPEL_INLINE void read_digits(const digit_reader<Key, CanScale>& reader,
                                           const bare_optional<Key> (&keys)[N], int (&digits)[N]) {
  reader(keys, digits);
}

/// Names the groups of keys that agree on all but the low bits, of themselves or of their
/// positions. The names rise with the keys.
template <class Key, bool CanScale>
struct key_groups {
  using bits_t = std::conditional_t<sizeof(Key) <= 4, unsigned, radix_bits_t<Key>>;

  key_order<Key> order;
  key_scale<Key> scale;
  int low_bits;

  IMPEL_DEVICE IMPEL_INLINE bool is_scaled() const { return CanScale && scale.exists(); }

  IMPEL_DEVICE IMPEL_INLINE bits_t operator()(const Key& key) const {
    if constexpr (CanScale) {
      if (scale.exists()) return scale.position(key) >> low_bits;
    }
    return bits_t{order.bits(key)} >> low_bits;
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
