// Notices a fork. Its child has none of the parent's threads, yet OpenMP and TBB would wait for
// them.
#pragma once

#include <pthread.h>
#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#endif

#include <atomic>

#include "../../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

struct fork_watch {
  std::atomic<bool> had_threads;
  /// Whether this process descends from one that had threads when it forked.
  std::atomic<bool> lost_threads;
};

inline fork_watch forks{};

/// A daemon that forks before it has any thread loses none.
inline void before_fork() {
#if __has_include(<sys/single_threaded.h>)
  if (__libc_single_threaded != 0) return;
#endif
  forks.had_threads = true;
}

inline void in_child_of_fork() { forks.lost_threads = forks.had_threads.load(); }

/// It watches from the start, since the threads may be those of the program's own parallel loops.
inline const bool watches_forks = pthread_atfork(&before_fork, nullptr, &in_child_of_fork) == 0;

inline bool lost_threads() { return forks.lost_threads.load(std::memory_order_relaxed); }

}  // namespace detail::threads
IMPEL_NAMESPACE_END
