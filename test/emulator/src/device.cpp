// The device as a whole: its properties, its reset, and the launches it accepts.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>

#include "architecture.h"
#include "grid.h"
#include "pages.h"
#include "runtime.h"

namespace emulator::detail {
namespace {

constexpr std::size_t max_argument_bytes = 4096;
constexpr unsigned max_grid_height = 65535;

cudaDeviceProp describe_device() {
  cudaDeviceProp device{};
  std::snprintf(device.name, sizeof(device.name), "Emulated GPU");
  device.totalGlobalMem = settings().memory_limit;
  device.sharedMemPerBlock = shared_bytes_without_opt_in();
  device.sharedMemPerBlockOptin = settings().shared_memory_per_block;
  device.sharedMemPerMultiprocessor = settings().shared_memory_per_block;
  device.warpSize = emulated.wave_size;
  device.maxThreadsPerBlock = max_threads_per_block;
  device.maxThreadsPerMultiProcessor = max_threads_per_multiprocessor;
  device.maxGridSize[0] = INT_MAX;
  device.maxGridSize[1] = device.maxGridSize[2] = max_grid_height;
  device.multiProcessorCount = settings().multiprocessors;
  device.l2CacheSize = 1 << 20;
  device.major = settings().compute_capability / 10;
  device.minor = settings().compute_capability % 10;
  device.managedMemory = 1;
  if (emulated.maker == vendor::amd) {
    const bool wide = emulated.wave_size == 64;
    device.gcnArch = wide ? 910 : 1030;
    std::snprintf(device.gcnArchName, sizeof(device.gcnArchName), wide ? "gfx90a" : "gfx1030");
  }
  return device;
}

int value_of(cudaDeviceAttr attribute, const cudaDeviceProp& device) {
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock:
      return device.maxThreadsPerBlock;
    case cudaDevAttrMaxGridDimX:
      return device.maxGridSize[0];
    case cudaDevAttrMaxSharedMemoryPerBlock:
      return static_cast<int>(device.sharedMemPerBlock);
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor:
      return static_cast<int>(device.sharedMemPerBlockOptin);
    case cudaDevAttrMaxThreadsPerMultiProcessor:
      return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrWarpSize:
      return device.warpSize;
    case cudaDevAttrMultiProcessorCount:
      return device.multiProcessorCount;
    case cudaDevAttrL2CacheSize:
      return device.l2CacheSize;
    case cudaDevAttrComputeCapabilityMajor:
      return device.major;
    case cudaDevAttrComputeCapabilityMinor:
      return device.minor;
    case cudaDevAttrManagedMemory:
    case cudaDevAttrMemoryPoolsSupported:
      return 1;
  }
  return 0;
}

std::uint64_t volume(dim3 shape) { return std::uint64_t{shape.x} * shape.y * shape.z; }

bool is_valid(const launch_shape& shape) {
  const bool block_fits = volume(shape.block) != 0 && volume(shape.block) <= max_threads_per_block;
  const bool grid_fits = volume(shape.grid) != 0 && shape.grid.x <= INT_MAX &&
                         std::max(shape.grid.y, shape.grid.z) <= max_grid_height;
  // AMD counts a grid in threads, in 32 bits.
  const bool countable =
      emulated.maker != vendor::amd || std::uint64_t{shape.grid.x} * shape.block.x <= UINT_MAX;
  return block_fits && grid_fits && countable;
}

std::size_t shared_bytes_allowed(const runtime& gpu, const void* kernel) {
  const auto opt_in = gpu.shared_memory_opt_ins.find({kernel, current_device});
  const bool opted_in = emulated.maker != vendor::amd && opt_in != gpu.shared_memory_opt_ins.end();
  return std::min({opted_in ? opt_in->second : shared_bytes_without_opt_in(),
                   settings().shared_memory_per_block, max_shared_bytes});
}

/// Bytewise copies of a launch's callable and arguments.
class argument_copies {
 public:
  explicit argument_copies(std::initializer_list<argument> originals) {
    std::size_t room = 0;
    for (const argument& original : originals) {
      room += original.size + original.alignment;
    }
    bytes_.resize(room);
    void* next = bytes_.data();
    for (const argument& original : originals) {
      std::align(original.alignment, original.size, next, room);
      addresses_.push_back(std::memcpy(next, original.address, original.size));
      next = static_cast<char*>(next) + original.size;
      room -= original.size;
    }
  }

