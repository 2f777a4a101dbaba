// Each thread's last error, and the errors' names.
#include <utility>

#include "../include/emulator/runtime_api.h"

namespace emulator::detail {
namespace {

thread_local cudaError_t last_error = cudaSuccess;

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

}  // namespace

cudaError_t record(cudaError_t error) {
  if (error != cudaSuccess && error != cudaErrorNotReady) {
    last_error = error;
  }
  return error;
}

}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return last_error; }
const char* cudaGetErrorName(cudaError_t error) { return text_of(error).cuda_name; }
const char* hipGetErrorName(cudaError_t error) { return text_of(error).hip_name; }
const char* cudaGetErrorString(cudaError_t error) { return text_of(error).meaning; }
