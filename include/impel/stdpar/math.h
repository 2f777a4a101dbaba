// The device's side of <cmath>. Under --hipstdpar, clang renames these functions of the host's
// library in kernels, and the AMD device library has their bodies.
#pragma once

#if defined(__HIPSTDPAR__)
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names.
#define IMPEL_MATH(result, name) \
  extern "C" __attribute__((used)) inline __device__ result __hipstdpar_##name
#define IMPEL_PRIVATE(pointer) (__attribute__((opencl_private)) decltype(+*(pointer))*)(pointer)

#define IMPEL_UNARY(name, T, width) \
  IMPEL_MATH(T, name##_##width)(T x) { return __ocml_##name##_##width(x); }
#define IMPEL_BINARY(name, T, width) \
  IMPEL_MATH(T, name##_##width)(T x, T y) { return __ocml_##name##_##width(x, y); }

// clang-format off
#define IMPEL_MATH_OF(T, width)                                                                    \
  IMPEL_UNARY(acos, T, width) IMPEL_UNARY(acosh, T, width) IMPEL_UNARY(asin, T, width)             \
  IMPEL_UNARY(asinh, T, width) IMPEL_UNARY(atan, T, width) IMPEL_UNARY(atanh, T, width)            \
  IMPEL_UNARY(cbrt, T, width) IMPEL_UNARY(cos, T, width) IMPEL_UNARY(cosh, T, width)               \
  IMPEL_UNARY(erf, T, width) IMPEL_UNARY(erfc, T, width) IMPEL_UNARY(exp, T, width)                \
  IMPEL_UNARY(exp2, T, width) IMPEL_UNARY(expm1, T, width) IMPEL_UNARY(lgamma, T, width)           \
  IMPEL_UNARY(log, T, width) IMPEL_UNARY(log10, T, width) IMPEL_UNARY(log1p, T, width)             \
  IMPEL_UNARY(log2, T, width) IMPEL_UNARY(logb, T, width) IMPEL_UNARY(sin, T, width)               \
  IMPEL_UNARY(sinh, T, width) IMPEL_UNARY(tan, T, width) IMPEL_UNARY(tanh, T, width)               \
  IMPEL_UNARY(tgamma, T, width)                                                                    \
  IMPEL_BINARY(atan2, T, width) IMPEL_BINARY(fdim, T, width) IMPEL_BINARY(hypot, T, width)         \
  IMPEL_BINARY(nextafter, T, width) IMPEL_BINARY(pow, T, width) IMPEL_BINARY(remainder, T, width)  \
  IMPEL_MATH(int, ilogb_##width)(T x) { return __ocml_ilogb_##width(x); }                          \
  IMPEL_MATH(T, scalbn_##width)(T x, int n) { return __ocml_scalbn_##width(x, n); }                \
  IMPEL_MATH(T, scalbln_##width)(T x, long n) {                                                    \
    constexpr long most = 1 << 20;                                                                 \
    return __ocml_scalbn_##width(x, static_cast<int>(n < -most ? -most : n > most ? most : n));    \
  }                                                                                                \
  IMPEL_MATH(T, remquo_##width)(T x, T y, int* quotient) {                                         \
    int bits = 0;                                                                                  \
    const T rest = __ocml_remquo_##width(x, y, IMPEL_PRIVATE(&bits));                              \
    *quotient = bits;                                                                              \
    return rest;                                                                                   \
  }                                                                                                \
  struct impel_parts_##width { T fraction, whole; };                                               \
  IMPEL_MATH(impel_parts_##width, modf_##width)(T x) {                                             \
    T whole = 0;                                                                                   \
    const T fraction = __ocml_modf_##width(x, IMPEL_PRIVATE(&whole));                              \
    return {fraction, whole};                                                                      \
  }
// clang-format on

IMPEL_MATH_OF(float, f32)
IMPEL_MATH_OF(double, f64)
// NOLINTEND(bugprone-reserved-identifier)

#undef IMPEL_MATH_OF
#undef IMPEL_BINARY
#undef IMPEL_UNARY
#undef IMPEL_PRIVATE
#undef IMPEL_MATH
#endif
