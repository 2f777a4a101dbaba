// The ranges that a program reports to a profiler, through NVTX or roctx.
#pragma once

#include <string>

namespace emulator {

/// This thread's ranges so far, each as "name{", those inside it, and "}".
inline std::string& profiler_ranges() {
  static thread_local std::string ranges;
  return ranges;
}

namespace detail {

inline int push_range(const char* name) {
  profiler_ranges().append(name).append("{");
  return 0;
}

inline int pop_range() {
  profiler_ranges().append("}");
  return 0;
}

}  // namespace detail
}  // namespace emulator
