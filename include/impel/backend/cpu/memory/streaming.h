// Copies that go straight to memory, without first reading the cache lines that they replace.
#pragma once

#include "../../../iterator/view.h"
#include "../../common/streaming_stores.h"
#include "context.h"
#include "elements.h"
#include "prefetch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

using detail::end_streaming;
using detail::stream_aligned;

/// How many of `n` items lie before the first line that starts among them.
template <class T>
index_t items_before_line(const T* items, index_t n) {
  const std::size_t bytes = -reinterpret_cast<std::uintptr_t>(items) % tuning::line_bytes;
  return bytes % sizeof(T) == 0 ? lesser(n, static_cast<index_t>(bytes / sizeof(T))) : n;
}

/// Whether `n` items are more than caches keep from one pass to the next.
template <class T>
bool outgrow_caches(index_t n) {
  return n >= tuning::uncached_bytes / index_t{sizeof(T)};
}

inline void stream_copy(void* to, const void* from, index_t bytes) {
  auto* const target = static_cast<char*>(to);
  IMPEL_NOTE_PATH("streamed copy");
  const auto* const source = static_cast<const char*>(from);
  index_t i = serial::items_before_line(target, bytes);
  __builtin_memcpy(target, source, static_cast<std::size_t>(i));
  for (; i + tuning::line_bytes <= bytes; i += tuning::line_bytes) {
    serial::stream_aligned<tuning::line_bytes>(target + i, source + i);
  }
  __builtin_memcpy(target + i, source + i, static_cast<std::size_t>(bytes - i));
  end_streaming();
}

/// move_out, past the caches if `streams` and the elements allow it.
template <class T, class Out>
void write_out(T* from, index_t n, const Out& out, index_t start, [[maybe_unused]] bool streams) {
  if constexpr (std::is_same_v<Out, T*> && std::is_trivially_copyable_v<T>) {
    const index_t bytes = n * index_t{sizeof(T)};
    if (streams && bytes >= tuning::least_streamed_bytes)
      return serial::stream_copy(out + start, from, bytes);
  }
  serial::move_out(from, n, out, start);
}

/// Whether assigning an `Item` to an element of `Out` only replaces its bytes, and whole elements
/// fill a line.
template <class Out, class Item>
inline constexpr bool can_stream = false;
template <class T, class Item>
inline constexpr bool can_stream<T*, Item> =
    tuning::line_bytes % index_t{sizeof(T)} == 0 && !std::is_volatile_v<T> &&
    (std::is_arithmetic_v<T> ||
     std::conjunction_v<std::is_trivially_copyable<T>, std::is_trivially_default_constructible<T>,
                        std::is_trivially_assignable<T&, Item>>);

/// Whether a view is known to read only arrays other than the one at `out`.
template <class View>
bool reads_elsewhere([[maybe_unused]] const View& in, [[maybe_unused]] const void* out) {
  if constexpr (std::is_convertible_v<View, const void*>) {
    return static_cast<const void*>(in) != out;
  } else {
    return !is_view<View>;
  }
}

template <class Function, class Base, class Second>
bool reads_elsewhere(const mapped<Function, Base, Second>& in, const void* out) {
  return serial::reads_elsewhere(in.base, out) && serial::reads_elsewhere(in.second, out);
}

/// A shorter output is better left in the cache for the next call. One that is also the input is
/// there already, as are the new pages that a fill often meets.
template <class In, class T>
bool pays_to_stream(const In& in, index_t n, const T* out) {
  return serial::outgrow_caches<T>(n) && serial::reads_elsewhere(in, out);
}

/// Assigns `in[i]` to `out[i]` for each i in [first, last).
template <class In, class T>
void stream_items(const In& in, index_t first, index_t last, T* out) {
  constexpr std::size_t group_bytes = 256;
  constexpr index_t group = group_bytes / sizeof(T);
  IMPEL_NOTE_PATH("streamed items");
  index_t i = first;
  for (const index_t end = i + serial::items_before_line(out + i, last - i); i < end; ++i)
    detail::assign(out[i], in[i]);
  for (; i + group <= last; i += group) {
    T items[group];
    for (index_t k = 0; k < group; ++k) detail::assign(items[k], in[i + k]);
    serial::stream_aligned<group_bytes>(out + i, items);
  }
  for (; i < last; ++i) detail::assign(out[i], in[i]);
  end_streaming();
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
