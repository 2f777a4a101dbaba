// Host threads that help one caller at a time to copy bytes. They never call the GPU's runtime.
#pragma once

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "../../common/streaming_stores.h"
#include "../vendor/platform.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// The caller copies whatever no helper has taken, so it waits for none to wake.
///
/// A team is never destroyed. Its threads end when the program or its library does.
class copy_team {
 public:
  /// Stands for all that has been posted so far.
  using ticket = std::uint64_t;

  static long microseconds() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
  }

  /// Starts as many helpers as it can, unless this process has done so. A fork's child has not.
  /// Returns whether there are any.
  IMPEL_COLD bool start() {
    if (process_ == getpid()) return helpers_ > 0;
    if (process_ == 0) roster::get().add(this);
    process_ = getpid();
    helpers_ = 0;
    sleepers_ = 0;
    if (is_dismissed_ || sem_init(&alarm_, 0, 0) != 0) return false;
    // Helpers inherit this mask, which leaves them only the signals that their own copies raise.
    sigset_t blocked;
    sigset_t usual;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &usual);
    for (const int wanted = wanted_threads() - 1; helpers_ < wanted; ++helpers_) {
      if (pthread_create(&threads_[helpers_], nullptr, &help, this) != 0) break;
    }
    pthread_sigmask(SIG_SETMASK, &usual, nullptr);
    return helpers_ > 0;
  }

  /// At most two pieces may be unfinished.
  IMPEL_OUT_OF_LINE ticket post(char* to, const char* from, std::size_t bytes, bool is_uncached) {
    const std::size_t step = round_up(divide_up(bytes, tuning::staging_chunks_per_piece),
                                      tuning::staging_least_chunk_bytes);
    ticket next = posted_.load(std::memory_order_relaxed);
    for (std::size_t at = 0; at < bytes; at += step) {
      chunk& each = chunks_[next++ % capacity];
      each.to = to + at;
      each.from = from + at;
      each.bytes = lesser(step, bytes - at);
      each.is_uncached = is_uncached;
    }
    posted_.store(next, std::memory_order_release);
    wake_one();
    return next;
  }

  IMPEL_OUT_OF_LINE void finish(ticket goal) {
    while (copy_one(goal)) {
    }
    for (; finished_ < goal; ++finished_) {
      const std::atomic<ticket>& done = chunks_[finished_ % capacity].done;
      for (unsigned spins = 1; done.load(std::memory_order_acquire) <= finished_;) relax(spins++);
    }
  }

 private:
  static constexpr int most_helpers = 32;
  static constexpr std::size_t capacity = 2 * tuning::staging_chunks_per_piece;
  static constexpr unsigned spins_per_yield = 64;

  struct alignas(64) chunk {
    char* to;
    const char* from;
    std::size_t bytes;
    bool is_uncached;
    std::atomic<ticket> done;
  };

  /// Ends every team's threads before their code is unloaded.
  class roster {
   public:
    static roster& get() {
      static roster all;
      return all;
    }

    ~roster() {
      is_dismissed_ = true;
      for (copy_team* team = first_; team; team = team->next_) team->join();
    }

    void add(copy_team* team) { team->next_ = first_.exchange(team); }

   private:
    std::atomic<copy_team*> first_{nullptr};
  };

  /// Threads for one copy, the caller among them.
  static int wanted_threads() {
    const char* asked = std::getenv("IMPEL_COPY_THREADS");
    if (asked && *asked >= '0' && *asked <= '9')
      return static_cast<int>(lesser(std::strtol(asked, nullptr, 10), long{most_helpers}));
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#if defined(CPU_COUNT)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    return static_cast<int>(lesser(larger(cores, 1L), long{tuning::staging_threads}));
  }

  static void relax(unsigned spins) {
    if (spins % spins_per_yield == 0) sched_yield();
#if defined(__x86_64__) && !IMPEL_DEVICE_PASS
    __builtin_ia32_pause();
#endif
  }

  static void copy_uncached(char* to, const char* from, std::size_t bytes) {
    constexpr std::size_t line = 64;
    // A core's own prefetcher stops at each page.
    constexpr std::uintptr_t ahead = 32 * line;
    std::size_t i = lesser<std::size_t>(bytes, -reinterpret_cast<std::uintptr_t>(to) % line);
    std::memcpy(to, from, i);
    for (; i + line <= bytes; i += line) {
      const std::uintptr_t later = reinterpret_cast<std::uintptr_t>(from + i) + ahead;
      __builtin_prefetch(reinterpret_cast<const void*>(later), 0, 2);
      detail::stream_aligned<line>(to + i, from + i);
    }
    std::memcpy(to + i, from + i, bytes - i);
    detail::end_streaming();
  }

  /// Returns whether there was a chunk before `end`.
  IMPEL_OUT_OF_LINE bool copy_one(ticket end) {
    ticket mine = claimed_.load(std::memory_order_relaxed);
    do {
      if (mine >= end) return false;
    } while (!claimed_.compare_exchange_weak(mine, mine + 1, std::memory_order_relaxed));
    chunk& each = chunks_[mine % capacity];
    if (each.is_uncached) {
      copy_uncached(each.to, each.from, each.bytes);
    } else {
      std::memcpy(each.to, each.from, each.bytes);
    }
    each.done.store(mine + 1, std::memory_order_release);
    return true;
  }

  void wake_one() {
    int asleep = sleepers_.load();
    if (asleep > 0 && sleepers_.compare_exchange_strong(asleep, asleep - 1)) sem_post(&alarm_);
  }

  /// Waking takes longer than a short copy, so a helper looks for more before it sleeps.
  void work_until_idle() {
    long idle_since = microseconds();
    for (unsigned spins = 1;; ++spins) {
      if (copy_one(posted_.load(std::memory_order_acquire))) {
        idle_since = microseconds();
      } else if (spins % spins_per_yield == 0 &&
                 microseconds() - idle_since > tuning::staging_linger_microseconds) {
        return;
      } else {
        relax(spins);
      }
    }
  }

  static void* help(void* self) {
    copy_team& team = *static_cast<copy_team*>(self);
    for (team.work_until_idle(); !is_dismissed_; team.work_until_idle()) {
      ++team.sleepers_;
      while (sem_wait(&team.alarm_) != 0) {
      }
      // Each wakes others, which spares the caller that.
      team.wake_one();
      team.wake_one();
    }
    return nullptr;
  }

  void join() {
    if (process_ != getpid()) return;
    for (int i = 0; i < helpers_; ++i) sem_post(&alarm_);
    for (int i = 0; i < helpers_; ++i) pthread_join(threads_[i], nullptr);
  }

  static inline std::atomic<bool> is_dismissed_{false};

  alignas(64) std::atomic<ticket> posted_{0};
  std::atomic<ticket> claimed_{0};
  alignas(64) ticket finished_ = 0;
  std::atomic<int> sleepers_{0};
  int helpers_ = 0;
  pid_t process_ = 0;
  copy_team* next_ = nullptr;
  sem_t alarm_{};
  pthread_t threads_[most_helpers]{};
  chunk chunks_[capacity]{};
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
