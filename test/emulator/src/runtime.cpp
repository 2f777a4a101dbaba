// The runtime's lifetime, its errors, and the controls that tests use.
#include "runtime.h"

#include <cstdlib>
#include <utility>

#include "random.h"
#include "report.h"

namespace emulator {
namespace detail {
namespace {

thread_local cudaError_t last_error = cudaSuccess;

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

struct error_text {
  cudaError_t error;
  const char* cuda_name;
  const char* hip_name;
  const char* meaning;
};

constexpr error_text error_texts[] = {
    {cudaSuccess, "cudaSuccess", "hipSuccess", "no error"},
    {cudaErrorInvalidValue, "cudaErrorInvalidValue", "hipErrorInvalidValue", "invalid argument"},
    {cudaErrorMemoryAllocation, "cudaErrorMemoryAllocation", "hipErrorOutOfMemory",
     "out of memory"},
    {cudaErrorCudartUnloading, "cudaErrorCudartUnloading", "hipErrorDeinitialized",
     "driver shutting down"},
    {cudaErrorInvalidConfiguration, "cudaErrorInvalidConfiguration", "hipErrorInvalidConfiguration",
     "invalid launch shape"},
    {cudaErrorInsufficientDriver, "cudaErrorInsufficientDriver", "hipErrorInsufficientDriver",
     "the driver is too old"},
    {cudaErrorNoDevice, "cudaErrorNoDevice", "hipErrorNoDevice", "no device"},
    {cudaErrorInvalidDevice, "cudaErrorInvalidDevice", "hipErrorInvalidDevice",
     "invalid device ordinal"},
    {cudaErrorInvalidResourceHandle, "cudaErrorInvalidResourceHandle", "hipErrorInvalidHandle",
     "invalid resource handle"},
    {cudaErrorNotReady, "cudaErrorNotReady", "hipErrorNotReady", "device not ready"},
    {cudaErrorIllegalAddress, "cudaErrorIllegalAddress", "hipErrorIllegalAddress",
     "illegal memory access"},
    {cudaErrorLaunchOutOfResources, "cudaErrorLaunchOutOfResources", "hipErrorLaunchOutOfResources",
     "launch out of resources"},
    {cudaErrorLaunchFailure, "cudaErrorLaunchFailure", "hipErrorLaunchFailure",
     "unspecified launch failure"},
    {cudaErrorNotSupported, "cudaErrorNotSupported", "hipErrorNotSupported",
     "operation not supported"},
    {cudaErrorIllegalState, "cudaErrorIllegalState", "hipErrorIllegalState",
     "the operation cannot be performed in the present state"},
    {cudaErrorStreamCaptureUnsupported, "cudaErrorStreamCaptureUnsupported",
     "hipErrorStreamCaptureUnsupported", "operation not permitted when stream is capturing"},
    {cudaErrorStreamCaptureInvalidated, "cudaErrorStreamCaptureInvalidated",
     "hipErrorStreamCaptureInvalidated", "an earlier error ended the capture"},
    {cudaErrorStreamCaptureMerge, "cudaErrorStreamCaptureMerge", "hipErrorStreamCaptureMerge",
     "the operation would merge two captures"},
    {cudaErrorStreamCaptureUnmatched, "cudaErrorStreamCaptureUnmatched",
     "hipErrorStreamCaptureUnmatched", "the capture began on another stream"},
    {cudaErrorStreamCaptureUnjoined, "cudaErrorStreamCaptureUnjoined",
     "hipErrorStreamCaptureUnjoined", "the capture has work that was not joined"},
    {cudaErrorStreamCaptureIsolation, "cudaErrorStreamCaptureIsolation",
     "hipErrorStreamCaptureIsolation", "a dependency would cross the capture's boundary"},
    {cudaErrorStreamCaptureImplicit, "cudaErrorStreamCaptureImplicit",
     "hipErrorStreamCaptureImplicit", "the legacy stream would depend on a capturing stream"},
    {cudaErrorCapturedEvent, "cudaErrorCapturedEvent", "hipErrorCapturedEvent",
     "the event was last recorded in a capture"},
    {cudaErrorStreamCaptureWrongThread, "cudaErrorStreamCaptureWrongThread",
     "hipErrorStreamCaptureWrongThread", "the capture began on another thread"},
};

error_text text_of(cudaError_t error) {
  for (const error_text& text : error_texts) {
    if (text.error == error) {
      return text;
    }
  }
  return {cudaErrorUnknown, "cudaErrorUnknown", "hipErrorUnknown", "unknown error"};
}

const stream& live_stream(const locked_runtime& gpu, void* handle) {
  const stream_ptr queue = gpu->find_stream(static_cast<cudaStream_t>(handle));
  if (!queue) {
    fail("a test asked about a stream that does not exist");
  }
  return *queue;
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

cudaError_t record(cudaError_t error) {
  if (error != cudaSuccess && error != cudaErrorNotReady) {
    last_error = error;
  }
  return error;
}

}  // namespace detail

using detail::locked_runtime;

void seed(std::uint64_t value) {
  const locked_runtime gpu;
  detail::random_state = value;
}

counters counts() { return locked_runtime()->totals; }

counters counts(void* stream) { return detail::live_stream({}, stream).counts; }

void reset_counts() {
  const locked_runtime gpu;
  gpu->totals = {};
  for (const detail::stream_ptr& queue : gpu->streams) {
    queue->counts = {};
  }
}

std::size_t pending(void* stream) { return detail::live_stream({}, stream).pending.size(); }

std::size_t memory_in_use() { return locked_runtime()->bytes_in_use(); }

std::size_t live_allocations() { return locked_runtime()->memory.count(); }

void fail_call(std::size_t nth, cudaError_t error) {
  const locked_runtime gpu;
  gpu->calls_until_failure = nth;
  gpu->planned_failure = error;
}

void fail_allocations(std::size_t nth) {
  const locked_runtime gpu;
  gpu->allocations_until_failure = nth;
  gpu->is_out_of_memory = false;
}

bool failure_pending() {
  const locked_runtime gpu;
  return gpu->calls_until_failure != 0 || gpu->allocations_until_failure != 0;
}

}  // namespace emulator

cudaError_t cudaGetLastError() { return std::exchange(emulator::detail::last_error, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return emulator::detail::last_error; }
const char* cudaGetErrorName(cudaError_t error) {
  return emulator::detail::text_of(error).cuda_name;
}
const char* hipGetErrorName(cudaError_t error) { return emulator::detail::text_of(error).hip_name; }
const char* cudaGetErrorString(cudaError_t error) {
  return emulator::detail::text_of(error).meaning;
}
