// Lengths and results that the host may not know. In a blocking call each is the plain number or
// value. A policy that defers its results names types of its own, which turn into the plain ones
// only by waiting.
#pragma once

#include "../backend/common/primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Policy>
struct result_types {
  template <class T>
  using value = T;
  using count = index_t;
};

/// The type of an algorithm that returns a value.
template <class Policy, class T>
using returned = typename result_types<Policy>::template value<T>;

/// The type of a count or a position that depends on the data.
template <class Policy>
using count_for = typename result_types<Policy>::count;

/// A value or a count that a kernel may be yet to write.
template <class T>
inline constexpr bool is_pending = false;

/// An iterator whose position may be pending.
template <class Iterator>
inline constexpr bool is_open = false;

/// Whether the distance between two such iterators may be pending too.
template <class Iterator>
inline constexpr bool has_open_length = false;

/// The argument itself, or for an open iterator the caller's own, once the host has waited for it.
template <class Argument>
decltype(auto) settle(const Argument& given) {
  if constexpr (is_open<Argument>) {
    return given.settled();
  } else {
    return given;
  }
}

/// The most that a length can be, for early returns and the size of scratch.
IMPEL_HOST_DEVICE IMPEL_INLINE index_t bound_of(length n) { return n.bound; }

IMPEL_ANY_SIDE
template <class Count, class Size>
IMPEL_HOST_DEVICE Count shorter(const Count& a, const Size& b) {
  if constexpr (is_pending<Count>) {
    return a.or_less(b);
  } else {
    return detail::lesser<index_t>(a, b);
  }
}

/// A result as a count of at most `most`, which later calls can take as their length.
IMPEL_ANY_SIDE
template <class Result>
IMPEL_HOST_DEVICE auto as_count(const Result& result, [[maybe_unused]] length most) {
  if constexpr (is_pending<Result>) {
    return typename Result::count(result, most.bound);
  } else {
    return index_t{result};
  }
}

template <class Slot>
using assume_member = decltype(&Slot::assume);

/// A query for a workspace's size runs nothing, and takes the count to be `most`.
IMPEL_ANY_SIDE
template <class Slot>
IMPEL_HOST_DEVICE auto take_count(Slot& slot, length most) {
  if constexpr (is_valid<assume_member, Slot>) slot.assume(most.bound);
  return detail::as_count(slot.take(), most);
}

/// A count that is 0 for an empty range, whatever the fold that made it started from.
IMPEL_ANY_SIDE
template <class Result, class Size>
IMPEL_HOST_DEVICE Result none_if_empty(const Result& count, [[maybe_unused]] const Size& n) {
  if constexpr (is_pending<Size>) {
    return n.limit(count);
  } else {
    return count;
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
