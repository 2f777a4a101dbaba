// The allocator of device_vector.
#pragma once

#include "detail/system_resource.h"
#include "device_ptr.h"
#include "mr/allocator.h"
#include "mr/fancy_pointer_resource.h"

IMPEL_NAMESPACE_BEGIN

/// The device system's own memory: cudaMalloc's, hipMalloc's, or the host's heap.
using device_memory_resource = detail::native_resource<device_system_tag>;

/// Hands out `Upstream`'s memory as device_ptr, which lets a device_vector use it.
template <class Upstream>
using device_ptr_memory_resource = mr::fancy_pointer_resource<Upstream, device_ptr<void>>;

/// Allocates from device_memory_resource. Derive from it to override `construct` or `destroy`.
template <class T>
class device_allocator
    : public mr::stateless_resource_allocator<T,
                                              device_ptr_memory_resource<device_memory_resource>> {
 public:
  template <class U>
  struct rebind {
    using other = device_allocator<U>;
  };

  device_allocator() = default;

  template <class U>
  IMPEL_HOST_DEVICE device_allocator(const device_allocator<U>& other)
      : device_allocator::stateless_resource_allocator(other) {}
};

IMPEL_NAMESPACE_END
