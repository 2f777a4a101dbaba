// Keys that sort by their bits, and the order in which they do.
#pragma once

#include "elements.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the vendors' 16-bit floats, without their headers.
struct __half;
struct __nv_bfloat16;
struct __hip_bfloat16;
struct hip_bfloat16;
// NOLINTEND(bugprone-reserved-identifier)

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <std::size_t Bytes>
using unsigned_of_size = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t,
                                          std::conditional_t<Bytes == 8, std::uint64_t, uint128>>>>;

template <class Key>
using radix_bits_t = unsigned_of_size<sizeof(Key)>;

/// The bits of infinity for a floating-point key, and zero for any other.
template <class Key>
inline constexpr std::uint64_t infinity_bits =
    std::is_same_v<Key, float>      ? 0x7f800000
    : std::is_same_v<Key, double>   ? 0x7ff0000000000000
    : std::is_same_v<Key, ::__half> ? 0x7c00
    : std::is_same_v<Key, ::__nv_bfloat16> || std::is_same_v<Key, ::__hip_bfloat16> ||
            std::is_same_v<Key, ::hip_bfloat16>
        ? 0x7f80
        : 0;

namespace enum_order {
// Stops ordinary lookup, so that only operators declared beside the enum are found.
struct unrelated;
void operator<(unrelated, unrelated);
void operator>(unrelated, unrelated);

template <class Key>
using own_less = decltype(operator<(std::declval<const Key&>(), std::declval<const Key&>()));
template <class Key>
using own_greater = decltype(operator>(std::declval<const Key&>(), std::declval<const Key&>()));

#if defined(__cpp_impl_three_way_comparison)
void operator<=>(unrelated, unrelated);
template <class Key>
using own_three_way = decltype(operator<=>(std::declval<const Key&>(), std::declval<const Key&>()));
#else
template <class Key>
using own_three_way = own_less<Key>;
#endif
}  // namespace enum_order

template <class Key>
IMPEL_HOST_DEVICE constexpr bool orders_as_integer() {
  if constexpr (std::is_enum_v<Key>) {
    return !is_valid<enum_order::own_less, Key> && !is_valid<enum_order::own_greater, Key> &&
           !is_valid<enum_order::own_three_way, Key>;
  } else {
    return std::is_integral_v<Key> || std::is_same_v<Key, int128> || std::is_same_v<Key, uint128>;
  }
}

/// Whether keys with equal radix bits are identical, which makes stability invisible in the keys.
template <class Key>
inline constexpr bool radix_bits_are_key = detail::orders_as_integer<Key>();

template <class Key>
inline constexpr bool is_radix_key = radix_bits_are_key<Key> || infinity_bits<Key> != 0;

template <class Key>
IMPEL_HOST_DEVICE constexpr bool is_signed_key() {
  if constexpr (std::is_enum_v<Key>) {
    return std::is_signed_v<std::underlying_type_t<Key>>;
  } else {
    return std::is_signed_v<Key> || std::is_same_v<Key, int128>;
  }
}

/// Unsigned bits that order as the key does. The two zeros are equal; NaNs are equal, and last.
template <class Key>
IMPEL_HOST_DEVICE IMPEL_INLINE radix_bits_t<Key> radix_bits(const Key& key) {
  using bits_t = radix_bits_t<Key>;
  constexpr auto sign = static_cast<bits_t>(bits_t{1} << (8 * sizeof(Key) - 1));
  if constexpr (radix_bits_are_key<Key>) {
    return static_cast<bits_t>(static_cast<bits_t>(key) ^
                               (detail::is_signed_key<Key>() ? sign : bits_t{0}));
  } else {
    bits_t bits;
    detail::copy_bytes(bits, key);
    const auto magnitude = static_cast<bits_t>(bits & ~sign);
    if (magnitude > static_cast<bits_t>(infinity_bits<Key>)) return static_cast<bits_t>(~bits_t{0});
    return static_cast<bits_t>((bits & sign) != 0 ? sign - magnitude : sign + magnitude);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
