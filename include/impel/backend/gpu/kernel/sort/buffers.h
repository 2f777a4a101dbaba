// The two buffers between which a sort's passes move its items: the caller's range, and a spare.
#pragma once

#include "../../../common/buffers.h"
#include "../../../common/elements.h"
#include "../../call/tile_shape.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The values that a sort moves in every pass. Wider ones stay put while their indices are sorted.
template <class Values>
inline constexpr bool is_carried =
    !is_view<Values> || (is_light<view_value_t<Values>> && sizeof(view_value_t<Values>) <= 16);

template <class Values>
inline constexpr int carried_bytes = is_view<Values> ? bytes_of<view_value_t<Values>> : 0;

/// Where the items are after some passes. Field by field, since choosing between two members would
/// move a kernel to local memory.
template <class Range>
IMPEL_DEVICE IMPEL_INLINE Range buffer_after(const Range& original, const Range& spare,
                                             int passes) {
  const auto pick = [passes](auto first, auto second) { return passes % 2 == 0 ? first : second; };
  return {pick(original.keys, spare.keys), pick(original.values, spare.values)};
}

template <class Key, class Values>
IMPEL_DEVICE IMPEL_INLINE void copy_row(const keyed<Key*, Values>& from, index_t position,
                                        const keyed<Key*, Values>& to, index_t place) {
  detail::construct(to.keys + place, from.keys[position]);
  if constexpr (is_view<Values>) detail::construct(to.values + place, from.values[position]);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
