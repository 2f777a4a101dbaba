// Warns of an initial value whose type is too narrow for the sum.
#pragma once

#include "../../core/operator_kind.h"

IMPEL_NAMESPACE_BEGIN
// Programs written for Thrust may be built with -Werror, and must keep building.
#ifndef IMPEL_WARN_NARROWING_INIT
#define IMPEL_WARN_NARROWING_INIT (!IMPEL_DROP_IN)
#endif

namespace detail {

template <class Element, class T>
IMPEL_HOST_DEVICE constexpr bool narrows() {
  if constexpr (!std::is_arithmetic_v<Element> || !std::is_arithmetic_v<T>) {
    return false;
  } else if constexpr (std::is_floating_point_v<Element> != std::is_floating_point_v<T>) {
    return std::is_floating_point_v<Element>;
  } else {
    return sizeof(T) < sizeof(Element);
  }
}

template <class Element, class T>
[[deprecated(
    "impel: the sum narrows to the type of its initial value; give that value the elements' "
    "type, as in 0.0f or std::int64_t{0}.")]] IMPEL_HOST_DEVICE constexpr void
narrowing_init(type_box<Element> /*from*/, type_box<T> /*to*/) {}

/// An operator of the user's may well mean to fold wide elements into a narrow value.
template <class Element, class T, class Operator>
IMPEL_HOST_DEVICE constexpr void check_init() {
  if constexpr (IMPEL_WARN_NARROWING_INIT && detail::narrows<Element, T>()) {
    if constexpr (!std::is_same_v<T, bool> &&
                  (operator_kind_of<Operator, T> != operator_kind::other ||
                   operator_kind_of<Operator, Element> != operator_kind::other)) {
      detail::narrowing_init(type_box<Element>{}, type_box<T>{});
    }
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
