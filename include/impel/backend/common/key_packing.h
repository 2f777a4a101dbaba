// Tuples of integers as single words.
#pragma once

#include "radix_key.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Tuples of integers that fit one word, in which form they sort by radix.
template <class Key>
inline constexpr bool is_packable = false;
template <class First, class... Rest>
inline constexpr bool is_packable<tuple<First, Rest...>> =
    (std::is_integral_v<First> && ... &&
     std::is_integral_v<Rest>)&&(sizeof(First) + ... + sizeof(Rest)) <= 8;

template <class Key, class Positions = std::make_index_sequence<tuple_size<Key>::value>>
struct key_packing;

/// The first member takes the highest bits, so words order as the tuples do.
template <class... Members, std::size_t... Index>
struct key_packing<tuple<Members...>, std::index_sequence<Index...>> {
  using word = std::conditional_t<(sizeof(Members) + ...) <= 4, std::uint32_t, std::uint64_t>;

  template <std::size_t Position>
  static constexpr std::size_t shift = ((Index > Position ? 8 * sizeof(Members) : 0) + ...);

  struct pack {
    IMPEL_ANY_SIDE
    template <class Key>
    IMPEL_HOST_DEVICE word operator()(const Key& key) const {
      return (
          (word{detail::radix_bits(static_cast<Members>(impel::get<Index>(key)))} << shift<Index>) |
          ...);
    }
  };

  struct unpack {
    IMPEL_HOST_DEVICE tuple<Members...> operator()(word bits) const {
      return tuple<Members...>(member<Members>(bits >> shift<Index>)...);
    }

    template <class T>
    IMPEL_HOST_DEVICE static T member(word bits) {
      return static_cast<T>(static_cast<radix_bits_t<T>>(bits ^ detail::radix_bits(T{})));
    }
  };
};

}  // namespace detail
IMPEL_NAMESPACE_END
