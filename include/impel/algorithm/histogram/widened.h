// The vendors' 16-bit floats as `float`, which holds each exactly. A build may turn off their
// operators and conversions, as PyTorch's does, so none is used.
#pragma once

#include "../../backend/common/radix_key.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
inline constexpr bool is_short_float = infinity_bits<T> != 0 && !std::is_floating_point_v<T>;

template <class T>
using widened_t = std::conditional_t<is_short_float<T>, float, T>;

/// `element`, which is a `T` or its proxy, as a `widened_t<T>`.
IMPEL_ANY_SIDE
template <class T, class Element>
IMPEL_HOST_DEVICE IMPEL_INLINE widened_t<T> widened(const Element& element) {
  const auto value = static_cast<T>(element);
  if constexpr (std::is_same_v<T, ::__half>) {
    return __half2float(value);
  } else if constexpr (is_short_float<T>) {
    std::uint16_t upper_half = 0;
    detail::copy_bytes(upper_half, value);
    float number = 0;
    detail::copy_bytes(number, std::uint32_t{upper_half} << 16U);
    return number;
  } else {
    return value;
  }
}

/// Finds the bin of a 16-bit float with bins that are made for `float`.
template <class Sample, class BinOf>
struct widening_bins {
  BinOf bin_of;

  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE unsigned operator()(const Element& element) const {
    return bin_of(detail::widened<Sample>(element));
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
