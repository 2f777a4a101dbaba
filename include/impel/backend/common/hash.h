// The hash and the equality that grouping and joining use by default.
#pragma once

#include <functional>

#include "../../core/functional.h"
#include "../../core/tuple.h"
#include "float_order.h"

IMPEL_NAMESPACE_BEGIN

template <class Key>
struct hash;

namespace detail {

/// A bijection in which each bit of the result depends on every bit of `bits`.
IMPEL_HOST_DEVICE IMPEL_INLINE constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  constexpr std::uint64_t odd = 0xd6e8feb86659fd93;
  bits = (bits ^ (bits >> 32)) * odd;
  bits = (bits ^ (bits >> 32)) * odd;
  return bits ^ (bits >> 32);
}

/// The hash of a sequence, from that of all but its last member and that of the last.
IMPEL_HOST_DEVICE IMPEL_INLINE constexpr std::uint64_t combine_hashes(std::uint64_t so_far,
                                                                      std::uint64_t next) {
  return detail::mix_bits(so_far * 0x9e3779b97f4a7c15 + next + 0x632be59bd9b4e019);
}

namespace enum_equality {
// Stops ordinary lookup, so that only an operator declared beside the enum is found.
struct unrelated;
void operator==(unrelated, unrelated);

template <class Key>
using own_equal = decltype(operator==(std::declval<const Key&>(), std::declval<const Key&>()));
}  // namespace enum_equality

template <class Key>
inline constexpr bool is_tuple_key = tuples::arity<Key> >= 0;

template <std::size_t Index, class Key>
using member_key_t = plain_t<tuples::element_t<Index, const Key&>>;

template <class Key>
IMPEL_HOST_DEVICE constexpr std::size_t count_key_bytes();

template <class Key, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr std::size_t count_member_bytes(std::index_sequence<Index...> /*all*/) {
  return ((detail::count_key_bytes<member_key_t<Index, Key>>() != 0) && ...)
             ? (detail::count_key_bytes<member_key_t<Index, Key>>() + ... + 0)
             : 0;
}

template <class Key>
IMPEL_HOST_DEVICE constexpr std::size_t count_key_bytes() {
  if constexpr (std::is_enum_v<Key>) {
    return is_valid<enum_equality::own_equal, Key> ? 0 : sizeof(Key);
  } else if constexpr (is_radix_key<Key> || std::is_pointer_v<Key>) {
    return sizeof(Key);
  } else if constexpr (tuples::listed_size<Key> > 0) {
    return detail::count_member_bytes<Key>(tuples::positions_of<Key>{});
  } else {
    return 0;
  }
}

/// The bytes of a key that is made only of numbers, enums and pointers, and 0 for any other.
template <class Key>
inline constexpr std::size_t key_bytes = detail::count_key_bytes<Key>();

/// The least unsigned type, of 32 bits or more, that holds a key of at most 16 such bytes.
template <class Key>
using key_word_t =
    std::conditional_t<(key_bytes<Key> <= 4), std::uint32_t,
                       std::conditional_t<(key_bytes<Key> <= 8), std::uint64_t, uint128>>;

template <class Key>
IMPEL_HOST_DEVICE IMPEL_INLINE key_word_t<Key> key_word(const Key& key);

template <class Key, std::size_t... Index>
IMPEL_HOST_DEVICE IMPEL_INLINE key_word_t<Key> member_words(const Key& key,
                                                            std::index_sequence<Index...> /*all*/) {
  key_word_t<Key> word = 0;
  // Two shifts, since a lone member may fill the word.
  ((word = (word << (8 * key_bytes<member_key_t<Index, Key>> - 1) << 1) |
           detail::key_word<member_key_t<Index, Key>>(impel::get<Index>(key))),
   ...);
  return word;
}

/// Bits that are the same for two keys just where `key_equal` holds, and that order as they do.
template <class Key>
IMPEL_HOST_DEVICE IMPEL_INLINE key_word_t<Key> key_word(const Key& key) {
  if constexpr (is_tuple_key<Key>) {
    return detail::member_words(key, tuples::positions_of<Key>{});
  } else if constexpr (std::is_pointer_v<Key>) {
    return reinterpret_cast<std::uintptr_t>(key);
  } else if constexpr (std::is_enum_v<Key>) {
    return detail::radix_bits(static_cast<std::underlying_type_t<Key>>(key));
  } else {
    return detail::radix_bits(key);
  }
}

/// A hash of a key that is made of numbers, whose collisions depend on `seed`.
template <class Key>
IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t seeded_hash(const Key& key, std::uint64_t seed);

template <class Key, std::size_t... Index>
IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t seeded_hash_of_members(
    const Key& key, std::uint64_t seed, std::index_sequence<Index...> /*all*/) {
  ((seed = detail::seeded_hash<member_key_t<Index, Key>>(impel::get<Index>(key), seed)), ...);
  return seed;
}

template <class Key>
IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t seeded_hash(const Key& key, std::uint64_t seed) {
  if constexpr (key_bytes<Key> <= 8) {
    return detail::mix_bits(detail::key_word(key) ^ seed);
  } else if constexpr (is_tuple_key<Key>) {
    return detail::seeded_hash_of_members(key, seed, tuples::positions_of<Key>{});
  } else {
    const uint128 word = detail::key_word(key);
    return detail::mix_bits(detail::mix_bits(static_cast<std::uint64_t>(word >> 64) ^ seed) ^
                            static_cast<std::uint64_t>(word));
  }
}

template <class Key>
using std_hash_call = decltype(std::hash<Key>{}(std::declval<const Key&>()));

