// One resident block: its threads, its shared memory and its barrier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "fiber.h"
#include "wave.h"

namespace emulator::detail {

struct async_copy {
  char* to;
  const void* from;
  std::size_t bytes;
  std::size_t zero_fill;
  std::size_t batch;
};

struct thread {
  fiber* stack = nullptr;  ///< Null before the thread starts and after it ends.
  wave* own_wave = nullptr;
  int lane = 0;
  uint3 index{};
  bool has_fenced = false;  ///< Since the last barrier.
  std::size_t committed_batches = 0;
  std::vector<async_copy> copies;
};

class block {
 public:
  block();

  void start(std::uint64_t rank, dim3 shape, std::size_t shared_bytes);
  void abandon();

  std::uint64_t rank() const { return rank_; }
  char* shared_memory() const { return shared_; }
  bool shares(const char* first, std::size_t bytes) const;
  int barrier_votes() const { return released_votes_; }

  /// A runnable thread, or null. One wave runs as far as it can before another gets a turn, which
  /// is the order most likely to expose a missing barrier.
  thread* next_thread();

  void arrive(thread& self, bool vote, int line);
  void exit(thread& self);

  void note_fence(thread& self);
  /// Whether an atomic of this thread's would now signal stores that their waves have not released.
  bool releases_alone(const thread& self) const { return self.has_fenced && !all_waves_released_; }

  enum class outcome { passed_barrier, paused, ended };

  /// With no thread runnable, makes some runnable or ends the block.
  outcome unblock();

 private:
  std::vector<thread> threads_;
  std::vector<wave> waves_;
  std::uint64_t rank_ = 0;
  int thread_count_ = 0;
  int wave_count_ = 0;
  int current_wave_ = -1;
  std::uint64_t waves_to_run_ = 0;

  int exited_ = 0;
  int arrived_ = 0;
  int barrier_line_ = 0;
  int votes_ = 0;
  int released_votes_ = 0;
  std::uint64_t fenced_waves_ = 0;
  bool all_waves_released_ = true;

  char* shared_pages_end_;
  char* shared_ = nullptr;
  std::size_t shared_bytes_ = 0;
};

/// The coordinates of the `rank`th cell of `shape`, with x running fastest.
inline uint3 coordinates(std::uint64_t rank, dim3 shape) {
  if (rank < shape.x) {
    return {static_cast<unsigned>(rank), 0, 0};
  }
  return {static_cast<unsigned>(rank % shape.x), static_cast<unsigned>(rank / shape.x % shape.y),
          static_cast<unsigned>(rank / shape.x / shape.y)};
}

}  // namespace emulator::detail
