// The type `complex` and its arithmetic, for the host and for kernels.
#pragma once

#include <cmath>
#include <complex>

#include "limits.h"
#include "traits.h"

IMPEL_NAMESPACE_BEGIN

template <class T>
struct complex;

namespace detail {

/// The `complex` that an operation on parts of type `A` and `B` gives.
template <class A, class B>
using common_complex = complex<std::common_type_t<A, B>>;

template <class T>
using imag_call = decltype(std::declval<const T&>().imag());

template <class Scalar, class T>
using if_scalar =
    std::enable_if_t<!is_valid<imag_call, Scalar> && std::is_convertible_v<Scalar, T>, int>;

/// A parameter that takes whatever converts to a `T`.
template <class T>
struct converted {
  T value;

  IMPEL_ANY_SIDE
  template <class From, std::enable_if_t<std::is_convertible_v<const From&, T>, int> = 0>
  IMPEL_HOST_DEVICE constexpr converted(const From& from) : value(implicitly(from)) {}

 private:
  IMPEL_HOST_DEVICE static constexpr T implicitly(T from) { return from; }
};

}  // namespace detail

/// Laid out as two `T`, real part first, and aligned to load as one. A default-initialised one is
/// unset, so that it can live in shared memory. Converts to and from std::complex.
template <class T>
struct alignas((sizeof(T) & (sizeof(T) - 1)) == 0 ? 2 * sizeof(T) : alignof(T)) complex {
  using value_type = T;

  complex() = default;

  IMPEL_HOST_DEVICE constexpr complex(const T& re, const T& im = T()) : re_(re), im_(im) {}

  template <class U>
  IMPEL_HOST_DEVICE constexpr complex(const complex<U>& z)
      : re_(static_cast<T>(z.real())), im_(static_cast<T>(z.imag())) {}

  // The standard promises this layout, and kernels cannot call std::complex's members.
  template <class U>
  IMPEL_HOST_DEVICE complex(const std::complex<U>& z)
      : re_(static_cast<T>(reinterpret_cast<const U (&)[2]>(z)[0])),
        im_(static_cast<T>(reinterpret_cast<const U (&)[2]>(z)[1])) {}

  // Without this, a number that only converts to a `T` would need two conversions.
  IMPEL_HOST_DEVICE constexpr complex& operator=(const T& re) { return *this = complex(re); }

  operator std::complex<T>() const { return {re_, im_}; }

  IMPEL_HOST_DEVICE constexpr T real() const { return re_; }
  IMPEL_HOST_DEVICE constexpr T imag() const { return im_; }
  IMPEL_HOST_DEVICE constexpr void real(T re) { re_ = re; }
  IMPEL_HOST_DEVICE constexpr void imag(T im) { im_ = im; }

  IMPEL_HOST_DEVICE T real() const volatile { return re_; }
  IMPEL_HOST_DEVICE T imag() const volatile { return im_; }
  IMPEL_HOST_DEVICE void real(T re) volatile { re_ = re; }
  IMPEL_HOST_DEVICE void imag(T im) volatile { im_ = im; }

  template <class Other>
  IMPEL_HOST_DEVICE constexpr complex& operator+=(const Other& other) {
    return *this = *this + other;
  }

  template <class Other>
  IMPEL_HOST_DEVICE constexpr complex& operator-=(const Other& other) {
    return *this = *this - other;
  }

  template <class Other>
  IMPEL_HOST_DEVICE constexpr complex& operator*=(const Other& other) {
    return *this = *this * other;
  }

  template <class Other>
  IMPEL_HOST_DEVICE constexpr complex& operator/=(const Other& other) {
    return *this = *this / other;
  }

  // For proxies such as device_reference. These convert every operand and are templates, so that
  // any other operator wins.
#define IMPEL_CONVERTING_COMPLEX(result, op)                                            \
  template <class = void>                                                               \
  IMPEL_HOST_DEVICE friend constexpr result operator op(detail::converted<complex> a,   \
                                                        detail::converted<complex> b) { \
    return a.value op b.value;                                                          \
  }

