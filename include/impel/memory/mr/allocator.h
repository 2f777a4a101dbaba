// Allocators that take their memory from a memory resource.
#pragma once

#include "../detail/out_of_memory.h"
#include "../pointer_traits.h"
#include "polymorphic_adaptor.h"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// Allocates from a `Resource`, which must outlive it and all that it allocated.
template <class T, class Resource>
class allocator : private validator<Resource> {
 public:
  using value_type = T;
  using void_pointer = typename Resource::pointer;
  using pointer = detail::rebound_pointer_t<void_pointer, T>;
  using const_pointer = detail::rebound_pointer_t<void_pointer, const T>;
  using reference = typename detail::pointer_traits<pointer>::reference;
  using const_reference = typename detail::pointer_traits<const_pointer>::reference;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <class U>
  struct rebind {
    using other = allocator<U, Resource>;
  };

  IMPEL_HOST_DEVICE allocator(Resource* source) : resource_(source) {}

  template <class U>
  IMPEL_HOST_DEVICE allocator(const allocator<U, Resource>& other) : resource_(other.resource()) {}

  [[nodiscard]] pointer allocate(size_type n) {
    return static_cast<pointer>(resource_->do_allocate(detail::bytes_for<T>(n), alignof(T)));
  }

  void deallocate(pointer memory, size_type n) noexcept {
    resource_->do_deallocate(static_cast<void_pointer>(memory), n * sizeof(T), alignof(T));
  }

  IMPEL_HOST_DEVICE size_type max_size() const { return SIZE_MAX / sizeof(T); }
  IMPEL_HOST_DEVICE Resource* resource() const { return resource_; }

 private:
  Resource* resource_;
};

template <class T, class U, class Resource>
IMPEL_HOST_DEVICE bool operator==(const allocator<T, Resource>& a,
                                  const allocator<U, Resource>& b) noexcept {
  return a.resource() == b.resource() || *a.resource() == *b.resource();
}

template <class T, class U, class Resource>
IMPEL_HOST_DEVICE bool operator!=(const allocator<T, Resource>& a,
                                  const allocator<U, Resource>& b) noexcept {
  return !(a == b);
}

/// One allocator type for every resource with this `Pointer`.
template <class T, class Pointer>
using polymorphic_allocator = allocator<T, polymorphic_adaptor_resource<Pointer>>;

/// Allocates from the global `Resource`.
template <class T, class Resource>
class stateless_resource_allocator : public allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = stateless_resource_allocator<U, Resource>;
  };

  // Derived allocators often mark their constructors for both sides.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE stateless_resource_allocator() : allocator<T, Resource>(global()) {}

  template <class U>
  IMPEL_HOST_DEVICE stateless_resource_allocator(
      const stateless_resource_allocator<U, Resource>& other)
      : allocator<T, Resource>(other) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static Resource* global() {
    if constexpr (IMPEL_DEVICE_PASS) {
      return nullptr;
    } else {
      return mr::get_global_resource<Resource>();
    }
  }
};

}  // namespace mr
IMPEL_NAMESPACE_END
