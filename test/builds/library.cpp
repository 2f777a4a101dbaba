// Compiled once for each device system or architecture, with the same calls under the same names.
#include <impel/device_vector.h>
#include <impel/scan.h>

#ifdef IMPEL_EMULATED_CUDA
#include <emulator.h>
#endif

struct counted {
  int number = 1;
  IMPEL_HOST_DEVICE ~counted() { number = 0; }
};

// These are made before the runtime starts, and so are destroyed after it has shut down.
namespace {
impel::device_vector<int> numbers;
impel::device_vector<counted> objects;
}  // namespace

/// Returns the last of `n` running sums of ones, or 0 if the other library's code did the work.
extern "C" int last_running_sum(int n) {
  objects.resize(3);
  numbers.assign(static_cast<std::size_t>(n), 1);
  impel::inclusive_scan(numbers.begin(), numbers.end(), numbers.begin());
#ifdef IMPEL_EMULATED_CUDA
  if (emulator::counts().launches < 2 || emulator::live_allocations() < 2) return 0;
#endif
  return numbers.back();
}