  IMPEL_CONVERTING_COMPLEX(complex, +)
  IMPEL_CONVERTING_COMPLEX(complex, -)
  IMPEL_CONVERTING_COMPLEX(complex, *)
  IMPEL_CONVERTING_COMPLEX(complex, /)
  IMPEL_CONVERTING_COMPLEX(bool, ==)
  IMPEL_CONVERTING_COMPLEX(bool, !=)

#undef IMPEL_CONVERTING_COMPLEX

  template <class = void>
  IMPEL_HOST_DEVICE friend constexpr complex operator+(detail::converted<complex> z) {
    return z.value;
  }

  template <class = void>
  IMPEL_HOST_DEVICE friend constexpr complex operator-(detail::converted<complex> z) {
    return -z.value;
  }

 private:
  T re_;
  T im_;
};

namespace detail::complex_division {

template <class T>
IMPEL_HOST_DEVICE constexpr T magnitude(const T& x) {
  return x < 0 ? -x : x;
}

template <class T>
IMPEL_HOST_DEVICE constexpr bool has_part_above(const complex<T>& z, T bound) {
  return complex_division::magnitude(z.real()) > bound ||
         complex_division::magnitude(z.imag()) > bound;
}

/// Whether the sum of the parts' magnitudes may be out of range.
template <class T>
IMPEL_HOST_DEVICE constexpr bool nears_overflow(const complex<T>& z) {
  return complex_division::has_part_above(z, greatest_of<T> / 2);
}

template <class T>
IMPEL_HOST_DEVICE constexpr bool is_infinite(const complex<T>& z) {
  return complex_division::has_part_above(z, greatest_of<T>);
}

/// A finite number at the angle of `z`, which can be multiplied by another without overflow.
template <class T>
IMPEL_HOST_DEVICE constexpr complex<T> direction(const complex<T>& z) {
  if (!complex_division::is_infinite(z))
    return complex_division::nears_overflow(z) ? z * T{0.25} : z;
  const T infinity = infinity_of<T>;
  return complex<T>(static_cast<T>((z.real() == infinity) - (z.real() == -infinity)),
                    static_cast<T>((z.imag() == infinity) - (z.imag() == -infinity)));
}

// Smith's method squares nothing, and so does not overflow early.
template <class T>
IMPEL_HOST_DEVICE constexpr complex<T> by_ratio(const complex<T>& a, const complex<T>& b) {
  if (complex_division::magnitude(b.real()) < complex_division::magnitude(b.imag())) {
    const T ratio = b.real() / b.imag();
    return complex<T>(a.real() * ratio + a.imag(), a.imag() * ratio - a.real()) /
           (b.real() * ratio + b.imag());
  }
  const T ratio = b.imag() == 0 ? b.imag() : b.imag() / b.real();
  return complex<T>(a.real() + a.imag() * ratio, a.imag() - a.real() * ratio) /
         (b.real() + b.imag() * ratio);
}

template <class T>
IMPEL_HOST_DEVICE constexpr complex<T> quotient(const complex<T>& a, const complex<T>& b) {
  if constexpr (std::is_integral_v<T>) {
    return a * complex<T>(b.real(), -b.imag()) / (b.real() * b.real() + b.imag() * b.imag());
  } else if constexpr (std::is_floating_point_v<T>) {
    if (!complex_division::nears_overflow(a) && !complex_division::nears_overflow(b))
      return complex_division::by_ratio(a, b);
    if (complex_division::is_infinite(a) == complex_division::is_infinite(b))
      return complex_division::by_ratio(a * T{0.5}, b * T{0.5});
    const complex<T> angle =
        complex_division::direction(a) *
        complex<T>(complex_division::direction(b).real(), -complex_division::direction(b).imag());
    return (b == complex<T>(0) ? complex_division::direction(a) : angle) *
           (complex_division::is_infinite(a) ? T{infinity_of<T>} : T{0});
  } else {
    return complex_division::by_ratio(a, b);
  }
}

}  // namespace detail::complex_division

