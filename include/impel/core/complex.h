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

  // Operands of one type. Being no templates, these also take proxies such as device_reference.

  IMPEL_HOST_DEVICE friend constexpr complex operator+(const complex& a, const complex& b) {
    return complex(a.re_ + b.re_, a.im_ + b.im_);
  }

  IMPEL_HOST_DEVICE friend constexpr complex operator-(const complex& a, const complex& b) {
    return complex(a.re_ - b.re_, a.im_ - b.im_);
  }

  IMPEL_HOST_DEVICE friend constexpr complex operator*(const complex& a, const complex& b) {
    return complex(a.re_ * b.re_ - a.im_ * b.im_, a.re_ * b.im_ + a.im_ * b.re_);
  }

  IMPEL_HOST_DEVICE friend constexpr complex operator/(const complex& a, const complex& b) {
    if constexpr (std::is_integral_v<T>) {
      return a * complex(b.re_, -b.im_) / (b.re_ * b.re_ + b.im_ * b.im_);
    } else if constexpr (std::is_floating_point_v<T>) {
      if (!a.nears_overflow() && !b.nears_overflow()) return quotient(a, b);
      if (a.is_infinite() == b.is_infinite()) return quotient(a * T{0.5}, b * T{0.5});
      const complex direction = a.direction() * complex(b.direction().re_, -b.direction().im_);
      return (b == complex(0) ? a.direction() : direction) *
             (a.is_infinite() ? T{detail::infinity_of<T>} : T{0});
    } else {
      return quotient(a, b);
    }
  }

  IMPEL_HOST_DEVICE friend constexpr bool operator==(const complex& a, const complex& b) {
    return a.re_ == b.re_ && a.im_ == b.im_;
  }

  IMPEL_HOST_DEVICE friend constexpr bool operator!=(const complex& a, const complex& b) {
    return !(a == b);
  }

  IMPEL_HOST_DEVICE friend constexpr complex operator+(const complex& z) { return z; }
  IMPEL_HOST_DEVICE friend constexpr complex operator-(const complex& z) {
    return complex(-z.re_, -z.im_);
  }

 private:
  IMPEL_HOST_DEVICE static constexpr T magnitude(const T& x) { return x < 0 ? -x : x; }

  /// Whether the sum of the parts' magnitudes may be out of range.
  IMPEL_HOST_DEVICE constexpr bool nears_overflow() const {
    return magnitude(re_) > detail::greatest_of<T> / 2 ||
           magnitude(im_) > detail::greatest_of<T> / 2;
  }

  IMPEL_HOST_DEVICE constexpr bool is_infinite() const {
    return magnitude(re_) > detail::greatest_of<T> || magnitude(im_) > detail::greatest_of<T>;
  }

  /// A finite number at this one's angle, which can be multiplied by another without overflow.
  IMPEL_HOST_DEVICE constexpr complex direction() const {
    if (!is_infinite()) return nears_overflow() ? *this * T{0.25} : *this;
    const T infinity = detail::infinity_of<T>;
    return complex(static_cast<T>((re_ == infinity) - (re_ == -infinity)),
                   static_cast<T>((im_ == infinity) - (im_ == -infinity)));
  }

  // Smith's method squares nothing, and so does not overflow early.
  IMPEL_HOST_DEVICE static constexpr complex quotient(const complex& a, const complex& b) {
    if (magnitude(b.re_) < magnitude(b.im_)) {
      const T ratio = b.re_ / b.im_;
      return complex(a.re_ * ratio + a.im_, a.im_ * ratio - a.re_) / (b.re_ * ratio + b.im_);
    }
    const T ratio = b.im_ == 0 ? b.im_ : b.im_ / b.re_;
    return complex(a.re_ + a.im_ * ratio, a.im_ - a.re_ * ratio) / (b.re_ + b.im_ * ratio);
  }

  T re_;
  T im_;
};

// Mixed operands meet in their common type. `z` is the complex one and `x` the real one.
#define IMPEL_MIXED_COMPLEX(op, complex_first, real_first)                                     \
  template <class A, class B, std::enable_if_t<!std::is_same_v<A, B>, int> = 0>                \
  IMPEL_HOST_DEVICE constexpr auto operator op(const complex<A>& a, const complex<B>& b) {     \
    return detail::common_complex<A, B>(a) op detail::common_complex<A, B>(b);                 \
  }                                                                                            \
  template <class A, class B, detail::if_scalar<B, A> = 0, class T = std::common_type_t<A, B>> \
  IMPEL_HOST_DEVICE constexpr auto operator op(const complex<A>& a, const B& b) {              \
    const complex<T> z = a;                                                                    \
    const auto x = static_cast<T>(b);                                                          \
    return complex_first;                                                                      \
  }                                                                                            \
  template <class A, class B, detail::if_scalar<A, B> = 0, class T = std::common_type_t<A, B>> \
  IMPEL_HOST_DEVICE constexpr auto operator op(const A& a, const complex<B>& b) {              \
    const auto x = static_cast<T>(a);                                                          \
    const complex<T> z = b;                                                                    \
    return real_first;                                                                         \
  }

IMPEL_MIXED_COMPLEX(+, complex<T>(z.real() + x, z.imag()), z + x)
IMPEL_MIXED_COMPLEX(-, complex<T>(z.real() - x, z.imag()), complex<T>(x - z.real(), -z.imag()))
IMPEL_MIXED_COMPLEX(*, complex<T>(z.real() * x, z.imag() * x), z* x)
IMPEL_MIXED_COMPLEX(/, complex<T>(z.real() / x, z.imag() / x), complex<T>(x) / z)
IMPEL_MIXED_COMPLEX(==, z == complex<T>(x), z == complex<T>(x))
IMPEL_MIXED_COMPLEX(!=, z != complex<T>(x), z != complex<T>(x))

#undef IMPEL_MIXED_COMPLEX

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
