// The runtime's lifetime, and the start of every call.
#include "runtime.h"

#include <cstdlib>

#include "random.h"
#include "report.h"

namespace emulator::detail {
namespace {

runtime& start_runtime() {
  if (const char* first_seed = std::getenv("IMPEL_EMULATOR_SEED")) {
    random_state = std::strtoull(first_seed, nullptr, 10);
  }
  // As with the real runtime, static objects made before the first call outlive it.
  std::atexit([] { locked_runtime()->unloading = true; });
  return *new runtime;
}

runtime& the_runtime() {
  if (in_kernel() || inside_host_function) {
    fail("a kernel or a stream's host function called the runtime");
  }
  explain_faults();
  static runtime& state = start_runtime();
  return state;
}

}  // namespace

locked_runtime::locked_runtime() : state_(the_runtime()), lock_(state_.mutex) {}

cudaError_t runtime::begin_call() {
  ++totals.calls;
  if (calls_until_failure != 0 && --calls_until_failure == 0) {
    return planned_failure;
  }
  if (settings().devices == 0) {
    return cudaErrorNoDevice;
  }
  return unloading ? cudaErrorCudartUnloading : fault;
}

}  // namespace emulator::detail