template <class T>
IMPEL_HOST_DEVICE constexpr complex<T> operator+(const complex<T>& z) {
  return z;
}

template <class T>
IMPEL_HOST_DEVICE constexpr complex<T> operator-(const complex<T>& z) {
  return complex<T>(-z.real(), -z.imag());
}

// Operands meet in their common type. `z` and `w` are complex ones and `x` is a real one. These are
// as general as Thrust's, so that a program's own operator wins, even if it is a template.
#define IMPEL_COMPLEX_OPERATOR(op, result, both_complex, complex_first, real_first)            \
  template <class A, class B, class T = std::common_type_t<A, B>>                              \
  IMPEL_HOST_DEVICE constexpr result operator op(const complex<A>& a, const complex<B>& b) {   \
    const complex<T> z = a;                                                                    \
    const complex<T> w = b;                                                                    \
    return both_complex;                                                                       \
  }                                                                                            \
  template <class A, class B, detail::if_scalar<B, A> = 0, class T = std::common_type_t<A, B>> \
  IMPEL_HOST_DEVICE constexpr result operator op(const complex<A>& a, const B& b) {            \
    const complex<T> z = a;                                                                    \
    const auto x = static_cast<T>(b);                                                          \
    return complex_first;                                                                      \
  }                                                                                            \
  template <class A, class B, detail::if_scalar<A, B> = 0, class T = std::common_type_t<A, B>> \
  IMPEL_HOST_DEVICE constexpr result operator op(const A& a, const complex<B>& b) {            \
    const auto x = static_cast<T>(a);                                                          \
    const complex<T> z = b;                                                                    \
    return real_first;                                                                         \
  }

IMPEL_COMPLEX_OPERATOR(+, complex<T>, complex<T>(z.real() + w.real(), z.imag() + w.imag()),
                       complex<T>(z.real() + x, z.imag()), z + x)
IMPEL_COMPLEX_OPERATOR(-, complex<T>, complex<T>(z.real() - w.real(), z.imag() - w.imag()),
                       complex<T>(z.real() - x, z.imag()), complex<T>(x - z.real(), -z.imag()))
IMPEL_COMPLEX_OPERATOR(*, complex<T>,
                       complex<T>(z.real() * w.real() - z.imag() * w.imag(),
                                  z.real() * w.imag() + z.imag() * w.real()),
                       complex<T>(z.real() * x, z.imag() * x), z* x)
IMPEL_COMPLEX_OPERATOR(/, complex<T>, detail::complex_division::quotient(z, w),
                       complex<T>(z.real() / x, z.imag() / x), complex<T>(x) / z)
IMPEL_COMPLEX_OPERATOR(==, bool, z.real() == w.real() && z.imag() == w.imag(), z == complex<T>(x),
                       z == complex<T>(x))
IMPEL_COMPLEX_OPERATOR(!=, bool, !(z == w), z != complex<T>(x), z != complex<T>(x))

#undef IMPEL_COMPLEX_OPERATOR

template <class A, class B>
IMPEL_HOST_DEVICE bool operator==(const complex<A>& a, const std::complex<B>& b) {
  return a == complex<B>(b);
}

template <class A, class B>
IMPEL_HOST_DEVICE bool operator==(const std::complex<A>& a, const complex<B>& b) {
  return complex<A>(a) == b;
}

template <class A, class B>
IMPEL_HOST_DEVICE bool operator!=(const complex<A>& a, const std::complex<B>& b) {
  return !(a == b);
}

template <class A, class B>
IMPEL_HOST_DEVICE bool operator!=(const std::complex<A>& a, const complex<B>& b) {
  return !(a == b);
}

/// Writes `(real,imag)`.
template <class T, class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const complex<T>& z) {
  return out << std::complex<T>(z.real(), z.imag());
}

/// Reads `real`, `(real)` or `(real,imag)`.
template <class T, class Char, class Traits>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, complex<T>& z) {
  std::complex<T> parsed;
  if (in >> parsed) z = parsed;
  return in;
}

IMPEL_NAMESPACE_END
