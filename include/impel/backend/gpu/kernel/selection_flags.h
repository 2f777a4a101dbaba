// What a keep_if or keep_run_heads reads, and its answers as a view.
#pragma once

#include "../../common/elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Whether each element is selected, for a keep_if or keep_run_heads that has its own range.
template <class Keep>
struct selection_flags;

template <class Predicate, class Stencil>
struct selection_flags<keep_if<Predicate, Stencil>> {
  keep_if<Predicate, Stencil> keep;
  index_t start = 0;

  IMPEL_DEVICE IMPEL_INLINE bool operator[](index_t i) const {
    return detail::holds(keep.predicate, keep.stencil[start + i]);
  }
};

template <class Equal, class Keys>
struct selection_flags<keep_run_heads<Equal, Keys>> {
  keep_run_heads<Equal, Keys> keep;
  index_t start = 0;

  IMPEL_DEVICE IMPEL_INLINE bool operator[](index_t i) const {
    return start + i == 0 ||
           !detail::holds(keep.equal, keep.keys[start + i - 1], keep.keys[start + i]);
  }
};

/// Whether `Keep` reads a stencil or keys, and not the selected range.
template <class Keep>
inline constexpr bool has_own_range = true;
template <class Predicate>
inline constexpr bool has_own_range<keep_if<Predicate>> = false;
template <class Equal>
inline constexpr bool has_own_range<keep_run_heads<Equal>> = false;

/// Whether `Keep` compares each of the selected range's own elements with the one before it.
template <class Keep>
inline constexpr bool compares_with_previous = false;
template <class Equal>
inline constexpr bool compares_with_previous<keep_run_heads<Equal>> = true;

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
