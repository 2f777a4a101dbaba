#include "block.h"

#include <algorithm>
#include <cstring>

#include "pages.h"
#include "random.h"

namespace emulator::detail {

block::block()
    : threads_(max_threads_per_block),
      waves_(max_threads_per_block / 32),
      shared_pages_end_(map_guarded_pages(max_shared_bytes) + max_shared_bytes) {}

void block::start(std::uint64_t rank, dim3 shape, std::size_t shared_bytes) {
  const int wave_size = emulated.wave_size;
  rank_ = rank;
  thread_count_ = static_cast<int>(shape.x * shape.y * shape.z);
  wave_count_ = (thread_count_ + wave_size - 1) / wave_size;
  current_wave_ = -1;
  waves_to_run_ = low_bits(wave_count_);
  exited_ = arrived_ = votes_ = 0;
  fenced_waves_ = 0;
  all_waves_released_ = true;

  std::size_t thread_rank = 0;
  for (int first = 0; first < thread_count_; first += wave_size) {
    wave& lanes = waves_[static_cast<std::size_t>(first / wave_size)];
    const int lane_count = std::min(wave_size, thread_count_ - first);
    lanes.start(lane_count);
    for (int lane = 0; lane < lane_count; ++lane, ++thread_rank) {
      thread& member = threads_[thread_rank];
      member.own_wave = &lanes;
      member.lane = lane;
      member.index = coordinates(thread_rank, shape);
      member.has_fenced = false;
      member.copies.clear();
    }
  }

  const std::size_t padded = round_up(shared_bytes, 128);
  shared_bytes_ = shared_bytes;
  shared_ = shared_pages_end_ - padded;
  std::memset(shared_, poison, padded);
}

void block::abandon() {
  for (thread& member : threads_) {
    if (member.stack != nullptr) {
      member.stack->abandon();
      member.stack = nullptr;
    }
  }
}

bool block::shares(const char* first, std::size_t bytes) const {
  return first >= shared_ && first + bytes <= shared_ + shared_bytes_;
}

thread* block::next_thread() {
  while (waves_to_run_ != 0) {
    if (current_wave_ < 0) {
      current_wave_ = random_bit(waves_to_run_, wave_count_);
    }
    wave& lanes = waves_[static_cast<std::size_t>(current_wave_)];
    if (lanes.runnable() != 0 || lanes.settle()) {
      const int rank =
          current_wave_ * emulated.wave_size + random_bit(lanes.runnable(), emulated.wave_size);
      return &threads_[static_cast<std::size_t>(rank)];
    }
    waves_to_run_ &= ~bit(current_wave_);
    current_wave_ = -1;
  }
  return nullptr;
}

void block::arrive(thread& self, bool vote, int line) {
  if (arrived_ > 0 && line != barrier_line_) {
    fail("barrier divergence: threads of one block wait at different barriers");
  }
  barrier_line_ = line;
  ++arrived_;
  self.has_fenced = false;
  votes_ += static_cast<int>(vote);
  self.own_wave->stop(self.lane);
}

void block::note_fence(thread& self) {
  self.has_fenced = true;
  fenced_waves_ |= bit(static_cast<int>(self.own_wave - waves_.data()));
}

void block::exit(thread& self) {
  ++exited_;
  self.own_wave->exit(self.lane);
  self.stack = nullptr;
}

block::outcome block::unblock() {
  if (exited_ == thread_count_) {
    if (!is_poison(shared_ + shared_bytes_, shared_pages_end_)) {
      fail("a write went past the end of shared memory");
    }
    return outcome::ended;
  }
  const auto waves_end = waves_.begin() + wave_count_;
  waves_to_run_ = low_bits(wave_count_);
  if (arrived_ == thread_count_) {
    released_votes_ = votes_;
    all_waves_released_ = fenced_waves_ == low_bits(wave_count_);
    fenced_waves_ = 0;
    arrived_ = votes_ = 0;
    std::for_each(waves_.begin(), waves_end, [](wave& lanes) { lanes.resume_all(); });
    return outcome::passed_barrier;
  }
  if (arrived_ + exited_ == thread_count_) {
    fail("barrier divergence: threads wait at a barrier that others ended without reaching");
  }
  std::for_each(waves_.begin(), waves_end, [](wave& lanes) { lanes.resume_paused(); });
  return outcome::paused;
}

}  // namespace emulator::detail
