// Searches in sorted ranges that every backend builds on. Each stays within its bounds whatever
// the comparator answers.
#pragma once

#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The first position in [low, high) where `holds(position)`, else `high`.
IMPEL_ANY_SIDE
template <class Index, class Predicate>
IMPEL_HOST_DEVICE IMPEL_INLINE Index first_where(Index low, Index high, Predicate&& holds) {
  while (low < high) {
    const Index middle = low + ((high - low) >> 1);
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// first_where, quicker when the answer is near `high`.
IMPEL_ANY_SIDE
template <class Index, class Predicate>
IMPEL_HOST_DEVICE IMPEL_INLINE Index first_where_near_end(Index low, Index high,
                                                          Predicate&& holds) {
  Index step = 1;
  for (; high - low >= step && holds(high - step); step *= 2) high -= step;
  return detail::first_where(detail::larger<Index>(low, high - step + 1), high, holds);
}

/// Whether `element` lies before the lower bound of `key`, or before the `Upper` one.
IMPEL_ANY_SIDE
template <bool Upper, class Less, class Element, class Key>
IMPEL_HOST_DEVICE IMPEL_INLINE bool precedes_bound(Less& less, Element&& element, Key&& key) {
  if constexpr (Upper) {
    return !detail::holds(less, key, element);
  } else {
    return detail::holds(less, element, key);
  }
}

/// first_where of this is the lower bound of `key` in `view`, or the `Upper` one.
template <bool Upper, class View, class Key, class Less>
struct past_bound {
  const View& view;
  const Key& key;
  const Less& less;

  IMPEL_ANY_SIDE
  template <class Index>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Index i) const {
    return !detail::precedes_bound<Upper>(less, view[i], key);
  }
};

template <class View, class Key, class Less>
using not_before = past_bound<false, View, Key, Less>;
template <class View, class Key, class Less>
using after = past_bound<true, View, Key, Less>;

/// Whether a stable merge's first `diagonal` items hold no more than `i` items of `a`.
template <class A, class B, class Index, class Less>
struct past_merge_path {
  const A& a;
  const B& b;
  Index diagonal;
  const Less& less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Index i) const {
    return detail::holds(less, b[diagonal - 1 - i], a[i]);
  }
};

/// How many of the first `diagonal` items of the stable merge come from `a`.
IMPEL_ANY_SIDE
template <class A, class B, class Index, class Less>
IMPEL_HOST_DEVICE IMPEL_INLINE Index merge_path(const A& a, Index a_size, const B& b, Index b_size,
                                                Index diagonal, const Less& less) {
  return detail::first_where(detail::larger<Index>(0, diagonal - b_size),
                             detail::lesser(diagonal, a_size),
                             past_merge_path<A, B, Index, Less>{a, b, diagonal, less});
}

template <class Index>
struct split {
  Index a;
  Index b;
};

/// Moves a merge-path split so that the kth copy of a key in `a` stays with the kth copy in `b`,
/// as set operations need. The result holds as many items as `at`, or one more.
IMPEL_ANY_SIDE
template <class A, class B, class Index, class Less>
IMPEL_HOST_DEVICE IMPEL_INLINE split<Index> balance(const A& a, const B& b, Index b_size,
                                                    split<Index> at, const Less& less) {
  if (at.b == b_size) return at;
  auto&& key = b[at.b];
  using key_t = std::remove_reference_t<decltype(key)>;
  const Index a_start =
      detail::first_where_near_end(Index{0}, at.a, not_before<A, key_t, Less>{a, key, less});
  if (a_start == at.a) return at;
  const Index b_start =
      detail::first_where_near_end(Index{0}, at.b, not_before<B, key_t, Less>{b, key, less});
  const Index copies = at.a - a_start + at.b - b_start;
  const Index b_limit =
      detail::lesser(b_size, detail::larger(at.b + 1, b_start + (copies + 1) / 2));
  const Index b_copies =
      detail::first_where(at.b + 1, b_limit, after<B, key_t, Less>{b, key, less}) - b_start;
  const Index from_b = detail::lesser(b_copies, detail::larger(copies / 2, at.b - b_start));
  const Index from_a = copies - from_b;
  const bool parts_a_pair = from_a == from_b + 1 && from_b < b_copies;
  return {a_start + from_a, b_start + from_b + (parts_a_pair ? 1 : 0)};
}

/// A split after `diagonal` items, or one more, at which a set operation can be cut in two.
IMPEL_ANY_SIDE
template <class A, class B, class Index, class Less>
IMPEL_HOST_DEVICE IMPEL_INLINE split<Index> balanced_path(const A& a, Index a_size, const B& b,
                                                          Index b_size, Index diagonal,
                                                          const Less& less) {
  const Index from_a = detail::merge_path(a, a_size, b, b_size, diagonal, less);
  return detail::balance(a, b, b_size, split<Index>{from_a, diagonal - from_a}, less);
}

}  // namespace detail
IMPEL_NAMESPACE_END