  void* const* addresses() const { return addresses_.data(); }

 private:
  std::vector<char> bytes_;
  std::vector<void*> addresses_;
};

std::size_t parameter_bytes(std::initializer_list<argument> callable_and_arguments) {
  std::size_t bytes = 0;
  std::for_each(callable_and_arguments.begin() + 1, callable_and_arguments.end(),
                [&](const argument& next) { bytes = round_up(bytes, next.alignment) + next.size; });
  return bytes;
}

}  // namespace

thread_local int current_device = 0;

cudaError_t enqueue_kernel(const launch_shape& shape, const void* kernel, thread_body body,
                           std::initializer_list<argument> arguments) {
  return stream_call(static_cast<cudaStream_t>(shape.stream),
                     [&](runtime& gpu, const stream_ptr& queue) {
                       if (queue->device != current_device) {
                         return cudaErrorInvalidResourceHandle;
                       }
                       if (!is_valid(shape)) {
                         return cudaErrorInvalidConfiguration;
                       }
                       if (shape.shared_bytes > shared_bytes_allowed(gpu, kernel) ||
                           parameter_bytes(arguments) > max_argument_bytes) {
                         return cudaErrorInvalidValue;
                       }
                       gpu.count(*queue, &counters::launches);
                       if (kernel == nullptr) {
                         gpu.count(*queue, &counters::macro_launches);
                       }
                       gpu.enqueue(queue, [&gpu, shape, body, device = queue->device,
                                           copies = std::make_shared<argument_copies>(arguments)] {
                         gpu.memory.close_other_devices(device);
                         if (!run_grid(shape, body, copies->addresses())) {
                           gpu.fault = cudaErrorLaunchFailure;
                         }
                         gpu.memory.open_device_memory();
                       });
                       return cudaSuccess;
                     });
}

}  // namespace emulator::detail

using namespace emulator::detail;

cudaError_t cudaGetDeviceCount(int* count) {
  return runtime_call([&](runtime& /*gpu*/) { return give(count, emulator::settings().devices); });
}

cudaError_t cudaGetDevice(int* device) {
  return runtime_call([&](runtime& /*gpu*/) { return give(device, current_device); });
}

cudaError_t cudaSetDevice(int device) {
  return device_call(device, [&](runtime& /*gpu*/) { return give(&current_device, device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return device_call(device, [&](runtime& /*gpu*/) { return give(properties, describe_device()); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return device_call(device, [&](runtime& /*gpu*/) {
    return give(value, value_of(attribute, describe_device()));
  });
}

cudaError_t cudaDeviceSynchronize() {
  return runtime_call([](runtime& gpu) {
    const cudaError_t refusal = gpu.admit_device_wait();
    return refusal != cudaSuccess ? refusal : gpu.wait_for_device();
  });
}

cudaError_t cudaDeviceReset() {
  const locked_runtime gpu;
  gpu->wait_for_device();
  static_cast<context&>(*gpu) = {};
  gpu->memory.release_all();
  cudaGetLastError();
  return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return runtime_call([&](runtime& gpu) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) {
      return cudaSuccess;
    }
    const auto bytes = static_cast<std::size_t>(value);
    if (bytes > emulator::settings().shared_memory_per_block) {
      return cudaErrorInvalidValue;
    }
    gpu.shared_memory_opt_ins[{kernel, current_device}] = bytes;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, std::size_t shared_bytes) {
  return runtime_call([&](const runtime& gpu) {
    if (threads <= 0) {
      return cudaErrorInvalidValue;
    }
    const bool fits =
        threads <= max_threads_per_block && shared_bytes <= shared_bytes_allowed(gpu, kernel);
    return give(blocks, fits ? occupancy(threads, shared_bytes) : 0);
  });
}
