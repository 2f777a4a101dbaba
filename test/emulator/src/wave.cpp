#include "wave.h"

#include "report.h"

namespace emulator::detail {
namespace {

constexpr std::uint64_t poisoned_word = 0x0101010101010101U * poison;

int first_lane(lane_mask lanes) { return __builtin_ctzll(lanes); }

template <class Visit>
void for_each_lane(lane_mask lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) {
    visit(first_lane(lanes));
  }
}

template <class Predicate>
lane_mask lanes_where(lane_mask lanes, Predicate holds) {
  lane_mask found = 0;
  for_each_lane(lanes, [&](int lane) { found |= lane_mask{holds(lane)} << lane; });
  return found;
}

}  // namespace

void wave::start(int lanes) {
  alive_ = runnable_ = low_bits(lanes);
  paused_ = waiting_ = 0;
}

void wave::pause(int lane) {
  stop(lane);
  paused_ |= bit(lane);
}

void wave::exit(int lane) {
  stop(lane);
  alive_ &= ~bit(lane);
}

void wave::resume_paused() {
  runnable_ |= paused_;
  paused_ = 0;
}

lane_mask wave::lanes_that_joined(const wave_request& request) const {
  return lanes_where(request.lanes & waiting_, [&](int lane) {
    return requests_[lane].lanes == request.lanes && requests_[lane].operation == request.operation;
  });
}

lane_mask wave::lanes_holding(lane_mask lanes, std::uint64_t value) const {
  return lanes_where(lanes, [&](int lane) { return requests_[lane].value == value; });
}

void wave::complete(lane_mask lanes) {
  const auto give = [&](lane_mask receivers, std::uint64_t result) {
    for_each_lane(receivers, [&](int lane) { results_[lane] = result; });
  };
  switch (requests_[first_lane(lanes)].operation) {
    case wave_operation::barrier:
      break;
    case wave_operation::ballot:
      give(lanes, lanes_holding(lanes, 1));
      break;
    case wave_operation::match:
      for (lane_mask rest = lanes; rest != 0;) {
        const lane_mask peers = lanes_holding(rest, requests_[first_lane(rest)].value);
        give(peers, peers);
        rest &= ~peers;
      }
      break;
    case wave_operation::shuffle:
      for_each_lane(lanes, [&](int lane) {
        const int source = requests_[lane].source_lane;
        const bool present = source >= 0 && (lanes & bit(source)) != 0;
        results_[lane] = present ? requests_[source].value : poisoned_word;
      });
      break;
  }
  waiting_ &= ~lanes;
  runnable_ |= lanes;
}

bool wave::settle() {
  lane_mask last_group = 0;
  for (lane_mask rest = waiting_; rest != 0; rest &= ~last_group) {
    const wave_request& request = requests_[first_lane(rest)];
    last_group = lanes_that_joined(request);
    if (last_group == (request.lanes & alive_)) {
      complete(last_group);
      return true;
    }
  }
  if (waiting_ == 0 || paused_ != 0) {
    return false;
  }
  // AMD's operations name no lanes: those that took another branch are just inactive.
  const lane_mask half = (last_group >> 32) != 0 ? ~low_bits(32) : low_bits(32);
  const lane_mask together = settings().half_waves_diverge ? waiting_ & half : waiting_;
  if (emulated.maker != vendor::amd || (last_group != waiting_ && last_group != together)) {
    fail("deadlock: a wave operation waits for lanes that wait somewhere else");
  }
  complete(last_group);
  return true;
}

}  // namespace emulator::detail
