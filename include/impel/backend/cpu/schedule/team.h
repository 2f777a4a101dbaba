// One fork and join: hands blocks of work to threads, and their exception to the caller.
#pragma once

#include <sched.h>

#include <atomic>
#include <cfenv>
#include <exception>

#include "cost.h"
#include "stalls.h"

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
    const index_t done = run_while_crowded(0, count, body);
    if (done == count) return;
    const int share_count = lesser(context_.width(), int{most_shares});
    share shares[most_shares];
    for (int s = 0; s < share_count; ++s) {
      shares[s].next.store(done + (count - done) * s / share_count, std::memory_order_relaxed);
      shares[s].end = done + (count - done) * (s + 1) / share_count;
    }
    run([&](int worker) {
      for (int s = 0; s < share_count; ++s) drain(shares[(worker + s) % share_count], worker, body);
    });
  }

  /// Blocks start in order, so one may wait for those before it.
  void run_in_order(const blocks& range, block_body body) {
    const auto run_here = [&](index_t from, index_t to) {
      for (index_t block = from; block < to && !is_stopped(); ++block) body(0, block);
    };
    const index_t done = run_while_crowded(run_while_cheap(range, run_here), range.count(), body);
    if (done == range.count() || is_stopped()) return;
    share all{{done}, range.count()};
    run([&](int worker) { drain(all, worker, body); });
  }

  /// Under run_in_order, calls `step` after every earlier block has called its own. Returns false,
  /// without the call, when another thread has thrown.
  template <class Step>
  [[nodiscard]] bool in_turn(index_t block, const Step& step) {
    for (int spins = 0; turn_.load(std::memory_order_acquire) != block;) {
      if (is_stopped()) return false;
      // The thread whose turn it is may need this core.
      if (spins < tuning::spins_before_yield) {
        ++spins;
        relax();
      } else {
        const index_t start = ticks();
        sched_yield();
        worked_.fetch_sub(ticks() - start, std::memory_order_relaxed);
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

  bool is_stopped() const { return stopped_.load(std::memory_order_relaxed); }

  /// While forks stall, runs the blocks from `first` on this thread, unless the rest promise to
  /// take longer than a stall. Returns the first that is not done.
  index_t run_while_crowded(index_t first, index_t count, block_body body) const {
    const stalls* const history = context_.history();
    if (history == nullptr) return first;
    const index_t start = ticks();
    const index_t stall = history->expected_at(start);
    if (stall == 0) return first;
    IMPEL_NOTE_PATH("crowded");
    const working_as first_worker(0);
    for (index_t block = first; block < count && !is_stopped();) {
      body(0, block++);
      if (block < count && (ticks() - start) / (block - first) > 2 * stall / (count - block))
        return block;
    }
    return count;
  }

  void drain(share& part, int worker, block_body body) const {
    while (part.next.load(std::memory_order_relaxed) < part.end && !is_stopped()) {
      const index_t block = part.next.fetch_add(1, std::memory_order_relaxed);
      if (block < part.end) body(worker, block);
    }
  }

  void run(callback<int> work) {
    const int rounding = std::fegetround();
    const index_t start = ticks();
    context_.fork_join([&](int worker) noexcept {
      const index_t arrival = ticks();
      const working_as helper(worker);
      const int own_rounding = std::fegetround();
      if (own_rounding != rounding) std::fesetround(rounding);
      IMPEL_TRY { work(worker); }
      IMPEL_CATCH_ALL {
        if (!failed_.exchange(true)) failure_ = std::current_exception();
        stop();
      }
      if (own_rounding != rounding) std::fesetround(own_rounding);
      // Threads would contend to add up times that are too short to matter.
      const index_t worked = ticks() - arrival;
      if (worked > tuning::least_stall_ticks / 32)
        worked_.fetch_add(worked, std::memory_order_relaxed);
    });
    if (stalls* const history = context_.history()) {
      const index_t end = ticks();
      history->note(end, end - start - worked_.exchange(0, std::memory_order_relaxed));
    }
    if (failure_) std::rethrow_exception(failure_);
  }

  alignas(tuning::line_bytes) std::atomic<index_t> turn_{0};
  /// The ticks that threads have spent on blocks, rather than waiting.
  alignas(tuning::line_bytes) std::atomic<index_t> worked_{0};
  alignas(tuning::line_bytes) std::atomic<bool> stopped_{false};
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
  const context& context_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
