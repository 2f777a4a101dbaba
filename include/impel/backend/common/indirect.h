// For elements that are costly to copy: they are ordered by their positions, and are constructed
// and destroyed in scratch.
#pragma once

#include "../../iterator/raw_cast.h"
#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Reference>
inline constexpr bool is_moved_from = std::is_rvalue_reference_v<Reference>;
template <class... References>
inline constexpr bool is_moved_from<tuple<References...>> = (is_moved_from<References> || ...);

/// Compares positions by the keys that lie there.
template <class Keys, class Less>
struct by_key_at {
  Keys keys;
  Less less;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(index_t a, index_t b) const {
    return detail::holds(less, keys[a], keys[b]);
  }
};

template <class T>
struct raw_place {
  T* address;

  IMPEL_ANY_SIDE
  template <class Value>
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator=(Value&& value) const {
    detail::construct(address, static_cast<Value&&>(value));
  }
};

/// An output view of raw memory: assigning to an element constructs it.
template <class Base>
struct constructing {
  using value_type = view_value_t<Base>;
  using reference = raw_place<value_type>;
  Base base;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE reference operator[](index_t i) const {
    return {detail::address_of(base[i])};
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE constructing operator+(index_t i) const { return {base + i}; }
};

struct destroyer {
  template <class T>
  IMPEL_HOST_DEVICE void operator()(T& element) const {
    detail::destroy(detail::address_of(element));
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
