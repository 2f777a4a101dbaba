// Pairs off the equal keys of two sorted arrays, a register of each at a time.
#pragma once

#include "compact.h"
#include "sums.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// Equal integers are identical, so it cannot be seen which input a key came from. A register holds
/// too few wider ones to pay.
template <class Key, class Less>
inline constexpr bool can_match =
    std::is_integral_v<Key> &&
    sizeof(Key) == 4 && fits_lane<Key>&& detail::is_plain_order(operator_kind_of<Less, Key>);

/// A bit for each lane of `keys` that has a partner in the register's worth at `others`. The kth
/// copy of a key is the partner of the kth.
template <class L, class Vector, class Key>
IMPEL_FLATTENED inline unsigned lanes_with_partners(const Vector& keys, const Key* others) {
  Vector copies = 1;
  Vector heads = ~L::matches(keys, L::template shifted<1>(keys));
  simd::add_lanes<L>(copies, heads);
  IMPEL_HOST_UNROLL_ALL
  for (int k = 0; k < L::count; ++k) copies = copies + L::matches(keys, others[k]);
  return L::negative(copies - 1);
}

template <bool Partnered, std::size_t Bytes, class Key, class Less>
IMPEL_FLATTENED inline index_t match_in(const Key* a, index_t na, const Key* b, index_t nb, Key* to,
                                        Less& less) {
  using L = lanes<decltype(+Key{}), 32>;
  constexpr index_t width = L::count;
  constexpr bool descends = operator_kind_of<Less, Key> == operator_kind::greater;
  index_t i = 0;
  index_t j = 0;
  index_t count = 0;
  const auto step_registers = [&]() IMPEL_FLATTENED {
    IMPEL_NOTE_PATH("vector match");
    // Far enough for the search that ends the caller's next batch, too.
    serial::fetch(a, i + 3 * serial::lead<Key>);
    serial::fetch(b, j + 3 * serial::lead<Key>);
    const auto ours = L::load(a + i);
    const auto theirs = L::load(b + j);
    const typename L::vector our_last = a[i + width - 1];
    const typename L::vector their_last = b[j + width - 1];
    // Every copy of a key that comes before both last ones is in the registers.
    const auto bound =
        descends ? L::greatest(our_last, their_last) : L::least(our_last, their_last);
    const unsigned settled = descends ? L::below(bound, ours) : L::below(ours, bound);
    const int from_a = __builtin_popcount(settled);
    const int from_b =
        __builtin_popcount(descends ? L::below(bound, theirs) : L::below(theirs, bound));
    const unsigned paired = simd::lanes_with_partners<L>(ours, b + j) & settled;
    // Only keys that are out of order can have more partners than there are.
    if (from_a + from_b == 0 || __builtin_popcount(paired) > from_b) return false;
    count += simd::store_chosen<L>(to + count, ours, Partnered ? paired : settled ^ paired);
    i += from_a;
    j += from_b;
    return true;
  };
  while (i < na && j < nb) {
    while (Bytes != 0 && i + width <= na && j + width <= nb && step_registers()) {
    }
    // Runs that fill a register, and the ends of the inputs.
    for (index_t k = 0; k < 2 * width && i < na && j < nb; ++k) {
      const bool a_first = less(a[i], b[j]);
      const bool b_first = less(b[j], a[i]);
      to[count] = a[i];
      count += static_cast<index_t>(Partnered ? a_first == b_first : a_first);
      i += static_cast<index_t>(!b_first);
      j += static_cast<index_t>(!a_first);
    }
  }
  for (; !Partnered && i < na; ++i) to[count++] = a[i];
  return count;
}

/// Copies the keys of `a` that have a partner in `b`, or else those that have none, and returns how
/// many. `to` has room for all of `a`.
template <bool Partnered, class Key, class Less>
index_t match(const Key* a, index_t na, const Key* b, index_t nb, Key* to, Less& less) {
  return simd::with_registers<32>([=, &less](auto bytes) IMPEL_FLATTENED {
    return simd::match_in<Partnered, bytes>(a, na, b, nb, to, less);
  });
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
