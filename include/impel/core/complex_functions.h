// The functions of complex numbers. Branch cuts and signed zeros are those of std::complex.
#pragma once

#include "complex.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::complex_parts {

template <class T>
inline constexpr T half_pi = static_cast<T>(1.57079632679489661923L);
template <class T>
inline constexpr T log_of_two = static_cast<T>(0.69314718055994530942L);
template <class T>
inline constexpr T log_of_ten = static_cast<T>(2.30258509299404568402L);

/// Beside a number this large, 1 is lost, and squares are near to overflowing a float.
template <class T>
inline constexpr T huge = static_cast<T>(sizeof(T) == sizeof(float) ? 1e9L : 1e20L);

template <class T>
IMPEL_HOST_DEVICE bool is_huge(const complex<T>& z) {
  return std::fabs(z.real()) > huge<T> || std::fabs(z.imag()) > huge<T>;
}

/// Whether `abs` may have overflowed, or lost digits, in giving `size`.
template <class T>
IMPEL_HOST_DEVICE bool is_extreme(T size) {
  return std::isinf(size) || size < least_normal_of<T>;
}

template <class T>
IMPEL_HOST_DEVICE complex<T> times_i(const complex<T>& z) {
  return {-z.imag(), z.real()};
}

template <class T>
IMPEL_HOST_DEVICE complex<T> over_i(const complex<T>& z) {
  return {z.imag(), -z.real()};
}

/// `size * factor`, where an exact zero stays one even beside an infinite or unknown `size`.
template <class T>
IMPEL_HOST_DEVICE T scaled(T size, T factor) {
  return factor == 0 ? std::copysign(T{1}, size) * factor : size * factor;
}

/// `direction * e^x * share`, whose parts may be in range although e^x is not.
template <class T>
IMPEL_HOST_DEVICE complex<T> times_exp(const complex<T>& direction, T x, T share) {
  if (std::isinf(x) && std::isnan(direction.real())) return {x, direction.imag()};
  const T root = std::fmin(std::exp(x / 4), T{greatest_of<T>});
  return direction * root * (root * share) * root * root;
}

}  // namespace detail::complex_parts

/// The distance from zero.
template <class T>
IMPEL_HOST_DEVICE T abs(const complex<T>& z) {
  return static_cast<T>(std::hypot(z.real(), z.imag()));
}

/// The angle from the positive real axis, from -pi to pi.
template <class T>
IMPEL_HOST_DEVICE T arg(const complex<T>& z) {
  return static_cast<T>(std::atan2(z.imag(), z.real()));
}

/// The square of `abs(z)`.
template <class T>
IMPEL_HOST_DEVICE constexpr T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

/// `z`, with its imaginary part negated.
template <class T>
IMPEL_HOST_DEVICE constexpr complex<T> conj(const complex<T>& z) {
  return complex<T>(z.real(), -z.imag());
}

/// The number of that size, at that angle from the positive real axis.
template <class Size, class Angle = Size>
IMPEL_HOST_DEVICE detail::common_complex<Size, Angle> polar(const Size& size,
                                                            const Angle& angle = Angle()) {
  using real = std::common_type_t<Size, Angle>;
  const auto radians = static_cast<real>(angle);
  return {static_cast<real>(size) * std::cos(radians),
          detail::complex_parts::scaled(static_cast<real>(size), std::sin(radians))};
}

/// `z`, with every infinity taken to the one of the Riemann sphere.
template <class T>
IMPEL_HOST_DEVICE complex<T> proj(const complex<T>& z) {
  if (!std::isinf(z.real()) && !std::isinf(z.imag())) return z;
  return {T{detail::infinity_of<T>}, std::copysign(T{0}, z.imag())};
}

/// These give std::complex's results up to rounding, with the same branch cuts.
template <class T>
IMPEL_HOST_DEVICE complex<T> exp(const complex<T>& z) {
  if (z.real() == -detail::infinity_of<T> && !std::isfinite(z.imag())) return {0, 0};
  const T size = std::exp(z.real());
  if (!std::isinf(size)) return impel::polar(size, z.imag());
  return detail::complex_parts::times_exp(impel::polar(T{1}, z.imag()), z.real(), T{1});
}

