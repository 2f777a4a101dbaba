// The limits of number types, as constants.
#pragma once

#include <limits>

#include "config.h"

IMPEL_NAMESPACE_BEGIN

namespace detail {

// Kernels can read these constants, though they cannot call the functions behind them.
template <class T>
inline constexpr T greatest_of = (std::numeric_limits<T>::max)();
template <class T>
inline constexpr T least_normal_of = (std::numeric_limits<T>::min)();
template <class T>
inline constexpr T infinity_of = std::numeric_limits<T>::infinity();

}  // namespace detail
IMPEL_NAMESPACE_END
