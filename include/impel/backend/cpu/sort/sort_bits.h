// The order of run_radix_sort, and a search of splitters in that order.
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
};

/// Looks up the buckets of numbers by a digit, to which it rounds their splitters.
template <class Key>
struct digit_table {
  using number = radix_bits_t<Key>;
  static constexpr int width = 13;
  /// Its size, in keys.
  static constexpr index_t room = (sizeof(std::uint16_t) << width) / sizeof(Key);

  const std::uint16_t* buckets = nullptr;
  number least = 0;
  number greatest = 0;
  int shift = 0;

  /// It stays without buckets if rounding would join many splitters.
  void fill(const Key* splitters, index_t count, sort_bits<Key> bits, void* memory) {
    least = bits.of(splitters[0]);
    greatest = bits.of(splitters[count - 1]);
    shift = larger(detail::bit_width(greatest - least) - width, 0);
    auto* const table = static_cast<std::uint16_t*>(memory);
    const auto digit_at = [&](index_t k) { return digit_of(bits.of(splitters[k])); };
    for (index_t k = 0, digit = 0; k < count; ++k) {
      if (k > 2 && digit_at(k - 3) == digit_at(k)) return;
      for (const index_t last = digit_at(k); digit <= last; ++digit)
        table[digit] = static_cast<std::uint16_t>(k);
    }
    IMPEL_NOTE_PATH("top digit");
    buckets = table;
  }

  index_t digit_of(number bits) const {
    return static_cast<index_t>((detail::lesser(detail::larger(bits, least), greatest) - least) >>
                                shift);
  }

  void classify(const Key* keys, index_t n, sort_bits<Key> bits, std::uint16_t* found,
                index_t* counts) const {
    serial::visit_fetching(keys, n, [=, own = *this](index_t i) {
      ++counts[found[i] = own.buckets[own.digit_of(bits.of(keys[i]))]];
    });
  }
};

}  // namespace detail::serial
IMPEL_NAMESPACE_END
