// Pools for one thread at a time.
#pragma once

#include "../detail/block_pool.h"
#include "new.h"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// Keeps freed memory of `Upstream` for reuse, until `release()` or its own end. It does not wait
/// for a GPU: deallocate only memory that no pending work uses. Its lists are on the host's heap.
template <class Upstream>
class unsynchronized_pool_resource final
    : public detail::block_pool<Upstream, new_delete_resource> {
  using pool = detail::block_pool<Upstream, new_delete_resource>;

 public:
  unsynchronized_pool_resource(Upstream* upstream,
                               pool_options options = pool::get_default_options())
      : pool(upstream, get_global_resource<new_delete_resource>(), options) {}

  /// Over the global `Upstream`.
  unsynchronized_pool_resource(pool_options options = pool::get_default_options())
      : unsynchronized_pool_resource(mr::get_global_resource<Upstream>(), options) {}
};

/// The same, with its lists in the memory of `Bookkeeper`, which the host must be able to reach.
template <class Upstream, class Bookkeeper>
class disjoint_unsynchronized_pool_resource final
    : public detail::block_pool<Upstream, Bookkeeper> {
  using pool = detail::block_pool<Upstream, Bookkeeper>;

 public:
  disjoint_unsynchronized_pool_resource(Upstream* upstream, Bookkeeper* bookkeeper,
                                        pool_options options = pool::get_default_options())
      : pool(upstream, bookkeeper, options) {}

  /// Over the global `Upstream` and `Bookkeeper`.
  disjoint_unsynchronized_pool_resource(pool_options options = pool::get_default_options())
      : pool(mr::get_global_resource<Upstream>(), mr::get_global_resource<Bookkeeper>(), options) {}
};

}  // namespace mr
IMPEL_NAMESPACE_END
