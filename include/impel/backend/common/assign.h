// Writing to a user's output.
#pragma once

#include "../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// The caller chose both types, so a narrowing here is the caller's to judge.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
IMPEL_ANY_SIDE
template <class Place, class Value>
IMPEL_HOST_DEVICE IMPEL_INLINE void assign(Place&& place, Value&& value) {
  if constexpr (IMPEL_NVCC && IMPEL_DEVICE_PASS && is_huge_type<Value>) {
    detail::assign_apart(static_cast<Place&&>(place), static_cast<Value&&>(value));
  } else {
    static_cast<Place&&>(place) = static_cast<Value&&>(value);
  }
}
#pragma GCC diagnostic pop

}  // namespace detail
IMPEL_NAMESPACE_END
