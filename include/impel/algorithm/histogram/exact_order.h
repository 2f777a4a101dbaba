// Compares numbers of different types by their values, which the built-in conversions can change.
#pragma once

#include <cmath>

#include "../../backend/common/radix_key.h"
#include "../../core/limits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The number of binary digits that a type of number holds.
template <class T>
inline constexpr int digits_of = std::numeric_limits<T>::digits;

/// 2^digits, the least power of two that is above every `Integer`.
template <class Real, class Integer>
inline constexpr Real above_all = static_cast<Real>(greatest_of<Integer> / 2 + 1) * 2;

struct exact_less {
  template <class A, class B>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(A a, B b) const {
    using common = std::common_type_t<A, B>;
    const auto x = static_cast<common>(a);
    const auto y = static_cast<common>(b);
    if constexpr (std::is_unsigned_v<common> && std::is_signed_v<A>) {
      return a < 0 || x < y;
    } else if constexpr (std::is_unsigned_v<common> && std::is_signed_v<B>) {
      return b > 0 && x < y;
    } else if constexpr (digits_of<A> > digits_of<common>) {
      // Rounding keeps the order, so only a tie needs the integer's other digits.
      return x < y || (x == y && (y >= above_all<common, A> || a < static_cast<A>(y)));
    } else if constexpr (digits_of<B> > digits_of<common>) {
      return x < y || (x == y && x < above_all<common, B> && static_cast<B>(x) < b);
    } else {
      return x < y;
    }
  }
};

/// `mantissa * 2^exponent`.
template <class Integer>
struct dyadic {
  Integer mantissa;
  int exponent;
};

/// `number * factor`, for a finite number of at most 64 digits. `Integer` has room for the product.
template <class Integer, class T>
IMPEL_HOST_DEVICE dyadic<Integer> exact_product(T number, std::int64_t factor) {
  if constexpr (std::is_integral_v<T>) {
    return {static_cast<Integer>(number) * factor, 0};
  } else {
    constexpr int digits = detail::lesser(digits_of<T>, 64);
    int exponent = 0;
    const T fraction = std::frexp(std::fabs(number), &exponent);
    const auto mantissa =
        static_cast<std::uint64_t>(fraction * 2 * static_cast<T>(std::uint64_t{1} << (digits - 1)));
    return {static_cast<Integer>(mantissa) * (number < 0 ? -factor : factor), exponent - digits};
  }
}

/// Whether `a + b + c` is below zero. Rounding down keeps that, so each step up from the least
/// exponent can drop the digits that no later term has.
template <class Term>
IMPEL_HOST_DEVICE bool sum_is_negative(Term a, Term b, Term c) {
  constexpr int longest_shift = 8 * sizeof a.mantissa - 1;
  const auto order = [](Term& low, Term& high) {
    const Term first = low;
    if (first.exponent <= high.exponent) return;
    low = high;
    high = first;
  };
  order(a, b);
  order(b, c);
  order(a, b);
  b.mantissa += a.mantissa >> detail::lesser(b.exponent - a.exponent, longest_shift);
  c.mantissa += b.mantissa >> detail::lesser(c.exponent - b.exponent, longest_shift);
  return c.mantissa < 0;
}

}  // namespace detail
IMPEL_NAMESPACE_END
