// Lets a peer that has two ways to do a job take the quicker.
#pragma once

#include <chrono>

#include "harness.h"

namespace bench {

/// Keeps the time of one call.
struct trial : timer {
  std::chrono::steady_clock::duration taken{};

  void measure(const std::function<void()>& prepare, const std::function<void()>& call) override {
    for (int turn = 0; turn < 2; ++turn) {
      prepare();
      const auto began = std::chrono::steady_clock::now();
      call();
      taken = std::chrono::steady_clock::now() - began;
    }
  }
};

/// Tries `measure(timer, false)` and `measure(timer, true)`, and gives the quicker the clock.
template <class Measure>
void measure_quicker(timer& clock, Measure measure) {
  trial first;
  trial second;
  measure(first, false);
  measure(second, true);
  measure(clock, second.taken < first.taken);
}

}  // namespace bench
