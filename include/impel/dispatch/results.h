// Lengths and results that the host may not know. In a blocking call each is the plain number or
// value. Under impel::async on a GPU it is one of the types declared here and defined in async/,
// which turns into the plain one only by waiting.
#pragma once

#include "../backend/common/primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

IMPEL_KERNELS_BEGIN
template <class Policy>
class deferring;
IMPEL_KERNELS_END

template <class T, class Policy>
class pending;
template <class Policy>
class pending_count;
template <class Iterator, class Policy, class Openness>
class open_iterator;

template <class Policy>
inline constexpr bool is_deferring = false;
template <class Policy>
inline constexpr bool is_deferring<deferring<Policy>> = true;

template <class Iterator>
inline constexpr bool is_open = false;
template <class Iterator, class Policy, class Openness>
inline constexpr bool is_open<open_iterator<Iterator, Policy, Openness>> = true;

/// An argument whose value an earlier call leaves in device memory.
template <class T>
struct resident {
  const T* place;
};

template <class T>
struct fetched_type {
  using type = T;
};
template <class T>
struct fetched_type<resident<T>> {
  using type = T;
};

template <class T>
using fetched_t = typename fetched_type<T>::type;

/// An argument's value. Call this only on the side where primitives run.
template <class T>
IMPEL_HOST_DEVICE IMPEL_INLINE const T& value_now(const T& value) {
  return value;
}
template <class T>
IMPEL_HOST_DEVICE IMPEL_INLINE const T& value_now(const resident<T>& value) {
  return *value.place;
}

/// The type of an algorithm that returns a value.
template <class Policy, class T>
using returned = std::conditional_t<is_deferring<Policy>, pending<fetched_t<T>, Policy>, T>;

/// The type of a count or a position that depends on the data.
template <class Policy>
using count_for = std::conditional_t<is_deferring<Policy>, pending_count<Policy>, index_t>;

/// The most that a length can be, for early returns and the size of scratch.
IMPEL_HOST_DEVICE IMPEL_INLINE index_t bound_of(length n) { return n.bound; }

IMPEL_HOST_DEVICE IMPEL_INLINE index_t shorter(index_t a, index_t b) { return lesser(a, b); }
template <class Policy, class Size>
pending_count<Policy> shorter(const pending_count<Policy>& a, const Size& b) {
  return a.or_less(b);
}

/// A result as a count of at most `most`, which later calls can take as their length.
IMPEL_HOST_DEVICE IMPEL_INLINE index_t as_count(index_t result, length /*most*/) { return result; }
template <class Policy>
pending_count<Policy> as_count(const pending<index_t, Policy>& result, length most) {
  return {result, most.bound};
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

/// The position `pick(result)` in a range of `n` elements.
template <class T, class Pick>
IMPEL_HOST_DEVICE index_t position_in(const T& result, length /*n*/, Pick pick) {
  return pick(result);
}
template <class T, class Policy, class Pick>
pending_count<Policy> position_in(const pending<T, Policy>& result, length n, Pick pick) {
  return pending_count<Policy>::picked_from(result, n, pick);
}

/// A count that is 0 for an empty range, whatever the fold that made it started from.
template <class T>
IMPEL_HOST_DEVICE T none_if_empty(T count, index_t /*n*/) {
  return count;
}
template <class T, class Policy>
pending<T, Policy> none_if_empty(const pending<T, Policy>& count, const pending_count<Policy>& n) {
  return n.limit(count);
}

}  // namespace detail
IMPEL_NAMESPACE_END
