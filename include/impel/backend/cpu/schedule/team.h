// One fork and join: hands blocks of work to threads, and their exception to the caller.
#pragma once

#include <sched.h>

#include <atomic>
#include <cfenv>
#include <exception>

#include "cost.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Threads claim every block as they go, so the work gets done however few of them turn up.
class team {
 public:
  /// `body(worker, block)`, where no two threads have the same `worker`, which is below the width.
  using block_body = callback<int, index_t>;

  explicit team(const context& c) : context_(c) {}

  /// Each thread starts on its own share of the blocks, which keeps it on the same memory from
  /// call to call, and then helps with the other shares.
  void run_any_order(index_t count, block_body body) {
    const int share_count = lesser(context_.width(), int{most_shares});
    share shares[most_shares];
    for (int s = 0; s < share_count; ++s) {
      shares[s].next.store(count * s / share_count, std::memory_order_relaxed);
      shares[s].end = count * (s + 1) / share_count;
    }
    run([&](int worker) {
      for (int s = 0; s < share_count; ++s) drain(shares[(worker + s) % share_count], worker, body);
    });
  }

  /// Blocks start in order, so one may wait for those before it.
  void run_in_order(const blocks& range, block_body body) {
    const auto is_stopped = [&] { return stopped_.load(std::memory_order_relaxed); };
    const auto run_here = [&](index_t from, index_t to) {
      for (index_t block = from; block < to && !is_stopped(); ++block) body(0, block);
    };
    const index_t done = run_while_cheap(range, run_here);
    if (done == range.count() || is_stopped()) return;
    share all{{done}, range.count()};
    run([&](int worker) { drain(all, worker, body); });
  }

  /// Under run_in_order, calls `step` after every earlier block has called its own. Returns false,
  /// without the call, when another thread has thrown.
  template <class Step>
  [[nodiscard]] bool in_turn(index_t block, const Step& step) {
    for (int spins = 0; turn_.load(std::memory_order_acquire) != block;) {
      if (stopped_.load(std::memory_order_relaxed)) return false;
      // The thread whose turn it is may need this core.
      if (spins < tuning::spins_before_yield) {
        ++spins;
        relax();
      } else {
        sched_yield();
      }
    }
    step();
    turn_.store(block + 1, std::memory_order_release);
    return true;
  }

  /// Blocks that no thread has claimed are left undone.
  void stop() { stopped_.store(true, std::memory_order_relaxed); }

 private:
  static constexpr int most_shares = 64;

  struct alignas(tuning::line_bytes) share {
    std::atomic<index_t> next;
    index_t end;
  };

  static void relax() {
#if defined(__x86_64__) && !IMPEL_DEVICE_PASS
    __builtin_ia32_pause();
#endif
  }

  void drain(share& part, int worker, block_body body) const {
    while (part.next.load(std::memory_order_relaxed) < part.end &&
           !stopped_.load(std::memory_order_relaxed)) {
      const index_t block = part.next.fetch_add(1, std::memory_order_relaxed);
      if (block < part.end) body(worker, block);
    }
  }

  void run(callback<int> work) {
    const int rounding = std::fegetround();
    context_.fork_join([&](int worker) noexcept {
      const working_as helper(worker);
      const int own_rounding = std::fegetround();
      if (own_rounding != rounding) std::fesetround(rounding);
      IMPEL_TRY { work(worker); }
      IMPEL_CATCH_ALL {
        if (!failed_.exchange(true)) failure_ = std::current_exception();
        stop();
      }
      if (own_rounding != rounding) std::fesetround(own_rounding);
    });
    if (failure_) std::rethrow_exception(failure_);
  }

  alignas(tuning::line_bytes) std::atomic<index_t> turn_{0};
  alignas(tuning::line_bytes) std::atomic<bool> stopped_{false};
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
  const context& context_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
