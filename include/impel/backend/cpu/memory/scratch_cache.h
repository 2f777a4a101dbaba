// Keeps large scratch blocks between calls: fresh pages cost more than most algorithms do.
#pragma once

#include <pthread.h>

#include <cstdlib>

#include "../../common/primitives.h"
#include "../../common/scratch_meter.h"
#include "../tuning.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Calls do not wait for each other here: one that finds the cache in use goes without it.
class scratch_cache {
 public:
  static constexpr std::size_t alignment = 128;

  /// The smallest idle block that fits without much waste, or an empty one.
  scratch_block take(std::size_t bytes) {
    if (!try_lock()) return {};
    int best = -1;
    for (int i = 0; i < count_; ++i) {
      const bool fits = idle_[i].bytes >= bytes && idle_[i].bytes / 4 <= bytes;
      if (fits && (best < 0 || idle_[i].bytes <= idle_[best].bytes)) best = i;
    }
    const scratch_block block = best < 0 ? scratch_block{} : remove(best);
    unlock();
    return block;
  }

  /// Makes room by freeing the blocks that have been idle longest. False if the block is not kept.
  bool keep(const scratch_block& block) {
    const std::size_t room = lesser(most_idle, spare_bytes());
    if (block.bytes > room || !try_lock()) return false;
    while (count_ == tuning::most_kept_blocks || bytes_ + block.bytes > room)
      std::free(remove(0).data);
    idle_[count_++] = block;
    __atomic_store_n(&bytes_, bytes_ + block.bytes, __ATOMIC_RELAXED);
    unlock();
    return true;
  }

  void free_all() {
    if (!try_lock()) return;
    while (count_ > 0) std::free(remove(0).data);
    unlock();
  }

  /// The same, but it waits its turn.
  void trim() {
    while (idle_bytes() > 0) free_all();
  }

  /// Frees the idle blocks if they and those in use pass the limit.
  void obey_limit() {
    if (idle_bytes() > spare_bytes()) trim();
  }

  void set_limit(std::size_t bytes) {
    meter_.set_limit(bytes);
    obey_limit();
  }

  /// For the child of a fork. A thread that held the lock is gone, and its list cannot be trusted.
  void recover_from_fork() {
    if (!try_lock()) {
      count_ = 0;
      bytes_ = 0;
    }
    unlock();
  }

  /// Counts the blocks of a size to be kept that are in use.
  scratch_meter& meter() { return meter_; }

  std::size_t idle_bytes() const { return __atomic_load_n(&bytes_, __ATOMIC_RELAXED); }
  std::size_t held() const { return idle_bytes() + meter_.in_use(); }

 private:
  static constexpr std::size_t most_idle = IMPEL_CPU_SCRATCH_LIMIT;

  std::size_t spare_bytes() const {
    const std::size_t limit = meter_.limit();
    return limit - lesser(limit, meter_.in_use());
  }

  bool try_lock() { return !__atomic_test_and_set(&locked_, __ATOMIC_ACQUIRE); }
  void unlock() { __atomic_clear(&locked_, __ATOMIC_RELEASE); }

  scratch_block remove(int position) {
    const scratch_block block = idle_[position];
    for (int i = position + 1; i < count_; ++i) idle_[i - 1] = idle_[i];
    --count_;
    __atomic_store_n(&bytes_, bytes_ - block.bytes, __ATOMIC_RELAXED);
    return block;
  }

  scratch_meter meter_;
  scratch_block idle_[tuning::most_kept_blocks];
  int count_ = 0;
  std::size_t bytes_ = 0;
  bool locked_ = false;
};

/// The cache has no destructor, so it serves calls from other objects' destructors at exit.
inline scratch_cache& idle_scratch() {
  static scratch_cache cache;
  return cache;
}

/// Has the idle blocks freed when the program ends or its library is unloaded, and again if a later
/// destructor leaves more. The C library drops both handlers with the code that they belong to.
inline void free_idle_scratch_at_end() {
  static bool is_arranged = false;
  if (__atomic_load_n(&is_arranged, __ATOMIC_RELAXED) ||
      __atomic_exchange_n(&is_arranged, true, __ATOMIC_RELAXED))
    return;
  pthread_atfork(nullptr, nullptr, [] { idle_scratch().recover_from_fork(); });
  std::atexit([] {
    __atomic_store_n(&is_arranged, false, __ATOMIC_RELAXED);
    idle_scratch().free_all();
  });
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
