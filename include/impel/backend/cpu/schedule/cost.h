// Finds out, against the clock, whether a short range is worth more than one thread.
//
// Only work that the call needs is timed, and the clock chooses only who runs each block. Where
// blocks end can change a rounding, as between a loop's vector body and its scalar tail.
#pragma once

#include <ctime>

#include "../../../core/operator_kind.h"
#include "../memory/elements.h"
#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// The positions [first, last), in blocks of `size`. None is negative, so a negative `first` makes
/// the first block shorter.
struct blocks {
  index_t first;
  index_t last;
  index_t size;
  /// Whether the calling thread starts alone, against the clock.
  bool is_timed = false;

  index_t count() const { return last > first ? (last - first - 1) / size + 1 : 0; }
  index_t start_of(index_t block) const { return larger<index_t>(first + block * size, 0); }
  index_t size_of(index_t block) const {
    return lesser(start_of(block + 1), last) - start_of(block);
  }
};

/// A clock that advances a few times each nanosecond, and takes only a few to read.
inline index_t ticks() {
#if defined(__x86_64__) && !IMPEL_DEVICE_PASS
  return static_cast<index_t>(__builtin_ia32_rdtsc());
#else
  std::timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 3 * (index_t{now.tv_sec} * 1000000000 + now.tv_nsec);
#endif
}

/// Whether a functor is a plain operator on an array of numbers, which needs no timing.
template <class View, class Function>
inline constexpr bool is_plain_work =
    std::is_pointer_v<View>&& std::is_arithmetic_v<view_value_t<View>>&&
        operator_kind_of<Function, view_value_t<View>> != operator_kind::other;

/// Whether `n` items run on the calling thread in one piece.
inline bool stays_whole(const context& c, index_t n, bool is_plain = false) {
  return c.folds_serially(n, is_plain ? tuning::always_worthwhile : 2);
}

/// Whether the clock decides if `n` items are shared. A length alone cannot tell 100 additions from
/// 100 simulations.
inline bool is_timed(const context& c, index_t n) {
  return c.grain() == 0 && n < tuning::always_worthwhile;
}

/// Calls `run(from, to)` for the first blocks of a timed range, and for the rest too if that proves
/// quicker than waking other threads. Returns the number done.
inline index_t run_while_cheap(const blocks& range, callback<index_t, index_t> run) {
  if (!range.is_timed) return 0;
  const working_as first_worker(0);
  const index_t n = range.last;
  const index_t count = range.count();
  const index_t start = ticks();
  index_t done = 0;
  // The first block, and if that is too quick to tell, an eighth of the range.
  for (index_t end = 1; end + 1 < count;) {
    run(std::exchange(done, end), end);
    const index_t items = range.start_of(done);
    const index_t elapsed = ticks() - start;
    const bool is_reliable = elapsed >= tuning::reliable_ticks;
    if (is_reliable && elapsed > tuning::fork_ticks * items / (n - items)) return done;
    if (is_reliable || items >= n / 8) break;
    while (range.start_of(end) < n / 8) ++end;
  }
  run(done, count);
  return count;
}

/// Whether `comparisons` in all deserve threads. `sample()` makes the next few, and says how many.
template <class Sample>
bool compares_slowly(index_t comparisons, const Sample& sample) {
  const index_t start = ticks();
  const index_t made = sample();
  return ticks() - start >
         larger(tuning::comparison_noise_ticks, 4 * tuning::fork_ticks * made / comparisons);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
