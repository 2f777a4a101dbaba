// Radix keys as signed words that rise as the keys do, since lanes compare only those quickly.
#pragma once

#include "lanes.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// A `Word` below is a `type`, or a register of them, that holds a key's bits with the sign
/// extended.
template <class Key>
struct key_word {
  using type = std::conditional_t<sizeof(Key) <= 4, std::int32_t, std::int64_t>;
  using narrow = std::make_signed_t<radix_bits_t<Key>>;

  /// It is its own inverse.
  template <class Word>
  static Word recode(Word bits) {
    if constexpr (!radix_bits_are_key<Key>) {
      return bits ^ ((bits >> (8 * sizeof(type) - 1)) & magnitude);
    } else if constexpr (is_signed_key<Key>()) {
      return bits;
    } else {
      return bits ^ ~magnitude;
    }
  }

  /// Not 0 for a NaN or a negative zero. These tie with keys of other bits, and must keep their
  /// places among them.
  template <class Word>
  static auto can_tie(Word bits) {
    return (bits == ~magnitude) | ((bits & magnitude) > static_cast<type>(infinity_bits<Key>));
  }

 private:
  static constexpr auto magnitude = static_cast<type>(~std::uint64_t{0} >> (65 - 8 * sizeof(Key)));
};

}  // namespace detail::simd
IMPEL_NAMESPACE_END
