// The form in which hash tables and partitions hold keys, which is always a few plain bytes.
#pragma once

#include <string>
#include <string_view>

#include "../../common/hash.h"
#include "../memory/elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// The two halves of a product, laid over each other.
inline std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
  const uint128 product = uint128{a} * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
  const auto word_at = [&](std::size_t i, auto word) -> std::uint64_t {
    __builtin_memcpy(&word, text.data() + i, sizeof(word));
    return word;
  };
  const std::size_t n = text.size();
  const std::uint64_t mask = detail::mix_bits(~seed);
  std::uint64_t state = detail::combine_hashes(seed, n);
  std::uint64_t front = 0;
  std::uint64_t back = 0;
  if (n >= 8) {
    std::size_t i = 0;
    for (; i + 16 < n; i += 16)
      state += serial::folded_product(word_at(i, front) ^ mask, word_at(i + 8, back) ^ state);
    front = word_at(lesser(i, n - 8), front);
    back = word_at(n - 8, back);
  } else if (n >= 4) {
    front = word_at(0, std::uint32_t{});
    back = word_at(n - 4, std::uint32_t{});
  } else if (n > 0) {
    front = word_at(0, std::uint8_t{}) << 8 | word_at(n / 2, std::uint8_t{});
    back = word_at(n - 1, std::uint8_t{});
  }
  return state + serial::folded_product(front ^ mask, back ^ state);
}

template <class Key>
inline constexpr bool is_text = std::is_same_v<Key, std::string_view>;
template <class Allocator>
inline constexpr bool is_text<std::basic_string<char, std::char_traits<char>, Allocator>> = true;

/// Whether `seeded_hash` takes a key: numbers, strings, and tuples of those.
template <class Key>
constexpr bool takes_seed();

template <class Key, std::size_t... Index>
constexpr bool members_take_seed(std::index_sequence<Index...> /*all*/) {
  return (serial::takes_seed<member_key_t<Index, Key>>() && ...);
}

template <class Key>
constexpr bool takes_seed() {
  if constexpr (tuples::listed_size < Key >> 0) {
    return serial::members_take_seed<Key>(tuples::positions_of<Key>{});
  } else {
    return key_bytes<Key> > 0 || is_text<Key>;
  }
}

/// Keys that collide under one seed are no more likely to under another.
template <class Key>
std::uint64_t seeded_hash(const Key& key, std::uint64_t seed);

template <class Key, std::size_t... Index>
std::uint64_t seeded_members(const Key& key, std::uint64_t seed,
                             std::index_sequence<Index...> /*all*/) {
  ((seed = serial::seeded_hash<member_key_t<Index, Key>>(impel::get<Index>(key), seed)), ...);
  return seed;
}

template <class Key>
std::uint64_t seeded_hash(const Key& key, std::uint64_t seed) {
  if constexpr (is_text<Key>) {
    return serial::hash_text(key, seed);
  } else if constexpr (tuples::listed_size<Key> > 0) {
    return serial::seeded_members(key, seed, tuples::positions_of<Key>{});
  } else {
    const auto word = detail::key_word(key);
    if constexpr (sizeof(word) > 8)
      seed = detail::combine_hashes(seed, static_cast<std::uint64_t>(word >> 64));
    return detail::combine_hashes(seed, static_cast<std::uint64_t>(word));
  }
}

/// Whether a rule's equality is the usual one.
template <class Rule, class Key = typename Rule::key, class Equal = decltype(Rule::equality)>
inline constexpr bool is_plain_rule = std::is_same_v<unsided_t<Equal>, key_equal<Key>> ||
                                      operator_kind_of<Equal, Key> == operator_kind::equal_to;

template <class Handle>
struct hashed_key {
  std::uint64_t hash;
  /// The key if it is small, and otherwise its position.
  Handle handle;
};

template <class Rule, class Key = typename Rule::key>
using stored_key_t =
    std::conditional_t<Rule::by_word && is_small<Key>, Key,
                       hashed_key<std::conditional_t<is_small<Key>, Key, index_t>>>;

/// Stores the keys of a view, and answers for what it has stored.
template <class Rule, class Keys>
struct stored_keys {
  using Key = typename Rule::key;
  using type = stored_key_t<Rule>;
  static constexpr bool is_word = std::is_same_v<type, Key>;
  /// Whether keys with one hash can be told apart by another.
  static constexpr bool can_rehash = !is_word && is_plain_rule<Rule> && serial::takes_seed<Key>();

  const Rule& rule;
  Keys view;
  /// 0 until some keys have collided.
  std::uint64_t seed = 0;

  IMPEL_INLINE type at(index_t i) const { return store(view[i], i); }

  /// The same, for a caller that has read the element.
  template <class Element>
  IMPEL_INLINE type store(Element&& element, [[maybe_unused]] index_t i) const {
    if constexpr (is_word) {
      return serial::copy_as<Key>(element);
    } else if constexpr (is_small<Key>) {
      const Key key = serial::copy_as<Key>(element);
      return {hash_of(key, seed), key};
    } else {
      return {hash_of(element, seed), i};
    }
  }

  IMPEL_INLINE decltype(auto) key_of(const type& key) const {
    if constexpr (is_word) {
      return (key);
    } else if constexpr (is_small<Key>) {
      return (key.handle);
    } else {
      return view[key.handle];
    }
  }

  /// Equal keys have equal bits, which are not yet mixed.
  IMPEL_INLINE static std::uint64_t bits_of(const type& key) {
    if constexpr (is_word) {
      return detail::key_word(key);
    } else {
      return key.hash;
    }
  }

  /// Other such bits, for keys that `can_rehash`. `other_seed` is not 0.
  std::uint64_t rehashed(const type& key, std::uint64_t other_seed) const {
    auto&& element = key_of(key);
    return hash_of(element, other_seed);
  }

  IMPEL_INLINE bool same(const type& key, const type& other) const {
    if constexpr (is_word) {
      return detail::key_word(key) == detail::key_word(other);
    } else {
      if (key.hash != other.hash) return false;
      auto&& a = key_of(key);
      auto&& b = key_of(other);
      return rule.equal(a, b);
    }
  }

 private:
  IMPEL_INLINE std::uint64_t hash_of(const Key& key, std::uint64_t by) const {
    if constexpr (!can_rehash) {
      return rule.hash(key);
    } else if constexpr (std::is_same_v<unsided_t<decltype(rule.hasher)>, hash<Key>>) {
      return serial::seeded_hash(key, by);
    } else {
      return by == 0 ? rule.hash(key) : serial::seeded_hash(key, by);
    }
  }
};

template <class Rule, class Keys>
stored_keys<Rule, Keys> store_keys(const Rule& rule, Keys view, std::uint64_t seed = 0) {
  return {rule, view, seed};
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
