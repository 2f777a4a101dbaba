// The page-locked allocator of Thrust 1.
#pragma once

#include "../memory.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::experimental {

/// Allocates host memory that a GPU can copy from without staging. Its pointers are raw.
template <class T>
struct pinned_allocator {
  using value_type = T;

  pinned_allocator() = default;
  template <class U>
  pinned_allocator(const pinned_allocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return source().allocate(count).get(); }

  void deallocate(T* items, std::size_t count) {
    source().deallocate(typename source::pointer(items), count);
  }

  friend bool operator==(pinned_allocator /*a*/, pinned_allocator /*b*/) { return true; }
  friend bool operator!=(pinned_allocator /*a*/, pinned_allocator /*b*/) { return false; }

 private:
  using source = universal_host_pinned_allocator<T>;
};

}  // namespace system::cuda::experimental
THRUST_NAMESPACE_END
