// Pseudo-random permutations that are computed per index and take no memory.
#pragma once

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Permutes [0, size()), where size() is `n` rounded up to a power of two, and at least 16.
///
/// It is a Feistel network with Philox's multiplication as its round. The constants and the order
/// of draws are fixed, so that a seed gives the shuffle that it gives in Thrust.
class feistel_bijection {
 public:
  IMPEL_ANY_SIDE
  template <class Engine>
  IMPEL_HOST_DEVICE feistel_bijection(std::uint64_t n, Engine&& engine) {
    int bits = 4;
    while (bits < 63 && (std::uint64_t{1} << bits) < n) ++bits;
    high_bits_ = bits / 2;
    low_bits_ = bits - high_bits_;
    for (std::uint32_t& key : keys_) key = static_cast<std::uint32_t>(engine());
  }

  IMPEL_HOST_DEVICE std::uint64_t size() const {
    return std::uint64_t{1} << (high_bits_ + low_bits_);
  }

  IMPEL_HOST_DEVICE std::uint64_t operator()(std::uint64_t index) const {
    const std::uint32_t high_mask = ~0U >> (32 - high_bits_);
    const std::uint32_t low_mask = ~0U >> (32 - low_bits_);
    auto high = static_cast<std::uint32_t>(index >> low_bits_);
    auto low = static_cast<std::uint32_t>(index) & low_mask;
    IMPEL_UNROLL
    for (const std::uint32_t key : keys_) {
      const std::uint64_t product = multiplier * high;
      // With an odd number of bits, the low half has one that the high half cannot take.
      const std::uint32_t spare = low >> high_bits_;
      high = (static_cast<std::uint32_t>(product >> 32) ^ key ^ low) & high_mask;
      low = (static_cast<std::uint32_t>(product) << (low_bits_ - high_bits_) | spare) & low_mask;
    }
    return std::uint64_t{high} << low_bits_ | low;
  }

  /// The images of `Count` indices from `first` on. Where the halves fit 16 bits, it multiplies in
  /// pieces of that width, in loops that compilers vectorise.
  template <int Count>
  IMPEL_INLINE void images_from(std::uint64_t first, index_t* images) const {
    if (low_bits_ > 16) {
      for (unsigned k = 0; k < Count; ++k) images[k] = static_cast<index_t>((*this)(first + k));
      return;
    }
    const half high_mask = low_half((1U << high_bits_) - 1);
    const half low_mask = low_half((1U << low_bits_) - 1);
    const half shifted = low_half(multiplier << (low_bits_ - high_bits_));
    half highs[Count];
    half lows[Count];
    for (unsigned k = 0; k < Count; ++k) {
      highs[k] = low_half((static_cast<std::uint32_t>(first) + k) >> low_bits_) & high_mask;
      lows[k] = low_half(static_cast<std::uint32_t>(first) + k) & low_mask;
    }
    const half pieces[] = {low_half(multiplier), low_half(multiplier >> 16),
                           low_half(multiplier >> 32)};
    for (const std::uint32_t key : keys_) {
      for (unsigned k = 0; k < Count; ++k) {
        const half high = highs[k];
        const half low = lows[k];
        const half carried = upper_product(high, pieces[0]);
        // Negated, or g++ would take both halves of this product from one of 32 bits.
        const half second = low_half(carried - lower_product(high, low_half(-pieces[1])));
        const half third = low_half(lower_product(high, pieces[2]) +
                                    upper_product(high, pieces[1]) + (second < carried));
        highs[k] = (third ^ low_half(key) ^ low) & high_mask;
        lows[k] = low_half(lower_product(high, shifted) + (low > high_mask)) & low_mask;
      }
    }
    for (unsigned k = 0; k < Count; ++k) images[k] = std::uint32_t{highs[k]} << low_bits_ | lows[k];
  }

 private:
  using half = std::uint16_t;

  template <class T>
  IMPEL_INLINE static half low_half(T bits) {
    return static_cast<half>(bits);
  }
  IMPEL_INLINE static half lower_product(half a, half b) { return low_half(std::uint32_t{a} * b); }
  IMPEL_INLINE static half upper_product(half a, half b) {
    return low_half(std::uint32_t{a} * b >> 16);
  }

  static constexpr std::uint64_t multiplier = 0xD2B74407B1CE6E93U;
  static constexpr int rounds = 24;

  int high_bits_;
  int low_bits_;
  std::uint32_t keys_[rounds];
};

/// Permutes [0, n), by following each cycle of a feistel_bijection until it is back in range.
template <class Index>
class random_bijection {
  static_assert(std::is_integral_v<Index>, "impel: a shuffled index must be an integer.");

 public:
  using index_type = Index;

  template <class Engine>
  IMPEL_HOST_DEVICE random_bijection(Index n, Engine&& engine)
      : wider_(static_cast<std::uint64_t>(n), engine), n_(n) {}

  IMPEL_HOST_DEVICE Index size() const { return n_; }

  /// An index outside [0, n) is returned as it is: its cycle might never come into range.
  IMPEL_HOST_DEVICE Index operator()(Index index) const {
    const auto n = static_cast<std::uint64_t>(n_);
    auto position = static_cast<std::uint64_t>(index);
    if (position >= n) return index;
    do {
      position = wider_(position);
    } while (position >= n);
    return static_cast<Index>(position);
  }

 private:
  feistel_bijection wider_;
  Index n_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