template <class T>
IMPEL_HOST_DEVICE complex<T> log(const complex<T>& z) {
  const T size = impel::abs(z);
  if (detail::complex_parts::is_extreme(size)) {
    const T scale = std::isinf(size) ? T{0.5} : T{0x1p64};
    return {std::log(impel::abs(z * scale)) - std::log(scale), impel::arg(z)};
  }
  if (!(size > T{0.75} && size < T{1.5})) return {std::log(size), impel::arg(z)};
  // Near the unit circle, rounding the size would lose the digits that the logarithm needs.
  const T greater_part = std::fmax(std::fabs(z.real()), std::fabs(z.imag()));
  const T lesser_part = std::fmin(std::fabs(z.real()), std::fabs(z.imag()));
  return {std::log1p((greater_part - 1) * (greater_part + 1) + lesser_part * lesser_part) / 2,
          impel::arg(z)};
}

template <class T>
IMPEL_HOST_DEVICE complex<T> log10(const complex<T>& z) {
  return impel::log(z) / T{detail::complex_parts::log_of_ten<T>};
}

template <class T>
IMPEL_HOST_DEVICE complex<T> sqrt(const complex<T>& z) {
  if (std::isinf(z.imag())) return {T{detail::infinity_of<T>}, z.imag()};
  if (z.real() == 0 && z.imag() == 0) return {0, z.imag()};
  // A power of four, so that scaling is exact, which keeps the sum from either end of the range.
  const bool large = detail::complex_parts::is_huge(z);
  const complex<T> in_range = z * (large ? T{0.25} : T{0x1p64});
  const T greater_part = std::sqrt((std::fabs(in_range.real()) + impel::abs(in_range)) / 2) *
                         (large ? T{2} : T{0x1p-32});
  const T lesser_part = std::fabs(z.imag()) / (2 * greater_part);
  if (z.real() < 0) return {lesser_part, std::copysign(greater_part, z.imag())};
  return {greater_part, std::copysign(lesser_part, z.imag())};
}

template <class A, class B>
IMPEL_HOST_DEVICE detail::common_complex<A, B> pow(const complex<A>& base,
                                                   const complex<B>& exponent) {
  using result = detail::common_complex<A, B>;
  if (exponent == 0) return result(1);
  if (base == 0 && exponent.real() > 0) return result(0);
  return impel::exp(impel::log(result(base)) * result(exponent));
}

template <class A, class B, detail::if_scalar<B, A> = 0>
IMPEL_HOST_DEVICE detail::common_complex<A, B> pow(const complex<A>& base, const B& exponent) {
  using real = std::common_type_t<A, B>;
  const complex<real> z = base;
  const auto power = static_cast<real>(exponent);
  if (power == 0) return {1, 0};
  const real size = impel::abs(z);
  if (detail::complex_parts::is_extreme(size)) return impel::exp(impel::log(z) * power);
  return impel::polar(std::pow(size, power), impel::arg(z) * power);
}

template <class A, class B, detail::if_scalar<A, B> = 0>
IMPEL_HOST_DEVICE detail::common_complex<A, B> pow(const A& base, const complex<B>& exponent) {
  return impel::pow(complex<A>(base), exponent);
}

template <class T>
IMPEL_HOST_DEVICE complex<T> sinh(const complex<T>& z) {
  namespace parts = detail::complex_parts;
  const T x = z.real();
  const T c = std::cos(z.imag());
  const T s = std::sin(z.imag());
  const T even = std::cosh(x);
  if (std::isinf(even)) return parts::times_exp<T>({x < 0 ? -c : c, s}, std::fabs(x), T{0.5});
  return {parts::scaled(c, std::sinh(x)), parts::scaled(even, s)};
}

template <class T>
IMPEL_HOST_DEVICE complex<T> cosh(const complex<T>& z) {
  namespace parts = detail::complex_parts;
  const T x = z.real();
  const T c = std::cos(z.imag());
  const T s = std::sin(z.imag());
  const T even = std::cosh(x);
  if (std::isinf(even)) return parts::times_exp<T>({c, x < 0 ? -s : s}, std::fabs(x), T{0.5});
  return {even * c, x == 0 ? parts::scaled(s, x) : parts::scaled(std::sinh(x), s)};
}

