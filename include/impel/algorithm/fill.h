// Gives every element one value, or constructs it from one.
#pragma once

#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The type in which a fill holds its value: the element's own, where its bytes can be repeated.
template <class Out, class T>
struct fill_value : type_box<T> {};
template <class Element, class T>
struct fill_value<Element*, T> : std::conditional<std::is_trivially_copyable_v<Element> &&
                                                      std::is_convertible_v<const T&, Element>,
                                                  std::remove_cv_t<Element>, T> {};

IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <bool Raw, class Policy, class Iterator, class Size, class T>
IMPEL_HOST_DEVICE Iterator fill_range(Policy& policy, Iterator first, Size n, const T& value) {
  using held = typename fill_value<view_for_t<Policy, Iterator>, T>::type;
  detail::put_n<Raw, fetched_t<held>>(policy, repeated<held>{static_cast<held>(value)}, n,
                                      detail::view_for(policy, first));
  return detail::advanced(first, n);
}

IMPEL_KERNELS_END
}  // namespace detail

/// Assigns `value` to each element of [first, last).
/// \pre The elements can be assigned `value`.
/// \waits Not under a `nosync` policy.
/// \cost One write of each element.
/// \scratch None.
IMPEL_ALGORITHM(fill, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class T>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, const T& value) {
    detail::fill_range<false>(policy, first, detail::length_of(first, last), value);
  }
};

/// Assigns `value` to `n` elements.
/// \return The end of the range.
/// \like fill
IMPEL_ALGORITHM(fill_n, {role::start, role::size}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Output, class Size, class T>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Output first, Size n, const T& value) {
    return detail::fill_range<false>(policy, first, detail::length_of(n), value);
  }
};

/// Constructs each element of [first, last) from `value`.
/// \pre The range is raw memory.
/// \like fill
IMPEL_ALGORITHM(uninitialized_fill, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class T>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, const T& value) {
    detail::fill_range<true>(policy, first, detail::length_of(first, last), value);
  }
};

/// Constructs `n` elements from `value`.
/// \return The end of the range.
/// \like uninitialized_fill
IMPEL_ALGORITHM(uninitialized_fill_n, {role::start, role::size}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Size, class T>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Size n, const T& value) {
    return detail::fill_range<true>(policy, first, detail::length_of(n), value);
  }
};

IMPEL_NAMESPACE_END
