// Each system's pointers, allocators and memory resources, and those of the chosen systems.
#pragma once

#include "device_allocator.h"
#include "malloc.h"

IMPEL_NAMESPACE_BEGIN

#define IMPEL_DEFINE_SYSTEM_MEMORY(name)                                                        \
  namespace system::name {                                                                      \
  /** Each system's memory. "Universal" memory is managed and "universal_host_pinned" memory is \
      page-locked; both sides can reach either. On a CPU system they are ordinary memory. */    \
  template <class T>                                                                            \
  using pointer = impel::detail::system_pointer<T, tag>;                                        \
  template <class T>                                                                            \
  using universal_pointer = impel::detail::system_universal_pointer<T, tag>;                    \
  template <class T>                                                                            \
  using universal_host_pinned_pointer = universal_pointer<T>;                                   \
  template <class T>                                                                            \
  using reference = tagged_reference<T, tag>;                                                   \
  using memory_resource = impel::detail::native_resource<tag>;                                  \
  using universal_memory_resource =                                                             \
      impel::detail::universal_resource<tag, impel::detail::memory_kind::managed>;              \
  using universal_host_pinned_memory_resource =                                                 \
      impel::detail::universal_resource<tag, impel::detail::memory_kind::pinned>;               \
  template <class T>                                                                            \
  using allocator = mr::stateless_resource_allocator<T, memory_resource>;                       \
  template <class T>                                                                            \
  using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;   \
  template <class T>                                                                            \
  using universal_host_pinned_allocator =                                                       \
      mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;               \
  template <class T = void>                                                                     \
  IMPEL_HOST_DEVICE pointer<T> malloc(std::size_t n) {                                          \
    return impel::malloc<T>(impel::detail::when_used_t<tag, T>{}, n);                           \
  }                                                                                             \
  template <class Unused = void>                                                                \
  IMPEL_HOST_DEVICE void free(pointer<void> memory) {                                           \
    impel::free(impel::detail::when_used_t<tag, Unused>{}, memory);                             \
  }                                                                                             \
  }

IMPEL_DEFINE_SYSTEM_MEMORY(cpp)
IMPEL_DEFINE_SYSTEM_MEMORY(omp)
IMPEL_DEFINE_SYSTEM_MEMORY(tbb)
IMPEL_DEFINE_SYSTEM_MEMORY(cuda)
IMPEL_DEFINE_SYSTEM_MEMORY(hip)

#undef IMPEL_DEFINE_SYSTEM_MEMORY

using host_memory_resource = system::IMPEL_HOST_NAMESPACE::memory_resource;
using system::IMPEL_DEVICE_NAMESPACE::universal_allocator;
using system::IMPEL_DEVICE_NAMESPACE::universal_host_pinned_allocator;
using system::IMPEL_DEVICE_NAMESPACE::universal_host_pinned_memory_resource;
using system::IMPEL_DEVICE_NAMESPACE::universal_memory_resource;

/// A pointer of the device system to memory that the host can also reach.
template <class T>
using universal_ptr = system::IMPEL_DEVICE_NAMESPACE::universal_pointer<T>;
template <class T>
using universal_host_pinned_ptr = universal_ptr<T>;

IMPEL_NAMESPACE_END