// This and the inverse functions follow Kahan, "Branch Cuts for Complex Elementary Functions".
template <class T>
IMPEL_HOST_DEVICE complex<T> tanh(const complex<T>& z) {
  if (z.real() == 0) return {z.real(), std::tan(z.imag())};
  const T s = std::sinh(z.real());
  if (std::isinf(z.real()) && !std::isfinite(z.imag())) return {std::copysign(T{1}, s), 0};
  if (std::fabs(s) > detail::complex_parts::huge<T> && std::isfinite(z.imag())) {
    const T fading = 4 * std::exp(-2 * std::fabs(z.real()));
    return {std::copysign(T{1}, s), std::sin(z.imag()) * std::cos(z.imag()) * fading};
  }
  const T t = std::tan(z.imag());
  const T beta = 1 + t * t;
  return complex<T>(beta * std::sqrt(1 + s * s) * s, t) / (1 + beta * s * s);
}

template <class T>
IMPEL_HOST_DEVICE complex<T> acosh(const complex<T>& z) {
  if (detail::complex_parts::is_huge(z)) {
    return impel::log(z) + T{detail::complex_parts::log_of_two<T>};
  }
  const complex<T> below = impel::sqrt(z - 1);
  const complex<T> above = impel::sqrt(z + 1);
  return {std::asinh(below.real() * above.real() + below.imag() * above.imag()),
          2 * std::atan2(below.imag(), above.real())};
}

template <class T>
IMPEL_HOST_DEVICE complex<T> acos(const complex<T>& z) {
  const complex<T> w = impel::acosh(z);
  return {std::fabs(w.imag()), std::copysign(w.real(), -z.imag())};
}

template <class T>
IMPEL_HOST_DEVICE complex<T> asin(const complex<T>& z) {
  if (detail::complex_parts::is_huge(z)) {
    return {std::atan2(z.real(), std::fabs(z.imag())), -impel::acos(z).imag()};
  }
  const complex<T> below = impel::sqrt(1 - z);
  const complex<T> above = impel::sqrt(1 + z);
  return {std::atan2(z.real(), below.real() * above.real() - below.imag() * above.imag()),
          std::asinh(below.real() * above.imag() - below.imag() * above.real())};
}

template <class T>
IMPEL_HOST_DEVICE complex<T> atanh(const complex<T>& z) {
  const T x = std::fabs(z.real());
  const T y = z.imag();
  if (detail::complex_parts::is_huge(z)) {
    const T size = impel::abs(z);
    const bool unknown = std::isnan(y) || std::isnan(size);
    return {std::copysign(std::isinf(size) ? 0 : x / size / size, z.real()),
            unknown ? x + y : std::copysign(T{detail::complex_parts::half_pi<T>}, y)};
  }
  const T gap = std::hypot(1 - x, y);  // Its square may underflow beside the pole.
  const T real = gap < T{0.5} ? (std::log(std::hypot(1 + x, y)) - std::log(gap)) / 2
                              : std::log1p(4 * x / (gap * gap)) / 4;
  return {std::copysign(real, z.real()), std::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

template <class T>
IMPEL_HOST_DEVICE complex<T> cos(const complex<T>& z) {
  return impel::cosh(detail::complex_parts::times_i(z));
}

// Each of these is its twin, a quarter turn away.
#define IMPEL_TURNED(name, twin)                                                          \
  template <class T>                                                                      \
  IMPEL_HOST_DEVICE complex<T> name(const complex<T>& z) {                                \
    return detail::complex_parts::over_i(impel::twin(detail::complex_parts::times_i(z))); \
  }
IMPEL_TURNED(sin, sinh)
IMPEL_TURNED(tan, tanh)
IMPEL_TURNED(atan, atanh)
IMPEL_TURNED(asinh, asin)
#undef IMPEL_TURNED

IMPEL_NAMESPACE_END
