// What a future knows of the work that it stands for, on any backend.
#pragma once

#include <atomic>
#include <exception>

#include "../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace gpu {
class result_store;
class stream_work;
}  // namespace gpu

/// Two places for one result, which a kernel writes both of: later kernels read the first, and the
/// host the second.
struct result_cell {
  void* on_device = nullptr;
  void* on_host = nullptr;
  gpu::result_store* store = nullptr;
  int size_class = 0;
  std::atomic<int> owners{0};
};

/// Work that was over when its call returned, as on a CPU. A GPU's derives from it.
class work {
 public:
  work() = default;
  work(const work&) = delete;
  work& operator=(const work&) = delete;

  /// A pipeline drops most of its events, and must not go on as if one that failed had run.
  virtual ~work() {
    if (failure_ && !is_reported_ && !unreported() && std::uncaught_exceptions() == 0) {
      unreported() = new (std::nothrow) std::exception_ptr(failure_);
    }
  }

  virtual bool is_over() { return true; }
  virtual void await() {}
  virtual gpu::stream_work* on_stream() { return nullptr; }

  /// Call this in a handler, before the work is shared.
  void fail() { failure_ = std::current_exception(); }

  void throw_if_failed() {
    if (!failure_) return;
    is_reported_ = true;
    std::rethrow_exception(failure_);
  }

  /// Throws, once, the failure of work that this thread dropped with nobody told of it.
  static void throw_if_dropped_work_failed() {
    if (!unreported()) return;
    const std::exception_ptr failure = *unreported();
    delete std::exchange(unreported(), nullptr);
    std::rethrow_exception(failure);
  }

 private:
  // A plain pointer, since a static future outlives this thread's objects.
  static std::exception_ptr*& unreported() {
    static thread_local std::exception_ptr* failure = nullptr;
    return failure;
  }

  std::exception_ptr failure_;
  std::atomic<bool> is_reported_{false};
};

}  // namespace detail
IMPEL_NAMESPACE_END
