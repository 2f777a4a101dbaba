// What a kernel's thread can ask of its wave and its block.
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "../include/cuda_pipeline_primitives.h"
#include "grid.h"
#include "report.h"

namespace emulator::detail {
namespace {

std::uint64_t take_part(const wave_request& request) {
  thread& self = running_thread();
  if ((request.lanes & bit(self.lane)) == 0) {
    fail("a lane called a wave operation whose mask leaves it out");
  }
  self.own_wave->join(self.lane, request);
  reschedule();
  return self.own_wave->result(self.lane);
}

int segment_start(int width) {
  if (width <= 0 || width > emulated.wave_size || (width & (width - 1)) != 0) {
    fail("a shuffle's width must be a power of two, and at most the wave size");
  }
  return lane() & -width;
}

bool is_aligned(const void* address, std::size_t bytes) {
  return reinterpret_cast<std::uintptr_t>(address) % bytes == 0;
}

}  // namespace

int lane() { return running_thread().lane; }

void pause() {
  thread& self = running_thread();
  self.own_wave->pause(self.lane);
  reschedule();
}

std::size_t lone_releases = 0;

void fence() {
  running_block().note_fence(running_thread());
  pause();
}

void note_atomic() {
  if (in_kernel() && running_block().releases_alone(running_thread())) {
    ++lone_releases;
  }
}

int block_barrier(bool vote, int line) {
  block& own_block = running_block();
  own_block.arrive(running_thread(), vote, line);
  reschedule();
  return own_block.barrier_votes();
}

void wave_barrier(lane_mask lanes) { take_part({lanes, 0, wave_operation::barrier, 0}); }

lane_mask wave_ballot(lane_mask lanes, bool vote) {
  return take_part({lanes, std::uint64_t{vote}, wave_operation::ballot, 0});
}

lane_mask wave_match(lane_mask lanes, std::uint64_t value) {
  return take_part({lanes, value, wave_operation::match, 0});
}

std::uint64_t wave_shuffle(lane_mask lanes, std::uint64_t value, int source_lane) {
  return take_part({lanes, value, wave_operation::shuffle, source_lane});
}

int lane_at(int index, int width) { return segment_start(width) + (index & (width - 1)); }

int lane_below(unsigned distance, int width) {
  const int self = lane();
  const auto room = static_cast<unsigned>(self - segment_start(width));
  return distance <= room ? self - static_cast<int>(distance) : self;
}

int lane_above(unsigned distance, int width) {
  const int self = lane();
  const auto room = static_cast<unsigned>(segment_start(width) + width - 1 - self);
  return distance <= room ? self + static_cast<int>(distance) : self;
}

int lane_across(int flipped_bits, int width) {
  const int self = lane();
  const int other = self ^ flipped_bits;
  return other >= 0 && other < segment_start(width) + width ? other : self;
}

}  // namespace emulator::detail

void* emulator::dynamic_shared_memory() { return detail::running_block().shared_memory(); }

using namespace emulator::detail;

void __pipeline_memcpy_async(void* to_shared, const void* from_global, std::size_t bytes,
                             std::size_t zero_fill) {
  char* to = static_cast<char*>(to_shared);
  if ((bytes != 4 && bytes != 8 && bytes != 16) || zero_fill > bytes) {
    fail("an asynchronous copy moves 4, 8 or 16 bytes");
  }
  if (!is_aligned(to, bytes) || !is_aligned(from_global, bytes)) {
    fail("an asynchronous copy's addresses must be aligned to its size");
  }
  if (!running_block().shares(to, bytes)) {
    fail("an asynchronous copy must land in the block's dynamic shared memory");
  }
  // Hardware may write at any time from now on, so the old contents are already gone.
  std::memset(to, emulator::poison, bytes);
  thread& self = running_thread();
  self.copies.push_back({to, from_global, bytes, zero_fill, self.committed_batches});
}

void __pipeline_commit() { ++running_thread().committed_batches; }

void __pipeline_wait_prior(std::size_t batches_left) {
  thread& self = running_thread();
  auto copy = self.copies.begin();
  for (; copy != self.copies.end() && copy->batch + batches_left < self.committed_batches; ++copy) {
    const std::size_t read = copy->bytes - copy->zero_fill;
    std::memcpy(copy->to, copy->from, read);
    std::memset(copy->to + read, 0, copy->zero_fill);
  }
  self.copies.erase(self.copies.begin(), copy);
}
