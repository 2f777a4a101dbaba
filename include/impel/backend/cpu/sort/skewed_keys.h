// Splits evenly the keys that crowd into a few values of their top digit, as floats do.
#pragma once

#include "radix_digits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Whether a sample of the keys suggests that two of them share a digit once in `odds`, or more.
template <class Key>
bool is_skewed(const Key* keys, index_t n, sort_bits<Key> bits, digit which, index_t odds) {
  constexpr index_t samples = 128;
  const auto sample = [&](index_t k) { return which.of(bits.of(keys[k * (n / samples)])); };
  index_t repeats = 0;
  for (index_t k = 1; k < samples; ++k) repeats += sample(k) == sample(k - 1) ? 1 : 0;
  return repeats >= samples / odds;
}

/// A digit whose common values are divided by the bits below it, and whose rare ones share buckets.
struct adaptive_digit {
  struct share {
    std::uint16_t first_bucket;
    std::uint16_t mask;
    int shift;
  };

  digit top;
  const share* shares;
  index_t bucket_count;

  index_t buckets() const { return bucket_count; }

  template <class Bits>
  IMPEL_INLINE std::size_t of(Bits bits) const {
    const share& own = shares[top.of(bits)];
    return own.first_bucket + (static_cast<std::size_t>(bits >> own.shift) & own.mask);
  }
};

/// Gives a bucket to about every `quota` of the counted keys, and returns how many that makes.
inline index_t share_out(const std::uint16_t* counts, digit top, index_t quota,
                         adaptive_digit::share* shares) {
  index_t buckets = 0;
  index_t room = -1;
  for (index_t value = 0; value < top.buckets(); ++value) {
    const index_t count = counts[value];
    const int width = count > quota ? lesser(detail::bit_width((count - 1) / quota), top.shift) : 0;
    if (count > room) {
      buckets += index_t{1} << width;
      room = quota;
    }
    room -= count;
    shares[value] = {static_cast<std::uint16_t>(buckets - (index_t{1} << width)),
                     static_cast<std::uint16_t>((1 << width) - 1), top.shift - width};
  }
  return buckets;
}

/// Calls `use` with a digit that parts a sample of the keys into about `wanted` equal buckets.
template <class Key, class Use>
[[gnu::noinline]] void adapt_digit(const Key* keys, index_t n, sort_bits<Key> bits, digit top,
                                   index_t wanted, const Use& use) {
  index_t quota = 8;
  IMPEL_NOTE_PATH("adaptive digit");
  const index_t samples = quota * wanted;
  std::uint16_t counts[most_buckets] = {};
  for (index_t k = 0; k < samples; ++k) ++counts[top.of(bits.of(keys[k * (n / samples)]))];
  adaptive_digit::share shares[most_buckets];
  index_t buckets = 0;
  while ((buckets = serial::share_out(counts, top, quota, shares)) > most_buckets) quota *= 2;
  use(adaptive_digit{top, shares, buckets});
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
