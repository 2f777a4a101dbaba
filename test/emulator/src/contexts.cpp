// How CUDA's driver and HIP tell the device of a stream or an address. A device has one context.
#include <string_view>

#include "report.h"
#include "runtime.h"

namespace emulator::detail {
namespace {

/// A context is an address in this array.
char contexts[most_devices];

thread_local std::vector<int> earlier_devices;

int device_of(void* handle) {
  const stream_ptr queue = locked_runtime()->find_stream(static_cast<cudaStream_t>(handle));
  return queue ? queue->device : -1;
}

int get_stream_context(void* stream, void** context) {
  const int device = device_of(stream);
  return device < 0 ? cudaErrorInvalidResourceHandle : give(context, &contexts[device]);
}

int get_current_context(void** context) { return give(context, &contexts[current_device]); }

int push_context(void* context) {
  earlier_devices.push_back(current_device);
  return give(&current_device, static_cast<int>(static_cast<char*>(context) - contexts));
}

int pop_context(void** context) {
  get_current_context(context);
  current_device = earlier_devices.back();
  earlier_devices.pop_back();
  return cudaSuccess;
}

/// Leaves the answers as they were for an address that is in no allocation.
int describe_address(unsigned count, const int* attributes, void** answers,
                     unsigned long long address) {
  enum { context = 1, buffer_id = 7, range_start = 11, range_size = 12 };
  const locked_runtime gpu;
  const allocation* memory = gpu->memory.find(reinterpret_cast<const void*>(address));
  for (unsigned i = 0; i < count && memory != nullptr; ++i) {
    switch (attributes[i]) {
      case context:
        give(static_cast<void**>(answers[i]), &contexts[memory->device]);
        break;
      case buffer_id:
        give(static_cast<std::uint64_t*>(answers[i]), memory->id);
        break;
      case range_start:
        give(static_cast<void**>(answers[i]), memory->first);
        break;
      case range_size:
        give(static_cast<std::size_t*>(answers[i]), memory->bytes);
        break;
      default:
        return cudaErrorInvalidValue;
    }
  }
  return cudaSuccess;
}

}  // namespace
}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function,
                                             unsigned /*version*/, unsigned long long /*flags*/) {
  const std::map<std::string_view, void*> functions = {
      {"cuStreamGetCtx", reinterpret_cast<void*>(&get_stream_context)},
      {"cuPointerGetAttributes", reinterpret_cast<void*>(&describe_address)},
      {"cuCtxGetCurrent", reinterpret_cast<void*>(&get_current_context)},
      {"cuCtxPushCurrent", reinterpret_cast<void*>(&push_context)},
      {"cuCtxPopCurrent", reinterpret_cast<void*>(&pop_context)},
  };
  return runtime_call([&](runtime& /*gpu*/) {
    const auto found = functions.find(name);
    return give(function, found != functions.end() ? found->second : nullptr);
  });
}

int hipGetStreamDeviceId(void* stream) {
  if (stream == cudaStreamLegacy) {
    fail("hipGetStreamDeviceId was given hipStreamLegacy, on which ROCm 6.3 crashes");
  }
  return device_of(stream);
}
