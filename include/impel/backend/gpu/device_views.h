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

/// Whether each element is selected, for a keep_if or keep_run_heads that has its own range.
template <class Keep>
struct selection_flags;

template <class Predicate, class Stencil>
struct selection_flags<keep_if<Predicate, Stencil>> {
  keep_if<Predicate, Stencil> keep;
  index_t start = 0;

  IMPEL_DEVICE IMPEL_INLINE bool operator[](index_t i) const {
    auto&& element = keep.stencil[start + i];
    return static_cast<bool>(keep.predicate(element));
  }
};

template <class Equal, class Keys>
struct selection_flags<keep_run_heads<Equal, Keys>> {
  keep_run_heads<Equal, Keys> keep;
  index_t start = 0;

  IMPEL_DEVICE IMPEL_INLINE bool operator[](index_t i) const {
    if (start + i == 0) return true;
    auto&& previous = keep.keys[start + i - 1];
    auto&& key = keep.keys[start + i];
    return !keep.equal(previous, key);
  }
};

template <class Keep>
inline constexpr bool has_own_range = true;
template <class Predicate>
inline constexpr bool has_own_range<keep_if<Predicate>> = false;
template <class Equal>
inline constexpr bool has_own_range<keep_run_heads<Equal>> = false;

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
