// Merges a register of keys at a time.
#pragma once

#include "ranks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

template <class Key, class Less>
inline constexpr bool can_merge = std::is_arithmetic_v<Key>&& fits_lane<Key>&&
    detail::is_plain_order(operator_kind_of<Less, Key>);

/// Orders each pair of lanes `Distance` apart, then half as far, and so on. That sorts a register
/// that rises and then falls, or falls and then rises.
template <class L, int Distance = L::count / 2, class Vector>
IMPEL_FLATTENED inline Vector settle_lanes(const Vector& items) {
  if constexpr (Distance == 0) {
    return items;
  } else {
    const Vector partners = L::template crossed<Distance>(items);
    return simd::settle_lanes<L, Distance / 2>(
        L::template by_bit<Distance>(L::least(items, partners), L::greatest(items, partners)));
  }
}

/// A register's worth of keys from each of two sorted ranges.
template <class Key, class Less>
class merge_window {
  using L = lanes_for<Key, 32>;
  using vector = typename L::vector;

 public:
  static constexpr index_t width = L::count;

  IMPEL_FLATTENED merge_window(const Key* a, const Key* b)
      : a_(L::load(a)), b_(L::template crossed<L::count - 1>(L::load(b))) {}

  /// Whether the order of equal keys could be seen, which a network does not keep.
  IMPEL_FLATTENED bool needs_stability() const {
    return (code().template lanes_that_tie<L>(a_) | code().template lanes_that_tie<L>(b_)) != 0;
  }

  /// Whether `b` overtakes `a` at one place only, as it does if both are sorted. Otherwise a half
  /// would not be the first or last keys of each, and some would be lost.
  IMPEL_FLATTENED bool crosses_once() const {
    const unsigned after = overtaken_lanes();
    return (after << 1U & ~after & L::every_lane) == 0;
  }

  /// Writes the half of the keys that comes first, or else the other half. Returns how many of
  /// those were `a`'s, which come first among equals.
  template <bool FirstHalf>
  IMPEL_FLATTENED index_t write_half(Key* out) const {
    const vector a = code().rank(a_);
    const vector b = code().rank(b_);
    L::store(out,
             code().bits(simd::settle_lanes<L>(FirstHalf ? L::least(a, b) : L::greatest(a, b))));
    const int overtaken = __builtin_popcount(overtaken_lanes());
    return FirstHalf ? width - overtaken : overtaken;
  }

 private:
  static ranking_for<Key> code() {
    return simd::rank_keys<Key>(operator_kind_of<Less, Key> == operator_kind::greater);
  }

  IMPEL_FLATTENED unsigned overtaken_lanes() const {
    return L::below(code().rank(b_), code().rank(a_));
  }

  vector a_;
  vector b_;
};

}  // namespace detail::simd
IMPEL_NAMESPACE_END
