// Holds a user's functor or iterator inside one of Impel's.
#pragma once

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The special members are spelled out because nvcc warns about implicit ones that reach host-only
/// code. The value is mutable because users' operators need not be const.
template <class T, bool Assignable = std::is_copy_assignable_v<T>>
struct box {
  mutable T held;

  IMPEL_ANY_SIDE
  box() = default;
  IMPEL_ANY_SIDE
  box(const box&) = default;
  IMPEL_ANY_SIDE
  box& operator=(const box&) = default;
  IMPEL_ANY_SIDE
  ~box() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE box(const T& value) : held(value) {}  // NOLINT(google-explicit-constructor)
};

/// Assigns by rebuilding, so that an iterator that holds a lambda stays assignable.
template <class T>
struct box<T, false> : box<T, true> {
  box() = default;
  box(const box&) = default;
  ~box() = default;

  IMPEL_HOST_DEVICE box(const T& value) : box<T, true>(value) {}  // NOLINT(google-explicit-*)

  IMPEL_HOST_DEVICE box& operator=(const box& other) {
    if (this != detail::address_of(other)) {
      detail::destroy(detail::address_of(this->held));
      detail::construct(detail::address_of(this->held), other.held);
    }
    return *this;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
