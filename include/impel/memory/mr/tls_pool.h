// A pool for each thread.
#pragma once

#include "pool.h"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// The calling thread's pool. The thread's first call must give the upstream resource; later calls
/// ignore it. `Label` only tells several pools over one `Upstream` apart.
template <class Upstream, class Label = void>
unsynchronized_pool_resource<Upstream>& tls_pool(Upstream* upstream = nullptr) {
  static thread_local unsynchronized_pool_resource<Upstream> pool(upstream);
  return pool;
}

/// The same for a disjoint pool.
template <class Upstream, class Bookkeeper>
disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper>& tls_disjoint_pool(
    Upstream* upstream = nullptr, Bookkeeper* bookkeeper = nullptr) {
  static thread_local disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper> pool(upstream,
                                                                                       bookkeeper);
  return pool;
}

}  // namespace mr
IMPEL_NAMESPACE_END
