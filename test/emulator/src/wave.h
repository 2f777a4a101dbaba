// The lanes of one wave, and the operations in which they meet.
#pragma once

#include <cstdint>

#include "../include/emulator/device.h"
#include "architecture.h"

namespace emulator::detail {

enum class wave_operation { barrier, ballot, match, shuffle };

constexpr lane_mask bit(int position) { return lane_mask{1} << position; }
constexpr lane_mask low_bits(int count) { return count >= 64 ? ~lane_mask{0} : bit(count) - 1; }

struct wave_request {
  lane_mask lanes;
  std::uint64_t value;
  wave_operation operation;
  int source_lane;
};

/// A live lane is runnable, paused, waiting in a wave operation, or at the block's barrier.
class wave {
 public:
  void start(int lanes);

  lane_mask runnable() const { return runnable_; }
  std::uint64_t result(int lane) const { return results_[lane]; }

  void stop(int lane) { runnable_ &= ~bit(lane); }
  void pause(int lane);
  void exit(int lane);
  void resume_paused();
  void resume_all() { runnable_ = alive_; }

  /// Joins an operation. The last lane to join completes it and stays runnable.
  void join(int lane, const wave_request& request) {
    requests_[lane] = request;
    waiting_ |= bit(lane);
    stop(lane);
    const lane_mask expected = request.lanes & alive_;
    if ((expected & ~waiting_) == 0 && lanes_that_joined(request) == expected) {
      complete(expected);
    }
  }

  /// With no lane runnable, completes an operation that will get no more lanes, if there is one.
  bool settle();

 private:
  lane_mask lanes_that_joined(const wave_request& request) const;
  lane_mask lanes_holding(lane_mask lanes, std::uint64_t value) const;
  void complete(lane_mask lanes);

  lane_mask alive_ = 0;
  lane_mask runnable_ = 0;
  lane_mask paused_ = 0;
  lane_mask waiting_ = 0;
  wave_request requests_[max_wave_size] = {};
  std::uint64_t results_[max_wave_size] = {};
};

}  // namespace emulator::detail
