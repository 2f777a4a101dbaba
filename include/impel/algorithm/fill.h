// Gives every element one value.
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

IMPEL_OVERLOADS_BEGIN

/// Assigns `value` to each element of [first, last).
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class T>
IMPEL_HOST_DEVICE void fill(Policy& policy, Iterator first, Iterator last, const T& value) {
  detail::fill_range<false>(policy, first, detail::length_of(first, last), value);
}

/// The same for `n` elements. Returns the end of the range.
IMPEL_ANY_SIDE
template <class Policy, class Output, class Size, class T>
IMPEL_HOST_DEVICE Output fill_n(Policy& policy, Output first, Size n, const T& value) {
  return detail::fill_range<false>(policy, first, detail::length_of(n), value);
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(fill, "[]")
IMPEL_ALGORITHM(fill_n, "[n")

IMPEL_NAMESPACE_END
