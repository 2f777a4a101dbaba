// The ranges of the host's memory that a program has asked the driver to share with a device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace emulator {

/// This thread's ranges so far, each as its first address and its end.
inline std::vector<std::pair<std::uintptr_t, std::uintptr_t>>& advised_ranges() {
  static thread_local std::vector<std::pair<std::uintptr_t, std::uintptr_t>> ranges;
  return ranges;
}

}  // namespace emulator
