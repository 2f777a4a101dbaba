// Raw device memory, which the runtime's own malloc and free can stand in for.
#pragma once

#include "device_ptr.h"
#include "malloc.h"

IMPEL_NAMESPACE_BEGIN

/// Room for `n` unconstructed elements, or for `n` bytes when no type is given.
template <class T = void>
device_ptr<T> device_malloc(std::size_t n) {
  return impel::malloc<T>(device_system_tag{}, n);
}

/// Releases what device_malloc gave. Null is allowed.
inline void device_free(device_ptr<void> memory) { impel::free(device_system_tag{}, memory); }

/// An allocator over device_malloc, made for deriving from.
template <class T>
class device_malloc_allocator {
 public:
  using value_type = T;
  using pointer = device_ptr<T>;
  using const_pointer = device_ptr<const T>;
  using reference = device_reference<T>;
  using const_reference = device_reference<const T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;

  template <class U>
  struct rebind {
    using other = device_malloc_allocator<U>;
  };

  IMPEL_HOST_DEVICE device_malloc_allocator() {}

  template <class U>
  IMPEL_HOST_DEVICE device_malloc_allocator(const device_malloc_allocator<U>& /*other*/) {}

  IMPEL_HOST_DEVICE pointer address(reference element) const { return &element; }
  IMPEL_HOST_DEVICE const_pointer address(const_reference element) const { return &element; }

  pointer allocate(size_type n, const_pointer /*hint*/ = nullptr) {
    return impel::device_malloc<T>(n);
  }

  void deallocate(pointer memory, size_type /*n*/) noexcept { impel::device_free(memory); }

  IMPEL_HOST_DEVICE size_type max_size() const { return SIZE_MAX / sizeof(T); }
  IMPEL_HOST_DEVICE bool operator==(const device_malloc_allocator& /*other*/) const { return true; }
  IMPEL_HOST_DEVICE bool operator!=(const device_malloc_allocator& /*other*/) const {
    return false;
  }
};

IMPEL_NAMESPACE_END
