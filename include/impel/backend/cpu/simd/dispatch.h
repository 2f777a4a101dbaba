// Runs a loop in the widest vector registers that the processor has, whatever the build's flags.
//
// Only the functions here and the operations of lanes.h are compiled for an instruction set. The
// code between them is plain C++ that is inlined into these, so it is the same in every file.
#pragma once

#include "../memory/elements.h"

// nvcc cannot pass on clang's shuffles.
#if defined(__x86_64__) && !IMPEL_DEVICE_PASS && (defined(__clang__) ? !IMPEL_NVCC : __GNUC__ >= 12)
#define IMPEL_HAS_LANES 1
#define IMPEL_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define IMPEL_AVX512 \
  __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")))
#else
#define IMPEL_HAS_LANES 0
#define IMPEL_AVX2
#define IMPEL_AVX512
#endif

// Marks each function and lambda under with_registers, since clang flattens only one level.
#if IMPEL_HAS_LANES && defined(__OPTIMIZE__)
#define IMPEL_FLATTENED __attribute__((always_inline))
#else
#define IMPEL_FLATTENED
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// Whether this compiler and architecture have vector forms at all.
inline constexpr bool is_enabled = IMPEL_HAS_LANES;

/// The bytes of a register, or 0 where there are none.
template <std::size_t Bytes>
using register_size = std::integral_constant<std::size_t, Bytes>;

inline std::size_t detect_register_bytes() {
#if IMPEL_HAS_LANES
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return 0;
  // Processors before those with VBMI2 slow their clocks for 512-bit work.
  return __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512dq") ? 64 : 32;
#else
  return 0;
#endif
}

/// Tests lower it to reach the narrower forms.
inline std::size_t& register_bytes() {
  static std::size_t bytes = detect_register_bytes();
  return bytes;
}

// The body is copied, so that its captures stay in registers whatever it stores to.

template <class Body>
IMPEL_AVX2 __attribute__((flatten)) auto with_avx2(const Body& body) {
  return Body(body)(register_size<32>{});
}

template <class Body>
IMPEL_AVX512 __attribute__((flatten)) auto with_avx512(const Body& body) {
  return Body(body)(register_size<64>{});
}

/// Returns `body(register_size<Bytes>{})` for the widest registers, of at most `Most` bytes.
/// No user's functor may run in 64-byte ones: they bring fused multiply-adds, which round
/// differently from the rest of the program.
template <std::size_t Most = 64, class Body>
auto with_registers(const Body& body) {
  if constexpr (is_enabled) {
    const std::size_t bytes = register_bytes();
    if constexpr (Most == 64) {
      if (bytes == 64) return simd::with_avx512(body);
    }
    if (bytes != 0) return simd::with_avx2(body);
  }
  return body(register_size<0>{});
}

template <class Loop>
IMPEL_AVX2 auto vectorised_for_avx2(const Loop& loop) {
  return Loop(loop)();
}

/// Returns `loop()`, which the compiler may vectorise with AVX2 even where the build lacks it.
/// The loop may call a user's functor. Mark it IMPEL_FLATTENED.
template <class Loop>
auto vectorised(const Loop& loop) {
  if constexpr (is_enabled) {
    if (register_bytes() != 0) return simd::vectorised_for_avx2(loop);
  }
  return loop();
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