/// What `hash` is unless a program specialises it.
template <class Key>
struct usual_hash {
  /// Every bit of the result is good, so a table need not mix it again.
  using is_avalanching = std::true_type;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t operator()(const Key& key) const {
    if constexpr (is_tuple_key<Key>) {
      return of_members(key, tuples::positions_of<Key>{});
    } else if constexpr (key_bytes<Key> > 8) {
      const uint128 word = detail::key_word(key);
      return detail::combine_hashes(detail::mix_bits(static_cast<std::uint64_t>(word >> 64)),
                                    static_cast<std::uint64_t>(word));
    } else if constexpr (key_bytes<Key> > 0) {
      return detail::mix_bits(detail::key_word(key));
    } else if constexpr (std::is_floating_point_v<Key>) {
      return usual_hash<double>{}(static_cast<double>(key));
    } else if constexpr (is_valid<std_hash_call, Key>) {
      return detail::mix_bits(std::hash<Key>{}(key));
    } else {
      static_assert(never<Key>,
                    "impel: these keys have no hash; pass one, or specialise impel::hash.");
      return 0;
    }
  }

 private:
  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE IMPEL_INLINE static std::uint64_t of_members(
      [[maybe_unused]] const Key& key, std::index_sequence<Index...> /*all*/) {
    std::uint64_t all = 0;
    ((all = detail::combine_hashes(all, hash<member_key_t<Index, Key>>{}(impel::get<Index>(key)))),
     ...);
    return all;
  }
};

}  // namespace detail

/// Hashes numbers, enums, pointers, and pairs and tuples of what it hashes; on a CPU also whatever
/// std::hash does. Keys that are `key_equal` hash alike. A program may specialise it.
template <class Key>
struct hash : detail::usual_hash<Key> {};

/// `equal_to`, except that all NaNs are one key, also as members of pairs and tuples.
template <class Key>
struct key_equal {
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const Key& a, const Key& b) const {
    if constexpr (detail::tuples::listed_size < Key >> 0) {
      return in_members(a, b, detail::tuples::positions_of<Key>{});
    } else if constexpr (detail::key_bytes<Key> > 0) {
      return detail::key_word(a) == detail::key_word(b);
    } else if constexpr (std::is_floating_point_v<Key>) {
      return a == b || (detail::is_nan(a) && detail::is_nan(b));
    } else {
      return static_cast<bool>(equal_to<Key>{}(a, b));
    }
  }

 private:
  IMPEL_ANY_SIDE
  template <std::size_t... Index>
  IMPEL_HOST_DEVICE IMPEL_INLINE static bool in_members(const Key& a, const Key& b,
                                                        std::index_sequence<Index...> /*all*/) {
    return (
        key_equal<detail::member_key_t<Index, Key>>{}(impel::get<Index>(a), impel::get<Index>(b)) &&
        ...);
  }
};

namespace detail {

/// Whether `hash<Key>` can be called: anywhere, or only on the host.
template <class Key, bool OnHost>
IMPEL_HOST_DEVICE constexpr bool has_hash();

template <class Key, bool OnHost, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr bool members_have_hash(std::index_sequence<Index...> /*all*/) {
  return (detail::has_hash<member_key_t<Index, Key>, OnHost>() && ...);
}

template <class Key, bool OnHost>
IMPEL_HOST_DEVICE constexpr bool has_hash() {
  if constexpr (!std::is_base_of_v<usual_hash<Key>, hash<Key>>) {
    return true;
  } else if constexpr (is_tuple_key<Key>) {
    return detail::members_have_hash<Key, OnHost>(tuples::positions_of<Key>{});
  } else {
    return key_bytes<Key> > 0 || std::is_floating_point_v<Key> ||
           (OnHost && is_valid<std_hash_call, Key>);
  }
}

template <class Hash>
using if_avalanching = std::enable_if_t<Hash::is_avalanching::value>;

/// How a primitive tells keys apart. The keys that it is given may be references or proxies.
template <class Key, class Hash, class Equal>
struct key_rule {
  using key = Key;

  /// Whether the keys are made of numbers, and equal when those are. Neither functor is then
  /// called, so that even the worst hash costs nothing.
  static constexpr bool is_plain = key_bytes<Key> > 0 &&
                                   (std::is_same_v<unsided_t<Equal>, key_equal<Key>> ||
                                    operator_kind_of<Equal, Key> == operator_kind::equal_to);

  /// Whether `key_word` alone tells keys apart.
  static constexpr bool by_word = is_plain && key_bytes<Key> <= 8;

  Hash hasher;
  Equal equality;

  /// All 64 bits are well mixed, however weak the user's hash is.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t hash(const Key& one) const {
    if constexpr (is_plain) {
      return detail::seeded_hash(one, 0);
    } else if constexpr (is_valid<if_avalanching, unsided_t<Hash>>) {
      return hasher(one);
    } else {
      return detail::mix_bits(static_cast<std::uint64_t>(hasher(one)));
    }
  }

  /// Which plain keys collide depends on `seed`.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t hash(const Key& one, std::uint64_t seed) const {
    if constexpr (is_plain) {
      return detail::seeded_hash(one, seed);
    } else {
      return detail::mix_bits(static_cast<std::uint64_t>(hasher(one)) ^ seed);
    }
  }

  /// A plain `equal_to` counts as `key_equal`, as a plain `less` puts NaNs in order.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE bool equal(const Key& a, const Key& b) const {
    if constexpr (key_bytes < Key >> 0 && operator_kind_of<Equal, Key> == operator_kind::equal_to) {
      return key_equal<Key>{}(a, b);
    } else {
      return static_cast<bool>(equality(a, b));
    }
  }
};

template <class Key>
using plain_key_rule = key_rule<Key, hash<Key>, key_equal<Key>>;

}  // namespace detail
IMPEL_NAMESPACE_END
