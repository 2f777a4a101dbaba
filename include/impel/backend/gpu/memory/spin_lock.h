// A lock for short or rare sections. <mutex> is slow to compile.
#pragma once

#include <atomic>

#if __has_include(<sched.h>)
#include <sched.h>
#endif

#include "../../../core/config.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

class spin_lock {
 public:
  explicit spin_lock(std::atomic<bool>& busy) : busy_(busy) {
    // The holder may be waiting for the runtime, or for a core.
    while (busy_.exchange(true, std::memory_order_acquire)) {
#if __has_include(<sched.h>)
      sched_yield();
#endif
    }
  }

  spin_lock(const spin_lock&) = delete;
  spin_lock& operator=(const spin_lock&) = delete;
  ~spin_lock() { busy_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool>& busy_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
