// Copies between objects of different types.
#pragma once

#include <cstring>

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Copies as many bytes as the smaller of the two objects has.
template <class To, class From>
IMPEL_HOST_DEVICE IMPEL_INLINE void copy_bytes(To& to, const From& from) {
  constexpr std::size_t bytes = sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From);
  void* target = &reinterpret_cast<char&>(to);
  const void* source = &reinterpret_cast<const char&>(from);
#if IMPEL_NVCC
  memcpy(target, source, bytes);
#else
  __builtin_memcpy(target, source, bytes);
#endif
}

}  // namespace detail
IMPEL_NAMESPACE_END
