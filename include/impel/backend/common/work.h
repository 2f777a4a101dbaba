// What a future knows of the work that it stands for, on any backend.
#pragma once

#include <atomic>
#include <cstdio>
#include <exception>
#include <memory>

#include "../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Two places for one result, which a kernel writes both of: later kernels read the first, and the
/// host the second.
struct result_cell {
  void* on_device = nullptr;
  void* on_host = nullptr;
};

/// Work that was over when its call returned, as on a CPU. A GPU's derives from it.
class work {
 public:
  work() = default;
  work(const work&) = delete;
  work& operator=(const work&) = delete;

  /// A pipeline drops most of its events, and must not go on as if one that failed had run.
  virtual ~work() {
    if (!failure_ || is_passed_on_ || std::uncaught_exceptions() != 0) return;
    if (failure_->is_reported || (dropped() && !(*dropped())->is_reported)) return;
    static thread_local const last_resort at_thread_exit;
    delete std::exchange(dropped(), new (std::nothrow) shared_failure(failure_));
  }

  virtual bool is_over() { return true; }
  virtual void await() {}
  virtual bool is_on_stream() const { return false; }
  /// Whether this is no work, but an object that must outlive the work that follows it.
  virtual bool is_held_object() const { return false; }

  bool has_failed() const { return failure_ != nullptr; }

  // These two are called before the work is shared, and the first of them in a handler.
  void fail() { failure_ = std::make_shared<failure>(); }

  void inherit_failure_of(work& earlier) {
    if (!failure_) failure_ = earlier.failure_;
    if (failure_ && failure_ == earlier.failure_) earlier.is_passed_on_ = true;
  }

  void throw_if_failed() const {
    if (failure_) failure_->report();
  }

  /// Throws the failure of work that this thread dropped, unless that has been reported since or is
  /// this work's own.
  void throw_dropped_failure() const {
    if (!dropped() || *dropped() == failure_) return;
    const std::unique_ptr<shared_failure> held(std::exchange(dropped(), nullptr));
    if (!(*held)->is_reported) (*held)->report();
  }

 private:
  /// All the work that one exception has stopped shares this, so that one report serves for all.
  struct failure {
    std::exception_ptr error = std::current_exception();
    std::atomic<bool> is_reported{false};

    [[noreturn]] void report() {
      is_reported = true;
      std::rethrow_exception(error);
    }
  };
  using shared_failure = std::shared_ptr<failure>;

  // A plain pointer, since a static future outlives this thread's objects.
  static shared_failure*& dropped() {
    static thread_local shared_failure* unreported = nullptr;
    return unreported;
  }

  /// Nothing can be thrown once the thread has made its last call.
  struct last_resort {
    ~last_resort() {
      const auto complain = [](const char* cause) {
        (void)std::fprintf(
            stderr, "impel: an asynchronous call failed, and nothing waited for it: %s\n", cause);
      };
      try {
        work().throw_dropped_failure();
      } catch (const std::exception& error) {
        complain(error.what());
      } catch (...) {
        complain("its functor threw");
      }
    }
  };

  shared_failure failure_;
  std::atomic<bool> is_passed_on_{false};
};

}  // namespace detail
IMPEL_NAMESPACE_END
