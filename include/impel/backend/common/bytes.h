// Copies of bytes.
#pragma once

#include <cstring>

#include "../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether a copy between two views only moves bytes.
template <class In, class Out>
inline constexpr bool is_byte_copy = false;
template <class From, class To>
inline constexpr bool is_byte_copy<From*, To*> =
    std::is_same_v<std::remove_const_t<From>, To>&& is_plain_bytes<To>;

/// Copies as many bytes as the smaller of the two objects has.
template <class To, class From>
IMPEL_HOST_DEVICE IMPEL_INLINE void copy_bytes(To& to, const From& from) {
  constexpr std::size_t bytes = sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From);
  void* target = __builtin_addressof(to);
  const void* source = __builtin_addressof(from);
#if IMPEL_NVCC
  memcpy(target, source, bytes);
#else
  __builtin_memcpy(target, source, bytes);
#endif
}

}  // namespace detail
IMPEL_NAMESPACE_END
