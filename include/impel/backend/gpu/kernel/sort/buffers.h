// The two buffers between which a sort's passes move its items: the caller's range, and a spare.
#pragma once

#include "../../../../core/optional_storage.h"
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
IMPEL_DEVICE IMPEL_INLINE keyed<Key*, Values> rows_from(keyed<Key*, Values> rows, index_t start) {
  rows.keys += start;
  if constexpr (is_view<Values>) rows.values += start;
  return rows;
}

template <class Key, class Values>
IMPEL_DEVICE IMPEL_INLINE void copy_row(const keyed<Key*, Values>& from, index_t position,
                                        const keyed<Key*, Values>& to, index_t place) {
  detail::construct(to.keys + place, from.keys[position]);
  if constexpr (is_view<Values>) detail::construct(to.values + place, from.values[position]);
}

/// Loads the items `first`, `first + Stride` and so on. The last item stands in for those past
/// `size`, which spares each load a branch.
template <int Stride, class T, int Batch>
IMPEL_DEVICE IMPEL_INLINE void load_batch(const T* items, int first, int size,
                                          bare_optional<T> (&held)[Batch]) {
  IMPEL_UNROLL
  for (int k = 0; k < Batch; ++k)
    held[k].set(items[static_cast<unsigned>(lesser(first + k * Stride, size - 1))]);
}

/// For a whole block of `Threads`: copies from 1 to `Batch` items a thread.
template <int Batch, int Threads, class T>
IMPEL_DEVICE IMPEL_INLINE void copy_items(const T* from, int size, T* to) {
  bare_optional<T> held[Batch];
  gpu::load_batch<Threads>(from, thread_index(), size, held);
  IMPEL_UNROLL
  for (int k = 0; k < Batch; ++k) {
    if (k * Threads < size - thread_index())
      detail::construct(to + thread_index() + k * Threads, held[k].value);
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
