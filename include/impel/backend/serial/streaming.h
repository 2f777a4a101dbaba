// Stores that go straight to memory, without first reading the cache lines that they replace.
#pragma once

#include "../../core/traits.h"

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

}  // namespace detail::serial
IMPEL_NAMESPACE_END
