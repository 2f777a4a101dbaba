// The keys that sort_by takes: numbers, strings and tuples of them, in either direction. Each can
// be compared, and cut into words that sort by radix.
#pragma once

#include <string_view>

#include "../../backend/common/float_order.h"

IMPEL_NAMESPACE_BEGIN

/// A key, or a member of one, that sorts from the greatest down. `descending` makes it.
template <class Key>
struct descending_key {
  Key key;
};

namespace detail {

template <class T>
inline constexpr bool is_text =
    std::is_class_v<T>&& std::is_convertible_v<const T&, std::string_view>;

template <class T>
inline constexpr bool is_descending = false;
template <class Key>
inline constexpr bool is_descending<descending_key<Key>> = true;

/// What a key is made of.
struct key_shape {
  /// The width of the numbers that sort by radix.
  int bits = 0;
  int members = 0;
  bool has_text = false;
  /// Such as `long double`, which only compares.
  bool has_other_numbers = false;
  bool is_valid = true;
  /// Those numbers, with two for one of 128 bits; and whether any has over 32.
  int fields = 0;
  bool has_long_fields = false;

  IMPEL_HOST_DEVICE constexpr key_shape operator+(key_shape other) const {
    return {bits + other.bits,
            members + other.members,
            has_text || other.has_text,
            has_other_numbers || other.has_other_numbers,
            is_valid && other.is_valid,
            fields + other.fields,
            has_long_fields || other.has_long_fields};
  }
};

template <class Key>
IMPEL_HOST_DEVICE constexpr key_shape shape_of();

template <class Key, std::size_t... Index>
IMPEL_HOST_DEVICE constexpr key_shape shape_of_members(std::index_sequence<Index...> /*all*/) {
  return (key_shape{} + ... + detail::shape_of<plain_t<tuples::element_t<Index, const Key&>>>());
}

template <class Key>
IMPEL_HOST_DEVICE constexpr key_shape shape_of() {
  if constexpr (is_descending<Key>) {
    return detail::shape_of<decltype(Key::key)>();
  } else if constexpr (tuples::arity<Key> > 0) {
    return detail::shape_of_members<Key>(tuples::positions_of<Key>{});
  } else if constexpr (is_radix_key<Key>) {
    return {8 * static_cast<int>(sizeof(Key)),
            1,
            false,
            false,
            true,
            sizeof(Key) > 8 ? 2 : 1,
            (sizeof(Key) > 4)};
  } else if constexpr (is_text<Key>) {
    return {0, 1, true};
  } else {
    return {0, 1, false, true, detail::has_nan<Key>()};
  }
}

template <bool Descends, class Key, class Visit>
IMPEL_HOST_DEVICE IMPEL_INLINE bool visit_members(const Key& a, const Key& b, Visit& visit);

IMPEL_ANY_SIDE
template <bool Descends, class Key, class Visit, std::size_t... Index>
IMPEL_HOST_DEVICE IMPEL_INLINE bool visit_tuple(const Key& a, const Key& b, Visit& visit,
                                                std::index_sequence<Index...> /*all*/) {
  return (detail::visit_members<Descends>(impel::get<Index>(a), impel::get<Index>(b), visit) ||
          ...);
}

/// Gives `visit` each number or string of two keys, with its direction, until it returns true.
IMPEL_ANY_SIDE
template <bool Descends, class Key, class Visit>
IMPEL_HOST_DEVICE IMPEL_INLINE bool visit_members(const Key& a, const Key& b, Visit& visit) {
  if constexpr (is_descending<Key>) {
    return detail::visit_members<!Descends>(a.key, b.key, visit);
  } else if constexpr (tuples::arity<Key> > 0) {
    return detail::visit_tuple<Descends>(a, b, visit, tuples::positions_of<Key>{});
  } else if constexpr (is_text<Key>) {
    return visit.text(a, b, Descends);
  } else {
    return visit.number(a, b, Descends);
  }
}

/// Finds whether the first of two keys sorts before the second.
struct key_comparison {
  bool precedes = false;

  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool number(const T& a, const T& b, bool descends) {
    if constexpr (radix_bits_are_key<T>) {
      precedes = descends ? b < a : a < b;
      return a != b;
    } else {
      const float_order<T, false> is_below{};
      precedes = descends ? is_below(b, a) : is_below(a, b);
      return precedes || (descends ? is_below(a, b) : is_below(b, a));
    }
  }

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE bool text(const T& a, const T& b, bool descends) {
    const int order = std::string_view(a).compare(b);
    precedes = descends ? order > 0 : order < 0;
    return order != 0;
  }
};

template <class T>
IMPEL_HOST_DEVICE IMPEL_INLINE radix_bits_t<T> directed_bits(const T& number, bool descends) {
  const auto rising = detail::radix_bits(number);
  return descends ? static_cast<radix_bits_t<T>>(~rising) : rising;
}

/// Picks the field of a key of numbers that comes after `left` others.
template <class Field>
struct key_field {
  int left;
  Field field = 0;

  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool number(const T& member, const T& /*same*/, bool descends) {
    const auto bits = detail::directed_bits(member, descends);
    if constexpr (sizeof(T) > 8) {
      if (left-- == 0) field = static_cast<Field>(bits >> 64);
    }
    if (left-- == 0) field = static_cast<Field>(bits);
    return left < 0;
  }
};

/// Gathers the 64 bits of a key of numbers that end `shift` bits after its start.
struct key_window {
  int shift;
  std::uint64_t word = 0;

  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool number(const T& member, const T& /*same*/, bool descends) {
    constexpr int width = 8 * static_cast<int>(sizeof(T));
    const auto bits = detail::directed_bits(member, descends);
    shift -= width;
    if (0 <= shift && shift < 64) word |= static_cast<std::uint64_t>(bits) << shift;
    if (-width < shift && shift < 0) word |= static_cast<std::uint64_t>(bits >> -shift);
    return false;
  }
};

/// Word `which` of a key of numbers. Keys order as their words do, from the first.
template <class Key>
IMPEL_HOST_DEVICE IMPEL_INLINE std::uint64_t word_in_key(const Key& key, int which) {
  constexpr int bits = detail::shape_of<Key>().bits;
  key_window window{lesser(64 * (which + 1), bits)};
  detail::visit_members<false>(key, key, window);
  return window.word;
}

/// A word that says how a key with strings differs from a pivot: on which side it lies, how many
/// bytes they share, and the six that follow. Words never fall as keys rise, so sorting them passes
/// over a common prefix of any length, and only keys whose words tie need another look.
class pivot_code {
 public:
  explicit pivot_code(int members) : members_left_(members) {}

