// Merges a register of keys at a time.
#pragma once

#include "lanes.h"
#include "network.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

template <class Key, class Less>
inline constexpr bool can_merge = std::is_arithmetic_v<Key>&& fits_lane<Key>&&
    detail::is_plain_order(operator_kind_of<Less, Key>);

/// A register's worth of keys from each of two sorted ranges.
template <class Key, class Less>
class merge_window {
  using code = key_word<Key>;
  // Lanes order 32-bit integers as they are, of either sign.
  static constexpr bool recodes = !std::is_integral_v<Key> || sizeof(Key) == 8;
  static constexpr bool descends = operator_kind_of<Less, Key> == operator_kind::greater;
  using L = lanes<std::conditional_t<recodes, typename code::type, decltype(+Key{})>>;
  using vector = typename L::vector;

 public:
  static constexpr index_t width = L::count;

  merge_window(const Key* a, const Key* b) : a_(L::load(a)), b_(L::reversed(L::load(b))) {}

  /// Whether the order of equal keys could be seen, which a network does not keep.
  bool needs_stability() const {
    if constexpr (std::is_integral_v<Key>) {
      return false;
    } else {
      return L::bits_of(code::can_tie(a_) | code::can_tie(b_)) != 0;
    }
  }

  /// Whether `b` overtakes `a` at one place only, as it does if both are sorted. Otherwise a half
  /// would not be the first or last keys of each, and some would be lost.
  bool crosses_once() const {
    const unsigned after = overtaken_lanes();
    return (after << 1U & ~after & ((1U << width) - 1)) == 0;
  }

  /// Writes the half of the keys that comes first, or else the other half. Returns how many of
  /// those were `a`'s, which come first among equals.
  template <bool FirstHalf>
  index_t write_half(Key* out) const {
    const vector a = recode(a_);
    const vector b = recode(b_);
    const vector half = FirstHalf != descends ? L::least(a, b) : L::greatest(a, b);
    L::store(out, recode(simd::settle_lanes<L, L::count / 2, descends>(half)));
    const int overtaken = __builtin_popcount(overtaken_lanes());
    return FirstHalf ? width - overtaken : overtaken;
  }

 private:
  unsigned overtaken_lanes() const {
    return L::bits_of(descends ? recode(b_) > recode(a_) : recode(b_) < recode(a_));
  }

  static vector recode(vector keys) {
    if constexpr (recodes) {
      return code::recode(keys);
    } else {
      return keys;
    }
  }

  vector a_;
  vector b_;
};

}  // namespace detail::simd
IMPEL_NAMESPACE_END
