// The host's stores that go straight to memory, and leave its caches alone.
#pragma once

#include "../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

#if defined(__x86_64__) && !IMPEL_DEVICE_PASS

#if defined(__AVX512F__) && !IMPEL_NVCC
inline constexpr std::size_t widest_store = 64;
#elif defined(__AVX__) && !IMPEL_NVCC
inline constexpr std::size_t widest_store = 32;
#else
inline constexpr std::size_t widest_store = 16;
#endif

template <std::size_t Bytes>
struct bytes_register {
  // NOLINTNEXTLINE(modernize-use-using): g++ drops a dependent attribute from an alias.
  typedef long long type __attribute__((vector_size(Bytes), may_alias));
};

/// `to` is a multiple of `Bytes`, or of 64. Call end_streaming before another thread reads them.
template <std::size_t Bytes>
IMPEL_INLINE void stream_aligned(void* to, const void* from) {
  constexpr std::size_t width = lesser(Bytes, widest_store);
  using chunk = typename bytes_register<width>::type;
  for (std::size_t i = 0; i < Bytes; i += width) {
    void* const place = static_cast<char*>(to) + i;
    const void* const source = static_cast<const char*>(from) + i;
    // <immintrin.h> would slow every build.
    chunk bytes;
    __builtin_memcpy(&bytes, source, width);
#if defined(__clang__)
    __builtin_nontemporal_store(bytes, static_cast<chunk*>(place));
#elif defined(__AVX__) && !IMPEL_NVCC
    __asm__("vmovntdq %1, %0" : "=m"(*static_cast<chunk*>(place)) : "v"(bytes));
#else
    __builtin_ia32_movntdq(static_cast<chunk*>(place), bytes);
#endif
  }
}

inline void end_streaming() { __builtin_ia32_sfence(); }

#else

template <std::size_t Bytes>
IMPEL_INLINE void stream_aligned(void* to, const void* from) {
  __builtin_memcpy(to, from, Bytes);
}

inline void end_streaming() {}

#endif

}  // namespace detail
IMPEL_NAMESPACE_END