  std::uint64_t word() const { return word_; }

  /// Whether keys that have this word are equal.
  static bool is_final(std::uint64_t word) { return (word & unfinished) != unfinished; }

  template <class T>
  bool number(const T& member, const T& pivot, bool descends) {
    constexpr std::size_t size = sizeof(T);
    const auto own = detail::radix_bits(member);
    const auto other = detail::radix_bits(pivot);
    if (own == other) return pass(size);
    std::size_t same = 0;
    while ((own ^ other) >> 8 * (size - 1 - same) == 0) ++same;
    const std::size_t left = size - same;
    const auto next = left > 6 ? static_cast<std::uint64_t>(own >> 8 * (left - 6))
                               : static_cast<std::uint64_t>(own) << 8 * (6 - left);
    return differ(own < other, same, next, left, descends);
  }

  bool text(std::string_view member, std::string_view pivot, bool descends) {
    const std::size_t both = lesser(member.size(), pivot.size());
    std::size_t same = 0;
    std::uint64_t own = 0;
    std::uint64_t other = 0;
    for (;; same += 8) {
      own = bytes_at(member, same);
      other = bytes_at(pivot, same);
      if (own != other || same + 8 >= both) break;
    }
    const std::size_t in_word =
        own == other ? 8 : static_cast<std::size_t>(__builtin_clzll(own ^ other)) / 8;
    same = lesser(both, same + in_word);
    const std::size_t left = member.size() - same;
    if (left == 0 && same == pivot.size()) return pass(same + 1);
    const bool is_less = same < both ? own < other : left == 0;
    return differ(is_less, same, bytes_at(member, same) >> 16, left, descends);
  }

 private:
  // From the top: 13 bits for the side and the shared bytes, the six bytes, and 3 bits for how many
  // of those the key has, if it ends with them.
  static constexpr std::uint64_t unfinished = 7;
  static constexpr std::uint64_t six_bytes = (std::uint64_t{1} << 48) - 1;
  static constexpr std::uint64_t as_pivot = 4096;
  static constexpr int side_shift = 51;

  /// The eight from `start`, the first as the highest, and zeros past the end.
  static std::uint64_t bytes_at(std::string_view text, std::size_t start) {
    std::uint64_t bytes = 0;
    if (text.size() < 8 || start == text.size()) {
      for (std::size_t k = start; k < text.size(); ++k)
        bytes |= std::uint64_t{static_cast<unsigned char>(text[k])} << 8 * (7 - k + start);
      return bytes;
    }
    const std::size_t from = lesser(start, text.size() - 8);
    std::memcpy(&bytes, text.data() + from, 8);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) bytes = __builtin_bswap64(bytes);
    return bytes << 8 * (start - from);
  }

  bool pass(std::size_t bytes) {
    shared_ += bytes;
    --members_left_;
    return false;
  }

