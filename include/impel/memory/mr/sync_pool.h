// Pools that threads can share.
#pragma once

#include <mutex>

#include "pool.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A `Pool` behind a mutex. It takes the pool's own constructor arguments.
template <class Pool>
class locked_pool : public mr::memory_resource<typename Pool::pointer> {
  using address = typename Pool::pointer;

 public:
  using unsync_pool = Pool;

  static mr::pool_options get_default_options() { return Pool::get_default_options(); }

  template <class... Args, std::enable_if_t<std::is_constructible_v<Pool, Args...>, int> = 0>
  locked_pool(Args... args) : pool_(args...) {}

  void release() {
    const std::lock_guard<std::mutex> lock(guard_);
    pool_.release();
  }

  void squeeze() {
    const std::lock_guard<std::mutex> lock(guard_);
    pool_.squeeze();
  }

  address do_allocate(std::size_t bytes, std::size_t alignment = mr::default_alignment) override {
    const std::lock_guard<std::mutex> lock(guard_);
    return pool_.do_allocate(bytes, alignment);
  }

  void do_deallocate(address memory, std::size_t bytes,
                     std::size_t alignment = mr::default_alignment) override {
    const std::lock_guard<std::mutex> lock(guard_);
    pool_.do_deallocate(memory, bytes, alignment);
  }

 private:
  std::mutex guard_;
  Pool pool_;
};

}  // namespace detail

namespace mr {

/// unsynchronized_pool_resource for several threads at once.
template <class Upstream>
struct synchronized_pool_resource : detail::locked_pool<unsynchronized_pool_resource<Upstream>> {
  using synchronized_pool_resource::locked_pool::locked_pool;
};

/// disjoint_unsynchronized_pool_resource for several threads at once.
template <class Upstream, class Bookkeeper>
struct disjoint_synchronized_pool_resource
    : detail::locked_pool<disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper>> {
  using disjoint_synchronized_pool_resource::locked_pool::locked_pool;
};

}  // namespace mr
IMPEL_NAMESPACE_END
