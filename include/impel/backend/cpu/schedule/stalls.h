// Notices when other programs keep the cores busy. A fork then waits for each of its threads to be
// given a core, which takes milliseconds, so short calls do better without one.
#pragma once

#include <atomic>

#include "../tuning.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// What a scheduler's recent forks have lost. Times are in ticks. Calls that race may miss a stall.
class stalls {
 public:
  /// What a fork at `now` is likely to lose, or 0.
  index_t expected_at(index_t now) const {
    return now < calm_from_.load(relaxed) ? lost_.load(relaxed) : 0;
  }

  /// Notes a fork that ended at `now`, and took `lost` more than its work would have on one thread.
  void note(index_t now, index_t lost) {
    if (lost < tuning::least_stall_ticks) return;
    // One stall alone may be an interrupt, or the start of the threads.
    const bool recurs = now - lost - calm_from_.load(relaxed) < tuning::stall_gap * lost;
    lost = lesser(lost, tuning::most_stall_ticks);
    lost_.store(lost, relaxed);
    calm_from_.store(recurs ? now + tuning::stall_pause * lost : now, relaxed);
  }

 private:
  static constexpr std::memory_order relaxed = std::memory_order_relaxed;

  std::atomic<index_t> lost_{0};
  std::atomic<index_t> calm_from_{0};
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
