// Makes failed allocations say how much was asked for.
#pragma once

#include "../../core/error.h"
#include "../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Calls `allocate`, which takes `bytes` of host memory and may throw a bare std::bad_alloc.
template <class Allocate>
auto naming_size(std::size_t bytes, Allocate allocate) {
  try {
    return allocate();
  } catch (const std::bad_alloc&) {
    throw impel::bad_alloc(bytes, "host memory");
  }
}

[[noreturn]] IMPEL_COLD inline void refuse_count(std::size_t count, std::size_t size) {
  throw impel::bad_alloc(std::to_string(count) + " elements of " + std::to_string(size) +
                         " bytes exceed the address space");
}

/// The size of `count` elements; throws bad_alloc where that would overflow.
IMPEL_ANY_SIDE
template <class T>
IMPEL_HOST_DEVICE std::size_t bytes_for(std::size_t count) {
  constexpr std::size_t size = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);
  if (count <= std::size_t{PTRDIFF_MAX} / size) return count * size;
  if constexpr (!IMPEL_DEVICE_PASS) detail::refuse_count(count, size);
  return PTRDIFF_MAX;  // A kernel cannot throw; no heap grants this.
}

}  // namespace detail
IMPEL_NAMESPACE_END
