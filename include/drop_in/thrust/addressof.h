#pragma once

#include "detail/config.h"

THRUST_NAMESPACE_BEGIN

/// The address of `object`, even if its type overloads `&`.
template <class T>
IMPEL_HOST_DEVICE constexpr T* addressof(T& object) {
  return __builtin_addressof(object);
}

THRUST_NAMESPACE_END