  bool differ(bool is_less, std::size_t same, std::uint64_t next, std::size_t left, bool descends) {
    const bool is_counted = shared_ + same < as_pivot - 2;
    const std::uint64_t distance = is_counted ? as_pivot - 1 - (shared_ + same) : 1;
    const bool ends = is_counted && left <= 6 && members_left_ == 1 && !descends;
    word_ = (is_less != descends ? as_pivot - distance : as_pivot + distance) << side_shift |
            (is_counted ? (descends ? ~next : next) & six_bytes : 0) << 3 |
            (ends ? left : unfinished);
    return true;
  }

  std::uint64_t word_ = as_pivot << side_shift;
  std::size_t shared_ = 0;
  int members_left_;
};

/// A pointer to a member, as a functor.
template <class Member>
struct member_projection {
  Member member;

  IMPEL_ANY_SIDE
  template <class Row>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto operator()(const Row& row) const
      -> decltype(row.*std::declval<std::enable_if_t<
                           std::is_member_object_pointer_v<Member> && !never<Row>, Member>>()) {
    return row.*member;
  }

  template <class Row>
  auto operator()(const Row& row) const -> decltype((row.*member)()) {
    return (row.*member)();
  }
};

/// Gives a row's `Key`. One with strings stays a reference if the projection returns one.
template <class Key, class Projection>
struct row_keys {
  static constexpr key_shape shape = detail::shape_of<Key>();
  using key = Key;
  Projection projection;

  IMPEL_ANY_SIDE
  template <class Row>
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator()(const Row& row) const {
    constexpr bool trusts_reference = detail::shape_of<Key>().has_text;
    return projection.template operator()<trusts_reference>(row);
  }
};

/// A comparator of keys that have only bits names their `field_type`, and gives each `field`. Keys
/// order as those do, from the first.
template <class Keys, bool HasOnlyBits = !Keys::shape.has_text && !Keys::shape.has_other_numbers>
struct key_fields {};

template <class Keys>
struct key_fields<Keys, true> {
  using field_type = std::conditional_t<Keys::shape.has_long_fields, std::uint64_t, std::uint32_t>;
  static constexpr int fields = Keys::shape.fields;
};

/// Compares rows by their keys.
template <class Keys>
struct key_less : key_fields<Keys> {
  Keys key_of;

  IMPEL_ANY_SIDE
  template <class Row>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const Row& a, const Row& b) const {
    key_comparison comparison;
    detail::visit_members<false, typename Keys::key>(key_of(a), key_of(b), comparison);
    return comparison.precedes;
  }

  IMPEL_ANY_SIDE
  template <class Row>
  IMPEL_HOST_DEVICE IMPEL_INLINE auto field(const Row& row, int which) const {
    const typename Keys::key key = key_of(row);
    key_field<typename key_less::field_type> picker{which};
    detail::visit_members<false>(key, key, picker);
    return picker.field;
  }
};

/// A key apart from its row.
template <class Field, int Count>
struct field_list {
  Field fields[static_cast<std::size_t>(Count)];
};

template <class Field, int Count>
struct field_less {
  using field_type = Field;
  using list = field_list<Field, Count>;
  static constexpr int fields = Count;

  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const list& a, const list& b) const {
    bool precedes = false;
    for (int k = Count - 1; k >= 0; --k)
      precedes = a.fields[k] != b.fields[k] ? a.fields[k] < b.fields[k] : precedes;
    return precedes;
  }

  /// An index that is not constant would move the list out of registers.
  IMPEL_HOST_DEVICE IMPEL_INLINE Field field(const list& key, int which) const {
    Field picked = 0;
    for (int k = 0; k < Count; ++k) picked |= key.fields[k] & (Field{0} - (k == which ? 1U : 0U));
    return picked;
  }
};

/// Gives a row's key of numbers as a list, and names the order of such lists.
template <class Keys>
struct listed_key {
  using order = field_less<typename key_less<Keys>::field_type, Keys::shape.fields>;
  using type = typename order::list;
  Keys key_of;

  IMPEL_ANY_SIDE
  template <class Row>
  IMPEL_HOST_DEVICE IMPEL_INLINE type operator()(const Row& row) const {
    const typename Keys::key key = key_of(row);
    type list{};
    for (int k = 0; k < order::fields; ++k) {
      key_field<typename order::field_type> picker{k};
      detail::visit_members<false>(key, key, picker);
      list.fields[k] = picker.field;
    }
    return list;
  }
};

/// The same for a key of at most 64 bits, as the narrowest integer that holds it.
template <class Keys>
struct packed_key {
  static constexpr auto bytes = static_cast<std::size_t>(Keys::shape.bits) / 8;
  using order = less<>;
  using type = unsigned_of_size<bytes <= 2 ? bytes : bytes <= 4 ? 4 : 8>;
  Keys key_of;

  IMPEL_ANY_SIDE
  template <class Row>
  IMPEL_HOST_DEVICE IMPEL_INLINE type operator()(const Row& row) const {
    return static_cast<type>(detail::word_in_key<typename Keys::key>(key_of(row), 0));
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
