// Finds out, against the clock, whether a short range is worth more than one thread.
#pragma once

#include <ctime>
#include <initializer_list>

#include "../../core/operator_kind.h"
#include "../serial/elements.h"
#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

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

/// About what it costs to wake other threads and wait for them.
inline constexpr index_t fork_ticks = 24000;

/// A length at which even cheap work pays for waking other threads. Timing would mislead there: the
/// first items may be in this core's cache, and the rest in those of the others.
inline constexpr index_t always_worthwhile = index_t{1} << 16;

/// Below this length, work that cannot be timed stays on one thread.
inline constexpr index_t worth_two_passes = 32768;

/// `body(first, count)`
using range_body = callback<index_t, index_t>;

/// Runs the front of a short range on this thread against the clock, and the rest too if that
/// proves quicker than waking others. Returns the number of items done: `n`, or a multiple of
/// `step`. A length alone cannot tell 100 additions from 100 simulations.
inline index_t run_while_cheap(const context& c, index_t n, index_t step, range_body body) {
  constexpr index_t reliable_ticks = 2000;
  if (!c.stays_serial(n, always_worthwhile)) return 0;
  index_t done = 0;
  if (c.width() > 1 && c.grain() == 0) {
    const index_t start = ticks();
    for (const index_t goal : {n / 64, n / 8}) {
      const index_t end = step == 1 ? larger<index_t>(goal, 1) : round_up(goal + 1, step);
      if (end <= done || end >= n) continue;
      body(done, end - done);
      done = end;
      const index_t elapsed = ticks() - start;
      if (elapsed < reliable_ticks) continue;
      if (elapsed > fork_ticks * done / (n - done)) return done;
      break;
    }
  }
  if (done < n) body(done, n - done);
  return n;
}

/// Calls `take`, which allocates scratch, after run_while_cheap has done `done` items. Those may
/// have overwritten the input, so lack of memory then gives false: the caller finishes on this
/// thread.
template <class Take>
bool took_scratch([[maybe_unused]] index_t done, const Take& take) {
#if defined(__cpp_exceptions)
  try {
    take();
  } catch (const std::bad_alloc&) {
    if (done == 0) throw;
    return false;
  }
#else
  take();
#endif
  return true;
}

/// Makes the compiler work out a value that nothing uses.
template <class T>
void keep_alive([[maybe_unused]] const T& value) {
#if !IMPEL_DEVICE_PASS
  __asm__ volatile("" : : "r"(__builtin_addressof(value)) : "memory");
#endif
}

/// Whether `calls` calls of some function are costly enough to share out, however short their
/// range. `sample(tries)` makes that many, at most `most_tries`, and changes nothing.
inline bool runs_slowly(const context& c, index_t most_tries, index_t calls,
                        callback<index_t> sample) {
  if (c.width() == 1 || c.grain() > 0 || most_tries < 4) return false;
  const index_t tries = lesser(most_tries, lesser<index_t>(calls / 64 + 1, 16));
  const auto is_slow = [&] {
    constexpr index_t beyond_noise = 400;
    const index_t start = ticks();
    sample(tries);
    return ticks() - start > larger(beyond_noise, 4 * fork_ticks * tries / calls);
  };
  // The first try may have met a cold cache, or an interrupt.
  return is_slow() && is_slow();  // NOLINT(misc-redundant-expression)
}

/// Whether a functor is a plain operator on an array of numbers, which needs no timing.
template <class View, class Function>
inline constexpr bool is_plain_work =
    std::is_pointer_v<View>&& std::is_arithmetic_v<view_value_t<View>>&&
        operator_kind_of<Function, view_value_t<View>> != operator_kind::other;

/// runs_slowly for comparisons such as `less(b[k], a[k])`, with k below `pairs`.
template <class A, class B, class Less>
bool compares_slowly([[maybe_unused]] const context& c, [[maybe_unused]] const A& a,
                     [[maybe_unused]] const B& b, [[maybe_unused]] index_t pairs,
                     [[maybe_unused]] index_t calls, [[maybe_unused]] Less& less) {
  if constexpr (is_plain_work<A, Less> && std::is_pointer_v<B>) {
    return false;
  } else {
    return threads::runs_slowly(c, pairs, calls, [&](index_t tries) {
      for (index_t k = 0; k < tries; ++k) threads::keep_alive(serial::holds(less, b[k], a[k]));
    });
  }
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
