// A ready-made allocator for `par(allocator)`.
#pragma once

#include "../mr/disjoint_tls_pool.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

/// Device memory from a pool of the calling thread's, which suits a program with one GPU.
template <class Upstream = device_memory_resource>
auto single_device_tls_caching_allocator() {
  auto& pool = mr::tls_disjoint_pool(mr::get_global_resource<Upstream>(),
                                     mr::get_global_resource<mr::new_delete_resource>());
  return mr::allocator<char, plain_t<decltype(pool)>>(&pool);
}

}  // namespace detail
THRUST_NAMESPACE_END
