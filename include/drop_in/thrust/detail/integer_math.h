// Thrust's names for integer types, their limits and their arithmetic.
#pragma once

#include <cstdint>
#include <limits>

#include "config.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

using std::int16_t;
using std::int32_t;
using std::int64_t;
using std::int8_t;
using std::intmax_t;
using std::intptr_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;
using std::uintptr_t;

template <class T, T Least, T Greatest>
class integer_traits_base {
 public:
  static constexpr bool is_integral = true;
  static constexpr T const_min = Least;
  static constexpr T const_max = Greatest;
};

struct not_an_integer {
  static constexpr bool is_integral = false;
};

template <class T, class Limits = std::numeric_limits<T>>
constexpr auto traits_of_integer() {
  if constexpr (Limits::is_integer) {
    return integer_traits_base<T, (Limits::min)(), (Limits::max)()>{};
  } else {
    return not_an_integer{};
  }
}

template <class T>
class integer_traits : public decltype(traits_of_integer<T>()) {};

/// `x / y`, rounded up.
template <class A, class B>
IMPEL_HOST_DEVICE constexpr auto divide_ri(A x, B y) {
  return (x + y - 1) / y;
}

/// `x`, rounded up to a multiple of `y`.
template <class A, class B>
IMPEL_HOST_DEVICE constexpr auto round_i(A x, B y) {
  return detail::divide_ri(x, y) * y;
}

template <class Integer>
IMPEL_HOST_DEVICE constexpr bool is_power_of_2(Integer x) {
  return (x & (x - 1)) == 0;
}

/// The base-2 logarithm of a positive `x`, rounded up.
template <class Integer>
IMPEL_HOST_DEVICE constexpr Integer log2_ri(Integer x) {
  Integer bits = 0;
  for (Integer rest = x - 1; rest > 0; rest /= 2) ++bits;
  return bits;
}

}  // namespace detail
THRUST_NAMESPACE_END
