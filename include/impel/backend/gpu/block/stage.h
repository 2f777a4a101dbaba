// Moving tiles between global and shared memory.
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

struct alignas(vector_bytes) vector_word {
  unsigned parts[4];
};

template <class T>
IMPEL_DEVICE IMPEL_INLINE int misalignment(const T* address) {
  return static_cast<int>(reinterpret_cast<std::uintptr_t>(address) % vector_bytes);
}

/// Splits `bytes` at an address into a head, aligned 16-byte words, and a tail.
struct word_split {
  int head;
  int words;
  int bytes;

  IMPEL_DEVICE word_split(const void* start, int all_bytes)
      : head(lesser(all_bytes, (vector_bytes - misalignment(start)) % vector_bytes)),
        words((all_bytes - head) / vector_bytes),
        bytes(all_bytes) {}

  IMPEL_DEVICE void copy_edges(void* to, const void* from) const {
    const int i = thread_index() < head ? thread_index() : thread_index() + words * vector_bytes;
    if (i < bytes) static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
  }

  IMPEL_DEVICE vector_word* body(const void* start) const {
    return reinterpret_cast<vector_word*>(static_cast<char*>(const_cast<void*>(start)) + head);
  }
};

/// Starts to copy word `i` of `source` to `target(i)` in shared memory.
template <class Target>
IMPEL_DEVICE IMPEL_INLINE void copy_words(int words, const vector_word* source, Target target) {
  if constexpr (has_async_copy) {
    IMPEL_UNROLL_BY(2)
    for (int i = thread_index(); i < words; i += block_size())
      gpu::start_copy(target(i), source + i);
  } else {
    gpu::across_block<4>(
        words, [&](int i) { return source[i]; },
        [&](int i, vector_word word) { *target(i) = word; });
  }
}

/// Starts to copy `count` items into shared memory at `room` or up to 15 bytes on, and returns
/// where they will be. They are there after finish_staging.
template <class T, class View>
IMPEL_DEVICE IMPEL_INLINE T* start_staging(const View& from, int count, T* room) {
  if constexpr (points_to<View, T>) {
    // With the source's alignment, all but the edges move as whole words.
    const int shift = (gpu::misalignment(from) - gpu::misalignment(room)) & (vector_bytes - 1);
    T* staged = reinterpret_cast<T*>(reinterpret_cast<char*>(room) + shift);
    const word_split parts(from, count * bytes_of<T>);
    vector_word* target = parts.body(staged);
    gpu::copy_words(parts.words, parts.body(from), [&](int i) { return target + i; });
    parts.copy_edges(staged, from);
    return staged;
  } else {
    gpu::across_block<(sizeof(T) <= 8 ? 8 : 4)>(
        count, [&](int i) { return static_cast<T>(from[i]); },
        [&](int i, const T& item) { detail::construct(room + i, item); });
    return room;
  }
}

/// Asks for `count` items to be brought into the cache, if the view is a pointer.
template <class View>
IMPEL_DEVICE IMPEL_INLINE void prefetch_items(const View& all, index_t start, int count) {
  if constexpr (std::is_pointer_v<View>) {
    constexpr int line = 128;
    const char* bytes = reinterpret_cast<const char*>(all + start);
    IMPEL_UNROLL_BY(1)
    for (int at = thread_index() * line; at < count * bytes_of<view_value_t<View>>;
         at += block_size() * line) {
      prefetch(bytes + at);
    }
  }
}

template <class... Bases, std::size_t... Index>
IMPEL_DEVICE IMPEL_INLINE void prefetch_each(const zipped<Bases...>& all, index_t start, int count,
                                             std::index_sequence<Index...> /*all*/) {
  (gpu::prefetch_items(impel::get<Index>(all.bases), start, count), ...);
}

/// Prefetches a tile that is soon to start, which keeps memory busy while blocks wait for each
/// other.
template <int AheadKib, class View>
IMPEL_DEVICE IMPEL_INLINE void prefetch_ahead(const View& all, [[maybe_unused]] tile_span span) {
  if constexpr (std::is_pointer_v<View> && AheadKib > 0) {
    constexpr int ahead = AheadKib * 1024 / bytes_of<view_value_t<View>>;
    if (ahead + span.size <= span.left) gpu::prefetch_items(all, span.start + ahead, span.size);
  }
}

template <int AheadKib, class... Elements>
IMPEL_DEVICE IMPEL_INLINE void prefetch_ahead([[maybe_unused]] const zipped<Elements*...>& all,
                                              [[maybe_unused]] tile_span span) {
  if constexpr (AheadKib > 0) {
    constexpr int ahead = AheadKib * 1024 / bytes_of<Elements...>;
    if (ahead + span.size <= span.left) {
      gpu::prefetch_each(all, span.start + ahead, span.size,
                         std::index_sequence_for<Elements...>{});
    }
  }
}

/// start_staging for one tile of a range.
template <class T, int AheadKib = tuning::prefetch_kib, class View>
IMPEL_DEVICE IMPEL_INLINE T* stage_tile(const View& all, tile_span span, tile_memory& memory) {
  T* staged = gpu::start_staging(all + span.start, span.size, memory.take<T>(span.size));
  gpu::prefetch_ahead<AheadKib>(all, span);
  return staged;
}

IMPEL_DEVICE IMPEL_INLINE void finish_staging() {
  if constexpr (has_async_copy) wait_for_copies();
  sync_block();
}

/// finish_staging, and whether any thread objects to what was staged.
IMPEL_DEVICE IMPEL_INLINE bool is_staging_refused(bool objects) {
  if constexpr (has_async_copy) wait_for_copies();
  return sync_block_any(objects);
}

/// Copies the bytes of `count` staged items, which are aligned as `to` is.
template <class T>
IMPEL_DEVICE IMPEL_INLINE void write_bytes(const T* staged, int count, T* to) {
  const word_split parts(to, count * bytes_of<T>);
  const vector_word* source = parts.body(staged);
  vector_word* target = parts.body(to);
  IMPEL_UNROLL_BY(4)
  for (int i = thread_index(); i < parts.words; i += block_size()) target[i] = source[i];
  parts.copy_edges(to, staged);
}

/// Assigns `count` staged items to `to`.
template <class T, class View>
IMPEL_DEVICE IMPEL_INLINE void write_staged(T* staged, int count, const View& to) {
  if constexpr (std::is_same_v<View, T*> && std::is_trivially_copyable_v<T>) {
    if (gpu::misalignment(to) == gpu::misalignment(staged))
      return gpu::write_bytes(staged, count, to);
  }
  IMPEL_UNROLL_BY(4)
  for (int i = thread_index(); i < count; i += block_size()) detail::assign(to[i], staged[i]);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
