// Stores that go straight to memory, without first reading the cache lines that they replace.
#pragma once

#include "../../iterator/view.h"
#include "../assign.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

#if defined(__x86_64__) && !IMPEL_DEVICE_PASS

/// Copies `Bytes` bytes. Call end_streaming before another thread reads them.
template <std::size_t Bytes>
IMPEL_INLINE void stream_bytes(void* to, const void* from) {
  using chunk = long long __attribute__((vector_size(16)));
  if (Bytes % 64 != 0 || reinterpret_cast<std::uintptr_t>(to) % 64 != 0) {
    __builtin_memcpy(to, from, Bytes);
    return;
  }
  for (std::size_t i = 0; i < Bytes / sizeof(chunk); ++i) {
    chunk bytes;
    __builtin_memcpy(&bytes, static_cast<const char*>(from) + i * sizeof(chunk), sizeof(chunk));
    // <immintrin.h> would slow every build.
#if defined(__clang__)
    __builtin_nontemporal_store(bytes, static_cast<chunk*>(to) + i);
#else
    __builtin_ia32_movntdq(static_cast<chunk*>(to) + i, bytes);
#endif
  }
}

inline void end_streaming() { __builtin_ia32_sfence(); }

#else

template <std::size_t Bytes>
IMPEL_INLINE void stream_bytes(void* to, const void* from) {
  __builtin_memcpy(to, from, Bytes);
}

inline void end_streaming() {}

#endif

template <class Out>
inline constexpr bool can_stream = false;
template <class T>
inline constexpr bool can_stream<T*> = std::is_arithmetic_v<T> && !std::is_volatile_v<T>;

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
  constexpr std::size_t beyond_caches = std::size_t{64} << 20U;
  return n >= static_cast<index_t>(beyond_caches / sizeof(T)) && serial::reads_elsewhere(in, out);
}

/// Assigns `in[i]` to `out[i]` for each i in [first, last).
template <class In, class T>
void stream_items(const In& in, index_t first, index_t last, T* out) {
  constexpr std::size_t group_bytes = 256;
  constexpr index_t group = group_bytes / sizeof(T);
  index_t i = first;
  for (; i < last && reinterpret_cast<std::uintptr_t>(out + i) % 64 != 0; ++i)
    detail::assign(out[i], in[i]);
  for (; i + group <= last; i += group) {
    T items[group];
    for (index_t k = 0; k < group; ++k) detail::assign(items[k], in[i + k]);
    serial::stream_bytes<group_bytes>(out + i, items);
  }
  for (; i < last; ++i) detail::assign(out[i], in[i]);
  end_streaming();
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
