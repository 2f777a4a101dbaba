// The view of a sequence of numbers, and its strides.
#pragma once

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN

/// A stride known when the program runs.
template <class T>
struct runtime_value {
  T value;
};

/// A stride known when the program is compiled.
template <auto Value>
struct compile_time_value {
  static constexpr decltype(Value) value = Value;
};

namespace detail {

using unit_stride = compile_time_value<1>;

template <class T>
inline constexpr bool is_narrow_integer = std::is_integral_v<T> && sizeof(T) <= sizeof(index_t);

/// `start + steps * stride`. Integers wrap instead of overflowing.
IMPEL_ANY_SIDE
template <class T, class Stride>
IMPEL_HOST_DEVICE IMPEL_INLINE T count_on(const T& start, index_t steps, const Stride& stride) {
  if constexpr (is_narrow_integer<T>) {
    using word = std::uint64_t;
    return static_cast<T>(static_cast<word>(start) +
                          static_cast<word>(steps) * static_cast<word>(stride.value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return start + static_cast<T>(steps) * static_cast<T>(stride.value);
  } else {
    return static_cast<T>(start + steps * stride.value);
  }
}

/// The view of a counting_iterator.
template <class T, class Stride = unit_stride>
struct counted {
  using value_type = T;
  using reference = T;
  T start;
  Stride stride{};

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE T operator[](index_t i) const {
    return detail::count_on(start, i, stride);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE counted operator+(index_t i) const { return {(*this)[i], stride}; }
};

}  // namespace detail
IMPEL_NAMESPACE_END
