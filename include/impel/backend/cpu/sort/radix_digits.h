// The digits by which keys are sorted, and their counts.
#pragma once

#include "../../common/radix_key.h"
#include "../memory/elements.h"
#include "../memory/prefetch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The unsigned number by which a key is sorted. It is also the comparator for that order.
template <class Key>
struct sort_bits {
  using type = radix_bits_t<Key>;
  type flip;

  IMPEL_HOST_DEVICE explicit sort_bits(bool descending)
      : flip(descending ? static_cast<type>(~type{0}) : type{0}) {}

  IMPEL_HOST_DEVICE IMPEL_INLINE type of(const Key& key) const {
    return static_cast<type>(detail::radix_bits(key) ^ flip);
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const Key& a, const Key& b) const {
    return of(a) < of(b);
  }

  /// The bits in which any of the keys differs from `model`.
  type varying(const Key* keys, index_t n, const Key& model) const {
    const type expected = detail::radix_bits(model);
    type bits = 0;
    serial::visit_fetching<256>(keys, n, [&](index_t i) {
      bits |= static_cast<type>(detail::radix_bits(keys[i]) ^ expected);
    });
    return bits;
  }

  /// All ones if the first few keys differ in the top bit, which saves reading the rest; else 0.
  type varying_at_a_glance(const Key* keys, index_t n) const {
    const type bits = varying(keys, lesser<index_t>(n, 64), keys[0]);
    return (bits >> (8 * sizeof(type) - 1)) != 0 ? static_cast<type>(~type{0}) : type{0};
  }
};

/// The number of bits below the lowest one that is set. `bits` is not 0.
template <class Bits>
int low_zeros(Bits bits) {
  return detail::bit_width(static_cast<Bits>(bits ^ (bits - 1U))) - 1;
}

inline constexpr index_t most_buckets = index_t{1} << tuning::widest_digit;

struct digit {
  int shift;
  int width;

  index_t buckets() const { return index_t{1} << width; }

  template <class Bits>
  IMPEL_INLINE std::size_t of(Bits bits) const {
    return static_cast<std::size_t>(bits >> shift) & ((std::size_t{1} << width) - 1);
  }
};

/// The highest `wanted` bits that vary, or as many as a digit can have.
template <class Bits>
digit top_digit(Bits varying, int wanted = tuning::widest_digit) {
  const int high = detail::bit_width(varying);
  const int width = lesser(high, lesser(wanted, tuning::widest_digit));
  return {high - width, width};
}

template <class Key, class Digit>
void count_digits(const Key* keys, index_t n, sort_bits<Key> bits, Digit which, index_t* counts) {
  for (index_t bucket = 0; bucket < which.buckets(); ++bucket) counts[bucket] = 0;
  serial::visit_fetching(keys, n, [&](index_t i) { ++counts[which.of(bits.of(keys[i]))]; });
}

/// `table` has a line of most_buckets for each chunk of the keys. Turns each count into the place
/// of that chunk's first row in that bucket, and gives the buckets' bounds in `starts`.
inline void counts_to_places(index_t* table, index_t chunks, index_t buckets, index_t* starts) {
  for (index_t bucket = 0; bucket <= buckets; ++bucket) starts[bucket] = 0;
  for (index_t chunk = 0; chunk < chunks; ++chunk) {
    index_t* const line = table + chunk * most_buckets;
    for (index_t bucket = 0; bucket < buckets; ++bucket) {
      line[bucket] = std::exchange(starts[bucket + 1], starts[bucket + 1] + line[bucket]);
    }
  }
  for (index_t bucket = 0; bucket < buckets; ++bucket) starts[bucket + 1] += starts[bucket];
  for (index_t chunk = 0; chunk < chunks; ++chunk) {
    index_t* const line = table + chunk * most_buckets;
    for (index_t bucket = 0; bucket < buckets; ++bucket) line[bucket] += starts[bucket];
  }
}

// The rest splits evenly the keys that crowd into a few values of their top digit, as floats do.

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
