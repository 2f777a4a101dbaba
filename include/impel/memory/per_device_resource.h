// One memory resource for each GPU.
#pragma once

#include <map>
#include <mutex>

#include "mr/allocator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace lookup {

template <class Resource, class Derived, class... Nothing>
not_customised get_per_device_resource(execution_policy_base<Derived>&, Nothing...);

template <class Policy, class Resource>
auto users_resource(Policy& policy, type_box<Resource> /*kind*/)
    -> decltype(get_per_device_resource<Resource>(policy)) {
  return get_per_device_resource<Resource>(policy);
}

template <class... Args>
using per_device_call = decltype(lookup::users_resource(std::declval<Args&>()...));

}  // namespace lookup

template <class Resource>
Resource* resource_of_device(int device) {
  static std::mutex guard;
  // Never destroyed: a pool's global upstream is made after this map, and so would die before it.
  static auto& resources = *new std::map<int, Resource>();
  const std::lock_guard<std::mutex> lock(guard);
  return &resources[device];
}

}  // namespace detail

/// The default-constructed `Resource` of the calling thread's current GPU. A CPU system has one.
template <class Resource, class Derived>
Resource* get_per_device_resource(const detail::execution_policy_base<Derived>& policy) {
  if constexpr (detail::is_customised<detail::lookup::per_device_call, Derived,
                                      detail::type_box<Resource>>) {
    return detail::lookup::users_resource(detail::derived_cast(policy),
                                          detail::type_box<Resource>{});
  } else if constexpr (detail::is_gpu<Derived>) {
    return detail::resource_of_device<Resource>(detail::tag_context_t<Derived>::current_device());
  } else {
    return mr::get_global_resource<Resource>();
  }
}

/// Allocates from the `Resource` of the GPU that is current when the allocator is made.
template <class T, class Resource, class Policy>
class per_device_allocator : public mr::allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = per_device_allocator<U, Resource, Policy>;
  };

  per_device_allocator()
      : mr::allocator<T, Resource>(impel::get_per_device_resource<Resource>(Policy())) {}

  template <class U>
  IMPEL_HOST_DEVICE per_device_allocator(const per_device_allocator<U, Resource, Policy>& other)
      : mr::allocator<T, Resource>(other) {}
};

IMPEL_NAMESPACE_END
