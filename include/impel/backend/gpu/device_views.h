// Views that primitives use among themselves.
#pragma once

#include "tile_shape.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Assigning to an element constructs it in raw memory.
template <class T>
struct constructing {
  struct place {
    T* address;

    template <class Value>
    IMPEL_DEVICE IMPEL_INLINE const place& operator=(Value&& value) const {
      detail::construct(address, static_cast<Value&&>(value));
      return *this;
    }
  };
  using value_type = T;
  using reference = place;
  T* items;

  IMPEL_DEVICE place operator[](index_t i) const { return {items + i}; }
  IMPEL_HOST_DEVICE constructing operator+(index_t i) const { return {items + i}; }
};

/// `view[order[i]]`.
template <class View>
struct gathered {
  using value_type = view_value_t<View>;
  using reference = view_reference_t<View>;
  View view;
  const index_t* order;

  IMPEL_DEVICE IMPEL_INLINE decltype(auto) operator[](index_t i) const { return view[order[i]]; }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
