// Loops whose loads go out together, before any of their stores.
#pragma once

#include "wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// `store(i, load(i))` for i = first + offset, then every `stride`, below `end`.
///
/// A batch's loads all come before its stores, which the compiler could not arrange itself. Threads
/// with the same `first` and an `offset` below `stride` stay in step.
template <int Batch, class Load, class Store>
IMPEL_DEVICE IMPEL_INLINE void in_batches(int first, int end, int offset, int stride, Load load,
                                          Store store) {
  using loaded_t = decltype(load(0));
  IMPEL_UNROLL_BY(1)
  for (; first + Batch * stride <= end; first += Batch * stride) {
    bare_optional<loaded_t> loaded[Batch];
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) loaded[k].set(load(first + offset + k * stride));
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) store(first + offset + k * stride, loaded[k].value);
  }
  if (first >= end) return;
  bare_optional<loaded_t> loaded[Batch];
  IMPEL_UNROLL
  for (int k = 0; k < Batch; ++k) {
    if (const int i = first + offset + k * stride; i < end) loaded[k].set(load(i));
  }
  IMPEL_UNROLL
  for (int k = 0; k < Batch; ++k) {
    if (const int i = first + offset + k * stride; i < end) store(i, loaded[k].value);
  }
}

/// in_batches with every access guarded: half the code, for loops that are not short of time.
template <int Batch, class Load, class Store>
IMPEL_DEVICE IMPEL_INLINE void across_block(int count, Load load, Store store) {
  const int stride = block_size();
  IMPEL_UNROLL_BY(1)
  for (int first = thread_index(); first < count; first += Batch * stride) {
    bare_optional<decltype(load(0))> loaded[Batch];
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) {
      if (const int i = first + k * stride; i < count) loaded[k].set(load(i));
    }
    IMPEL_UNROLL
    for (int k = 0; k < Batch; ++k) {
      if (const int i = first + k * stride; i < count) store(i, loaded[k].value);
    }
  }
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
