// The two sides between which a sort's passes move its items: the caller's range, and a spare.
#pragma once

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

/// Scratch for a sort's keys, and for its values if it has any.
template <class Key, class Values>
class spare_side {
 public:
  spare_side(context& call, index_t count)
      : keys_(call, count), values_(call, is_view<Values> ? count : 0) {}

  keyed<Key*, Values> range() const {
    if constexpr (is_view<Values>) {
      return {keys_.data(), values_.data()};
    } else {
      return {keys_.data()};
    }
  }

 private:
  scratch<Key, context> keys_;
  scratch<view_value_t<Values>, context> values_;
};

/// Where the items are after some passes. Field by field, since choosing between two members would
/// move a kernel to local memory.
template <class Range>
IMPEL_DEVICE IMPEL_INLINE Range side_of(const Range& original, const Range& spare, int passes) {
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
