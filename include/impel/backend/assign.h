// Writing to a user's output.
#pragma once

#include "../core/traits.h"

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
  static_cast<Place&&>(place) = static_cast<Value&&>(value);
}
#pragma GCC diagnostic pop

}  // namespace detail
IMPEL_NAMESPACE_END
